//! The mirror symmetry of a board, for searching a state and its mirror image as one.

use fewest::{Packed, Puzzle, Reversible, Symmetric};

use super::arrangement::{Arrangement, Placement};
use super::board::Shape;
use super::placements::{Kind, Placements};
use super::space::{Shift, Space};

/// A board with the reflection, if there is one, that leaves its walls, pieces and goal as they are.
#[derive(Clone)]
pub(super) struct Mirrored<A: Arrangement> {
    space: Space<A>,
    /// The image of each placement; empty if the board has no symmetry.
    images: Vec<Placement>,
}

impl<A: Arrangement> Mirrored<A> {
    pub fn new(space: Space<A>, placements: &Placements) -> Self {
        let size = placements.frame.size;
        let across = |cell| cell + size.columns - 1 - 2 * size.locate(cell).1;
        let along = |cell| size.cells() - 1 - across(cell);
        let images = images(placements, across).or_else(|| images(placements, along));
        Self { space, images: images.unwrap_or_default() }
    }

    #[inline]
    fn image(&self, arrangement: A) -> A {
        A::of(arrangement.placements().map(|at| self.images[usize::from(at)]))
    }
}

/// The image of each placement, if `reflect` leaves the walls, the pieces and the goal as they are.
fn images(placements: &Placements, reflect: impl Fn(usize) -> usize) -> Option<Vec<Placement>> {
    let Placements { frame, kinds, all } = placements;
    let image = |(at, &(kind, _)): (usize, &(usize, usize))| {
        let reflected = |cells: &mut dyn Iterator<Item = usize>| {
            let mut cells: Vec<_> = cells.map(&reflect).collect();
            cells.sort_unstable();
            cells
        };
        let ((Kind { shape, home }, count), cells) =
            (&kinds[kind], reflected(&mut placements.cover(at)));
        let home = home.map(|home| reflected(&mut frame.cover(shape, home).flatten())[0]);
        let image = (Kind { shape: Shape::of(&cells, frame.size), home }, *count);
        placements.find(kinds.binary_search(&image).ok()?, cells[0])
    };
    let has_even_walls = (0..frame.walls.len()).all(|cell| {
        let image = reflect(cell);
        frame.walls[cell] == frame.walls[image] && frame.is_gate(cell) == frame.is_gate(image)
    });
    has_even_walls.then(|| all.iter().enumerate().map(image).collect())?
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
        self.space.shifts(arrangement, |[from, to]| {
            let [image_from, image_to] = [from, to].map(|at| self.images[usize::from(at)]);
            visit(arrangement.replace(from, to).min(image.replace(image_from, image_to)));
        });
    }
}

impl<A: Arrangement> Puzzle for Mirrored<A> {
    type State = A;
    type Move = Shift;

    #[inline]
    fn moves(&self, arrangement: &A, visit: impl FnMut(Shift, A)) {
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
