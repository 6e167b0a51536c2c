//! Keeping the allocator from holding much more than the searches have claimed.

/// The GNU allocator keeps a heap for each thread, and what one frees is of no use to another. It
/// also learns to keep large blocks in a heap, where growing one leaves a hole.
pub fn be_frugal() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: these settings only steer later allocations, and no other thread has been started.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}
