//! Growing and reusing the vectors that a search keeps.

use crate::Reason;

/// Allocations up to this size outlive a search, so that the next need not make them again.
const REUSED_BYTES: usize = 4 << 20;
/// So much of a lease outlives a search too, so that tiny searches never touch the shared pool.
pub(crate) const KEPT_CLAIM: usize = 64 << 10;

/// Empties `items`, and frees it if it is large.
pub(crate) fn recycle<T>(items: &mut Vec<T>) {
    if items.capacity() * size_of::<T>() > REUSED_BYTES {
        *items = Vec::new();
    }
    items.clear();
}

/// Makes room for `extra` items, or gives up where a plain `Vec` would abort.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, extra: usize) -> Result<(), Reason> {
    if items.capacity() - items.len() >= extra { Ok(()) } else { grow(items, extra) }
}

/// Makes `items` hold `len` zeros. Its old memory is freed before any more is asked for.
pub(super) fn zeroed<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> Result<(), Reason> {
    if items.capacity() < len {
        *items = Vec::new();
    }
    items.clear();
    reserve(items, len)?;
    items.resize(len, T::default());
    Ok(())
}

#[cold]
fn grow<T>(items: &mut Vec<T>, extra: usize) -> Result<(), Reason> {
    items.try_reserve(extra).map_err(|_| Reason::Memory)?;
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(items.as_mut_ptr().cast(), items.capacity() * size_of::<T>());
    Ok(())
}

/// Random probes into a large table spend most of their time translating addresses, unless its
/// pages are huge. `cargo bench` shows the gain.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(start: *mut libc::c_void, bytes: usize) {
    const PAGE: usize = 4096;
    if bytes > REUSED_BYTES {
        // Advice on only a part of the allocator's mapping would split it, and make growing it a copy.
        let before = start.addr() % PAGE;
        #[expect(unsafe_code)]
        // SAFETY: this advice changes neither the contents of any memory nor the right to use it.
        unsafe {
            libc::madvise(start.wrapping_byte_sub(before), before + bytes, libc::MADV_HUGEPAGE);
        }
    }
}
