//! The memory that the machine can spare, which is the limit of a budget that was given none.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::cgroup;

/// How much of the memory that would be free without this process it may take.
#[derive(Clone, Copy)]
pub(crate) enum Share {
    /// For a search that has to give up when it gets no more.
    ThreeQuarters,
    /// For one that can go on with its states on disk.
    Half,
}

/// What this process can still take, on its machine and in its container, within its `share`.
///
/// Asking anew as a search grows allows for other programs, and for heap memory inside states.
pub(super) fn spare_bytes(share: Share) -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let pid = sysinfo::get_current_pid().ok()?;
    let wanted = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    let process = system.process(pid)?;
    let free = system.available_memory().min(cgroup::free_bytes().unwrap_or(u64::MAX));
    let left_to_others = match share {
        Share::ThreeQuarters => (free + process.memory()) / 4,
        Share::Half => u64::midpoint(free, process.memory()),
    };
    // A quarter of the address space is left, because vectors and threads map more than they use.
    let addresses =
        address_limit().map(|limit| (limit / 4 * 3).saturating_sub(process.virtual_memory()));
    Some(free.saturating_sub(left_to_others).min(addresses.unwrap_or(u64::MAX)))
}

/// The limit on address space that `ulimit -v` has set, on Linux.
fn address_limit() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let line = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    line.split_whitespace().next()?.parse().ok()
}
