//! A process tree on Unix, as a process group and the descendants of its leader.

use std::collections::HashMap;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::Usage;
use crate::process::interrupt::{self, DeferredExit};

/// A child in a process group of its own. Dropping this kills whatever is left of the group.
pub struct ProcessTree {
    root: u32,
    /// The CPU time of each process at its last sample. It still counts after the process has ended.
    cpu_times: HashMap<Pid, Duration>,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let child = command.process_group(0).spawn()?;
        let root = child.id();
        Ok((child, Self { root, cpu_times: HashMap::new() }))
    }

    /// The memory that the child and its descendants have now, and their CPU time so far.
    pub fn sample(&mut self) -> Usage {
        let mut memory = 0;
        for_each_in_tree(self.root, |process| {
            memory += process.memory();
            let cpu_time = self.cpu_times.entry(process.pid()).or_default();
            *cpu_time = Duration::from_millis(process.accumulated_cpu_time()).max(*cpu_time);
        });
        Usage { memory, cpu: self.cpu_time() }
    }

    /// The CPU time of the child and its descendants, as far as the samples have seen it.
    pub fn cpu_time(&self) -> Duration {
        self.cpu_times.values().sum()
    }

    /// Kills the child and its descendants, even those that have left its process group.
    pub fn kill(&mut self) {
        for_each_in_tree(self.root, |process| _ = process.kill());
        self.kill_group();
    }

    fn kill_group(&self) {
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
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted);
    let mut unvisited: Vec<_> = system.process(Pid::from_u32(root)).into_iter().collect();
    while let Some(parent) = unvisited.pop() {
        visit(parent);
        let is_child = |process: &&Process| process.parent() == Some(parent.pid());
        unvisited.extend(system.processes().values().filter(is_child));
    }
}
