//! Making datasets of a wanted kind. A seed gives the same ones on any machine and thread count.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;

use fewest::{Budget, GaveUp, Outcome, Reason};

use super::{Dataset, Options, Problem, Solver};
use crate::rng::Rng;
use crate::text::counted;

/// How many random datasets are tried for a range of lengths, before hill climbing toward it.
const RANDOM_TRIES: u64 = 500;
/// How many of the longest listed datasets are solved to find a slow one.
const TRIES_AMONG_LONGEST: u64 = 6;
/// Hill climbing restarts after this many steps without a gain.
const STEPS_BEFORE_RESTART: u64 = 3000;

/// A kind of dataset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// Any, all equally likely.
    Any,
    /// One whose shortest solution has a length in this range, whatever the judge's cutoff.
    Length(RangeInclusive<u32>),
    /// One that the judge answers with "no solution".
    Unsolvable,
    /// The hardest that can be found.
    Hardest(Measure),
}

/// What makes a dataset hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The length of its shortest solution.
    Length,
    /// The states that a plain search visits, up to the judge's cutoff.
    States,
}

/// Why no dataset was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unmet {
    /// There is none of that kind.
    #[error("there is none: no valid input needs more than {0} moves")]
    Impossible(u32),
    /// None turned up in this many tries.
    #[error("none turned up in {}", counted(*.0, "attempt"))]
    NotFound(u64),
    /// A search reached a limit.
    #[error("{0}")]
    GaveUp(Reason),
}

/// A dataset and the length of its shortest solution, if it has one.
type Measured = (Dataset, Option<u32>);

/// Makes the datasets of one kind and seed, in any order and from any thread.
pub struct Generator {
    problem: Problem,
    wanted: Wanted,
    seed: u64,
    tries: u64,
    solver: Box<dyn Solver>,
    /// Every dataset of the kind, in the order to give them, if the problem can list its datasets.
    matches: Option<Vec<Dataset>>,
}

impl Generator {
    /// Prepares to make datasets in at most `tries` attempts each, with searches within `budget`.
    ///
    /// A problem that can list its datasets chooses among them all, and
    /// repeats none until it has given all of the kind.
    ///
    /// # Errors
    /// When there is no dataset of that kind.
    pub fn new(
        problem: Problem,
        wanted: Wanted,
        seed: u64,
        tries: u64,
        budget: Budget,
    ) -> Result<Self, Unmet> {
        let mut options = Options { budget, ..Options::default() };
        let listed = match wanted {
            Wanted::Any => None,
            _ => solve_every(problem, problem.solver(options.clone()).as_mut())?,
        };
        let solver = if wanted == Wanted::Hardest(Measure::States) {
            if let Some(cutoff) = problem.about().cutoff {
                options.budget = options.budget.max_moves(cutoff);
            }
            problem.0.plain_solver(options)
        } else {
            problem.solver(options)
        };
        let mut generator = Self { problem, wanted, seed, tries, solver, matches: None };
        let mut ceiling = problem.0.length_ceiling();
        if let Some(mut listed) = listed {
            ceiling = listed.iter().filter_map(|&(_, length)| length).max();
            listed.retain(|&(_, length)| shortfall(problem, &generator.wanted, length) == 0);
            Rng::new(seed, 0).shuffle(&mut listed);
            if let Wanted::Hardest(measure) = generator.wanted {
                // Past the cutoff, a longer solution costs a plain search nothing more.
                let cutoff = problem.about().cutoff.filter(|_| measure == Measure::States);
                let enough = cutoff.map_or(u32::MAX, |cutoff| cutoff + 1);
                listed.sort_by_key(|&(_, length)| Reverse(length.map(|length| length.min(enough))));
            }
            generator.matches = Some(listed.into_iter().map(|(dataset, _)| dataset).collect());
        }
        let too_long = match (&generator.wanted, ceiling) {
            (Wanted::Length(range), Some(ceiling)) => ceiling < *range.start(),
            _ => false,
        };
        if too_long || generator.matches.as_ref().is_some_and(Vec::is_empty) {
            return Err(Unmet::Impossible(ceiling.unwrap_or(0)));
        }
        Ok(generator)
    }

    /// Dataset number `index`.
    ///
    /// # Errors
    /// When none was found.
    pub fn dataset(&self, index: u64) -> Result<Dataset, Unmet> {
        let rng = &mut Rng::new(self.seed, index);
        match (&self.matches, &self.wanted) {
            // A plain search visits every state that is nearer than the goal, so the slowest
            // datasets are among the longest.
            (Some(longest), Wanted::Hardest(Measure::States)) => {
                let tries = self.tries.min(TRIES_AMONG_LONGEST);
                let nth = |step| longest[((index * tries + step) % longest.len() as u64) as usize];
                self.hardest(Measure::States, tries, |step, _| nth(step))
            }
            (Some(matches), _) => Ok(matches[(index % matches.len() as u64) as usize]),
            (None, Wanted::Any) => Ok(self.problem.0.random(rng)),
            (None, &Wanted::Hardest(measure)) => {
                self.hardest(measure, self.tries, |step, best| match best {
                    // A quarter of the tries are random, and the rest climb from the best so far.
                    Some(best) if step > self.tries / 4 => self.problem.0.near(best, rng),
                    _ => self.problem.0.random(rng),
                })
            }
            (None, _) => self.find(rng),
        }
    }

