//! Memory accounting: each budget has a pool, from which tables reserve bytes before they grow.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::outcome::Reason;

/// Asking the system takes longer than a small search, so smaller reservations are simply granted.
const ASK_SYSTEM_ABOVE: usize = 8 << 20;
/// The system is asked again before a reservation has grown by the spare memory divided by this.
/// The step is small because a state may own far more memory than it declares.
const ASK_AGAIN_DIVISOR: u64 = 1024;

/// The memory limit that the clones of a budget share, and how much of it is reserved.
#[derive(Default)]
pub(crate) struct MemoryPool {
    /// `None` stands for whatever the machine can spare at the time.
    pub limit: Option<usize>,
    used: AtomicUsize,
}

impl MemoryPool {
    pub(crate) fn limited_to(bytes: usize) -> Self {
        Self { limit: Some(bytes), used: AtomicUsize::new(0) }
    }

    pub(crate) fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// Reserves `bytes` if they are within the limit, and returns their number.
    fn take(&self, bytes: usize) -> Result<usize, Reason> {
        let limit = self.limit.unwrap_or(usize::MAX);
        let add = |used: usize| used.checked_add(bytes).filter(|&total| total <= limit);
        self.used.fetch_update(Relaxed, Relaxed, add).map(|_| bytes).map_err(|_| Reason::Memory)
    }
}

/// A share of a [`Budget`](crate::Budget)'s memory, which is given back when it is dropped.
///
/// ```
/// let budget = fewest::Budget::new().memory(1000);
/// let mut table = budget.reservation();
/// assert_eq!(table.grow_to(600), Ok(()));
/// assert_eq!(budget.reservation().grow_to(600), Err(fewest::Reason::Memory));
/// ```
pub struct Reservation {
    pool: Option<Arc<MemoryPool>>,
    held: usize,
    /// With no limit set, growing beyond this size first asks the system what it can spare.
    ask_above: usize,
}

impl Reservation {
    #[inline]
    pub(crate) fn new(pool: Option<Arc<MemoryPool>>) -> Self {
        Self { pool, held: 0, ask_above: ASK_SYSTEM_ABOVE }
    }

    /// Grows the reservation to at least `bytes` in all. Call it before allocating them.
    ///
    /// # Errors
    /// When the budget, or the machine, has no more to give.
    #[inline]
    pub fn grow_to(&mut self, bytes: usize) -> Result<(), Reason> {
        if bytes <= self.held { Ok(()) } else { self.grow(bytes) }
    }

    /// Gives back whatever is reserved beyond `bytes`.
    #[inline]
    pub fn shrink_to(&mut self, bytes: usize) {
        if bytes < self.held {
            if let Some(pool) = &self.pool {
                pool.used.fetch_sub(self.held - bytes, Relaxed);
            }
            self.held = bytes;
            self.ask_above = ASK_SYSTEM_ABOVE;
        }
    }

    /// Holds its bytes in the pool of `other` from now on. If they do not fit there, it holds none.
    pub(crate) fn move_to(&mut self, other: Self) -> Result<(), Reason> {
        if self.pool.as_ref().map(Arc::as_ptr) == other.pool.as_ref().map(Arc::as_ptr) {
            return Ok(());
        }
        let held = std::mem::replace(self, other).held;
        self.grow_to(held)
    }

    #[cold]
    fn grow(&mut self, bytes: usize) -> Result<(), Reason> {
        let needed = bytes - self.held;
        // Taking a little more than is needed keeps this path rare.
        let with_margin = needed.max(bytes / 32).max(4 << 10);
        if self.pool.as_ref().is_none_or(|pool| pool.limit.is_none())
            && bytes > self.ask_above
            && let Some(spare) = spare_bytes()
        {
            if with_margin as u64 > spare {
                return Err(Reason::Memory);
            }
            self.ask_above = bytes.saturating_add((spare / ASK_AGAIN_DIVISOR) as usize);
        }
        self.held += match &self.pool {
            Some(pool) => pool.take(with_margin).or_else(|_| pool.take(needed))?,
            None => with_margin,
        };
        Ok(())
    }
}

impl Drop for Reservation {
    #[inline]
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

/// What this process can still take, on its machine and in its container, while leaving an eighth
/// of all that it could have had.
///
/// Asking anew as a search grows allows for other programs, and for heap memory inside states.
fn spare_bytes() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let pid = sysinfo::get_current_pid().ok()?;
    let wanted = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    let process = system.process(pid)?;
    // A container's own "free" figure would count its file cache as taken.
    let in_container =
        process.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free = system.available_memory().min(in_container.unwrap_or(u64::MAX));
    // A quarter of the address space is left, because vectors and threads map more than they use.
    let addresses =
        address_limit().map(|limit| (limit / 4 * 3).saturating_sub(process.virtual_memory()));
    Some(free.saturating_sub((free + process.memory()) / 8).min(addresses.unwrap_or(u64::MAX)))
}

/// The limit on address space that `ulimit -v` has set, on Linux.
fn address_limit() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let line = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    line.split_whitespace().next()?.parse().ok()
}
