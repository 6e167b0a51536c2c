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
/// A judge's number gives that judge's limits: an input of `poj1077` has only one dataset.
pub fn problem(name: &str) -> Option<Problem> {
    let name = name.to_ascii_lowercase().replace([' ', '-', '_'], "");
    PROBLEMS.iter().find_map(|problem| problem.named(&name))
}
