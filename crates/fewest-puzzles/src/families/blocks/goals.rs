//! Lists every goal state of a board by backtracking, for a census that starts from the goals. A
//! goal state has the pieces that the goal names at home, and the others wherever they fit.

use fewest::{Budget, Meter};

use super::arrangement::{Arrangement, Placement};
use super::cell_set::CellSet;
use super::placements::Placements;
use super::space::BlockSpace;
use crate::interface::{CensusError, most_goals};

pub(super) fn all<A: Arrangement>(
    space: &BlockSpace<A>,
    placements: &Placements,
    start: A,
    empty_cells: usize,
    budget: &Budget,
) -> Result<Vec<A>, CensusError> {
    let walls = &placements.setup.walls;
    // The class of each piece that is left over once the homes are filled.
    let mut classes: Vec<_> = start.placements().map(|at| placements.class(at.into())).collect();
    for home in space.goal.placements() {
        let class = placements.class(home.into());
        let Some(piece) = classes.iter().position(|&other| other == class) else {
            return Ok(Vec::new());
        };
        classes.remove(piece);
    }
    let index_of = |class| classes.iter().position(|&other| other == class);
    let anchored_in = |cell| {
        let here = (0..placements.all.len()).filter(|&at| placements.all[at].1 == cell);
        here.filter_map(|at| Some((at as Placement, index_of(placements.class(at))?))).collect()
    };
    let choices: Vec<_> = (0..walls.len()).filter(|&cell| !walls[cell]).map(anchored_in).collect();
    let count = |class| classes.iter().filter(|&other| other == class).count();
    let mut packing = Packing {
        space,
        choices: &choices,
        unplaced: classes.iter().map(count).collect(),
        taken: space.goal.placements().collect(),
        meter: budget.meter(),
        most: most_goals::<A>(budget),
        goals: Vec::new(),
    };
    packing.fill(0, space.occupied(space.goal), empty_cells)?;
    Ok(packing.goals)
}

/// The state of the backtracking search, which packs the pieces into the board cell by cell.
struct Packing<'a, A: Arrangement> {
    space: &'a BlockSpace<A>,
    /// For each open cell, the placements that have their anchor there, each with the index of its
    /// class.
    choices: &'a [Vec<(Placement, usize)>],
    /// For each class, the number of its pieces that are not on the board yet.
    unplaced: Vec<usize>,
    taken: Vec<Placement>,
    meter: Meter<'a>,
    /// The most goals that fit in memory.
    most: usize,
    goals: Vec<A>,
}

impl<A: Arrangement> Packing<'_, A> {
    /// Tries each way to cover the first free cell from `cell` on, and then the rest of the board.
    /// Up to `empty_cells` more cells may stay empty.
    fn fill(
        &mut self,
        cell: usize,
        occupied: A::CellSet,
        empty_cells: usize,
    ) -> Result<(), CensusError> {
        let is_free = |cells| cells & occupied == A::CellSet::default();
        self.meter.tick(1)?;
        let Some(cell) = (cell..self.choices.len()).find(|&at| is_free(CellSet::single(at))) else {
            self.goals.push(A::of(self.taken.iter().copied()));
            if self.goals.len() > self.most {
                return Err(CensusError::TooManyGoals(self.most));
            }
            return Ok(());
        };
        for &(placement, class) in &self.choices[cell] {
            let cells = self.space.cells(placement);
            if self.unplaced[class] > 0 && is_free(cells) {
                self.unplaced[class] -= 1;
                self.taken.push(placement);
                self.fill(cell + 1, occupied | cells, empty_cells)?;
                self.taken.pop();
                self.unplaced[class] += 1;
            }
        }
        if empty_cells > 0 { self.fill(cell + 1, occupied, empty_cells - 1) } else { Ok(()) }
    }
}
