//! Memory accounting: each budget has a pool, from which tables reserve bytes before they grow.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use super::machine::{Share, spare_bytes};
use super::threads::lock;
use crate::outcome::Reason;

/// Asking the system takes longer than a small search, so smaller reservations are simply granted.
const ASK_SYSTEM_ABOVE: usize = 8 << 20;
/// The system is asked again before a reservation has grown by the spare memory divided by this.
/// The step is small because a state may own far more memory than it declares.
const ASK_AGAIN_DIVISOR: u64 = 1024;

/// A cache whose values hold reservations, and can be made again.
pub(crate) trait Evict: Send + Sync {
    /// Drops one value, and returns whether there was one to drop.
    fn evict_one(&self) -> bool;
}

/// The memory limit that the clones of a budget share, and how much of it is reserved.
#[derive(Default)]
pub(crate) struct MemoryPool {
    /// `None` stands for whatever the machine can spare at the time.
    pub limit: Option<usize>,
    used: AtomicUsize,
    /// The caches to evict from before a reservation is refused.
    caches: Mutex<Vec<Weak<dyn Evict>>>,
}

impl MemoryPool {
    pub(crate) fn limited_to(bytes: usize) -> Self {
        Self { limit: Some(bytes), ..Self::default() }
    }

    pub(crate) fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub(super) fn add_cache(&self, cache: Weak<dyn Evict>) {
        let mut caches = lock(&self.caches);
        caches.retain(|cache| cache.strong_count() > 0);
        caches.push(cache);
    }

    /// Like [`take`](Self::take), and it evicts from the caches until the bytes fit.
    fn take_evicting(&self, bytes: usize) -> Result<usize, Reason> {
        let could_fit = self.limit.is_some_and(|limit| bytes <= limit);
        let evict_one =
            || lock(&self.caches).iter().filter_map(Weak::upgrade).any(|cache| cache.evict_one());
        loop {
            match self.take(bytes) {
                Err(_) if could_fit && evict_one() => {}
                taken => return taken,
            }
        }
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
    /// With no limit set, how much of the machine's memory the process may have in all.
    share: Share,
}

impl Reservation {
    #[inline]
    pub(crate) fn new(pool: Option<Arc<MemoryPool>>) -> Self {
        Self { pool, held: 0, ask_above: ASK_SYSTEM_ABOVE, share: Share::ThreeQuarters }
    }

    pub(crate) fn set_share(&mut self, share: Share) {
        self.share = share;
    }

    /// Whether its budget was given a limit on memory.
    #[inline]
    pub(crate) fn is_limited(&self) -> bool {
        self.pool.as_ref().is_some_and(|pool| pool.limit.is_some())
    }

    /// Whether it holds more than `bytes`.
    #[inline]
    pub(crate) fn exceeds(&self, bytes: usize) -> bool {
        self.held > bytes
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
        if !self.is_limited()
            && bytes > self.ask_above
            && let Some(spare) = spare_bytes(self.share)
        {
            if with_margin as u64 > spare {
                return Err(Reason::Memory);
            }
            self.ask_above = bytes.saturating_add((spare / ASK_AGAIN_DIVISOR) as usize);
        }
        self.held += match &self.pool {
            Some(pool) => pool.take(with_margin).or_else(|_| pool.take_evicting(needed))?,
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
