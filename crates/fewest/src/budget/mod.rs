//! Limits, cancellation and progress.

mod meter;
mod race;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use meter::Meter;

use crate::crew::{Crew, Seat};
use crate::memory::{Lease, Pool};

type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

/// The limits of a search, and who watches it. By default only the machine's memory limits it.
///
/// Moves and time are limited for each search. Memory and threads are shared by all the clones of a
/// budget, so that searches on several threads keep to one limit together.
///
/// ```
/// use fewest::{Budget, Outcome, Reason, Search};
///
/// let counting = fewest::from_fn(|&n: &u64| [((), n + 1)]);
/// let mut search = Search::new().budget(Budget::new().max_moves(10));
/// let report = search.bfs(&counting, [0], |&n| n == 99);
/// assert_eq!(report.outcome(), Outcome::gave_up(Reason::MaxMoves, 11));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Budget {
    max_moves: Option<u32>,
    max_states: Option<u64>,
    time: Option<Duration>,
    deadline: Option<Instant>,
    pool: Arc<Pool>,
    crew: Crew,
    cancel: Option<Cancel>,
    /// For each race that this is running in, whether that is over.
    races: Vec<Cancel>,
    observer: Option<Observer>,
}

impl Budget {
    /// A budget with no limit but the memory that the machine, or its container, can spare.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up once every solution is known to be longer than `moves`.
    pub fn max_moves(mut self, moves: u32) -> Self {
        self.max_moves = Some(moves);
        self
    }

    /// Gives up after `time` on the clock.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Gives up `time` from now at the latest, however many searches come in between.
    pub fn within(mut self, time: Duration) -> Self {
        self.deadline =
            [self.deadline, Instant::now().checked_add(time)].into_iter().flatten().min();
        self
    }

    /// Gives up after handling about this many states: a limit on work that is the same on any machine.
    /// Of several such limits, the lowest holds.
    pub fn max_states(mut self, states: u64) -> Self {
        self.max_states = Some(self.max_states.map_or(states, |limit| limit.min(states)));
        self
    }

    /// Gives up rather than store more than `bytes`.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.pool = Arc::new(Pool::limited_to(bytes));
        self
    }

    /// Lets a [`Deepening`](crate::Deepening), a census or a [`race`](Self::race) use up to `threads`,
    /// less those that others are using. The default is one, which is all that a
    /// [`Search`](crate::Search) takes.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.crew.extra = threads.get() - 1;
        self
    }

    /// Gives up when `cancel` is set.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// Calls `observer` about ten times a second, on the searching thread.
    pub fn observe(mut self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// The limit set by [`max_moves`](Self::max_moves).
    pub fn move_limit(&self) -> Option<u32> {
        self.max_moves
    }

    /// The limit set by [`max_states`](Self::max_states).
    pub fn state_limit(&self) -> Option<u64> {
        self.max_states
    }

    /// The time that a search would have if it began now, if that is limited.
    pub fn time_left(&self) -> Option<Duration> {
        let until_deadline = self.deadline.map(|at| at.saturating_duration_since(Instant::now()));
        self.time.into_iter().chain(until_deadline).min()
    }

    /// The limit set by [`memory`](Self::memory).
    pub fn memory_limit(&self) -> Option<usize> {
        self.pool.limit
    }

    pub(crate) fn thread_limit(&self) -> usize {
        self.crew.extra + 1
    }

    pub(crate) fn take_seat(&self) -> Option<Seat> {
        self.crew.take_seat()
    }

    pub(crate) fn spare_seats(&self) -> Vec<Seat> {
        self.crew.spare_seats()
    }

    /// Starts the clock, for a search loop of your own.
    pub fn meter(&self) -> Meter<'_> {
        Meter::new(self)
    }

    /// An empty claim on this budget's memory, for a table of your own.
    pub fn lease(&self) -> Lease {
        Lease::new(Arc::clone(&self.pool))
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("max_moves", &self.max_moves)
            .field("max_states", &self.max_states)
            .field("time_left", &self.time_left())
            .field("memory", &self.memory_limit())
            .field("threads", &self.thread_limit())
            .finish_non_exhaustive()
    }
}

/// A flag that stops searches from another thread or a signal handler. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the flag, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    /// Whether the flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The states handled so far.
    pub states: u64,
    /// No solution has fewer moves than this.
    pub lower_bound: u32,
    /// The memory held by all the searches that share the budget.
    pub bytes: usize,
    /// The time since the search began.
    pub elapsed: Duration,
}
