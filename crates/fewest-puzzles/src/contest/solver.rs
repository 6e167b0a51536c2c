//! The solver of a contest problem, and its options.

use std::fmt::Display;

use fewest::{Budget, Puzzle, Report, Storage};

use super::Dataset;
use crate::interface::Answer;

/// A textbook method, for those who want to watch it work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first search from the start, with nothing pruned.
    Bfs,
    /// Breadth-first search from both ends, with nothing pruned or kept between datasets.
    Bidirectional,
}

/// How to solve, and what to report.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// `None` is the fastest method that gives all that is asked for.
    pub algorithm: Option<Algorithm>,
    /// Whether to fill in [`Answer::moves`].
    pub moves: bool,
    /// Whether to fill in [`Answer::stats`].
    pub stats: bool,
    /// The limits for each dataset.
    pub budget: Budget,
}

/// Solves the datasets of one problem, reusing its work from one to the next.
pub trait Solver: Send + Sync {
    /// Finds the fewest moves for `dataset`, which must be of this solver's problem.
    fn solve(&mut self, dataset: &Dataset) -> Answer;

    /// A solver for another thread, with the same options, sharing what can be shared.
    fn fork(&self) -> Box<dyn Solver>;
}

impl Answer {
    pub(crate) fn of<P: Puzzle, S: Storage<P>, Name: Display>(
        report: &Report<P, S>,
        options: &Options,
        name: impl Fn(P::Move) -> Name,
    ) -> Self {
        let moves = options.moves.then(|| report.solution()).flatten().map(|found| found.moves);
        Self {
            moves: moves.into_iter().flatten().map(|step| name(step).to_string()).collect(),
            states: report.states(),
            stats: options.stats.then(|| Box::new(report.stats())),
            ..Self::without_moves(report.outcome())
        }
    }
}
