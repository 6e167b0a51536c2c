//! Every goal of a board: each way to fit its pieces together with the named ones at home.

use fewest::{Budget, Meter};

use super::arrangement::{Arrangement, Cells, Placement};
use super::placements::Placements;
use super::space::Space;
use crate::interface::{CensusError, most_goals};

pub(super) fn goals<A: Arrangement>(
    space: &Space<A>,
    placements: &Placements,
    start: A,
    budget: &Budget,
) -> Result<Vec<A>, CensusError> {
    let walls = &placements.frame.walls;
    let teams = start.placements().map(|at| placements.team(at.into()));
    let teams: Vec<_> =
        teams.filter(|&(kind, _)| placements.kinds[kind].0.home.is_none()).collect();
    let number = |team| teams.iter().position(|&it| it == team);
    let anchored_in = |cell| {
        let here = (0..placements.all.len()).filter(|&at| placements.all[at].1 == cell);
        here.filter_map(|at| Some((at as Placement, number(placements.team(at))?))).collect()
    };
    let choices: Vec<_> = (0..walls.len()).filter(|&cell| !walls[cell]).map(anchored_in).collect();
    let mut packing = Packing {
        space,
        choices: &choices,
        left: teams.iter().map(|team| teams.iter().filter(|&it| it == team).count()).collect(),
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
    /// For each cell of the floor, the placements that have their anchor there, and their teams.
    choices: &'a [Vec<(Placement, usize)>],
    /// The pieces of each team that have no place yet.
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
        let Some(cell) = (cell..self.choices.len()).find(|&it| is_free(Cells::single(it))) else {
            self.goals.push(A::of(self.taken.iter().copied()));
            return (self.goals.len() <= self.most)
                .then_some(())
                .ok_or(CensusError::TooManyGoals(self.most));
        };
        for &(placement, team) in &self.choices[cell] {
            let cells = self.space.cells(placement);
            if self.left[team] > 0 && is_free(cells) {
                self.left[team] -= 1;
                self.taken.push(placement);
                self.fill(cell + 1, occupied | cells, gaps)?;
                self.taken.pop();
                self.left[team] += 1;
            }
        }
        if gaps > 0 { self.fill(cell + 1, occupied, gaps - 1) } else { Ok(()) }
    }
}
