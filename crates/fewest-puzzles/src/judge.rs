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

pub use crate::contest::{
    About, Algorithm, Dataset, Generator, Measure, Mistake, MistakeKind, Options, Problem, Reader,
    Solver, Unmet, Wanted,
};
pub use crate::families::PROBLEMS;
pub use crate::interface::Answer;

/// The problem with this name or judge's number, in either case, with or without a space or dash.
pub fn problem(name: &str) -> Option<Problem> {
    let name = name.to_ascii_lowercase().replace([' ', '-', '_'], "");
    let is_called = |problem: &Problem| {
        problem.about().name == name || problem.about().aliases.contains(&name.as_str())
    };
    PROBLEMS.iter().copied().find(is_called)
}
