//! The description of a contest problem, on which every contest tool is built.

use fewest::Budget;

use super::check::{self, Grade, Output};
use super::{Algorithm, Answer, Options, Parser, Solver, Spacing};
use crate::interface::{Game, Position};
use crate::rng::Rng;

/// One valid dataset. Only the problem that made it can tell what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dataset(pub(crate) [u8; 28]);

/// The names and limits of a [`Problem`].
#[derive(Debug)]
#[non_exhaustive]
pub struct About {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name at the contest.
    pub title: &'static str,
    /// The name of the puzzle that it is a case of.
    pub puzzle: &'static str,
    /// Its numbers at online judges.
    pub aliases: &'static [&'static str],
    /// The number of moves above which the judge wants "no solution".
    pub cutoff: Option<u32>,
    /// How many datasets an input like the judge's has.
    pub usual_datasets: usize,
    /// How many an input may have, if the statement says.
    pub most_datasets: Option<usize>,
    /// How many candidates for a slow dataset can be tried in a second or so.
    pub usual_slow_tries: u64,
    /// Whether the judge wants a solution's moves, and not its length.
    pub answers_with_moves: bool,
}

/// What a contest problem implements in order to be listed.
pub(crate) trait ProblemDescription: Sync {
    fn about(&self) -> &'static About;

    /// The problem as the judge of one of its aliases sets it, if that judge has other limits.
    fn at_judge(&self, _alias: &str) -> Option<Problem> {
        None
    }

    fn solver(&self, options: Options) -> Box<dyn Solver>;

    /// The search that a contestant would write first. A dataset counts as slow if this search
    /// visits many states.
    fn plain_solver(&self, options: Options) -> Box<dyn Solver> {
        self.solver(Options { algorithm: Some(Algorithm::Bfs), ..options })
    }

    fn position(&self, dataset: &Dataset) -> Position;

    /// A problem overrides this if its moves have other names than those of its puzzle.
    fn game(&self, dataset: &Dataset) -> Box<dyn Game> {
        Box::new(self.position(dataset))
    }

    fn parser(&self) -> Box<dyn Parser>;

    /// The input that holds `datasets`, with single spaces.
    fn input(&self, datasets: &[Dataset]) -> String;

    /// The spacings that a validator accepts, which must include those of the published samples.
    fn spacings(&self) -> &'static [Spacing] {
        &[Spacing::SINGLE]
    }

    /// The constraint of the problem's statement that a well-formed dataset breaks, if any.
    fn broken_constraint(&self, _: &Dataset) -> Option<String> {
        None
    }

    /// By default the length, or -1.
    fn write_answer(&self, answer: &Answer, out: &mut Vec<u8>) {
        let length = answer.outcome.length().map_or(-1, i64::from);
        out.extend_from_slice(itoa::Buffer::new().format(length).as_bytes());
    }

    /// Reads a contestant's answer. A problem with several right answers replaces this.
    fn grade(&self, _: &Dataset, best: &Answer, given: &mut Output) -> Grade {
        check::grade_length(best, given)
    }

    /// A random valid dataset. Where that makes sense, all are equally likely.
    fn random(&self, rng: &mut Rng) -> Dataset;

    /// A dataset much like `dataset`, for hill climbing toward a rare kind.
    fn near(&self, dataset: &Dataset, rng: &mut Rng) -> Dataset;

    /// Datasets that solutions tend to get wrong, a solved one first. A problem that can list
    /// [`every`](Self::every) dataset need not give its shortest, longest or borderline ones.
    fn edge_cases(&self) -> Vec<Dataset>;

    /// All the datasets, if they are few enough to solve at once.
    fn every(&self) -> Option<Vec<Dataset>> {
        None
    }

    /// A number of moves that no shortest solution exceeds, if one is known without listing.
    fn length_ceiling(&self) -> Option<u32> {
        None
    }
}

/// A contest problem, with its types hidden.
#[derive(Clone, Copy)]
pub struct Problem(pub(crate) &'static dyn ProblemDescription);

impl Problem {
    /// Its names and limits.
    pub fn about(self) -> &'static About {
        self.0.about()
    }

    /// This problem with the limits that it has under `name`, if that is one of its names.
    pub(crate) fn named(self, name: &str) -> Option<Self> {
        let is_called = self.about().name == name || self.about().aliases.contains(&name);
        is_called.then(|| self.0.at_judge(name).unwrap_or(self))
    }

    /// A solver for its datasets. The [cutoff](About::cutoff) applies only if the budget has it.
    pub fn solver(self, options: Options) -> Box<dyn Solver> {
        self.0.solver(options)
    }

    /// A solver that gives the judge's own answers.
    pub fn referee(self) -> Box<dyn Solver> {
        let mut budget = Budget::new();
        if let Some(cutoff) = self.about().cutoff {
            budget = budget.max_moves(cutoff);
        }
        self.solver(Options { budget, ..Options::default() })
    }

    /// The same dataset as a position of its [puzzle](About::puzzle).
    pub fn position(self, dataset: &Dataset) -> Position {
        self.0.position(dataset)
    }

    /// The start of `dataset`, to be played by hand.
    pub fn game(self, dataset: &Dataset) -> Box<dyn Game> {
        self.0.game(dataset)
    }

    /// An input that holds `datasets`, exactly as the judge lays it out.
    pub fn input(self, datasets: &[Dataset]) -> String {
        self.0.input(datasets)
    }

    /// Adds the judge's line for `answer` to `out`, without its line end.
    #[inline]
    pub fn write_answer(self, answer: &Answer, out: &mut Vec<u8>) {
        self.0.write_answer(answer, out);
    }

    /// Every possible dataset, if there are few enough to list.
    pub fn every_dataset(self) -> Option<Vec<Dataset>> {
        self.0.every()
    }
}
