//! The states that satisfy a goal, without those that an invariant proves unreachable. This
//! preserves every solution.
//!
//! There are two invariants. For the first, follow one cube and the hole as if the other cubes were
//! blank. The combinations of cell and orientation class that the cube can reach are its *orbit*,
//! and no move changes the number of cubes in each orbit. The second applies if no two cubes share
//! an orbit. As in the 15-puzzle, each move swaps the hole with a cube, so the parity of the
//! permutation is that of the hole's distance.

use fewest::Budget;

use super::layout::{Layout, hole_of};
use super::matching;
use super::orientation::{ClassId, OrientationClasses};
use super::tray::Floor;
use crate::grid::{distances, is_odd, reachable};
use crate::interface::{CensusError, most_goals};
use crate::text::counted;

/// One way to satisfy a cell of the goal: a cube from some orbit, in any of some classes.
#[derive(Clone)]
pub(super) struct Candidate {
    /// The orbit, which is numbered by the start cell of its first cube.
    orbit: usize,
    pub classes: Vec<ClassId>,
}

/// The set of goal states, described cell by cell because it may be too large to list.
pub(super) struct Goals {
    /// The cell in which the hole has to end, or the first of several.
    pub hole: usize,
    /// Each other cell, and the ways to satisfy it. The cells with fewest ways come first.
    pub cells: Vec<(usize, Vec<Candidate>)>,
    /// The number of cubes in each orbit.
    supply: Vec<usize>,
    /// If the parity invariant applies, the hole's start cell and whether its distance to the goal
    /// is odd.
    parity: Option<(usize, bool)>,
}

/// The error for an enumeration that was stopped before its end.
struct TooMany;

impl Goals {
    /// The goal states that pass both invariants. If there are none, the error explains why.
    pub fn new(
        layout: &Layout,
        floor: &Floor,
        classes: &OrientationClasses,
    ) -> Result<Self, String> {
        let [start_hole, hole] =
            [&layout.contents, &layout.goal].map(|grid| hole_of(&floor.of(grid)));
        if distances_from(floor, start_hole)[hole] == u8::MAX {
            let place = layout.size.place(floor.cells[hole]);
            return Err(format!("walls keep the hole from {place}"));
        }
        let mut orbits =
            Orbits { floor, classes, of: vec![None; floor.cells.len().pow(2) * classes.count()] };
        let mut orbit_of_cube = Vec::new();
        for (cell, content) in floor.of(&layout.contents).iter().enumerate() {
            let class = content.cube().map(|cube| classes.class_of(cube));
            orbit_of_cube.push(class.map(|class| orbits.explore(cell, class, start_hole)));
        }
        let orbit_at = |cell, class| orbits.of[orbits.index(cell, class, hole)].map(usize::from);
        let mut goals = Self::in_orbits(layout, floor, classes, &orbit_of_cube, orbit_at)?;
        let steps = layout.size.distance(floor.cells[start_hole], floor.cells[hole]);
        goals.parity =
            goals.supply.iter().all(|&cubes| cubes <= 1).then_some((start_hole, steps % 2 == 1));
        // Stop at the first assignment with the right parity. Finishing means that there is none.
        match goals.for_each_assignment(10_000, &mut |_| Err(TooMany)) {
            Ok(()) => {
                Err("the cubes are all different, and their order has the wrong parity".into())
            }
            Err(TooMany) => Ok(goals),
        }
    }

    /// The same for a tray with several holes. Parity is no invariant there, and a cube's orbit is
    /// taken to be all that it could reach in an empty tray.
    pub fn with_several_holes(
        layout: &Layout,
        floor: &Floor,
        classes: &OrientationClasses,
    ) -> Result<Self, String> {
        let cells = floor.cells.len();
        let node = |cell, class: ClassId| usize::from(class) * cells + cell;
        let mut orbit_of_node = vec![None; classes.count() * cells];
        let mut orbit_of_cube = Vec::new();
        for (cell, content) in floor.of(&layout.contents).iter().enumerate() {
            let start = content.cube().map(|cube| node(cell, classes.class_of(cube)));
            if let Some(start) = start.filter(|&start| orbit_of_node[start].is_none()) {
                for reached in
                    reachable(orbit_of_node.len(), [start], |it| floor.rolls_alone(classes, it))
                {
                    orbit_of_node[reached] = Some(cell);
                }
            }
            orbit_of_cube.push(start.and_then(|start| orbit_of_node[start]));
        }
        Self::in_orbits(layout, floor, classes, &orbit_of_cube, |cell, class| {
            orbit_of_node[node(cell, class)]
        })
    }

