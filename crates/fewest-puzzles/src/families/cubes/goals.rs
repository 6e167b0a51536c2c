//! The positions that a goal stands for, less those that an invariant rules out. This keeps every
//! solution.
//!
//! Follow one cube and the hole, as if the other cubes were blank. Where the cube can be, and with
//! what look, is its *orbit*; no move changes how many cubes are in each. If no two share one, then
//! as in the 15-puzzle, each move swaps the hole with a cube, so their order has a known parity.

use super::layout::{Layout, hole_of};
use super::looks::{Look, Looks};
use super::matching;
use super::tray::{Floor, Position, Tray};
use crate::grid::{distances, is_odd};
use crate::text::counted;

/// A way to satisfy one cell.
#[derive(Clone)]
pub(super) struct Choice {
    /// An orbit is numbered by the start cell of its first cube.
    orbit: usize,
    pub looks: Vec<Look>,
}

pub(super) struct Goals {
    pub hole: usize,
    /// Each other cell, and its choices. Those with fewest come first.
    pub cells: Vec<(usize, Vec<Choice>)>,
    /// The cubes in each orbit.
    supply: Vec<usize>,
    /// If order matters: where the hole starts, and whether it makes an odd number of moves.
    parity: Option<(usize, bool)>,
}

/// A listing that would be longer than was allowed.
struct TooMany;

impl Goals {
    /// Fails with the reason why there is none.
    pub fn new(layout: &Layout, floor: &Floor, looks: &Looks) -> Result<Self, String> {
        let [start_hole, hole] = [&layout.spots, &layout.goal].map(|it| hole_of(&floor.of(it)));
        if distances_from(floor, start_hole)[hole] == u8::MAX {
            return Err(format!(
                "walls keep the hole from {}",
                layout.size.place(floor.cells[hole])
            ));
        }
        let mut orbits = Orbits { floor, looks, of: Vec::new() };
        orbits.of.resize(floor.cells.len().pow(2) * looks.count(), None);
        let orbit_of_cube: Vec<_> = (floor.of(&layout.spots).iter().enumerate())
            .map(|(cell, spot)| Some(orbits.explore(cell, looks.look(spot.cube()?), start_hole)))
            .collect();
        let orbit_at = |cell, look| orbits.of[orbits.index(cell, look, hole)].map(usize::from);
        let mut goals = Self::in_orbits(layout, floor, looks, &orbit_of_cube, orbit_at)?;
        let steps = layout.size.distance(floor.cells[start_hole], floor.cells[hole]);
        goals.parity =
            goals.supply.iter().all(|&cubes| cubes <= 1).then_some((start_hole, steps % 2 == 1));
        match goals.each_order(10_000, &mut |_| Err(TooMany)) {
            Ok(()) => {
                Err("the cubes are all different, and their order has the wrong parity".into())
            }
            Err(TooMany) => Ok(goals),
        }
    }

    /// The goals that these cubes could make if they were picked up and put down.
    pub fn of_any_start(layout: &Layout, floor: &Floor, looks: &Looks) -> Result<Self, String> {
        let cubes: Vec<_> =
            floor.of(&layout.spots).iter().map(|it| Some(looks.look(it.cube()?))).collect();
        let kind = |look| {
            cubes.iter().position(|cube| cube.is_some_and(|it| looks.are_one_cube(it, look)))
        };
        let kinds: Vec<_> = (0..looks.count() as Look).map(kind).collect();
        let orbit_of_cube: Vec<_> = cubes.iter().map(|&look| kinds[usize::from(look?)]).collect();
        Self::in_orbits(layout, floor, looks, &orbit_of_cube, |_, look| kinds[usize::from(look)])
    }

    /// `orbit_at` gives the orbit of a look in a cell, with the hole where the goal has it.
    fn in_orbits(
        layout: &Layout,
        floor: &Floor,
        looks: &Looks,
        orbit_of_cube: &[Option<usize>],
        orbit_at: impl Fn(usize, Look) -> Option<usize>,
    ) -> Result<Self, String> {
        let goal = floor.of(&layout.goal);
        let cubes_in = |orbit| {
            let cubes = orbit_of_cube.iter().enumerate().filter(|&(_, &it)| it == Some(orbit));
            cubes.map(|(cube, _)| 1u64 << cube).sum::<u64>()
        };
        let mut cells = Vec::new();
        for (cell, wanted) in goal.iter().enumerate() {
            let Some(wanted) = wanted.cube() else { continue };
            let choice = |orbit| {
                let will_do = |&look: &Look| {
                    looks.samples[usize::from(look)].shows(wanted)
                        && orbit_at(cell, look) == Some(orbit)
                };
                Choice { orbit, looks: (0..looks.count() as Look).filter(will_do).collect() }
            };
            let choices = (0..goal.len()).map(choice).filter(|choice| !choice.looks.is_empty());
            cells.push((cell, choices.collect::<Vec<_>>()));
        }

        let suiting =
            |(_, choices): &(_, Vec<Choice>)| choices.iter().map(|it| cubes_in(it.orbit)).sum();
        let mut suits: Vec<u64> = cells.iter().map(suiting).collect();
        if let Err(crowded) = matching::assign(&suits) {
            let places: Vec<_> = crowded.iter().map(|&nth| floor.cells[cells[nth].0]).collect();
            return Err(too_few_cubes(layout, &places));
        }
        matching::narrow(&mut suits);
        for ((_, choices), suits) in cells.iter_mut().zip(suits) {
            choices.retain(|choice| cubes_in(choice.orbit) & suits != 0);
        }
        cells.sort_by_key(|(_, choices)| choices.len());
        let supply = (0..goal.len()).map(|orbit| cubes_in(orbit).count_ones() as usize).collect();
        Ok(Self { hole: hole_of(&goal), cells, supply, parity: None })
    }

