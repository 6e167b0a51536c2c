//! Sliding blocks: Klotski, Rush Hour, and any board like them.

mod arrangement;
mod blockers;
mod board;
mod family;
mod methods;
mod mirror;
mod moves;
mod packing;
mod placements;
mod random;
mod read;
mod rules;
mod space;

pub(crate) use family::Blocks;

/// The cells that are not walls.
const MAX_CELLS: usize = 256;
const MAX_PIECES: usize = 255;
