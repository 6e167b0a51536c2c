//! Sliding tiles behind the interface that all puzzles share.

use fewest::census::{Census, Tally};
use fewest::{Budget, Reason};

use super::board::{BLANK, Board};
use super::frame::{Framed, Slides};
use super::library::Library;
use super::tables::Group;
use super::{MAX_CELLS, census, read, strategy};
use crate::Answer;
use crate::dice::Dice;
use crate::grid::Size;
use crate::puzzle::sheet::{self, Format};
use crate::puzzle::{
    CensusError, Family, Playable, Position, Positions, Request, Scope, Setting, Settings, Table,
    Ways, wander,
};
use crate::scene::{Look, Piece, Stage};
use crate::text::Lines;

pub(crate) struct Tiles;

fn solved(settings: &Settings) -> Board {
    let size = settings.get(&read::SIZE, read::size).unwrap_or(Size { rows: 4, columns: 4 });
    read::solved(size, settings)
}

impl Family for Tiles {
    fn name(&self) -> &'static str {
        "tiles"
    }

    fn settings(&self) -> &'static [Setting] {
        read::File::SETTINGS
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        sheet::read::<read::File>(lines, settings)
    }

    fn random(&self, dice: &mut Dice, settings: &Settings) -> Position {
        let mut board = solved(settings);
        dice.shuffle(&mut board.tiles);
        Position(Box::new(board))
    }

    fn specimen(&self, _: &mut Dice, settings: &Settings) -> Option<Position> {
        Some(Position(Box::new(solved(settings))))
    }
}

impl Playable for Board {
    fn duplicate(&self) -> Box<dyn Playable> {
        Box::new(self.clone())
    }

    fn legal_moves(&self) -> Vec<String> {
        let can_slide = |&&tile: &&u8| tile != BLANK && self.way_to(tile).is_some();
        self.tiles.iter().filter(can_slide).map(u8::to_string).collect()
    }

    fn stage(&self) -> Stage {
        let solved = Self { tiles: self.goal.clone(), ..self.clone() };
        Stage::new(Look::Tiles, self.size, |_| false, solved.pieces())
    }

    fn pieces(&self) -> Vec<Piece> {
        let piece = |(cell, tile): (usize, &u8)| {
            Piece::new(self.size.locate(cell), tile.to_string(), Some(*tile == self.goal[cell]))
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
        Ok(census::count(&origin, census, scope.is_shallow())?
            .map(|it| Position(Box::new(with(it)))))
    }

    fn tables(&self) -> Vec<Table> {
        let table = |group: &Group| {
            let group = group.clone();
            Table::new(group.name(), group.entries(), move |budget| group.build(budget))
        };
        Library::of(Framed::new(self).frame).largest().map(table).collect()
    }

    fn rules(&self) -> &'static str {
        "tiles"
    }
}
