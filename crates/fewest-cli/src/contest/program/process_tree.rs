//! A child process together with all the processes that it starts.

use std::io;
use std::process::{Child, Command};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::process::interrupt::{self, DeferredExit};

/// A child in a process group of its own. Dropping this kills whatever is left of the group.
pub struct ProcessTree {
    root: u32,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn()?;
        let root = child.id();
        Ok((child, Self { root }))
    }

    /// The resident memory of the child and its descendants.
    pub fn memory(&self) -> u64 {
        let mut bytes = 0;
        for_each_in_tree(self.root, |process| bytes += process.memory());
        bytes
    }

    /// Kills the child and its descendants, even those that have left its process group.
    pub fn kill(&self) {
        for_each_in_tree(self.root, |process| _ = process.kill());
        self.kill_group();
    }

    fn kill_group(&self) {
        #[cfg(unix)]
        if let Some(group) = rustix::process::Pid::from_raw(self.root.cast_signed()) {
            // This fails only when the group is already empty.
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill_group();
        // The processes that the subreaper adopted would otherwise pile up as zombies.
        #[cfg(target_os = "linux")]
        if let Some(group) = rustix::process::Pid::from_raw(self.root.cast_signed()) {
            let until_it_ends = rustix::process::WaitOptions::empty();
            while let Ok(Some(_)) = rustix::process::waitpgid(group, until_it_ends) {}
        }
    }
}

/// A guard that makes this process adopt any descendant whose parent dies, where the system allows
/// it. Dropping the guard kills the adopted processes, and the exit on Ctrl-C is deferred until then.
pub struct Subreaper {
    /// The children that this process had from the start, such as a shell's `>(sort)`.
    inherited: Vec<Pid>,
    _deferred_exit: DeferredExit,
}

impl Subreaper {
    pub fn new() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        interrupt::also_on_hang_up();
        Self { _deferred_exit: DeferredExit::new(), inherited: our_children() }
    }
}

impl Drop for Subreaper {
    fn drop(&mut self) {
        for orphan in our_children().into_iter().filter(|child| !self.inherited.contains(child)) {
            for_each_in_tree(orphan.as_u32(), |process| _ = process.kill());
        }
    }
}

fn our_children() -> Vec<Pid> {
    let mut children = Vec::new();
    for_each_in_tree(std::process::id(), |process| {
        if process.parent() == Some(Pid::from_u32(std::process::id())) {
            children.push(process.pid());
        }
    });
    children
}

/// Visits the process `root` and all its descendants.
fn for_each_in_tree(root: u32, mut visit: impl FnMut(&Process)) {
    let Ok(mut system) = System::new() else { return };
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted);
    let mut unvisited: Vec<_> = system.process(Pid::from_u32(root)).into_iter().collect();
    while let Some(parent) = unvisited.pop() {
        visit(parent);
        let is_child = |process: &&Process| process.parent() == Some(parent.pid());
        unvisited.extend(system.processes().values().filter(is_child));
    }
}
