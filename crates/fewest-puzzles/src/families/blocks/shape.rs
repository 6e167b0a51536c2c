//! The shapes of pieces.

use crate::grid::{Direction, Size};

/// The cells of a piece, each as the rows and columns from the piece's *anchor*, which is its first
/// cell in reading order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(pub Vec<(isize, isize)>);

impl Shape {
    /// The shape of `cells`, which are in reading order.
    pub fn of(cells: &[usize], size: Size) -> Self {
        let (top, first) = size.locate(cells[0]);
        let offset = |&cell| {
            let (row, column) = size.locate(cell);
            ((row - top).cast_signed(), column.wrapping_sub(first).cast_signed())
        };
        Self(cells.iter().map(offset).collect())
    }

    pub fn rectangle(rows: usize, columns: usize) -> Self {
        let size = Size { rows, columns };
        Self::of(&(0..size.cells()).collect::<Vec<_>>(), size)
    }

    /// The cells that it covers from `anchor`, with `None` for each that is outside the board.
    pub fn cells(&self, anchor: usize, size: Size) -> impl Iterator<Item = Option<usize>> {
        self.0.iter().map(move |&offset| size.offset(anchor, offset))
    }

    /// The anchors of the copies of it that exactly cover `cells`, which are in reading order. That
    /// can be done in at most one way.
    pub fn tiling(&self, cells: &[usize], size: Size) -> Option<Vec<usize>> {
        let mut left = cells.to_vec();
        let mut anchors = Vec::new();
        while let Some(&anchor) = left.first() {
            for cell in self.cells(anchor, size) {
                left.remove(left.binary_search(&cell?).ok()?);
            }
            anchors.push(anchor);
        }
        Some(anchors)
    }

    /// Whether it is a straight bar of two cells or more, as a car is.
    pub fn is_bar(&self) -> bool {
        self.lies_along(Direction::Right) || self.lies_along(Direction::Down)
    }

    /// Whether it is a straight bar that is parallel to `direction`.
    pub fn lies_along(&self, direction: Direction) -> bool {
        let across = |&(down, right): &_| if direction.is_vertical() { right } else { down };
        self.0.len() > 1 && self.0.iter().map(across).all(|offset: isize| offset == 0)
    }
}
