//! The accounting of memory: a pool for each budget, and leases on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Reason;

/// Asking the system takes longer than a small search, so smaller leases are simply granted.
const ASK_SYSTEM_ABOVE: usize = 8 << 20;
/// The system is asked again before a lease has grown by more than this part of what was spare.
/// It is small because a state may own far more memory than it declares.
const TRUSTED_PART: u64 = 1024;

#[derive(Default)]
pub(crate) struct Pool {
    /// `None` stands for whatever the machine can spare at the time.
    pub limit: Option<usize>,
    used: AtomicUsize,
}

impl Pool {
    pub(crate) fn limited_to(bytes: usize) -> Self {
        Self { limit: Some(bytes), used: AtomicUsize::new(0) }
    }

    pub(crate) fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    fn take(&self, bytes: usize) -> bool {
        let limit = self.limit.unwrap_or(usize::MAX);
        let add = |used: usize| used.checked_add(bytes).filter(|&total| total <= limit);
        self.used.fetch_update(Relaxed, Relaxed, add).is_ok()
    }
}

/// A claim on part of a [`Budget`](crate::Budget)'s memory, given back when it is dropped.
pub struct Lease {
    pool: Arc<Pool>,
    held: usize,
    ask_above: usize,
}

impl Lease {
    pub(crate) fn new(pool: Arc<Pool>) -> Self {
        Self { pool, held: 0, ask_above: ASK_SYSTEM_ABOVE }
    }

    /// Grows the claim to at least `bytes` in all. Call it before allocating them.
    ///
    /// # Errors
    /// When the budget, or the machine, has no more to give.
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result<(), Reason> {
        if bytes <= self.held { Ok(()) } else { self.grow(bytes) }
    }

    /// Gives back whatever is claimed beyond `bytes`.
    pub fn shrink_to(&mut self, bytes: usize) {
        if bytes < self.held {
            self.pool.used.fetch_sub(self.held - bytes, Relaxed);
            (self.held, self.ask_above) = (bytes, ASK_SYSTEM_ABOVE);
        }
    }

    #[cold]
    fn grow(&mut self, bytes: usize) -> Result<(), Reason> {
        let needed = bytes - self.held;
        // Taking a little more than is needed keeps this path rare.
        let ample = needed.max(bytes / 32).max(4 << 10);
        if self.pool.limit.is_none()
            && bytes > self.ask_above
            && let Some(spare) = spare_bytes()
        {
            if ample as u64 > spare {
                return Err(Reason::Memory);
            }
            self.ask_above = bytes.saturating_add((spare / TRUSTED_PART) as usize);
        }
        let granted = [ample, needed].into_iter().find(|&extra| self.pool.take(extra));
        self.held += granted.ok_or(Reason::Memory)?;
        Ok(())
    }
}

impl Drop for Lease {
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
    // Lists reserve addresses ahead of their use, and so do threads.
    let addresses = address_limit().map(|it| (it / 4 * 3).saturating_sub(process.virtual_memory()));
    Some(free.saturating_sub((free + process.memory()) / 8).min(addresses.unwrap_or(u64::MAX)))
}

/// What `ulimit -v` has set, on Linux.
fn address_limit() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let line = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    line.split_whitespace().next()?.parse().ok()
}
