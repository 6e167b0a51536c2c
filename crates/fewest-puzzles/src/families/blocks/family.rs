//! Sliding blocks behind the interface that all puzzles share.

use fewest::census::{Census, Counts};
use fewest::{Budget, HeuristicCache, Reason};

use super::board::{self, Board, Shape};
use super::methods::{plan, plan_with};
use super::placements::Placements;
use super::rules::{KLOTSKI_BOX, KLOTSKI_EXIT, METRIC, Metric, RULES, Rules};
use super::{random, read};
use crate::grid::Direction;
use crate::interface::Answer;
use crate::interface::scene::{Look, Piece, Place, Stage};
use crate::interface::{
    CensusError, FamilyDescription, Playable, Position, Positions, Reading, Request, Scope,
    Setting, Settings, ShortestSolutions,
};
use crate::position_file::{self, GridFormat};
use crate::rng::Rng;
use crate::text::Lines;

pub(crate) struct Blocks;

impl FamilyDescription for Blocks {
    fn name(&self) -> &'static str {
        "blocks"
    }

    fn settings(&self) -> &'static [Setting] {
        read::BlocksFormat::SETTINGS
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        position_file::read::<read::BlocksFormat>(lines, settings)
    }

    fn random(&self, rng: &mut Rng, settings: &Settings) -> Position {
        let rules = settings.get(&RULES, Rules::parse).unwrap_or(Rules::Klotski);
        let metric = settings.get(&METRIC, Metric::parse).unwrap_or(rules.usual_metric());
        Position::new(random::board(rules, metric, rng))
    }

    fn scramble_start(&self, rng: &mut Rng, settings: &Settings) -> Option<Position> {
        Some(self.random(rng, settings))
    }
}

impl Board {
    fn describe_home(&self, piece: &board::Piece) -> Option<String> {
        let (size, home) = (self.frame.size, piece.home?);
        let (row, column) = size.locate(home);
        let is_driven_out = self.frame.rules == Rules::RushHour
            && piece.shape.lies_along(Direction::Right)
            && row == size.locate(piece.anchor).0
            && column + piece.shape.0.len() == size.columns;
        let place = if is_driven_out {
            "the right edge".into()
        } else if (size, home) == (KLOTSKI_BOX, KLOTSKI_EXIT)
            && piece.shape == Shape::rectangle(2, 2)
        {
            "the bottom centre".into()
        } else {
            size.place(home)
        };
        Some(format!("{} at {place}", piece.name))
    }

    fn drawn(&self, piece: &board::Piece, anchor: usize) -> Piece {
        let is_home = piece.home.map(|home| home == anchor);
        Piece {
            shape: piece.shape.0.clone(),
            ..Piece::new(self.frame.size.locate(anchor), &piece.name, is_home)
        }
    }
}

impl Playable for Board {
    fn legal_moves(&self) -> Vec<String> {
        self.moves()
    }

    fn stage(&self) -> Stage {
        let goal =
            self.pieces.iter().filter_map(|piece| Some(self.drawn(piece, piece.home?))).collect();
        Stage::new(Look::Blocks, self.frame.size, |cell| self.frame.walls[cell], goal)
    }

    fn pieces(&self) -> Vec<Piece> {
        self.pieces.iter().map(|piece| self.drawn(piece, piece.anchor)).collect()
    }

    fn path(&self, step: &str) -> Option<Vec<Place>> {
        let (_, anchors) = self.follow(step).ok()?;
        Some(anchors.into_iter().map(|anchor| self.frame.size.locate(anchor)).collect())
    }

    fn solve(&self, request: &Request, _: &HeuristicCache) -> Answer {
        plan(self).solve(request)
    }

    fn shortest_solutions(
        &self,
        length: u32,
        most: usize,
        budget: &Budget,
        _: &HeuristicCache,
    ) -> Result<ShortestSolutions, Reason> {
        plan(self).shortest_solutions(length, most, budget)
    }

    fn walk_randomly(&mut self, distance: u32, rng: &mut Rng) {
        let end = plan(self).random_walk(distance, rng);
        *self = end;
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Counts<Position>, CensusError> {
        let placements = if scope.from_goals { Placements::anywhere } else { Placements::new };
        Ok(plan_with(self, placements(self)).census(census, scope)?.map(Position::new))
    }

    fn reading(&self) -> Reading {
        let homes = self.pieces.iter().filter_map(|piece| self.describe_home(piece));
        let homes: Vec<_> = homes.collect();
        let goal = match homes.len() {
            0 => "none".into(),
            1..=3 => homes.join(" and "),
            pieces => format!("{pieces} pieces as drawn"),
        };
        let reading = Reading::new(self.frame.rules.name(), self.frame.metric.name(), goal);
        Reading { target: self.target().map(|piece| piece.name.clone()), ..reading }
    }
}
