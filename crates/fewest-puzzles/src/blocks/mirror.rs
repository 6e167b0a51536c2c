//! A board on which a state and its mirror image are one. This keeps the length of a solution, but
//! neither the number of solutions nor that of states.

use fewest::{Packed, Puzzle, Reversible};

use super::arrangement::{Arrangement, Placement};
use super::board::Shape;
use super::placements::{Kind, Placements};
use super::space::{Shift, Space};

#[derive(Clone)]
pub(super) struct Folded<A: Arrangement> {
    pub space: Space<A>,
    /// The image of each placement; empty if the board has no symmetry.
    images: Vec<Placement>,
}

impl<A: Arrangement> Folded<A> {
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

    /// The one that stands for both.
    pub fn fold(&self, arrangement: A) -> A {
        if self.images.is_empty() { arrangement } else { arrangement.min(self.image(arrangement)) }
    }

    /// The real moves from `start` that pass through the folded states of `path`, or their images.
    pub fn unfold(&self, start: A, path: impl Iterator<Item = A>) -> Vec<Shift> {
        let follow = |at: &mut A, wanted: A| {
            let (mut found, image) =
                (None, if self.images.is_empty() { wanted } else { self.image(wanted) });
            self.space.moves(at, |shift, next| {
                found = found.or((next == wanted || next == image).then_some((shift, next)));
            });
            let (shift, next) = found.expect("a move has a mirror image");
            *at = next;
            Some(shift)
        };
        path.skip(1).scan(start, follow).collect()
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

impl<A: Arrangement> Puzzle for Folded<A> {
    type State = A;
    type Move = ();

    #[inline]
    fn moves(&self, &arrangement: &A, mut visit: impl FnMut((), A)) {
        if self.images.is_empty() {
            return self.space.moves(&arrangement, |_, next| visit((), next));
        }
        let image = self.image(arrangement);
        self.space.shifts(arrangement, |[from, to]| {
            let [image_from, image_to] = [from, to].map(|at| self.images[usize::from(at)]);
            visit((), arrangement.replace(from, to).min(image.replace(image_from, image_to)));
        });
    }
}

impl<A: Arrangement> Reversible for Folded<A> {
    #[inline]
    fn predecessors(&self, arrangement: &A, mut visit: impl FnMut(A)) {
        self.moves(arrangement, |(), earlier| visit(earlier));
    }
}

impl<A: Arrangement> Packed for Folded<A> {
    type Key = A;

    fn pack(&self, &arrangement: &A) -> A {
        arrangement
    }

    fn unpack(&self, key: A) -> A {
        key
    }
}
