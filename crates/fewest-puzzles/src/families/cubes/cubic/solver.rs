//! The choice of method, and the three methods.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fewest::{ByRank, MultiQuery, Outcome, Search};

use super::sweep::{Distances, Workspace};
use super::symmetry::{STARTS, Symmetry};
use super::{Task, Tray, tray};
use crate::contest::{Algorithm, Answer, Dataset, Options, Solver};
use crate::families::cubes::tray::Position;

pub(super) fn choose(options: Options) -> Box<dyn Solver> {
    if options.algorithm.is_some() || options.stats {
        Box::new(Textbook { tray: tray(), search: dense_search(&options), options })
    } else if options.moves {
        let keep = |start| dense_search(&options).multi_query(tray(), [Position::upright(start)]);
        Box::new(KeptStarts { sides: Arc::new(STARTS.map(keep).map(Mutex::new)), options })
    } else {
        let workspace = Mutex::new(Workspace::new(&options.budget));
        Box::new(Lengths(Arc::new(Sweeps { options, workspace, tables: Default::default() })))
    }
}

fn dense_search(options: &Options) -> Search<Tray, ByRank> {
    Search::dense().budget(options.budget.clone())
}

/// A fresh search for each dataset, as a contestant would write it.
struct Textbook {
    tray: Tray,
    search: Search<Tray, ByRank>,
    options: Options,
}

impl Solver for Textbook {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let Task { start, goal } = dataset.into();
        let start = [Position::upright(start)];
        let report = match self.options.algorithm {
            Some(Algorithm::Bfs) => self.search.bfs(&self.tray, start, |&at| goal.matches(at)),
            _ => self.search.bidirectional(&self.tray, start, goal.positions()),
        };
        Answer::of(&report, &self.options, |roll| roll)
    }

    fn fork(&self) -> Box<dyn Solver> {
        choose(self.options.clone())
    }
}

/// Search from both ends, keeping the side of each kind of start, and leaving out the goal
/// positions that break the invariant.
#[derive(Clone)]
struct KeptStarts {
    /// Shared by all threads, so that their number does not multiply the memory.
    sides: Arc<[Mutex<MultiQuery<Tray, ByRank>>; STARTS.len()]>,
    options: Options,
}

impl Solver for KeptStarts {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let (symmetry, goal) = Symmetry::reduce(&dataset.into());
        let invariant = Position::upright(STARTS[symmetry.kind]).invariant();
        let goals = goal.positions().filter(|goal| goal.invariant() == invariant);
        let mut side = self.sides[symmetry.kind].lock().unwrap_or_else(PoisonError::into_inner);
        let report = side.to(goals);
        Answer::of(&report, &self.options, |roll| symmetry.restore(roll))
    }

    fn fork(&self) -> Box<dyn Solver> {
        Box::new(self.clone())
    }
}

/// Lengths alone, read from a sweep for each kind of start, made when it is first needed.
struct Lengths(Arc<Sweeps>);

struct Sweeps {
    options: Options,
    workspace: Mutex<Workspace>,
    tables: [OnceLock<Distances>; STARTS.len()],
}

impl Solver for Lengths {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let Sweeps { options, workspace, tables } = &*self.0;
        let (symmetry, goal) = Symmetry::reduce(&dataset.into());
        let table = &tables[symmetry.kind];
        if let Some(table) = table.get() {
            return Answer::bare(table.outcome(&goal));
        }
        let mut workspace = workspace.lock().unwrap_or_else(PoisonError::into_inner);
        Answer::bare(match table.get() {
            // Another thread swept while this one waited.
            Some(table) => table.outcome(&goal),
            None => match workspace.sweep(STARTS[symmetry.kind], &options.budget) {
                Ok(swept) if swept.is_final() => table.get_or_init(|| swept).outcome(&goal),
                Ok(cut_short) => cut_short.outcome(&goal),
                Err(reason) => Outcome::gave_up(reason, 0),
            },
        })
    }

    fn fork(&self) -> Box<dyn Solver> {
        Box::new(Self(Arc::clone(&self.0)))
    }
}
