//! The puzzles that Fewest knows: their rules, their notations, and the judges' formats.
//!
//! Each family has a private folder. Programs reach it through a narrow interface that does not
//! name its types; [`judge`] is the one for contest problems.

mod cubes;
mod dice;
mod gaps;
pub mod judge;
mod picture;
mod text;

pub use picture::{Cell, Picture, Tint};
pub use text::InputError;