    /// Every goal position, unless there are more than `most`.
    pub fn list<const WORDS: usize>(
        &self,
        tray: &Tray<WORDS>,
        most: usize,
    ) -> Option<Vec<Position<WORDS>>> {
        let mut positions = Vec::new();
        let mut add = |chosen: &[&Choice]| {
            let count =
                chosen.iter().try_fold(1usize, |count, it| count.checked_mul(it.looks.len()));
            for mut number in
                0..count.filter(|&count| count <= most - positions.len()).ok_or(TooMany)?
            {
                let look = |(&(cell, _), choice): (&(usize, _), &&Choice)| {
                    let look = choice.looks[number % choice.looks.len()];
                    number /= choice.looks.len();
                    (cell, look)
                };
                positions.push(tray.position(self.hole, self.cells.iter().zip(chosen).map(look)));
            }
            Ok(())
        };
        self.each_order(most.saturating_mul(16), &mut add).ok().map(|()| positions)
    }

    /// Visits each way to share the orbits' cubes among the cells, within a number of `steps`.
    fn each_order(
        &self,
        mut steps: usize,
        visit: &mut dyn FnMut(&[&Choice]) -> Result<(), TooMany>,
    ) -> Result<(), TooMany> {
        let (mut supply, mut chosen, mut tried) = (self.supply.clone(), Vec::new(), vec![0]);
        while let Some(next) = tried.last_mut() {
            steps = steps.checked_sub(1).ok_or(TooMany)?;
            let choices = self.cells.get(chosen.len()).map_or(&[][..], |(_, choices)| choices);
            if let Some(at) = (*next..choices.len()).find(|&at| supply[choices[at].orbit] > 0) {
                *next = at + 1;
                supply[choices[at].orbit] -= 1;
                chosen.push(&choices[at]);
                tried.push(0);
                continue;
            }
            if chosen.len() == self.cells.len() && self.has_right_parity(&chosen) {
                visit(&chosen)?;
            }
            tried.pop();
            chosen.pop().into_iter().for_each(|choice| supply[choice.orbit] += 1);
        }
        Ok(())
    }

    fn has_right_parity(&self, chosen: &[&Choice]) -> bool {
        self.parity.is_none_or(|(start_hole, is_odd_way)| {
            let mut origins = vec![start_hole; self.supply.len()];
            self.cells.iter().zip(chosen).for_each(|((cell, _), it)| origins[*cell] = it.orbit);
            is_odd(&origins) == is_odd_way
        })
    }
}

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
    let neighbours = |cell| floor.ways_into(cell).map(|(_, from)| from);
    distances(floor.cells.len(), [origin], neighbours)
}

struct Orbits<'a> {
    floor: &'a Floor,
    looks: &'a Looks,
    of: Vec<Option<u8>>,
}

impl Orbits<'_> {
    fn index(&self, cell: usize, look: Look, hole: usize) -> usize {
        (usize::from(look) * self.floor.cells.len() + cell) * self.floor.cells.len() + hole
    }

    /// The orbit of the cube that starts in `origin`.
    fn explore(&mut self, origin: usize, look: Look, hole: usize) -> usize {
        let first = self.index(origin, look, hole);
        let mut waiting = vec![(origin, look, hole)];
        while let Some((cell, look, hole)) = waiting.pop() {
            let index = self.index(cell, look, hole);
            if self.of[index].is_none() {
                self.of[index] = Some(origin as u8);
                waiting.extend(self.floor.ways_into(hole).map(|(direction, from)| {
                    let rolled = self.looks.turns[usize::from(look)][direction as usize];
                    if from == cell { (hole, rolled, from) } else { (cell, look, from) }
                }));
            }
        }
        self.of[first].map_or(origin, usize::from)
    }
}
