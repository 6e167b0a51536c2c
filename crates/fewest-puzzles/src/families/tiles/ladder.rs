//! Decides which heuristic and which move-pruning automaton IDA* uses.
//!
//! The heuristics of a geometry run from the Manhattan distance up to the largest pattern
//! databases. Each is built only once the searches so far have done about as much work as building
//! it takes, so that an easy board never waits for a large database.

use std::sync::{Arc, OnceLock};

use fewest::{Budget, HeuristicCache, HeuristicLadder, MovePruning, PdbCache, Reason, Reservation};

use super::heuristic::TileHeuristic;
use super::manhattan;
use super::normalised::Geometry;
use super::pdb::{self, Group};
use super::space::TileSpace;
use crate::grid::Direction;

/// In the time that IDA* takes for one state, about one entry of a pattern database can be built,
/// or this many can be loaded from a file.
const ENTRIES_LOADED_PER_STATE: u64 = 100;
/// A pattern database with fewer entries is quicker to build again than to keep in a file.
const SMALLEST_CACHED: usize = 4 << 20;
/// For each automaton: the states searched before it is learned, the length of the longest move
/// sequence that it prunes, and the bytes that learning it takes.
const PRUNING: [(u64, usize, usize); 4] =
    [(0, 2, 0), (1 << 20, 10, 12 << 20), (1 << 25, 12, 48 << 20), (1 << 28, 14, 200 << 20)];

/// The heuristics and move-pruning automata that all the searches of one geometry share.
pub(super) struct Ladder {
    geometry: Geometry,
    /// The groups of tiles for each set of additive pattern databases, from the smallest up.
    partitions: Vec<Vec<Group>>,
    pub heuristics: HeuristicLadder<LoadedHeuristic>,
    /// The heuristic of [`Self::fixed_choice`].
    smallest: OnceLock<Arc<LoadedHeuristic>>,
    pruning: [OnceLock<MovePruning>; PRUNING.len()],
}

/// A heuristic that is ready for use, with the memory reserved for any pattern databases that it
/// maps from files.
pub(super) struct LoadedHeuristic {
    pub inner: Box<dyn TileHeuristic>,
    _mapped: Option<Reservation>,
}

/// The best heuristic and automaton so far, and how many states to search before building the next.
pub(super) struct Choice<'a> {
    pub heuristic: Arc<LoadedHeuristic>,
    pub pruning: &'a MovePruning,
    pub states_until_next: u64,
}

impl Ladder {
    /// The ladder that `cache` keeps for `geometry`.
    pub fn of(geometry: Geometry, cache: &HeuristicCache) -> Arc<Self> {
        cache.get_or_insert_with(format!("{} {}", geometry.size, geometry.blank), || {
            Self::new(geometry)
        })
    }

    fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            partitions: pdb::partitions(geometry),
            heuristics: HeuristicLadder::new(LoadedHeuristic::manhattan(geometry)),
            smallest: OnceLock::new(),
            pruning: Default::default(),
        }
    }

    /// Builds whatever the work so far justifies, and chooses the best that there is.
    pub fn climb(&self, budget: &Budget, files: Option<&PdbCache>) -> Choice<'_> {
        let costs: Vec<_> = self.partitions.iter().map(|groups| cost(groups, files)).collect();
        let build = |index: usize| {
            LoadedHeuristic::pattern_databases(&self.partitions[index], budget, files)
        };
        let (heuristic, mut states_until_next) = self.heuristics.climb(&costs, budget, build);
        let work = self.heuristics.work();
        let mut best = 0;
        for (index, &(due, _, bytes)) in PRUNING.iter().enumerate() {
            if due > work {
                states_until_next = states_until_next.min(due - work);
            } else if budget.reservation().grow_to(bytes).is_ok() {
                best = index;
            }
        }
        Choice { heuristic, pruning: self.pruning(best), states_until_next }
    }

    /// A choice that does not depend on earlier work, so that a limit on states has the same effect
    /// in every run.
    pub fn fixed_choice(&self) -> Choice<'_> {
        let smallest = self.smallest.get_or_init(|| {
            let build = |groups: &Vec<_>| {
                LoadedHeuristic::pattern_databases(groups, &Budget::new(), None).ok()
            };
            let additive = self.partitions.first().and_then(build);
            Arc::new(additive.unwrap_or_else(|| LoadedHeuristic::manhattan(self.geometry)))
        });
        Choice {
            heuristic: Arc::clone(smallest),
            pruning: self.pruning(1),
            states_until_next: u64::MAX,
        }
    }

    /// The automaton for row `index` of [`PRUNING`], which is learned on first use.
    fn pruning(&self, index: usize) -> &MovePruning {
        fn learn<const CELLS: usize>(geometry: Geometry, length: usize) -> MovePruning {
            let space = TileSpace::<CELLS>::new(geometry);
            let sample = |cell| {
                let mut tiles = space.goal().tiles;
                tiles.swap(cell, geometry.blank.into());
                space.state(&tiles)
            };
            let samples = (0..geometry.size.cells()).map(sample).collect();
            MovePruning::learn(&space, samples, |state| state.blank.into(), 4, length)
        }
        // A larger board has many more move sequences of each length, so it learns shorter ones.
        self.pruning[index].get_or_init(|| match (PRUNING[index].1, self.geometry.size.cells()) {
            (2, _) | (_, 65..) => MovePruning::without_reversals(&Direction::INVERSES),
            (length, ..=16) => learn::<16>(self.geometry, length),
            (length, ..=25) => learn::<32>(self.geometry, length - 2),
            _ => learn::<64>(self.geometry, 8),
        })
    }
}

