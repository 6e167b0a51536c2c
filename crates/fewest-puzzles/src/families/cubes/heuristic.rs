//! An admissible heuristic for rolling cubes, which is the counterpart of the Manhattan distance.
//!
//! Alone in the tray, each cube would need some number of rolls to reach a cell in an orientation
//! that the goal accepts there. A move rolls only one cube, so the sum of those numbers is a lower
//! bound.

use fewest::Incremental;

use super::goals::{Goals, distances_from};
use super::orientation::{ClassId, OrientationClasses};
use super::tray::{Floor, State, Tray};
use crate::grid::{Direction, distances};

/// The rolls that a cube would need if it were alone in the tray, for each class and cell.
pub(super) struct RollsNeeded {
    cells: usize,
    by_class_and_cell: Vec<u8>,
}

impl RollsNeeded {
    pub fn new(floor: &Floor, classes: &OrientationClasses, goals: &Goals) -> Self {
        let cells = floor.cells.len();
        let mut homes = Vec::new();
        for (cell, candidates) in &goals.cells {
            for &class in candidates.iter().flat_map(|candidate| &candidate.classes) {
                homes.push(usize::from(class) * cells + cell);
            }
        }
        let neighbours = |node| floor.rolls_alone(classes, node);
        Self { cells, by_class_and_cell: distances(classes.count() * cells, homes, neighbours) }
    }

    #[inline]
    pub fn of(&self, cell: usize, class: ClassId) -> u32 {
        self.by_class_and_cell[usize::from(class) * self.cells + cell].into()
    }
}

/// A tray together with the heuristic for one goal.
pub(super) struct RollHeuristic<const WORDS: usize> {
    pub tray: Tray<WORDS>,
    rolls_needed: RollsNeeded,
    /// For each cell, the moves that the hole needs to get from there to its goal.
    hole_distances: Vec<u8>,
    /// For each cell of the hole, a bit for each direction in which a cube can roll.
    legal: Vec<u8>,
}

/// A state with the sum of the rolls that its cubes need, which IDA* updates at each move.
#[derive(Clone, Copy)]
pub(super) struct Cursor<const WORDS: usize> {
    state: State<WORDS>,
    rolls_needed: u32,
}

impl<const WORDS: usize> RollHeuristic<WORDS> {
    pub fn new(tray: Tray<WORDS>, goals: &Goals) -> Self {
        let Tray { floor, classes, .. } = &tray;
        let cells = floor.cells.len();
        let legal = |cell| floor.rolls_into(cell).map(|(direction, _)| 1 << direction as u8).sum();
        Self {
            rolls_needed: RollsNeeded::new(floor, classes, goals),
            hole_distances: distances_from(floor, goals.hole),
            legal: (0..cells).map(legal).collect(),
            tray,
        }
    }

    /// A number of moves that any solution needs. It is 0 at the goals, and only there.
    pub fn estimate(&self, &state: &State<WORDS>) -> u32 {
        self.bound(&mut self.cursor(state))
    }

    pub fn cursor(&self, state: State<WORDS>) -> Cursor<WORDS> {
        let cubes = (0..self.legal.len()).filter(|&cell| cell != state.hole());
        let rolls_needed =
            cubes.map(|cell| self.rolls_needed.of(cell, self.tray.class_at(state, cell))).sum();
        Cursor { state, rolls_needed }
    }
}

impl<const WORDS: usize> Incremental for RollHeuristic<WORDS> {
    type Cursor = Cursor<WORDS>;

    #[inline]
    fn legal(&self, cursor: &Cursor<WORDS>) -> u32 {
        self.legal[cursor.state.hole()].into()
    }

    #[inline]
    fn make(&self, cursor: &mut Cursor<WORDS>, step: u8) {
        let hole = cursor.state.hole();
        let step = usize::from(step) % 4;
        let from = self.tray.floor.entrances[hole][step].unwrap_or_default();
        let (state, [before, after]) = self.tray.roll(cursor.state, Direction::ALL[step], from);
        let others = cursor.rolls_needed - self.rolls_needed.of(from.into(), before);
        *cursor = Cursor { state, rolls_needed: others + self.rolls_needed.of(hole, after) };
    }

    /// The hole's distance from its goal is a lower bound too. Every solution has the parity of
    /// that distance, so the sum of the rolls is rounded up to match it.
    #[inline]
    fn bound(&self, cursor: &mut Cursor<WORDS>) -> u32 {
        let by_hole = u32::from(self.hole_distances[cursor.state.hole()]);
        by_hole.max(cursor.rolls_needed + ((cursor.rolls_needed ^ by_hole) & 1))
    }

    /// IDA* asks only when the heuristic is 0, which is at the goals and nowhere else.
    fn is_goal(&self, _: &Cursor<WORDS>) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use fewest::Check;

    use super::*;
    use crate::families::cubes::layout::Layout;
    use crate::interface::{Game, Settings};

    #[test]
    fn the_heuristic_is_admissible_and_is_zero_only_at_goals() {
        let text = "start\nWRB WRB 123654\nWRB . WRB\ngoal\nW ? 1\n. B W";
        let cubes = crate::puzzle::named("cubes").unwrap();
        let file =
            cubes.read(text.as_bytes(), &Settings::default()).unwrap().next().unwrap().unwrap();
        let layout: &Layout = file.downcast().unwrap();
        let (floor, classes) = (layout.floor(), layout.classes());
        let goals = Goals::new(layout, &floor, &classes).unwrap();
        let heuristic = RollHeuristic::<1>::new(Tray::new(floor, classes), &goals);
        let puzzle = fewest::with_heuristic(&heuristic.tray, |at| heuristic.estimate(at));
        let is_goal = |&state: &State| layout.unpack(state, &heuristic.tray).is_solved();

        let check = Check::new(&puzzle, [layout.pack(&heuristic.tray)], 20_000);
        check.admissibility(is_goal).unwrap();
        for state in check.states() {
            assert_eq!(heuristic.estimate(state) == 0, is_goal(state));
        }
    }
}
