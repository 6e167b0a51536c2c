//! Keeping the memory of the whole process close to the limit that the user gave.

use fewest::Budget;

/// The process takes up to this much besides what its searches reserve. Over half of it is code.
const OVERHEAD_BYTES: usize = 18 << 20;
/// The process may take a quarter more than its limit, and this much.
const ALLOWANCE_BYTES: usize = 8_000_000;
/// The overhead never leaves the searches less than this, or less than the limit if that is lower.
const MIN_SEARCH_BYTES: usize = 4 << 20;

/// A budget for a process whose limit is `bytes`. Under a small limit its searches get less than that,
/// to make room for the overhead. This sets up the allocator, so no thread may have been started.
pub fn budget_within(bytes: u64) -> Budget {
    let limit = usize::try_from(bytes).unwrap_or(usize::MAX);
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    limit_overhead(limit);
    let promised = limit.saturating_add(limit / 4 + ALLOWANCE_BYTES);
    Budget::new().memory(limit.min(promised.saturating_sub(OVERHEAD_BYTES).max(MIN_SEARCH_BYTES)))
}

/// The GNU allocator keeps a heap for each thread, and memory freed in one heap is of no use to
/// another. After a large block is freed, it also serves later large blocks from a heap and not
/// with `mmap`, so growing them fragments the heap. This function turns both behaviours off.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn limit_overhead(limit: usize) {
    /// Huge pages round each table up to 2 MiB, which is too much under a lower limit than this.
    const MIN_LIMIT_FOR_HUGE_PAGES: usize = 64 << 20;
    #[expect(unsafe_code)]
    // SAFETY: these settings only steer later allocations, and no other thread has been started.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
        if limit < MIN_LIMIT_FOR_HUGE_PAGES {
            libc::prctl(libc::PR_SET_THP_DISABLE, 1_usize, 0_usize, 0_usize, 0_usize);
        }
    }
}
