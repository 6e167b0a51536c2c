//! The puzzles that Fewest knows: their rules, their notations, and the judges' formats.
//!
//! Each family has a private folder. Programs reach it through a narrow interface that does not
//! name its types; [`judge`] for contest problems, and [`puzzle`] for positions that people play.

mod answer;
mod blocks;
mod cubes;
mod dice;
mod game;
mod gaps;
mod grid;
pub mod judge;
mod picture;
pub mod puzzle;
pub mod scene;
mod text;
mod tiles;

pub use answer::Answer;
pub use game::Game;
pub use picture::{Cell, Picture, Tint};
pub use text::{InputError, read_words};
