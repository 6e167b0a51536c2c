//! Contest problems: a judge's input in, its exact output out.
//!
//! ```
//! use fewest_puzzles::judge::{self, Options, Reader};
//!
//! let cubic = judge::problem("poj3131").unwrap();
//! let datasets = Reader::new(cubic, "2 1\nR B W\nR W W\nE W W\n".as_bytes()).read_all()?;
//! let answer = cubic.solver(Options::default()).solve(&datasets[0]);
//! assert_eq!(answer.outcome.length(), Some(3));
//! # Ok::<(), fewest_puzzles::InputError>(())
//! ```

mod reader;
mod rows;
mod solver;

pub use reader::Reader;
pub(crate) use reader::{Ending, Parser};
pub(crate) use rows::RowShape;
pub use solver::{Algorithm, Answer, Options, Solver};

use crate::Picture;

/// Every problem. A new one is a folder that implements [`Problem`], and a line here.
pub const PROBLEMS: &[&dyn Problem] = &[&crate::cubes::Cubic, &crate::gaps::Gap];

/// The problem with this name or judge's number, in either case, with or without a space or dash.
pub fn problem(name: &str) -> Option<&'static dyn Problem> {
    let name = name.to_ascii_lowercase().replace([' ', '-', '_'], "");
    let is_called = |problem: &&dyn Problem| {
        problem.about().name == name || problem.about().aliases.contains(&name.as_str())
    };
    PROBLEMS.iter().copied().find(is_called)
}

/// One valid dataset. Only the problem that made it can tell what it means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dataset(pub(crate) [u8; 28]);

/// The plain facts of a [`Problem`].
#[derive(Debug)]
#[non_exhaustive]
pub struct About {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name at the contest.
    pub title: &'static str,
    /// Its numbers at online judges.
    pub aliases: &'static [&'static str],
    /// The number of moves above which the judge wants "no solution".
    pub cutoff: Option<u32>,
}

/// A contest problem, with its types hidden. Only this crate can implement it.
pub trait Problem: Sync + sealed::Format {
    /// Its names and limits.
    fn about(&self) -> &'static About;

    /// A solver for its datasets. The [cutoff](About::cutoff) applies only if the budget has it.
    fn solver(&self, options: Options) -> Box<dyn Solver>;

    /// The start of `dataset`, to be played by hand.
    fn game(&self, dataset: &Dataset) -> Box<dyn Game>;
}

/// A position being played a move at a time.
pub trait Game {
    /// Makes a move, given as a solution would give it.
    ///
    /// # Errors
    /// Why the move is not one, or not legal. The position stays as it was.
    fn play(&mut self, step: &str) -> Result<(), String>;

    /// Whether the position is a goal.
    fn is_solved(&self) -> bool;

    /// The position.
    fn picture(&self) -> Picture;
}

pub(crate) mod sealed {
    /// The half of a problem that only this crate uses.
    #[expect(private_interfaces)]
    pub trait Format {
        fn parser(&self) -> Box<dyn super::Parser>;
    }
}
