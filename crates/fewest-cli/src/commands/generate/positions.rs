//! Positions of a puzzle: deals or scrambles in order, less those that are not wanted.

use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;

use fewest::{Budget, Cancel, Outcome};
use fewest_puzzles::judge::Unmet;
use fewest_puzzles::puzzle::{Position, Prospect, Puzzle, Request};

use super::Generate;
use crate::failure::{Failure, print};
use crate::input::{Name, read_positions};
use crate::progress::Progress;

/// A deal that takes a search more states than this is passed over. A limit on time would make the
/// output depend on the machine.
const STATES_PER_SEARCH: u64 = 1_000_000;
const USUAL_LENGTHS: RangeInclusive<u32> = 1..=60;

pub fn run(args: &Generate, puzzle: Puzzle) -> Result<(), Failure> {
    let model = args.file.as_deref().map(|path| {
        let mut positions = read_positions(puzzle, path, &args.settings.settings)?;
        let only = positions.pop().filter(|_| positions.is_empty());
        only.ok_or_else(|| Name::of(path).fault("it has several positions, and one is scrambled"))
    });
    let model = model.transpose()?;
    if model.is_some() && puzzle.specimen(0, 0, &args.settings.settings)?.is_none() {
        return Err(Failure::input(format!(
            "{} is dealt, not scrambled: give no file",
            puzzle.name()
        )));
    }
    let seed = if args.pysol.is_some() { 0 } else { args.seed.given_or_new() };
    let enough = Cancel::new();
    let maker = Maker { args, puzzle, model, seed, budget: Budget::new().cancel(enough.clone()) };
    let (count, tries) = (args.count.unwrap_or(1), args.tries.map_or(1000, NonZeroU64::get));

    let progress = Progress::new("positions");
    progress.set_total(count);
    let (mut made, mut missed) = (0, 0);
    let new_worker = || |index| maker.candidate(index);
    let flow = fewest::in_order(args.threads.count(), 0.., new_worker, |candidate| {
        let printed = candidate.and_then(|text| {
            let Some(text) = text else {
                missed += 1;
                return if missed < tries { Ok(()) } else { Err(Unmet::NotFound(tries).into()) };
            };
            (made, missed) = (made + 1, 0);
            progress.advance(1);
            progress.around(false, || print(format!("{}{text}", if made > 1 { "\n" } else { "" })))
        });
        if printed.is_ok() && made < count {
            return Continue(());
        }
        enough.cancel();
        Break(printed)
    });
    progress.clear();
    flow.break_value().unwrap_or(Ok(()))
}

struct Maker<'a> {
    args: &'a Generate,
    puzzle: Puzzle,
    /// The user's own position, to be scrambled.
    model: Option<Position>,
    seed: u64,
    budget: Budget,
}

impl Maker<'_> {
    /// The file for one try, if that is of the kind wanted.
    fn candidate(&self, index: u64) -> Result<Option<String>, Failure> {
        let (&Self { args, puzzle, seed, .. }, settings) = (self, &self.args.settings.settings);
        let mut origin = format!("seed {seed}, deal {}", index + 1);
        let specimen = self.model.clone().or(puzzle.specimen(seed, index, settings)?);
        let position = if let Some(first) = &args.pysol {
            let (number, deal) = puzzle.pysol(first, index, settings)?;
            origin = format!("PySolFC game {number}");
            self.if_wanted(deal)
        } else if let Some(specimen) = specimen.filter(|_| !args.unsolvable) {
            origin = format!("seed {seed}, scramble {}", index + 1);
            specimen.scramble(
                seed,
                index,
                args.length.as_ref().unwrap_or(&USUAL_LENGTHS),
                &self.budget,
            )
        } else {
            self.if_wanted(puzzle.random(seed, index, settings)?)
        };
        Ok(position.map(|position| format!("; {}, {origin}\n{position}", position.rules())))
    }

    fn if_wanted(&self, deal: Position) -> Option<Position> {
        let Generate { length, winnable, unsolvable, .. } = self.args;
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