    /// The states from which a census searches backward, made by `pack` as in [`Self::list`].
    pub fn list_for_census<State>(
        layout: &Layout,
        floor: &Floor,
        classes: &OrientationClasses,
        budget: &Budget,
        pack: impl Fn(&mut dyn Iterator<Item = (usize, ClassId)>) -> State,
    ) -> Result<Vec<State>, CensusError> {
        let Ok(goals) = Self::of_any_start(layout, floor, classes) else { return Ok(Vec::new()) };
        let most = most_goals::<State>(budget);
        goals.list(most, pack).ok_or(CensusError::TooManyGoals(most))
    }

    /// The goal states that these cubes could make if they could be picked up and put down freely.
    fn of_any_start(
        layout: &Layout,
        floor: &Floor,
        classes: &OrientationClasses,
    ) -> Result<Self, String> {
        let contents = floor.of(&layout.contents);
        let class_in = |cell: usize| Some(classes.class_of(contents[cell].cube()?));
        // Each kind of cube is then one orbit.
        let is_kind =
            |cell, class| class_in(cell).is_some_and(|own| classes.are_same_cube(own, class));
        let kind = |class| (0..contents.len()).find(|&cell| is_kind(cell, class));
        let kinds: Vec<_> = (0..classes.count() as ClassId).map(kind).collect();
        let orbit_at = |_, class: ClassId| kinds[usize::from(class)];
        let orbits: Vec<_> =
            (0..contents.len()).map(|cell| orbit_at(cell, class_in(cell)?)).collect();
        Self::in_orbits(layout, floor, classes, &orbits, orbit_at)
    }

    /// The goal states that have as many cubes in each orbit as the start has. `orbit_at` gives the
    /// orbit of a cube from its cell and class, when the hole is where the goal has it.
    fn in_orbits(
        layout: &Layout,
        floor: &Floor,
        classes: &OrientationClasses,
        orbit_of_cube: &[Option<usize>],
        orbit_at: impl Fn(usize, ClassId) -> Option<usize>,
    ) -> Result<Self, String> {
        let goal = floor.of(&layout.goal);
        let cubes_in = |orbit| {
            let cubes = orbit_of_cube.iter().enumerate().filter(|&(_, &own)| own == Some(orbit));
            cubes.map(|(cube, _)| 1u64 << cube).sum::<u64>()
        };
        let mut cells = Vec::new();
        for (cell, wanted) in goal.iter().enumerate() {
            let Some(wanted) = wanted.cube() else { continue };
            let candidate = |orbit| {
                let is_accepted = |&class: &ClassId| {
                    classes.representatives[usize::from(class)].shows(wanted)
                        && orbit_at(cell, class) == Some(orbit)
                };
                let classes = (0..classes.count() as ClassId).filter(is_accepted).collect();
                Candidate { orbit, classes }
            };
            let candidates =
                (0..goal.len()).map(candidate).filter(|candidate| !candidate.classes.is_empty());
            cells.push((cell, candidates.collect::<Vec<_>>()));
        }

        let compatible_cubes = |(_, candidates): &(_, Vec<Candidate>)| {
            candidates.iter().map(|candidate| cubes_in(candidate.orbit)).sum()
        };
        let mut compatible: Vec<u64> = cells.iter().map(compatible_cubes).collect();
        if let Err(crowded) = matching::assign(&compatible) {
            let places: Vec<_> = crowded.iter().map(|&nth| floor.cells[cells[nth].0]).collect();
            return Err(too_few_cubes(layout, &places));
        }
        matching::narrow(&mut compatible);
        for ((_, candidates), compatible) in cells.iter_mut().zip(compatible) {
            candidates.retain(|candidate| cubes_in(candidate.orbit) & compatible != 0);
        }
        cells.sort_by_key(|(_, candidates)| candidates.len());
        let supply = (0..goal.len()).map(|orbit| cubes_in(orbit).count_ones() as usize).collect();
        Ok(Self { hole: hole_of(&goal), cells, supply, parity: None })
    }

