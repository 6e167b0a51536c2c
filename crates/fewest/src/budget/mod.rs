//! The resources that a search may use: its limits, memory, threads, cancellation and progress.

pub(crate) mod batch;
mod cgroup;
pub(crate) mod cost_meter;
pub(crate) mod machine;
pub(crate) mod memory;
pub(crate) mod meter;
mod race;
pub(crate) mod threads;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use memory::{Evict, MemoryPool, Reservation};
use meter::{Meter, Progress};
use threads::ThreadLimit;

use crate::outcome::Reason;

/// A callback that is told of a search's progress.
type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

/// The limits of a search, and who watches it. By default only the machine's memory limits it.
///
/// The limits on moves, states and time apply to each call of a search. Memory and threads are
/// shared by all the clones of a budget, so that searches on several threads keep to one limit.
///
/// ```
/// use fewest::{Budget, Outcome, Reason, Search};
///
/// let counting = fewest::from_fn(|&n: &u64| [((), n + 1)]);
/// let mut search = Search::new().budget(Budget::new().max_moves(10));
/// let report = search.bfs(&counting, [0], |&n| n == 99);
/// assert_eq!(report.outcome(), Outcome::gave_up(Reason::MaxMoves, 11));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    max_moves: Option<u32>,
    max_states: Option<u64>,
    time: Option<Duration>,
    deadline: Option<Instant>,
    /// This is `None` only in a budget that is [unshared](Self::unshared).
    pool: Option<Arc<MemoryPool>>,
    pub(crate) threads: ThreadLimit,
    cancel: Option<Cancel>,
    /// Further flags that stop a search, such as that of a race which is over.
    other_flags: Vec<Cancel>,
    observer: Option<Observer>,
    report_interval: Duration,
}

impl Default for Budget {
    fn default() -> Self {
        Self { pool: Some(Arc::default()), threads: ThreadLimit::shared(), ..Self::unshared() }
    }
}

impl Budget {
    /// A budget with no limit but three quarters of the memory that is free on the machine, or in its
    /// container.
    pub fn new() -> Self {
        Self::default()
    }

    /// A budget with no limits, for one search that shares it with no other. It keeps no totals of
    /// memory and threads, so it allocates nothing, which matters to a tiny search.
    #[inline]
    pub(crate) fn unshared() -> Self {
        Self {
            max_moves: None,
            max_states: None,
            time: None,
            deadline: None,
            pool: None,
            threads: ThreadLimit::default(),
            cancel: None,
            other_flags: Vec::new(),
            observer: None,
            report_interval: Duration::from_millis(100),
        }
    }

    /// The same limits but for the one on moves, for building a table that must be complete.
    pub(crate) fn without_move_limit(&self) -> Self {
        Self { max_moves: None, ..self.clone() }
    }

    /// The same time, memory, threads and cancellation, with no limit on moves or on states. This is
    /// for work that a search needs done in full, such as building its heuristic.
    pub fn without_work_limits(&self) -> Self {
        Self { max_states: None, ..self.without_move_limit() }
    }

    /// Has the pool evict from `cache` before it refuses a reservation.
    pub(crate) fn evict_from(&self, cache: Weak<dyn Evict>) {
        if let Some(pool) = &self.pool {
            pool.add_cache(cache);
        }
    }

    /// Gives up once every solution is known to be longer than `moves`.
    pub fn max_moves(mut self, moves: u32) -> Self {
        self.max_moves = Some(moves);
        self
    }

    /// Gives up after `time`. The clock starts afresh at each call of a search, and all the stages
    /// of that call share it.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Sets a deadline `time` from now, however many searches come in between. Of several
    /// deadlines, the earliest holds.
    pub fn within(mut self, time: Duration) -> Self {
        if let Some(deadline) = Instant::now().checked_add(time) {
            self.deadline = Some(self.deadline.map_or(deadline, |other| other.min(deadline)));
        }
        self
    }

    /// The same limits, with a deadline after one of `parts` equal parts of the time that is left.
    ///
    /// # Panics
    /// If `parts` is 0 and the time is limited.
    pub fn with_part_of_time(&self, parts: u32) -> Self {
        match self.time_left() {
            Some(time) => self.clone().within(time / parts),
            None => self.clone(),
        }
    }

