//! The parts of a board that never move, and where they allow a piece to be.

use super::rules::{Metric, Rules};
use super::shape::Shape;
use crate::grid::{Direction, Size, reachable};

/// The cells that only the *target*, the piece that the goal names, may enter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Gates {
    /// What a position file shows in them.
    pub mark: String,
    pub cells: Vec<usize>,
}

/// Everything about a board that stays the same as its pieces move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Setup {
    pub size: Size,
    pub walls: Vec<bool>,
    pub gates: Option<Gates>,
    pub rules: Rules,
    pub metric: Metric,
    /// Whether any piece of the right shape may fill a place in the goal.
    pub is_interchangeable: bool,
}

impl Setup {
    /// The cells that `shape` covers from `anchor`, with `None` for each that is a wall or outside.
    pub fn cover(&self, shape: &Shape, anchor: usize) -> impl Iterator<Item = Option<usize>> {
        shape.cells(anchor, self.size).map(|cell| cell.filter(|&cell| !self.walls[cell]))
    }

    /// The number of cells that are not walls.
    pub fn open_cells(&self) -> usize {
        self.walls.iter().filter(|&&is_wall| !is_wall).count()
    }

    pub fn is_gate(&self, cell: usize) -> bool {
        self.gates.as_ref().is_some_and(|gates| gates.cells.contains(&cell))
    }

    pub fn is_on_gate(&self, shape: &Shape, anchor: usize) -> bool {
        self.gates.is_some() && self.cover(shape, anchor).flatten().any(|cell| self.is_gate(cell))
    }

    /// Whether the walls and gates let a piece stand at `anchor`.
    pub fn fits(&self, shape: &Shape, is_target: bool, anchor: usize) -> bool {
        self.cover(shape, anchor).all(|cell| cell.is_some())
            && (is_target || !self.is_on_gate(shape, anchor))
    }

    /// The row or column that Rush Hour's rules keep a piece in. Under Klotski's rules it is 0 for
    /// every piece.
    pub fn lane(&self, shape: &Shape, anchor: usize) -> usize {
        let (row, column) = self.size.locate(anchor);
        match self.rules {
            Rules::Klotski => 0,
            Rules::RushHour if shape.lies_along(Direction::Right) => row,
            Rules::RushHour => column,
        }
    }

    /// The anchors that a piece could slide to from `starts` on an empty board, in reading order.
    pub fn reachable_anchors(
        &self,
        shape: &Shape,
        is_target: bool,
        starts: impl IntoIterator<Item = usize>,
    ) -> Vec<usize> {
        let steps = |at| {
            let step = move |direction| self.step(shape, is_target, at, direction);
            Direction::ALL.into_iter().filter_map(step)
        };
        reachable(self.size.cells(), starts, steps)
    }

    /// The anchor after a step, if the rules, the walls and the gates allow it.
    pub fn step(
        &self,
        shape: &Shape,
        is_target: bool,
        anchor: usize,
        direction: Direction,
    ) -> Option<usize> {
        let is_allowed = self.rules == Rules::Klotski || shape.lies_along(direction);
        self.size
            .neighbour(anchor, direction)
            .filter(|&next| is_allowed && self.fits(shape, is_target, next))
    }
}