    /// Every goal state, or `None` if there are more than `most` or they take too long to find.
    /// `pack` makes a state of the cell and the class of each cube.
    pub fn list<State>(
        &self,
        most: usize,
        pack: impl Fn(&mut dyn Iterator<Item = (usize, ClassId)>) -> State,
    ) -> Option<Vec<State>> {
        let mut states = Vec::new();
        let mut add = |chosen: &[&Candidate]| {
            let count = chosen
                .iter()
                .try_fold(1usize, |count, candidate| count.checked_mul(candidate.classes.len()));
            let count = count.filter(|&count| count <= most - states.len()).ok_or(TooMany)?;
            // Each digit of `number`, in a mixed radix, picks the class for one cell.
            for mut number in 0..count {
                let class = |(&(cell, _), candidate): (&(usize, _), &&Candidate)| {
                    let class = candidate.classes[number % candidate.classes.len()];
                    number /= candidate.classes.len();
                    (cell, class)
                };
                states.push(pack(&mut self.cells.iter().zip(chosen).map(class)));
            }
            Ok(())
        };
        self.for_each_assignment(most.saturating_mul(16), &mut add).ok()?;
        Some(states)
    }

    /// Visits each assignment of orbits to cells that fits the supply and the parity. It
    /// backtracks, and gives up after this many `steps`.
    fn for_each_assignment(
        &self,
        mut steps: usize,
        visit: &mut dyn FnMut(&[&Candidate]) -> Result<(), TooMany>,
    ) -> Result<(), TooMany> {
        let mut supply = self.supply.clone();
        let mut chosen = Vec::new();
        // For each cell up to the current one, the index of the next candidate to try.
        let mut tried = vec![0];
        while let Some(next) = tried.last_mut() {
            steps = steps.checked_sub(1).ok_or(TooMany)?;
            let candidates =
                self.cells.get(chosen.len()).map_or(&[][..], |(_, candidates)| candidates);
            if let Some(at) = (*next..candidates.len()).find(|&at| supply[candidates[at].orbit] > 0)
            {
                *next = at + 1;
                supply[candidates[at].orbit] -= 1;
                chosen.push(&candidates[at]);
                tried.push(0);
                continue;
            }
            if chosen.len() == self.cells.len() && self.has_right_parity(&chosen) {
                visit(&chosen)?;
            }
            tried.pop();
            if let Some(candidate) = chosen.pop() {
                supply[candidate.orbit] += 1;
            }
        }
        Ok(())
    }

    fn has_right_parity(&self, chosen: &[&Candidate]) -> bool {
        let Some((start_hole, is_distance_odd)) = self.parity else { return true };
        let mut origins = vec![start_hole; self.supply.len()];
        for ((cell, _), candidate) in self.cells.iter().zip(chosen) {
            origins[*cell] = candidate.orbit;
        }
        is_odd(&origins) == is_distance_odd
    }
}

/// The explanation for a goal in which these `cells` have one cube too few between them.
fn too_few_cubes(layout: &Layout, cells: &[usize]) -> String {
    if let &[cell] = cells {
        return format!("no cube can ever show what is wanted in {}", layout.size.place(cell));
    }
    let places: Vec<_> = cells.iter().map(|&cell| layout.size.place(cell)).collect();
    format!(
        "only {} can ever show what these {} cells want: {}",
        counted(cells.len() as u64 - 1, "cube"),
        cells.len(),
        places.join("; ")
    )
}

/// The moves that the hole needs to reach each cell, or `u8::MAX`.
pub(super) fn distances_from(floor: &Floor, origin: usize) -> Vec<u8> {
    let neighbours = |cell| floor.rolls_into(cell).map(|(_, from)| from);
    distances(floor.cells.len(), [origin], neighbours)
}

/// The orbit of each combination of a class, a cell and a hole that has been explored so far.
struct Orbits<'a> {
    floor: &'a Floor,
    classes: &'a OrientationClasses,
    of: Vec<Option<u8>>,
}

impl Orbits<'_> {
    fn index(&self, cell: usize, class: ClassId, hole: usize) -> usize {
        (usize::from(class) * self.floor.cells.len() + cell) * self.floor.cells.len() + hole
    }

    /// The orbit of the cube that starts in `origin`. If it is new, a depth-first search marks all
    /// of it.
    fn explore(&mut self, origin: usize, class: ClassId, hole: usize) -> usize {
        let first = self.index(origin, class, hole);
        let mut stack = vec![(origin, class, hole)];
        while let Some((cell, class, hole)) = stack.pop() {
            let index = self.index(cell, class, hole);
            if self.of[index].is_none() {
                self.of[index] = Some(origin as u8);
                stack.extend(self.floor.rolls_into(hole).map(|(direction, from)| {
                    let rolled = self.classes.after_roll[usize::from(class)][direction as usize];
                    if from == cell { (hole, rolled, from) } else { (cell, class, from) }
                }));
            }
        }
        self.of[first].map_or(origin, usize::from)
    }
}
