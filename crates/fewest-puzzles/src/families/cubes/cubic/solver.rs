//! The three solvers of the contest problem, and the choice among them.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fewest::{ByRank, MultiQuery, Outcome, Search};

use super::bit_parallel::{Distances, Workspace};
use super::symmetry::{STARTS, Symmetry};
use super::{Query, Tray, tray};
use crate::contest::{Algorithm, Answer, Dataset, Options, Solver};
use crate::families::cubes::tray::State;

/// The fastest solver that can give all that `options` ask for.
pub(super) fn choose(options: Options) -> Box<dyn Solver> {
    if options.algorithm.is_some() || options.stats {
        Box::new(SingleQuerySolver { tray: tray(), search: dense_search(&options), options })
    } else if options.moves {
        let search = |start| dense_search(&options).multi_query(tray(), [State::upright(start)]);
        let searches = Arc::new(STARTS.map(search).map(Mutex::new));
        Box::new(MultiQuerySolver { searches, options })
    } else {
        let workspace = Mutex::new(Workspace::new(&options.budget));
        let tables = SharedTables { options, workspace, tables: Default::default() };
        Box::new(TableSolver(Arc::new(tables)))
    }
}

fn dense_search(options: &Options) -> Search<Tray, ByRank> {
    Search::dense().budget(options.budget.clone())
}

/// Runs a new search for each dataset, as a contestant would.
struct SingleQuerySolver {
    tray: Tray,
    search: Search<Tray, ByRank>,
    options: Options,
}

impl Solver for SingleQuerySolver {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let Query { start, goal } = dataset.into();
        let start = [State::upright(start)];
        let report = match self.options.algorithm {
            Some(Algorithm::Bfs) => self.search.bfs(&self.tray, start, |&at| goal.matches(at)),
            _ => self.search.bidirectional(&self.tray, start, goal.states()),
        };
        Answer::of(&report, &self.options, |roll| roll)
    }

    fn fork(&self) -> Box<dyn Solver> {
        choose(self.options.clone())
    }
}

/// Runs bidirectional searches that share their forward half, one for each of the three starts.
/// Goal states that break the parity invariant are left out.
#[derive(Clone)]
struct MultiQuerySolver {
    /// The threads share these, so that more threads do not take more memory.
    searches: Arc<[Mutex<MultiQuery<Tray, ByRank>>; STARTS.len()]>,
    options: Options,
}

impl Solver for MultiQuerySolver {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let (symmetry, goal) = Symmetry::reduce(&dataset.into());
        let invariant = State::upright(STARTS[symmetry.kind]).invariant();
        let goals = goal.states().filter(|goal| goal.invariant() == invariant);
        let mut search =
            self.searches[symmetry.kind].lock().unwrap_or_else(PoisonError::into_inner);
        let report = search.to(goals);
        Answer::of(&report, &self.options, |roll| symmetry.restore(roll))
    }

    fn fork(&self) -> Box<dyn Solver> {
        Box::new(self.clone())
    }
}

/// Finds lengths but no moves, by looking them up. The table of each of the three starts is built
/// when it is first needed.
struct TableSolver(Arc<SharedTables>);

/// The distance tables, and what is needed to build them, shared by all threads.
struct SharedTables {
    options: Options,
    workspace: Mutex<Workspace>,
    tables: [OnceLock<Distances>; STARTS.len()],
}

impl Solver for TableSolver {
    fn solve(&mut self, dataset: &Dataset) -> Answer {
        let SharedTables { options, workspace, tables } = &*self.0;
        let (symmetry, goal) = Symmetry::reduce(&dataset.into());
        let table = &tables[symmetry.kind];
        if let Some(table) = table.get() {
            return Answer::without_moves(table.outcome(&goal));
        }
        let mut workspace = workspace.lock().unwrap_or_else(PoisonError::into_inner);
        Answer::without_moves(match table.get() {
            // Another thread built the table while this one waited.
            Some(table) => table.outcome(&goal),
            None => match workspace.distances_from(STARTS[symmetry.kind], &options.budget) {
                Ok(built) if built.is_final() => table.get_or_init(|| built).outcome(&goal),
                Ok(cut_short) => cut_short.outcome(&goal),
                Err(reason) => Outcome::gave_up(reason, 0),
            },
        })
    }

    fn fork(&self) -> Box<dyn Solver> {
        Box::new(Self(Arc::clone(&self.0)))
    }
}
