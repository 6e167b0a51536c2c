//! Allocator settings that keep the process's memory close to what its searches have reserved.

/// The GNU allocator keeps a heap for each thread, and memory freed in one heap is of no use to
/// another. It also comes to keep large blocks in a heap, where growing one leaves a hole. This
/// turns both off. It must be called before any thread is started.
pub fn limit_overhead() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: these settings only steer later allocations, and no other thread has been started.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}
