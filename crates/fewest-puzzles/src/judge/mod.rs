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

mod check;
mod generate;
mod problem;
mod reader;
mod rows;
mod solver;
mod validate;

pub use crate::answer::Answer;
pub(crate) use check::Output;
pub use check::{Mistake, MistakeKind};
pub use generate::{Generator, Measure, Unmet, Wanted};
pub(crate) use problem::Description;
pub use problem::{About, Dataset, Problem};
pub use reader::Reader;
pub(crate) use reader::{Ending, Parser};
pub(crate) use rows::RowShape;
pub use solver::{Algorithm, Options, Solver};

/// Every problem. A new one is a folder that describes it, and an entry here.
pub const PROBLEMS: &[Problem] = &[
    Problem(&crate::cubes::Cubic),
    Problem(&crate::gaps::Gap),
    Problem(&crate::tiles::Eight),
    Problem(&crate::tiles::Fifteen),
];

/// The problem with this name or judge's number, in either case, with or without a space or dash.
pub fn problem(name: &str) -> Option<Problem> {
    let name = name.to_ascii_lowercase().replace([' ', '-', '_'], "");
    let is_called = |problem: &Problem| {
        problem.about().name == name || problem.about().aliases.contains(&name.as_str())
    };
    PROBLEMS.iter().copied().find(is_called)
}
