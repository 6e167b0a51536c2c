//! Symmetry reduction: a state and its mirror image are searched as one.

use fewest::{Puzzle, Symmetric};

use super::arrangement::{Arrangement, Placement};
use super::placements::{Kind, Placements};
use super::shape::Shape;
use super::space::BlockSpace;

impl<A: Arrangement> BlockSpace<A> {
    /// Adds the reflection, if there is one, that leaves the walls, pieces and goal as they are.
    pub fn with_mirror(mut self, placements: &Placements) -> Self {
        let size = placements.setup.size;
        let left_right = |cell| cell + size.columns - 1 - 2 * size.locate(cell).1;
        let top_bottom = |cell| size.cells() - 1 - left_right(cell);
        let images = images(placements, left_right).or_else(|| images(placements, top_bottom));
        self.images = images.unwrap_or_default();
        self
    }

    #[inline]
    fn image(&self, arrangement: A) -> A {
        A::of(arrangement.placements().map(|at| self.images[usize::from(at)]))
    }
}

/// The image of each placement, if `reflect` leaves the walls, the pieces and the goal as they are.
fn images(placements: &Placements, reflect: impl Fn(usize) -> usize) -> Option<Vec<Placement>> {
    let Placements { setup, kinds, all, homes } = placements;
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
    let has_image_among_homes =
        |home| image(home).is_some_and(|image| homes.contains(&all[usize::from(image)]));
    if !homes.iter().all(has_image_among_homes) {
        return None;
    }
    all.iter().map(image).collect()
}

impl<A: Arrangement> Symmetric for BlockSpace<A> {
    #[inline]
    fn canonical(&self, arrangement: A) -> A {
        if self.images.is_empty() { arrangement } else { arrangement.min(self.image(arrangement)) }
    }

    /// Makes each move on the image too, which is faster than reflecting each successor.
    #[inline]
    fn canonical_successors(&self, &arrangement: &A, mut visit: impl FnMut(A)) {
        if self.images.is_empty() {
            return self.moves(&arrangement, |_, next| visit(next));
        }
        let image = self.image(arrangement);
        self.piece_moves(arrangement, |[from, to]| {
            let [image_from, image_to] = [from, to].map(|at| self.images[usize::from(at)]);
            visit(arrangement.replace(from, to).min(image.replace(image_from, image_to)));
        });
    }
}
