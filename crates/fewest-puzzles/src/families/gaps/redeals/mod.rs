//! Games with redeals. A redeal leaves the sorted run that starts each row in place, puts the row's gap
//! right after it, and shuffles all the other cards into the other cells.
//!
//! That is what `PySolFC` (`montana.py`) and `AisleRiot` (`gaps.scm`) do. The first allows a redeal at any
//! time, and the second only when no move is left.

mod game;
mod strategy;

pub(super) use game::GameWithRedeals;
pub use strategy::{Playout, WinEstimate};
