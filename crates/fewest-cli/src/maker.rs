//! Tries at a position of a wanted kind: deals, or scrambles.

use std::ops::RangeInclusive;

use fewest::{Budget, Outcome};
use fewest_puzzles::puzzle::{Position, Prospect, Puzzle, Request, SettingError, Settings};

/// A deal that takes a search more states than this is passed over. A limit on time would make the
/// output depend on the machine.
const STATES_PER_SEARCH: u64 = 1_000_000;
const USUAL_LENGTHS: RangeInclusive<u32> = 1..=30;
pub const USUAL_TRIES: u64 = 1000;

pub struct Maker {
    pub puzzle: Puzzle,
    pub settings: Settings,
    /// The user's own position, to be scrambled.
    pub model: Option<Position>,
    pub seed: u64,
    /// The first of the numbered games to take, in place of random ones.
    pub pysol: Option<String>,
    pub length: Option<RangeInclusive<u32>>,
    pub winnable: bool,
    pub unsolvable: bool,
    pub budget: Budget,
}

impl Maker {
    /// The file for one try, if that is of the kind wanted.
    pub fn candidate(&self, index: u64) -> Result<Option<String>, SettingError> {
        let (&Self { puzzle, seed, .. }, settings) = (self, &self.settings);
        let mut origin = format!("seed {seed}, deal {}", index + 1);
        let specimen = self.model.clone().or(puzzle.specimen(seed, index, settings)?);
        let position = if let Some(first) = &self.pysol {
            let (number, deal) = puzzle.pysol(first, index, settings)?;
            origin = format!("PySolFC game {number}");
            self.if_wanted(deal)
        } else if let Some(specimen) = specimen.filter(|_| !self.unsolvable) {
            origin = format!("seed {seed}, scramble {}", index + 1);
            specimen.scramble(
                seed,
                index,
                self.length.as_ref().unwrap_or(&USUAL_LENGTHS),
                &self.budget,
            )
        } else {
            self.if_wanted(puzzle.random(seed, index, settings)?)
        };
        Ok(position.map(|position| format!("; {}, {origin}\n{position}", position.rules())))
    }

    fn if_wanted(&self, deal: Position) -> Option<Position> {
        let Self { length, winnable, unsolvable, .. } = self;
        let mut request = Request::default();
        let budget = self.budget.clone().max_states(STATES_PER_SEARCH);
        request.budget = length.iter().map(|range| *range.end()).fold(budget, Budget::max_moves);
        request.any = length.is_none();
        let is_wanted = match length {
            Some(range) => {
                matches!(deal.solve(&request).outcome, Outcome::Solved(it) if range.contains(&it))
            }
            None if *winnable => deal.solve(&request).prospect() == Prospect::Winning,
            None => !unsolvable || deal.solve(&request).prospect() == Prospect::Losing,
        };
        is_wanted.then_some(deal)
    }
}
