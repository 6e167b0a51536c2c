//! A board of sliding blocks as a user sees it, with a name for each piece.

use super::setup::Setup;
use super::shape::Shape;

/// One piece of a board.
#[derive(Clone, Debug)]
pub(super) struct SlidingPiece {
    pub name: String,
    pub shape: Shape,
    /// The first cell that it covers, in reading order.
    pub anchor: usize,
    /// The cell where the goal wants its anchor, if the goal names this piece. If pieces are
    /// interchangeable, any other of its shape will do there.
    pub home: Option<usize>,
}

/// The pieces, and the setup in which they move.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pub setup: Setup,
    pub pieces: Vec<SlidingPiece>,
}

impl Board {
    /// The piece that the goal names, if it names just one.
    pub fn target(&self) -> Option<&SlidingPiece> {
        let mut named = self.pieces.iter().filter(|piece| piece.home.is_some());
        named.next().filter(|_| named.next().is_none() && !self.setup.is_interchangeable)
    }

    /// The anchors at which `piece` would fill a place in the goal.
    pub fn homes_for(&self, piece: &SlidingPiece) -> impl Iterator<Item = usize> {
        let may_stand_in_for = |other: &&SlidingPiece| {
            other.anchor == piece.anchor
                || (self.setup.is_interchangeable && other.shape == piece.shape)
        };
        self.pieces.iter().filter(may_stand_in_for).filter_map(|other| other.home)
    }

    pub fn is_at_a_home(&self, piece: &SlidingPiece) -> bool {
        self.homes_for(piece).any(|home| home == piece.anchor)
    }

    /// The number of open cells that no piece covers.
    pub fn empty_cells(&self) -> usize {
        let covered: usize = self.pieces.iter().map(|piece| piece.shape.0.len()).sum();
        self.setup.open_cells() - covered
    }

    /// The index of the piece in each cell, if each piece is put where `anchor` says. A piece for
    /// which it says `None` is left out.
    pub fn owners(&self, anchor: impl Fn(&SlidingPiece) -> Option<usize>) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.setup.size.cells()];
        for (index, piece) in self.pieces.iter().enumerate() {
            let Some(anchor) = anchor(piece) else { continue };
            for cell in self.setup.cover(&piece.shape, anchor).flatten() {
                owners[cell] = Some(index);
            }
        }
        owners
    }
}
