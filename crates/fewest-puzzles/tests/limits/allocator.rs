//! An allocator that counts the bytes of the whole process.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);
static TOTAL: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn add(bytes: usize) {
    PEAK.fetch_max(HELD.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    TOTAL.fetch_add(bytes, Relaxed);
}

// SAFETY: each call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        add(layout.size());
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        HELD.fetch_sub(layout.size(), Relaxed);
        add(new_size);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.realloc(block, layout, new_size) }
    }
}

/// What some work allocated, in bytes.
pub struct Usage {
    /// The most that it held at one time.
    pub peak: usize,
    /// The sum of all its allocations, which is a measure of work that does not depend on the clock.
    pub total: usize,
}

/// The right to measure. A test holds it from start to end, so that no other is counted with it.
pub struct Counter {
    _lock: MutexGuard<'static, ()>,
}

impl Counter {
    pub fn lock() -> Self {
        static LOCK: Mutex<()> = Mutex::new(());
        Self { _lock: LOCK.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    #[expect(clippy::unused_self, reason = "it shows that the lock is held")]
    pub fn measure(&self, work: impl FnOnce()) -> Usage {
        let (held, total) = (HELD.load(Relaxed), TOTAL.load(Relaxed));
        PEAK.store(held, Relaxed);
        work();
        Usage { peak: PEAK.load(Relaxed) - held, total: TOTAL.load(Relaxed) - total }
    }
}
