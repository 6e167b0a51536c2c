//! Allocator settings that keep the process's memory close to what its searches have reserved.

/// The GNU allocator keeps a heap for each thread, and memory freed in one heap is of no use to
/// another. After a large block is freed, it also serves later large blocks from a heap and not
/// with `mmap`, so growing them fragments the heap. This function turns both behaviours off. It must
/// be called before any thread is started.
pub fn limit_overhead() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: these settings only steer later allocations, and no other thread has been started.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}
