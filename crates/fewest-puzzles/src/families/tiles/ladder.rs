//! The heuristics of one frame, from Manhattan distance up to the largest pattern databases, and
//! its move-pruning automata. Each is built once the searches of the frame have paid for it.

use std::sync::{Arc, OnceLock};

use fewest::{Budget, HeuristicCache, HeuristicLadder, MovePruning, PdbCache, Reason, Reservation};

use super::frame::{Frame, Slides};
use super::heuristic::TileHeuristic;
use super::manhattan;
use super::tables::{self, Group};
use crate::grid::Direction;

/// Building an entry takes about as long as a state of IDA*, and loading this many does too.
const ENTRIES_LOADED_PER_STATE: u64 = 100;
/// A smaller pattern database is built about as fast as its file would be found.
const SMALLEST_CACHED: usize = 4 << 20;
/// For each automaton: the states searched before it is learned, the length of the longest move
/// sequence that it prunes, and the bytes that learning it takes.
const PRUNING: [(u64, usize, usize); 4] =
    [(0, 2, 0), (1 << 20, 10, 12 << 20), (1 << 25, 12, 48 << 20), (1 << 28, 14, 200 << 20)];

/// Everything that the searches of one frame share.
pub(super) struct Ladder {
    frame: Frame,
    /// The groups of tiles for each set of additive pattern databases, from the smallest up.
    partitions: Vec<Vec<Group>>,
    pub heuristics: HeuristicLadder<Built>,
    smallest: OnceLock<Arc<Built>>,
    pruning: [OnceLock<MovePruning>; PRUNING.len()],
}

/// A heuristic, with the memory that is reserved for those of its tables that are mapped from files.
pub(super) struct Built {
    pub heuristic: Box<dyn TileHeuristic>,
    _mapped: Option<Reservation>,
}

/// The best heuristic and automaton so far, and how many states to search before building the next.
pub(super) struct Rung<'a> {
    pub built: Arc<Built>,
    pub pruning: &'a MovePruning,
    pub states: u64,
}

impl Ladder {
    /// The ladder that `cache` keeps for `frame`.
    pub fn of(frame: Frame, cache: &HeuristicCache) -> Arc<Self> {
        cache.get_or_insert_with(format!("{} {}", frame.size, frame.blank), || Self::new(frame))
    }

    fn new(frame: Frame) -> Self {
        Self {
            frame,
            partitions: tables::partitions(frame),
            heuristics: HeuristicLadder::new(Built::manhattan(frame)),
            smallest: OnceLock::new(),
            pruning: Default::default(),
        }
    }

    /// Builds whatever the work so far has paid for.
    pub fn climb(&self, budget: &Budget, files: Option<&PdbCache>) -> Rung<'_> {
        let costs: Vec<_> = self.partitions.iter().map(|groups| cost(groups, files)).collect();
        let build = |index: usize| Built::pattern_databases(&self.partitions[index], budget, files);
        let (built, mut states) = self.heuristics.climb(&costs, budget, build);
        let (work, mut pruning) = (self.heuristics.work(), 0);
        for (index, &(due, _, bytes)) in PRUNING.iter().enumerate() {
            if due > work {
                states = states.min(due - work);
            } else if budget.reservation().grow_to(bytes).is_ok() {
                pruning = index;
            }
        }
        Rung { built, pruning: self.pruning(pruning), states }
    }

    /// A choice that does not depend on earlier work, so that a limit on states has the same effect
    /// in every run.
    pub fn fixed_rung(&self) -> Rung<'_> {
        let built = self.smallest.get_or_init(|| {
            let build =
                |groups: &Vec<_>| Built::pattern_databases(groups, &Budget::new(), None).ok();
            let tables = self.partitions.first().and_then(build);
            Arc::new(tables.unwrap_or_else(|| Built::manhattan(self.frame)))
        });
        Rung { built: Arc::clone(built), pruning: self.pruning(1), states: u64::MAX }
    }

    fn pruning(&self, nth: usize) -> &MovePruning {
        fn learn<const CELLS: usize>(frame: Frame, length: usize) -> MovePruning {
            let slides = Slides::<CELLS>::new(frame);
            let sample = |cell| {
                let mut tiles = slides.goal().tiles;
                tiles.swap(cell, frame.blank.into());
                slides.position(&tiles)
            };
            let samples = (0..frame.size.cells()).map(sample).collect();
            MovePruning::learn(&slides, samples, |position| position.blank.into(), 4, length)
        }
        // A larger board has many more sequences of each length.
        self.pruning[nth].get_or_init(|| match (PRUNING[nth].1, self.frame.size.cells()) {
            (2, _) | (_, 65..) => MovePruning::without_reversals(&Direction::INVERSES),
            (length, ..=16) => learn::<16>(self.frame, length),
            (length, ..=25) => learn::<32>(self.frame, length - 2),
            _ => learn::<64>(self.frame, 8),
        })
    }
}

