//! Every goal of a board: each way to fit its pieces together with the named ones at home.

use fewest::{Budget, Meter};

use super::arrangement::{Arrangement, Cells, Placement};
use super::placements::Placements;
use super::space::Space;
use crate::puzzle::{CensusError, most_goals};

pub(super) fn goals<A: Arrangement>(
    space: &Space<A>,
    placements: &Placements,
    budget: &Budget,
) -> Result<Vec<A>, CensusError> {
    let walls = &placements.frame.walls;
    let anchored_in = |cell| {
        let is_here = |&(_, &(_, anchor)): &(_, &(_, usize))| anchor == cell;
        (0..).zip(&placements.all).filter(is_here).map(|(at, &(kind, _))| (at, kind)).collect()
    };
    let choices: Vec<_> = (0..walls.len()).filter(|&cell| !walls[cell]).map(anchored_in).collect();
    let mut packing = Packing {
        space,
        choices: &choices,
        left: placements.kinds.iter().map(|(it, count)| it.home.map_or(*count, |_| 0)).collect(),
        taken: space.goal.placements().collect(),
        meter: budget.meter(),
        most: most_goals::<A>(budget),
        goals: Vec::new(),
    };
    packing.fill(0, space.occupied(space.goal), placements.empty_cells())?;
    Ok(packing.goals)
}

struct Packing<'a, A: Arrangement> {
    space: &'a Space<A>,
    /// For each cell of the floor, the placements that have their anchor there, and their kinds.
    choices: &'a [Vec<(Placement, usize)>],
    /// The pieces of each kind that have no place yet.
    left: Vec<usize>,
    taken: Vec<Placement>,
    meter: Meter<'a>,
    most: usize,
    goals: Vec<A>,
}

impl<A: Arrangement> Packing<'_, A> {
    /// Fills the first free cell from `cell` on, or leaves it as one of the `gaps`, and so on.
    fn fill(&mut self, cell: usize, occupied: A::Cells, gaps: usize) -> Result<(), CensusError> {
        let is_free = |cells| cells & occupied == A::Cells::default();
        self.meter.tick(1)?;
        let Some(cell) = (cell..self.choices.len()).find(|it| is_free(Cells::narrow(1 << it)))
        else {
            self.goals.push(A::of(self.taken.iter().copied()));
            return (self.goals.len() <= self.most)
                .then_some(())
                .ok_or(CensusError::TooManyGoals(self.most));
        };
        for &(placement, kind) in &self.choices[cell] {
            let cells = self.space.cells(placement);
            if self.left[kind] > 0 && is_free(cells) {
                self.left[kind] -= 1;
                self.taken.push(placement);
                self.fill(cell + 1, occupied | cells, gaps)?;
                self.taken.pop();
                self.left[kind] += 1;
            }
        }
        if gaps > 0 { self.fill(cell + 1, occupied, gaps - 1) } else { Ok(()) }
    }
}
