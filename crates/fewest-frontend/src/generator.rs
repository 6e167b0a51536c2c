//! New positions of a wanted kind: random deals, numbered deals, or scrambles.

use std::ops::RangeInclusive;

use fewest::{Budget, HeuristicCache, Outcome};
use fewest_puzzles::puzzle::{
    Family, Position, Prospect, Request, Setting, SettingError, Settings,
};

/// A deal is skipped if a search of this many states does not decide it. A time limit would make
/// the output depend on the machine.
const STATES_PER_SEARCH: u64 = 1_000_000;
const DEFAULT_LENGTHS: RangeInclusive<u32> = 1..=30;
/// How many candidates to try for each position, by default.
pub const DEFAULT_TRIES: u64 = 1000;

/// A numbered sequence of candidate positions, and the conditions that they have to meet.
pub struct PositionGenerator {
    /// The puzzle to make positions of.
    pub puzzle: Family,
    /// The puzzle's settings, such as the size of its board.
    pub settings: Settings,
    /// The position to scramble, if the user gave one.
    pub to_scramble: Option<Position>,
    /// The seed of the random choices.
    pub seed: u64,
    /// The first of `PySolFC`'s game numbers to take, in place of random deals.
    pub pysol: Option<String>,
    /// The lengths that a shortest solution may have.
    pub length: Option<RangeInclusive<u32>>,
    /// Whether a position must have a solution.
    pub winnable: bool,
    /// Whether a position must have no solution.
    pub unsolvable: bool,
    /// The limits of the searches that test the candidates.
    pub budget: Budget,
    /// The heuristics that those searches share, so that each is built only once.
    pub heuristics: HeuristicCache,
}

impl PositionGenerator {
    /// Refuses a setting that only says how to read a file, if there is no file.
    ///
    /// # Errors
    /// If there is such a setting, which would otherwise be ignored.
    pub fn check_settings(&self) -> Result<(), String> {
        for Setting { name, is_for_new_positions, .. } in self.puzzle.settings() {
            let applies = *is_for_new_positions || self.to_scramble.is_some();
            if !applies && self.settings.value(name).is_some() {
                return Err(format!("--{name} says how to read a file, and no file was given"));
            }
        }
        Ok(())
    }

    /// Candidate number `index` as a position file, if it meets the conditions.
    ///
    /// # Errors
    /// If the puzzle has no such settings, or no such numbered game.
    pub fn candidate(&self, index: u64) -> Result<Option<String>, SettingError> {
        let Self { puzzle, settings, seed, .. } = self;
        let to_scramble =
            self.to_scramble.clone().or(puzzle.scramble_start(*seed, index, settings)?);
        let (position, origin) = if let Some(first) = &self.pysol {
            let (number, deal) = puzzle.pysol(first, index, settings)?;
            (self.if_wanted(deal), format!("PySolFC game {number}"))
        } else if let Some(start) = to_scramble
            && !self.unsolvable
        {
            let lengths = self.length.as_ref().unwrap_or(&DEFAULT_LENGTHS);
            let start = start.with_heuristics(&self.heuristics);
            let scramble = start.scramble(*seed, index, lengths, &self.budget);
            (scramble, format!("seed {seed}, scramble {}", index + 1))
        } else {
            let deal = puzzle.random(*seed, index, settings)?;
            (self.if_wanted(deal), format!("seed {seed}, deal {}", index + 1))
        };
        Ok(position.map(|position| format!("; {}, {origin}\n{position}", position.rules())))
    }

    /// Returns `deal` if it meets the conditions.
    fn if_wanted(&self, deal: Position) -> Option<Position> {
        let deal = deal.with_heuristics(&self.heuristics);
        let mut request = Request::default();
        request.budget = self.budget.clone().max_states(STATES_PER_SEARCH);
        request.any = self.length.is_none();
        let is_wanted = if let Some(lengths) = &self.length {
            request.budget = request.budget.max_moves(*lengths.end());
            matches!(deal.solve(&request).outcome, Outcome::Solved(it) if lengths.contains(&it))
        } else if self.winnable {
            deal.solve(&request).prospect() == Prospect::Winning
        } else if self.unsolvable {
            deal.solve(&request).prospect() == Prospect::Losing
        } else {
            true
        };
        is_wanted.then_some(deal)
    }
}

/// Reads one length, or a range `A..B` that includes both ends. Either end may be left out.
///
/// # Errors
/// If `text` is not such a range, or the range is empty.
pub fn parse_lengths(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    const MALFORMED: &str = "expected a range such as 28..30";
    if text.is_empty() || text.starts_with('-') {
        return Err(MALFORMED);
    }
    let ends = ["..=", "..", "-"].iter().find_map(|separator| text.split_once(separator));
    let (low, high) = ends.unwrap_or((text, text));
    let parse = |end: &str, default| if end.is_empty() { Ok(default) } else { end.trim().parse() };
    match (parse(low, 0), parse(high, u32::MAX)) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        (Ok(_), Ok(_)) => Err("the range is empty: put the smaller number first"),
        _ => Err(MALFORMED),
    }
}
