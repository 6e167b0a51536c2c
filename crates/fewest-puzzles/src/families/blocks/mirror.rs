//! Symmetry reduction: a state and its mirror image are searched as one.

use fewest::{Packed, Puzzle, Reversible, Symmetric};

use super::arrangement::{Arrangement, Placement};
use super::placements::{Kind, Placements};
use super::shape::Shape;
use super::space::{BlockSpace, PieceMove};

/// A state space, with the reflection, if there is one, that leaves its walls, pieces and goal as
/// they are.
#[derive(Clone)]
pub(super) struct Mirrored<A: Arrangement> {
    space: BlockSpace<A>,
    /// The image of each placement. It is empty if the board has no symmetry.
    images: Vec<Placement>,
}

impl<A: Arrangement> Mirrored<A> {
    pub fn new(space: BlockSpace<A>, placements: &Placements) -> Self {
        let size = placements.setup.size;
        let left_right = |cell| cell + size.columns - 1 - 2 * size.locate(cell).1;
        let top_bottom = |cell| size.cells() - 1 - left_right(cell);
        let images = images(placements, left_right).or_else(|| images(placements, top_bottom));
        Self { space, images: images.unwrap_or_default() }
    }

    #[inline]
    fn image(&self, arrangement: A) -> A {
        A::of(arrangement.placements().map(|at| self.images[usize::from(at)]))
    }
}

/// The image of each placement, if `reflect` leaves the walls, the pieces and the goal as they are.
fn images(placements: &Placements, reflect: impl Fn(usize) -> usize) -> Option<Vec<Placement>> {
    let Placements { setup, kinds, all } = placements;
    let is_like_its_image = |cell: usize| {
        let image = reflect(cell);
        setup.walls[cell] == setup.walls[image] && setup.is_gate(cell) == setup.is_gate(image)
    };
    if !(0..setup.walls.len()).all(is_like_its_image) {
        return None;
    }
    let reflected_cells = |shape: &Shape, anchor: usize| {
        let mut cells: Vec<_> = setup.cover(shape, anchor).flatten().map(&reflect).collect();
        cells.sort_unstable();
        cells
    };
    let image = |&(kind, anchor): &(usize, usize)| {
        let (Kind { shape, home }, count) = &kinds[kind];
        let cells = reflected_cells(shape, anchor);
        let home = home.map(|home| reflected_cells(shape, home)[0]);
        let image = (Kind { shape: Shape::of(&cells, setup.size), home }, *count);
        placements.find(kinds.binary_search(&image).ok()?, cells[0])
    };
    all.iter().map(image).collect()
}

impl<A: Arrangement> Symmetric for Mirrored<A> {
    #[inline]
    fn canonical(&self, arrangement: A) -> A {
        if self.images.is_empty() { arrangement } else { arrangement.min(self.image(arrangement)) }
    }

    /// Makes each move on the image too, which is faster than reflecting each successor.
    #[inline]
    fn canonical_successors(&self, &arrangement: &A, mut visit: impl FnMut(A)) {
        if self.images.is_empty() {
            return self.space.moves(&arrangement, |_, next| visit(next));
        }
        let image = self.image(arrangement);
        self.space.piece_moves(arrangement, |[from, to]| {
            let [image_from, image_to] = [from, to].map(|at| self.images[usize::from(at)]);
            visit(arrangement.replace(from, to).min(image.replace(image_from, image_to)));
        });
    }
}

impl<A: Arrangement> Puzzle for Mirrored<A> {
    type State = A;
    type Move = PieceMove;

    #[inline]
    fn moves(&self, arrangement: &A, visit: impl FnMut(PieceMove, A)) {
        self.space.moves(arrangement, visit);
    }
}

impl<A: Arrangement> Reversible for Mirrored<A> {
    #[inline]
    fn predecessors(&self, arrangement: &A, visit: impl FnMut(A)) {
        self.space.predecessors(arrangement, visit);
    }
}

impl<A: Arrangement> Packed for Mirrored<A> {
    type Key = A;

    fn pack(&self, &arrangement: &A) -> A {
        arrangement
    }

    fn unpack(&self, key: A) -> A {
        key
    }
}