    /// Turns the limit set by [`time`](Self::time) into a deadline that counts from now. A function
    /// that makes several searches calls this first, so that they share the time.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let budget = fewest::Budget::new().time(Duration::from_millis(1)).start_clock();
    /// std::thread::sleep(Duration::from_millis(2));
    /// assert_eq!(budget.time_left(), Some(Duration::ZERO));
    /// ```
    pub fn start_clock(self) -> Self {
        if let Some(time) = self.time { self.within(time) } else { self }
    }

    /// Gives up after handling about this many states. Unlike time, this limit on work is the same
    /// on any machine. Of several such limits, the lowest holds.
    pub fn max_states(mut self, states: u64) -> Self {
        self.max_states = Some(self.max_states.map_or(states, |limit| limit.min(states)));
        self
    }

    /// Gives up rather than store more than `bytes`.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.pool = Some(Arc::new(MemoryPool::limited_to(bytes)));
        self
    }

    /// Lets [`IdaStar`](crate::IdaStar), a census, a [`race`](Self::race) or a
    /// [parallel search](crate::Search::parallel_bfs) use up to `threads`, less those that others are
    /// using. The default is one, which is all that any other search takes.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads.extra = threads.get() - 1;
        self
    }

    /// Gives up when `cancel` is set.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// Gives up when `cancel` is set, as well as for any flag that was given before.
    pub fn also_cancel(mut self, cancel: Cancel) -> Self {
        self.other_flags.push(cancel);
        self
    }

    /// Calls `observer` about ten times a second, on the searching thread.
    pub fn observe(mut self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Sets the time from the start of a search to the first call of the [observer](Self::observe),
    /// and between its calls. With zero, it is called even in a long series of short searches.
    pub fn report_every(mut self, interval: Duration) -> Self {
        self.report_interval = interval;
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
        [self.time, until_deadline].into_iter().flatten().min()
    }

    /// The limit set by [`memory`](Self::memory).
    pub fn memory_limit(&self) -> Option<usize> {
        self.pool.as_ref()?.limit
    }

    /// Checks that the deadline has not passed, and that the work has not been cancelled. A loop of
    /// searches calls this, so that it does not set up one that would give up at once.
    ///
    /// # Errors
    /// The reason to stop.
    pub fn check(&self) -> Result<(), Reason> {
        self.meter().check()
    }

    /// A meter whose clock starts now, for a search loop of your own.
    #[inline]
    pub fn meter(&self) -> Meter<'_> {
        Meter::new(self)
    }

    /// An empty reservation of this budget's memory, for a table of your own.
    #[inline]
    pub fn reservation(&self) -> Reservation {
        Reservation::new(self.pool.clone())
    }

    /// Whether a search has to stop now and then to look at the clock or at a flag.
    #[inline]
    fn needs_polling(&self) -> bool {
        let is_timed = self.time.is_some() || self.deadline.is_some() || self.observer.is_some();
        is_timed || self.cancel.is_some() || !self.other_flags.is_empty()
    }

    #[inline]
    fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            || self.other_flags.iter().any(Cancel::is_cancelled)
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("max_moves", &self.max_moves)
            .field("max_states", &self.max_states)
            .field("time_left", &self.time_left())
            .field("memory", &self.memory_limit())
            .field("threads", &(self.threads.extra + 1))
            .finish_non_exhaustive()
    }
}

/// A flag that stops searches from another thread or a signal handler. Clones share the flag.
///
/// ```
/// use fewest::{Budget, Cancel, Outcome, Reason, Search};
///
/// let cancel = Cancel::new();
/// let mut search = Search::new().budget(Budget::new().cancel(cancel.clone()));
/// std::thread::spawn(move || cancel.cancel());
/// let endless = fewest::from_fn(|&n: &u64| [((), n + 1)]);
/// let outcome = search.bfs(&endless, [0], |_| false).outcome();
/// assert!(matches!(outcome, Outcome::GaveUp(gave_up) if gave_up.reason == Reason::Interrupted));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the flag. It cannot be cleared again.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    /// Whether the flag is set.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
