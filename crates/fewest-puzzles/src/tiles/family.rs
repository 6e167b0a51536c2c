//! Sliding tiles behind the interface that all puzzles share.

use fewest::census::{Census, Tally};
use fewest::{Budget, Reason};

use super::board::{BLANK, Board};
use super::frame::{Framed, Slides};
use super::goal::Goal;
use super::library::Library;
use super::tables::Group;
use super::{MAX_CELLS, census, read, strategy};
use crate::Answer;
use crate::dice::Dice;
use crate::puzzle::file::{self, GridFormat};
use crate::puzzle::{
    CensusError, Family, Playable, Position, Positions, Reading, Request, Scope, Setting, Settings,
    Table, Ways, wander,
};
use crate::scene::{Look, Piece, Stage};
use crate::text::Lines;

pub(crate) struct Tiles;

impl Family for Tiles {
    fn name(&self) -> &'static str {
        "tiles"
    }

    fn settings(&self) -> &'static [Setting] {
        read::TilesFormat::SETTINGS
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        file::read::<read::TilesFormat>(lines, settings)
    }

    fn random(&self, dice: &mut Dice, settings: &Settings) -> Position {
        let mut board = read::solved_board(settings);
        dice.shuffle(&mut board.tiles);
        Position::new(board)
    }

    fn specimen(&self, _: &mut Dice, settings: &Settings) -> Option<Position> {
        Some(Position::new(read::solved_board(settings)))
    }
}

impl Playable for Board {
    fn duplicate(&self) -> Box<dyn Playable> {
        Box::new(self.clone())
    }

    fn legal_moves(&self) -> Vec<String> {
        let can_slide = |&&tile: &&u8| tile != BLANK && self.way_to(tile).is_some();
        self.tiles.iter().filter(can_slide).map(|&tile| self.name(tile)).collect()
    }

    fn stage(&self) -> Stage {
        let solved = Self { tiles: self.goal.clone(), ..self.clone() };
        Stage::new(Look::Tiles, self.size, |_| false, solved.pieces())
    }

    fn pieces(&self) -> Vec<Piece> {
        let piece = |(cell, tile): (usize, &u8)| {
            Piece::new(self.size.locate(cell), self.name(*tile), Some(*tile == self.goal[cell]))
        };
        self.tiles.iter().enumerate().filter(|&(_, &tile)| tile != BLANK).map(piece).collect()
    }

    fn solve(&self, request: &Request) -> Answer {
        strategy::solve(self, request)
    }

    fn ways(&self, length: u32, most: usize, budget: &Budget) -> Result<Ways, Reason> {
        strategy::ways(self, length, most, budget)
    }

    fn wander(&self, distance: u32, dice: &mut Dice) -> Box<dyn Playable> {
        let framed = Framed::new(self);
        let slides = Slides::<MAX_CELLS>::new(framed.frame);
        let end = wander(&slides, slides.goal(), distance, dice);
        Box::new(Self { tiles: framed.restore(&end.tiles), ..self.clone() })
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Tally<Position>, CensusError> {
        let with = |tiles| Self { tiles, ..self.clone() };
        let origin = with(if scope.from_goals { self.goal.clone() } else { self.tiles.clone() });
        Ok(census::count(&origin, census, scope.is_shallow())?.map(|it| Position::new(with(it))))
    }

    fn tables(&self) -> Vec<Table> {
        let table = |group: &Group| {
            let group = group.clone();
            Table::new(group.name(), group.entries(), move |budget| group.build(budget))
        };
        Library::of(Framed::new(self).frame).largest().map(table).collect()
    }

    fn reading(&self) -> Reading {
        let is_its = |goal: &Goal| self.names.is_empty() && goal.tiles(self.size) == self.goal;
        let goal = Goal::ALL.into_iter().find(is_its).map_or("the tiles as drawn", Goal::name);
        Reading::new("tiles", "tile", goal)
    }
}
