//! Sliding blocks behind the interface that all puzzles share.

use fewest::census::{Census, Tally};
use fewest::{Budget, Reason};

use super::board::Board;
use super::rules::{METRIC, Metric, RULES, Rules};
use super::strategy::plan;
use super::{random, read};
use crate::Answer;
use crate::dice::Dice;
use crate::puzzle::sheet::{self, Format};
use crate::puzzle::{
    CensusError, Family, Playable, Position, Positions, Request, Scope, Setting, Settings, Ways,
};
use crate::text::Lines;

pub(crate) struct Blocks;

impl Family for Blocks {
    fn name(&self) -> &'static str {
        "blocks"
    }

    fn settings(&self) -> &'static [Setting] {
        read::File::SETTINGS
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a> {
        sheet::read::<read::File>(lines.without_comments(), settings)
    }

    fn random(&self, dice: &mut Dice, settings: &Settings) -> Position {
        let rules = settings.get(&RULES, Rules::parse).unwrap_or(Rules::Klotski);
        let metric = settings.get(&METRIC, Metric::parse).unwrap_or(rules.usual_metric());
        Position(Box::new(random::board(rules, metric, dice)))
    }

    fn specimen(&self, dice: &mut Dice, settings: &Settings) -> Option<Position> {
        Some(self.random(dice, settings))
    }
}

impl Playable for Board {
    fn duplicate(&self) -> Box<dyn Playable> {
        Box::new(self.clone())
    }

    fn legal_moves(&self) -> Vec<String> {
        self.moves()
    }

    fn solve(&self, request: &Request) -> Answer {
        plan(self).solve(&request.budget)
    }

    fn ways(&self, length: u32, most: usize, budget: &Budget) -> Result<Ways, Reason> {
        plan(self).ways(length, most, budget)
    }

    fn wander(&self, distance: u32, dice: &mut Dice) -> Box<dyn Playable> {
        Box::new(plan(self).wander(distance, dice))
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Tally<Position>, CensusError> {
        Ok(plan(self).census(census, scope)?.map(|board| Position(Box::new(board))))
    }

    fn rules(&self) -> &'static str {
        self.frame.rules.name()
    }
}
