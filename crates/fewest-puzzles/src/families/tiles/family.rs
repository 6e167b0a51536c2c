//! Implements, for sliding tiles, the interface that all families of puzzles share.

use fewest::census::{Census, Counts};
use fewest::{HeuristicCache, Reason};

use super::board::{BLANK, Board};
use super::goal::Goal;
use super::normalised::NormalisedBoard;
use super::pdb::Group;
use super::space::TileSpace;
use super::{MAX_CELLS, census, ladder, methods, read};
use crate::interface::scene::{Look, Piece, Stage};
use crate::interface::{
    Answer, CensusError, CountRequest, FamilyDescription, Playable, Position, Positions, Reading,
    Request, Scope, Setting, Settings, ShortestSolutions, Table, random_walk,
};
use crate::position_file::{self, GridFormat};
use crate::rng::Rng;
use crate::text::Lines;

/// The family of sliding-tile puzzles.
pub(crate) struct Tiles;

impl FamilyDescription for Tiles {
    fn name(&self) -> &'static str {
        "tiles"
    }

    fn settings(&self) -> &'static [Setting] {
        read::TilesFormat::SETTINGS
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        position_file::read::<read::TilesFormat>(lines, settings)
    }

    fn random(&self, rng: &mut Rng, settings: &Settings) -> Position {
        let mut board = read::solved_board(settings);
        rng.shuffle(&mut board.tiles);
        Position::new(board)
    }

    fn scramble_start(&self, _: &mut Rng, settings: &Settings) -> Option<Position> {
        Some(Position::new(read::solved_board(settings)))
    }
}

impl Playable for Board {
    fn legal_moves(&self) -> Vec<String> {
        let can_slide = |&&tile: &&u8| tile != BLANK && self.direction_to(tile).is_some();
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

    fn solve(&self, request: &Request, heuristics: &HeuristicCache) -> Answer {
        methods::solve(self, request, heuristics)
    }

    fn shortest_solutions(&self, request: &CountRequest) -> Result<ShortestSolutions, Reason> {
        methods::shortest_solutions(self, request)
    }

    fn walk_randomly(&mut self, distance: u32, rng: &mut Rng) {
        let normalised = NormalisedBoard::new(self);
        let space = TileSpace::<MAX_CELLS>::new(normalised.geometry);
        let end = random_walk(&space, space.goal(), distance, rng);
        self.tiles = normalised.denormalise(&end.tiles);
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Counts<Position>, CensusError> {
        let tiles = if scope.from_goals { &self.goal } else { &self.tiles };
        let start = Self { tiles: tiles.clone(), ..self.clone() };
        let counts = census::count(&start, census, scope.is_shallow())?;
        Ok(counts.map(|tiles| Position::new(Self { tiles, ..self.clone() })))
    }

    fn tables(&self) -> Vec<Table> {
        let table = |group: &Group| {
            let group = group.clone();
            Table::new(group.name(), group.entries(), move |budget| group.build(budget))
        };
        ladder::largest_groups(NormalisedBoard::new(self).geometry).iter().map(table).collect()
    }

    fn reading(&self) -> Reading {
        let is_same = |goal: &Goal| self.names.is_empty() && goal.tiles(self.size) == self.goal;
        let goal = Goal::ALL.into_iter().find(is_same).map_or("the tiles as drawn", Goal::name);
        Reading::new("tiles", "tile", goal)
    }
}
