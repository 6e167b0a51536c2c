//! The bounds and the pruning that this process has in hand, and when to get better ones.
//!
//! Each costs some work, to build or to load. It is got once the searches of its frame have spent a
//! good part of that without it, so an easy board never waits, and a hard one or a long list loses
//! little by not having had it from the start.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use fewest::{Budget, Cache, Database, Lease, Reason, Sequences};

use super::frame::{Frame, Slides};
use super::guide::Guide;
use super::manhattan;
use super::tables::{self, Group};
use crate::grid::Direction;

/// Work is counted in states of IDA*, each of which takes about this long.
const STATE_TIME: Duration = Duration::from_nanos(20);
const ENTRIES_BUILT_PER_STATE: u64 = 1;
const ENTRIES_LOADED_PER_STATE: u64 = 100;
/// Something is got when the work so far is its cost divided by this.
const EAGERNESS: u64 = 4;
/// A smaller table is built about as fast as it would be found.
const SMALLEST_CACHED: usize = 4 << 20;
/// The work after which duplicate sequences of some length are pruned, and the memory to learn them.
const PRUNING: [(u64, usize, usize); 4] =
    [(0, 2, 0), (1 << 20, 10, 12 << 20), (1 << 25, 12, 48 << 20), (1 << 28, 14, 200 << 20)];

pub(super) struct Library {
    frame: Frame,
    partitions: Vec<Vec<Group>>,
    work: AtomicU64,
    best: Mutex<Best>,
    smallest: OnceLock<Arc<dyn Guide>>,
    sequences: [OnceLock<Sequences>; PRUNING.len()],
}

struct Best {
    guide: Arc<dyn Guide>,
    /// The claim on memory for the tables that are mapped from the cache.
    lease: Option<Lease>,
    /// For each partition, the work before which it is not to be tried, or tried again.
    not_before: Vec<u64>,
}

/// The means for a search, and the states after which there will be better.
pub(super) struct Loan<'a> {
    pub guide: Arc<dyn Guide>,
    pub sequences: &'a Sequences,
    pub states: u64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The cache, if `group` is large enough to belong in it.
fn cache_for<'a>(group: &Group, cache: Option<&'a Cache>) -> Option<&'a Cache> {
    cache.filter(|_| group.entries() >= SMALLEST_CACHED)
}

fn cost(groups: &[Group], cache: Option<&Cache>) -> u64 {
    let cost = |group: &Group| {
        let is_cached = cache_for(group, cache).is_some_and(|it| it.path(&group.name()).exists());
        group.entries() as u64
            / if is_cached { ENTRIES_LOADED_PER_STATE } else { ENTRIES_BUILT_PER_STATE }
    };
    groups.iter().map(cost).sum()
}

impl Library {
    pub fn of(frame: Frame) -> Arc<Self> {
        static ALL: Mutex<BTreeMap<Frame, Arc<Library>>> = Mutex::new(BTreeMap::new());
        let new = || {
            let partitions = tables::partitions(frame);
            let (guide, not_before) = (manhattan::guide(frame).into(), vec![0; partitions.len()]);
            let best = Mutex::new(Best { guide, lease: None, not_before });
            let (work, smallest, sequences) = Default::default();
            Arc::new(Self { frame, partitions, work, best, smallest, sequences })
        };
        Arc::clone(lock(&ALL).entry(frame).or_insert_with(new))
    }

    /// The groups of the best partition whose tables are worth keeping.
    pub fn largest(&self) -> impl Iterator<Item = &Group> {
        self.partitions.last().into_iter().flatten().filter(|it| it.entries() >= SMALLEST_CACHED)
    }

    pub fn add_work(&self, states: u64) {
        self.work.fetch_add(states, Relaxed);
    }

    pub fn best(&self) -> Arc<dyn Guide> {
        Arc::clone(&lock(&self.best).guide)
    }

