//! Makes hard boards by simulated annealing, as Michael Fogleman describes for Rush Hour.
//!
//! The positions that one board can reach are its [`cluster`], and the board is as good as the one of
//! them that is farthest from the goal. Each step makes a random [`change`] to the pieces, and keeps it
//! if the cluster is no worse, or now and then even if it is.

mod annealing;
mod change;
mod cluster;
mod minimal;

use fewest::{Budget, Reason};

use super::board::Board;
use crate::interface::{Designer, Position, Requirements};
use crate::rng::Rng;

impl Designer for Board {
    fn anneal(&self, wanted: &Requirements, rng: &mut Rng, budget: &Budget) -> Option<Position> {
        annealing::anneal(self, wanted, rng, budget).map(Position::new)
    }

    fn spare_pieces(&self, length: u32, budget: &Budget) -> Result<Vec<String>, Reason> {
        minimal::spare_pieces(self, length, budget)
    }
}