impl LoadedHeuristic {
    fn manhattan(geometry: Geometry) -> Self {
        Self { inner: manhattan::heuristic(geometry), _mapped: None }
    }

    fn pattern_databases(
        groups: &[Group],
        budget: &Budget,
        files: Option<&PdbCache>,
    ) -> Result<Self, Reason> {
        // A database that is built reserves its own memory, so this only asks whether all would fit.
        budget.reservation().grow_to(groups.iter().map(Group::entries).sum())?;
        let mut mapped = budget.reservation();
        let mut mapped_bytes = 0;
        let mut databases = Vec::new();
        for group in groups {
            let mut is_mapped = true;
            let mut build = || {
                is_mapped = false;
                group.build(budget)
            };
            let database = match files.filter(|_| is_worth_a_file(group)) {
                Some(files) => files.load_or_build(&group.name(), budget, build)?,
                None => build()?,
            };
            if is_mapped {
                mapped_bytes += group.entries();
                mapped.grow_to(mapped_bytes)?;
            }
            databases.push((group.clone(), database));
        }
        Ok(Self { inner: pdb::heuristic(databases), _mapped: Some(mapped) })
    }
}

/// The groups of the strongest partition whose databases are worth keeping in files.
pub(super) fn largest_groups(geometry: Geometry) -> Vec<Group> {
    let strongest = pdb::partitions(geometry).pop().unwrap_or_default();
    strongest.into_iter().filter(is_worth_a_file).collect()
}

fn is_worth_a_file(group: &Group) -> bool {
    group.entries() >= SMALLEST_CACHED
}

/// The work of building or loading the databases of `groups`, in states of IDA*.
fn cost(groups: &[Group], files: Option<&PdbCache>) -> u64 {
    let cost = |group: &Group| {
        let has_file =
            is_worth_a_file(group) && files.is_some_and(|files| files.path(&group.name()).exists());
        group.entries() as u64 / if has_file { ENTRIES_LOADED_PER_STATE } else { 1 }
    };
    groups.iter().map(cost).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::tiles::board::Board;
    use crate::families::tiles::goal::Goal;
    use crate::families::tiles::heuristic::IdaOptions;
    use crate::families::tiles::normalised::NormalisedBoard;
    use crate::grid::Size;
    use crate::rng::Rng;

    #[test]
    fn pruning_saves_states_and_keeps_the_first_shortest_solution() {
        let rng = &mut Rng::new(1, 0);
        for (rows, columns) in [(2, 2), (2, 4), (3, 3), (3, 4)] {
            let mut board = Board::solved(Size { rows, columns }, Goal::BlankLast);
            let mut states = [0; 4];
            let ladder = Ladder::new(NormalisedBoard::new(&board).geometry);
            for _ in 0..40 {
                board.make_random_moves(37, rng);
                let tiles = NormalisedBoard::new(&board).tiles;
                let results = [0, 1, 2, 3].map(|index| {
                    let pruning = ladder.pruning(index);
                    let options = IdaOptions { pruning, budget: Budget::new(), at_least: 0 };
                    manhattan::heuristic(ladder.geometry).ida_star(&tiles, &options)
                });
                for (total, result) in states.iter_mut().zip(&results) {
                    assert_eq!(result.moves, results[0].moves, "{board}");
                    *total += result.states;
                }
            }
            assert!(columns == 2 || states[3] < states[0]);
        }
    }
}
