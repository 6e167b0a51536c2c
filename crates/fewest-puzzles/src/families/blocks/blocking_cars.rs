//! The blocking-cars heuristic for Rush Hour.
//!
//! Every car in the target's way has to move. Each of those has to back out in one direction or the
//! other, so the cars in its own way have to move too, and so on. No car is counted twice, and where
//! there is a choice the cheaper direction counts, so the heuristic is admissible.

use super::arrangement::{Arrangement, Placement};
use super::cell_set::CellSet;
use super::space::BlockSpace;
use crate::grid::Direction;

/// The longest chain of cars, each blocking the one before, that is followed.
const DEPTH: u32 = 4;
/// The estimate for a car that cannot get out of the way in either direction.
const IMPOSSIBLE: u32 = u32::MAX;

/// The path home of a car that the goal names, from one of its placements.
#[derive(Clone, Copy, Default)]
pub(super) struct PathHome<C> {
    /// The cells that it has to pass through on its way home.
    pub cells: C,
    /// The fewest moves that this takes on an empty board.
    pub moves: u32,
}

/// A lower bound on the moves that solve `arrangement`. `paths` has an entry for each placement of
/// a car that the goal names.
pub(super) fn moves_needed<A: Arrangement>(
    space: &BlockSpace<A>,
    paths: &[Option<PathHome<A::CellSet>>],
    arrangement: A,
) -> u32 {
    // The cars that have been counted are recorded as the cells that they cover.
    let mut counted = A::CellSet::default();
    let mut in_the_way = A::CellSet::default();
    let mut moves = 0;
    for car in arrangement.placements() {
        if let Some(path) = paths[usize::from(car)] {
            counted = counted | space.cells(car);
            in_the_way = in_the_way | path.cells;
            moves += path.moves;
        }
    }
    let cars = Cars { space, cars: arrangement.placements().collect() };
    // With several targets, a car need not be clear of all their paths at once, so chains of
    // blockers are not followed.
    let depth = if space.goal.placements().count() == 1 { DEPTH } else { 0 };
    moves.saturating_add(cars.moves_to_clear(in_the_way, &mut counted, depth))
}

/// The cars of one state.
struct Cars<'a, A: Arrangement> {
    space: &'a BlockSpace<A>,
    cars: Vec<Placement>,
}

impl<A: Arrangement> Cars<'_, A> {
    /// The number of cars that must move before `cells` are clear, other than those `counted`
    /// already.
    fn moves_to_clear(&self, cells: A::CellSet, counted: &mut A::CellSet, depth: u32) -> u32 {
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

    /// The number of other cars that must move for `car` to get off `cells`, in the cheaper
    /// direction.
    fn moves_to_leave(
        &self,
        car: Placement,
        cells: A::CellSet,
        counted: &mut A::CellSet,
        depth: u32,
    ) -> u32 {
        let before = *counted;
        let mut fewest = IMPOSSIBLE;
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
    fn sweep(&self, car: Placement, direction: Direction, cells: A::CellSet) -> Option<A::CellSet> {
        let mut at = car;
        let mut swept = self.space.cells(car);
        while self.space.cells(at).overlaps(cells) {
            at = self.space.step(at, direction)?;
            swept = swept | self.space.cells(at);
        }
        Some(swept ^ self.space.cells(car))
    }
}
