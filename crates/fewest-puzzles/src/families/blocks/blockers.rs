//! The blocking-cars heuristic for Rush Hour.
//!
//! Every car in the target's way has to move. Each of those has to back out in one direction or the
//! other, so the cars in its own way have to move too, and so on. No car is counted twice, and where
//! there is a choice the cheaper direction counts, so the heuristic is admissible.

use super::arrangement::{Arrangement, Cells, Placement};
use super::space::Space;
use crate::grid::Direction;

/// How long a chain of cars that block each other is followed.
const DEPTH: u32 = 4;
const NO_WAY: u32 = u32::MAX;

/// The route of a car that the goal names, from one of its placements.
#[derive(Clone, Copy, Default)]
pub(super) struct Route<C> {
    /// The cells that it has to pass through on its way home.
    pub cells: C,
    /// The fewest moves that this takes on an empty board.
    pub moves: u32,
}

/// A lower bound on the moves that solve `arrangement`. `routes` has an entry for each placement of
/// a car that the goal names.
pub(super) fn moves_needed<A: Arrangement>(
    space: &Space<A>,
    routes: &[Option<Route<A::Cells>>],
    arrangement: A,
) -> u32 {
    let (mut counted, mut in_the_way, mut moves) = (A::Cells::default(), A::Cells::default(), 0);
    for car in arrangement.placements() {
        if let Some(route) = routes[usize::from(car)] {
            counted = counted | space.cells(car);
            in_the_way = in_the_way | route.cells;
            moves += route.moves;
        }
    }
    let board = Traffic { space, cars: arrangement.placements().collect() };
    // Cars in the way of different targets need not leave all those cells at once.
    let is_single = space.goal.placements().count() == 1;
    moves.saturating_add(board.moves_to_clear(
        in_the_way,
        &mut counted,
        if is_single { DEPTH } else { 0 },
    ))
}

/// The cars of one state.
struct Traffic<'a, A: Arrangement> {
    space: &'a Space<A>,
    cars: Vec<Placement>,
}

impl<A: Arrangement> Traffic<'_, A> {
    /// The cars that must move for `cells` to be passed through, other than those `counted` already.
    fn moves_to_clear(&self, cells: A::Cells, counted: &mut A::Cells, depth: u32) -> u32 {
        let before = *counted;
        let is_blocker = |&&car: &&Placement| {
            self.space.cells(car).overlaps(cells) && !self.space.cells(car).overlaps(before)
        };
        let mut moves = 0u32;
        for &car in self.cars.iter().filter(is_blocker) {
            *counted = *counted | self.space.cells(car);
            moves += 1;
        }
        if depth > 0 && moves > 0 {
            for &car in self.cars.iter().filter(is_blocker) {
                moves = moves.saturating_add(self.moves_to_leave(car, cells, counted, depth - 1));
            }
        }
        moves
    }

    /// The other cars that must move for `car` to get off `cells`, in the cheaper direction.
    fn moves_to_leave(
        &self,
        car: Placement,
        cells: A::Cells,
        counted: &mut A::Cells,
        depth: u32,
    ) -> u32 {
        let before = *counted;
        let mut fewest = NO_WAY;
        for direction in Direction::ALL {
            let Some(swept) = self.sweep(car, direction, cells) else { continue };
            let mut counted_this_way = before;
            let moves = self.moves_to_clear(swept, &mut counted_this_way, depth);
            if moves == 0 {
                *counted = before;
                return 0;
            }
            fewest = fewest.min(moves);
            *counted = *counted | counted_this_way;
        }
        fewest
    }

    /// The new cells that `car` passes through to get off `cells`, unless a wall stops it first.
    fn sweep(&self, car: Placement, direction: Direction, cells: A::Cells) -> Option<A::Cells> {
        let (mut at, mut swept) = (car, self.space.cells(car));
        while self.space.cells(at).overlaps(cells) {
            at = self.space.step(at, direction)?;
            swept = swept | self.space.cells(at);
        }
        Some(swept ^ self.space.cells(car))
    }
}