impl Built {
    fn manhattan(frame: Frame) -> Self {
        Self { heuristic: manhattan::heuristic(frame), _mapped: None }
    }

    fn pattern_databases(
        groups: &[Group],
        budget: &Budget,
        files: Option<&PdbCache>,
    ) -> Result<Self, Reason> {
        // A table that is built reserves its own memory, so this asks only whether all would fit.
        budget.reservation().grow_to(groups.iter().map(Group::entries).sum())?;
        let (mut mapped, mut mapped_bytes, mut tables) = (budget.reservation(), 0, Vec::new());
        for group in groups {
            let mut is_mapped = true;
            let mut build = || {
                is_mapped = false;
                group.build(budget)
            };
            let table = match files.filter(|_| is_worth_a_file(group)) {
                Some(files) => files.load_or_build(&group.name(), budget, build)?,
                None => build()?,
            };
            if is_mapped {
                mapped_bytes += group.entries();
                mapped.grow_to(mapped_bytes)?;
            }
            tables.push((group.clone(), table));
        }
        Ok(Self { heuristic: tables::heuristic(tables), _mapped: Some(mapped) })
    }
}

/// The groups of the strongest partition whose tables are worth keeping in files.
pub(super) fn largest_groups(frame: Frame) -> Vec<Group> {
    tables::partitions(frame).pop().into_iter().flatten().filter(is_worth_a_file).collect()
}

fn is_worth_a_file(group: &Group) -> bool {
    group.entries() >= SMALLEST_CACHED
}

/// The work of building or loading the tables of `groups`, in states of IDA*.
fn cost(groups: &[Group], files: Option<&PdbCache>) -> u64 {
    let cost = |group: &Group| {
        let has_file =
            is_worth_a_file(group) && files.is_some_and(|it| it.path(&group.name()).exists());
        group.entries() as u64 / if has_file { ENTRIES_LOADED_PER_STATE } else { 1 }
    };
    groups.iter().map(cost).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::tiles::board::Board;
    use crate::families::tiles::frame::Framed;
    use crate::families::tiles::goal::Goal;
    use crate::families::tiles::heuristic::IdaOptions;
    use crate::grid::Size;
    use crate::rng::Rng;

    #[test]
    fn pruning_saves_states_and_keeps_the_first_shortest_solution() {
        let rng = &mut Rng::new(1, 0);
        for (rows, columns) in [(2, 2), (2, 4), (3, 3), (3, 4)] {
            let (mut board, mut states) =
                (Board::solved(Size { rows, columns }, Goal::BlankLast), [0; 4]);
            let ladder = Ladder::new(Framed::new(&board).frame);
            for _ in 0..40 {
                board.stroll(37, rng);
                let tiles = Framed::new(&board).tiles;
                let dives = [0, 1, 2, 3].map(|nth| {
                    let ida = IdaOptions {
                        pruning: ladder.pruning(nth),
                        budget: Budget::new(),
                        at_least: 0,
                    };
                    manhattan::heuristic(ladder.frame).search(&tiles, &ida)
                });
                assert!(dives.iter().all(|dive| dive.moves == dives[0].moves), "{board}");
                states.iter_mut().zip(dives).for_each(|(states, dive)| *states += dive.states);
            }
            assert!(columns == 2 || states[3] < states[0]);
        }
    }
}
