//! The blocking-cars heuristic for Rush Hour.
//!
//! Every car in the target's way has to move. Each of those has to back out in one direction or the
//! other, so the cars in its own way have to move too, and so on. No car is counted twice, and where
//! there is a choice the cheaper direction counts, so the heuristic is admissible.

use fewest::Heuristic;

use super::space::{CarMove, CarSpace, MAX_POSITIONS, Occupant, Occupants, State};
use crate::families::blocks::rules::Metric;

/// The longest chain of cars, each blocking the one before, that is followed.
const DEPTH: u32 = 6;
/// The estimate for a car that cannot get out of the way in either direction.
const IMPOSSIBLE: u32 = u32::MAX;

/// A set with a bit for each car.
type Cars = u64;

impl<const WORDS: usize> Heuristic for CarSpace<WORDS> {
    fn lower_bound(&self, &state: &State<WORDS>) -> u32 {
        let occupancy = Occupancy { space: self, state, occupants: self.occupants(state) };
        let drive_home = |&car: &usize| {
            let to = self.cars[car].home.filter(|&home| home != state.position(car))?;
            Some(CarMove { car, to })
        };
        let drives = || self.targets.iter().filter_map(drive_home);
        let mut counted: Cars = drives().map(|drive| 1 << drive.car).sum();
        let mut moves = 0_u32;
        for drive in drives() {
            let to_clear = occupancy.moves_to_clear(drive, &mut counted, DEPTH);
            moves = moves.saturating_add(occupancy.moves_to_drive(drive)).saturating_add(to_clear);
        }
        moves
    }
}

/// One state, with the occupant of each cell.
struct Occupancy<'a, const WORDS: usize> {
    space: &'a CarSpace<WORDS>,
    state: State<WORDS>,
    occupants: Occupants,
}

impl<const WORDS: usize> Occupancy<'_, WORDS> {
    /// The moves that `drive` takes if nothing is in its way.
    fn moves_to_drive(&self, CarMove { car, to }: CarMove) -> u32 {
        let cells = to.abs_diff(self.state.position(car)) as u32;
        if self.space.metric == Metric::Cell { cells } else { 1 }
    }

    /// The moves that the cars in the way of `drive` need, other than those `counted` already.
    fn moves_to_clear(&self, drive: CarMove, counted: &mut Cars, depth: u32) -> u32 {
        let car = &self.space.cars[drive.car];
        let from = self.state.position(drive.car);
        let swept =
            if drive.to < from { drive.to..from } else { from + car.length..drive.to + car.length };
        // For each new blocker, the index in the driving car's track of a cell that it covers.
        let mut indices = [0; MAX_POSITIONS];
        let mut blockers = 0;
        for index in swept {
            if let Some(blocker) = self.occupants.of(car.track[index])
                && *counted >> blocker.car & 1 == 0
            {
                *counted |= 1 << blocker.car;
                indices[blockers] = index as u8;
                blockers += 1;
            }
        }
        let mut moves = blockers as u32;
        if depth > 0 {
            for &index in &indices[..blockers] {
                let escapes = self.escapes(drive, index.into());
                moves = moves.saturating_add(self.further_moves(escapes, counted, depth - 1));
            }
        }
        moves
    }

    /// The shortest drives that get the car at `index` of the track out of the way of `drive`.
    fn escapes(&self, drive: CarMove, index: usize) -> [Option<CarMove>; 2] {
        let driver = &self.space.cars[drive.car];
        let Some(Occupant { car, index: own_index }) = self.occupants.of(driver.track[index])
        else {
            return [None; 2];
        };
        let (car, own_index) = (usize::from(car), usize::from(own_index));
        let blocker = &self.space.cars[car];
        let positions = if blocker.is_vertical != driver.is_vertical {
            [own_index.checked_sub(blocker.length), Some(own_index + 1)]
        } else if drive.to < self.state.position(drive.car) {
            // A car in the same lane has to stay ahead of the one that drives.
            [(own_index + drive.to).checked_sub(index + blocker.length), None]
        } else {
            [None, Some(own_index + drive.to + driver.length - index)]
        };
        positions
            .map(|to| Some(CarMove { car, to: to.filter(|&to| to <= blocker.last_position())? }))
    }

    /// The moves that the cheaper of a blocker's `escapes` needs, besides the one that is counted.
    fn further_moves(&self, escapes: [Option<CarMove>; 2], counted: &mut Cars, depth: u32) -> u32 {
        let before = *counted;
        let mut fewest = IMPOSSIBLE;
        for escape in escapes.into_iter().flatten() {
            let mut counted_this_way = before;
            let to_clear = self.moves_to_clear(escape, &mut counted_this_way, depth);
            let moves = to_clear.saturating_add(self.moves_to_drive(escape) - 1);
            if moves == 0 {
                *counted = before;
                return 0;
            }
            fewest = fewest.min(moves);
            *counted |= counted_this_way;
        }
        fewest
    }
}

#[cfg(test)]
mod tests {
    use fewest::Check;

    use super::*;
    use crate::families::blocks::random;
    use crate::families::blocks::rules::Rules;
    use crate::rng::Rng;

    #[test]
    fn the_heuristic_is_admissible() {
        let rng = &mut Rng::new(1, 0);
        for metric in [Metric::Cell, Metric::Slide] {
            let mut checked = 0;
            for _ in 0..100 {
                let board = random::board(Rules::RushHour, metric, rng);
                let space = CarSpace::<2>::new(&board).unwrap();
                let is_goal = |state: &State<2>| space.is_goal(state);
                let check = Check::new(&space, [space.start], 2000);
                check.two_way().unwrap();
                // Without a solution among the states, there is nothing to compare with.
                if check.states().len() > 1 && check.states().iter().any(is_goal) {
                    assert_eq!(
                        check.admissibility(is_goal).map_err(|it| it.cause),
                        Ok(()),
                        "{board}"
                    );
                    checked += 1;
                }
            }
            assert!(checked >= 20);
        }
    }
}
