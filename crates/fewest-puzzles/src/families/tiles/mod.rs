//! Sliding tiles: the 8-puzzle, the 15-puzzle, and any rectangle like them.

mod board;
mod census;
mod contest;
mod family;
mod frame;
mod goal;
mod heuristic;
mod ladder;
mod manhattan;
mod methods;
mod peel;
mod permutation;
mod read;
mod tables;

pub(crate) use contest::{Eight, Fifteen};
pub(crate) use family::Tiles;

const MAX_CELLS: usize = 256;