    /// The best that the work so far has earned.
    pub fn lend(&self, budget: &Budget, cache: Option<&Cache>) -> Loan<'_> {
        let (best, work) = (&mut *lock(&self.best), self.work.load(Relaxed));
        let mut next = PRUNING.iter().map(|it| it.0).find(|&due| due > work).unwrap_or(u64::MAX);
        let mut better_due = u64::MAX;
        for (nth, groups) in self.partitions.iter().enumerate().rev() {
            if best.not_before[nth] == u64::MAX {
                break;
            }
            let cost = cost(groups, cache);
            let due = best.not_before[nth].max(cost / EAGERNESS);
            let has_time =
                |left: Duration| u128::from(cost) * STATE_TIME.as_nanos() * 2 < left.as_nanos();
            // It is no use building what a better one would soon replace.
            if better_due / EAGERNESS < due {
                continue;
            }
            if due > work {
                (next, better_due) = (next.min(due), due);
            } else if budget.time_left().is_none_or(has_time) {
                if let Ok((tables, lease)) = obtain(groups, budget, cache) {
                    (best.guide, best.lease) = (tables::guide(tables).into(), Some(lease));
                    best.not_before[nth] = u64::MAX;
                    break;
                }
                best.not_before[nth] = work.saturating_mul(16);
            }
        }
        let pruning = PRUNING
            .iter()
            .rposition(|&(due, _, bytes)| due <= work && budget.lease().cover(bytes).is_ok())
            .unwrap_or(0);
        Loan {
            guide: Arc::clone(&best.guide),
            sequences: self.sequences(pruning),
            states: next - work,
        }
    }

    /// Means that are always the same, so that a limit on states is the same on any machine.
    pub fn lend_smallest(&self) -> Loan<'_> {
        let guide = self.smallest.get_or_init(|| {
            let tables =
                self.partitions.first().and_then(|it| obtain(it, &Budget::new(), None).ok());
            tables.map_or_else(|| manhattan::guide(self.frame), |it| tables::guide(it.0)).into()
        });
        Loan { guide: Arc::clone(guide), sequences: self.sequences(1), states: u64::MAX }
    }

    fn sequences(&self, nth: usize) -> &Sequences {
        fn learn<const CELLS: usize>(frame: Frame, length: usize) -> Sequences {
            let slides = Slides::<CELLS>::new(frame);
            let sample = |cell| {
                let mut tiles = slides.goal().tiles;
                tiles.swap(cell, frame.blank.into());
                slides.position(&tiles)
            };
            let samples = (0..frame.size.cells()).map(sample).collect();
            Sequences::learn(&slides, samples, |position| position.blank.into(), 4, length)
        }
        // A larger board has many more sequences of each length.
        self.sequences[nth].get_or_init(|| match (PRUNING[nth].1, self.frame.size.cells()) {
            (2, _) | (_, 65..) => Sequences::without_reversals(&Direction::INVERSES),
            (length, ..=16) => learn::<16>(self.frame, length),
            (length, ..=25) => learn::<32>(self.frame, length - 2),
            _ => learn::<64>(self.frame, 8),
        })
    }
}

type Tables = (Vec<(Group, Database)>, Lease);

fn obtain(groups: &[Group], budget: &Budget, cache: Option<&Cache>) -> Result<Tables, Reason> {
    // A table that is built makes its own claim, so this asks only whether they would all fit.
    let (mut lease, mut mapped) = (budget.lease(), 0);
    lease.cover(groups.iter().map(Group::entries).sum())?;
    lease.shrink_to(0);
    let table = |group: &Group| {
        let mut is_built = false;
        let mut build = || (is_built = true, group.build(budget)).1;
        let table = match cache_for(group, cache) {
            Some(cache) => cache.load_or_build(&group.name(), budget, build)?,
            None => build()?,
        };
        mapped += if is_built { 0 } else { group.entries() };
        lease.cover(mapped).map(|()| (group.clone(), table))
    };
    Ok((groups.iter().map(table).collect::<Result<_, _>>()?, lease))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::grid::Size;
    use crate::tiles::board::Board;
    use crate::tiles::frame::Framed;
    use crate::tiles::goal::Goal;
    use crate::tiles::guide::Leg;

    #[test]
    fn pruning_saves_states_and_keeps_the_first_shortest_solution() {
        let dice = &mut Dice::new(1, 0);
        for (rows, columns) in [(2, 2), (2, 4), (3, 3), (3, 4)] {
            let (mut board, mut states) =
                (Board::solved(Size { rows, columns }, Goal::BlankLast), [0; 4]);
            let library = Library::of(Framed::new(&board).frame);
            for _ in 0..40 {
                board.stroll(37, dice);
                let tiles = Framed::new(&board).tiles;
                let dives = [0, 1, 2, 3].map(|nth| {
                    let leg = Leg {
                        sequences: library.sequences(nth),
                        budget: Budget::new(),
                        at_least: 0,
                    };
                    manhattan::guide(library.frame).search(&tiles, &leg)
                });
                assert!(dives.iter().all(|dive| dive.moves == dives[0].moves), "{board}");
                states.iter_mut().zip(dives).for_each(|(states, dive)| *states += dive.states);
            }
            assert!(columns == 2 || states[3] < states[0]);
        }
    }
}