    /// Tries random datasets, which gives each wanted one an equal chance. If those are too rare, it
    /// falls back on hill climbing.
    fn find(&self, rng: &mut Rng) -> Result<Dataset, Unmet> {
        let (mut solver, mut tries) = (self.solver.fork(), 0..self.tries);
        let mut measure = |dataset: Dataset| {
            tries.next().ok_or(Unmet::NotFound(self.tries))?;
            Ok((dataset, length(solver.solve(&dataset).outcome)?))
        };
        loop {
            let mut seen = vec![(self.problem.0.edge_cases()[0], Some(0))];
            for _ in 0..RANDOM_TRIES {
                let (dataset, length) = measure(self.problem.0.random(rng))?;
                if shortfall(self.problem, &self.wanted, length) == 0 {
                    return Ok(dataset);
                }
                seen.push((dataset, length));
            }
            if let Some(dataset) = self.climb(&seen, rng, &mut measure)? {
                return Ok(dataset);
            }
        }
    }

    /// Hill climbing: starts from the one of `seen` that is nearest to being wanted, and keeps each
    /// small change that takes it no further away.
    fn climb(
        &self,
        seen: &[Measured],
        rng: &mut Rng,
        mut measure: impl FnMut(Dataset) -> Result<Measured, Unmet>,
    ) -> Result<Option<Dataset>, Unmet> {
        // Climbing down stops at the longest length of the range. So that the shorter ones come up
        // too, one length of the range is chosen as the target.
        let shortest_random = seen[1..].iter().filter_map(|&(_, length)| length).min();
        let target = match &self.wanted {
            Wanted::Length(range) if Some(*range.end()) < shortest_random => {
                let length =
                    range.start() + rng.below((range.end() - range.start()) as usize + 1) as u32;
                Wanted::Length(length..=length)
            }
            wanted => wanted.clone(),
        };
        let distance = |&(_, length): &Measured| shortfall(self.problem, &target, length);
        let mut best = seen.iter().copied().min_by_key(distance).unwrap_or(seen[0]);
        let mut stalled = 0;
        while distance(&best) > 0 && stalled < STEPS_BEFORE_RESTART {
            let candidate = measure(self.problem.0.near(&best.0, rng))?;
            stalled = if distance(&candidate) < distance(&best) { 0 } else { stalled + 1 };
            if distance(&candidate) <= distance(&best) {
                best = candidate;
            }
        }
        Ok((distance(&best) == 0).then_some(best.0))
    }

    /// The hardest of `tries` candidates, each made from its number and the hardest before it.
    fn hardest(
        &self,
        measure: Measure,
        tries: u64,
        mut candidate: impl FnMut(u64, Option<&Dataset>) -> Dataset,
    ) -> Result<Dataset, Unmet> {
        let (mut solver, mut best) = (self.solver.fork(), None);
        for step in 0..tries {
            let candidate = candidate(step, best.as_ref().map(|(_, dataset)| dataset));
            let answer = solver.solve(&candidate);
            let length = length(answer.outcome)?;
            let score = match measure {
                Measure::Length => length.map(|length| length as usize),
                Measure::States => Some(answer.states),
            };
            if best.is_none_or(|(best, _)| score >= best) {
                best = Some((score, candidate));
            }
            if measure == Measure::Length
                && length.is_some()
                && length == self.problem.0.length_ceiling()
            {
                break;
            }
        }
        best.map(|(_, dataset)| dataset).ok_or(Unmet::NotFound(tries))
    }
}

impl Problem {
    /// Datasets that solutions tend to get wrong, the simplest first: already solved, on either side
    /// of the cutoff, unsolvable, and the hardest known.
    ///
    /// # Errors
    /// When the machine has no memory to spare.
    pub fn edge_cases(self) -> Result<Vec<Dataset>, Unmet> {
        const OF_EACH_LENGTH: usize = 9;
        let mut cases = self.0.edge_cases();
        if let Some(mut listed) = solve_every(self, self.solver(Options::default()).as_mut())? {
            Rng::new(0, 0).shuffle(&mut listed);
            let longest = listed.iter().filter_map(|&(_, length)| length).max();
            let mut lengths = vec![0, 1, 2];
            if let Some(cutoff) = self.about().cutoff {
                lengths.extend([cutoff, cutoff + 1, cutoff - 1, cutoff + 2]);
            }
            for wanted in lengths.into_iter().chain(longest).map(Some).chain([None]) {
                let matches = listed.iter().filter(|&&(_, length)| length == wanted);
                cases.extend(matches.map(|&(dataset, _)| dataset).take(OF_EACH_LENGTH));
            }
        }
        let mut seen = HashSet::new();
        cases.retain(|&dataset| seen.insert(dataset));
        Ok(cases)
    }
}

/// How far a dataset of this length is from being wanted.
fn shortfall(problem: Problem, wanted: &Wanted, length: Option<u32>) -> u32 {
    match (wanted, length) {
        (Wanted::Length(range), Some(length)) => {
            range.start().saturating_sub(length).max(length.saturating_sub(*range.end()))
        }
        (Wanted::Length(_), None) => u32::MAX,
        (Wanted::Unsolvable, Some(length)) => {
            u32::from(length <= problem.about().cutoff.unwrap_or(u32::MAX))
        }
        _ => 0,
    }
}

/// Every dataset with its length, if the problem can list them.
fn solve_every(problem: Problem, solver: &mut dyn Solver) -> Result<Option<Vec<Measured>>, Unmet> {
    let with_length = |dataset| Ok((dataset, length(solver.solve(&dataset).outcome)?));
    problem.0.every().map(|every| every.into_iter().map(with_length).collect()).transpose()
}

/// The length of a shortest solution, or none if there is none within the limit on moves.
fn length(outcome: Outcome) -> Result<Option<u32>, Unmet> {
    match outcome {
        Outcome::GaveUp(GaveUp { reason, .. }) if reason != Reason::MaxMoves => {
            Err(Unmet::GaveUp(reason))
        }
        _ => Ok(outcome.length()),
    }
}
