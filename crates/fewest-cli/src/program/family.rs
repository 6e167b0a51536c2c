//! A child process together with all that it starts.

use std::io;
use std::process::{Child, Command};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Dropping it kills whatever is left of the family's process group.
pub struct Family {
    founder: u32,
}

impl Family {
    pub fn found(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn()?;
        let founder = child.id();
        Ok((child, Self { founder }))
    }

    /// The resident memory of the founder and its descendants.
    pub fn memory(&self) -> u64 {
        let mut bytes = 0;
        for_each_member(self.founder, |member| bytes += member.memory());
        bytes
    }

    /// Kills the founder and its descendants, even those that have left its process group.
    pub fn hunt_down(&self) {
        for_each_member(self.founder, |member| _ = member.kill());
        self.kill_group();
    }

    fn kill_group(&self) {
        #[cfg(unix)]
        if let Some(group) = rustix::process::Pid::from_raw(self.founder.cast_signed()) {
            // It fails only when the group is already empty.
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }
}

/// While this lives, a process that outlives its parent becomes our child, where the system allows,
/// so that dropping this can kill those that have slipped out of their family.
pub struct Orphanage {
    /// Children that this process had from the start, such as a shell's `>(sort)`.
    inherited: Vec<Pid>,
}

impl Orphanage {
    pub fn open() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        crate::interrupt::also_on_hang_up();
        Self { inherited: our_children() }
    }
}

impl Drop for Orphanage {
    fn drop(&mut self) {
        for orphan in our_children().into_iter().filter(|child| !self.inherited.contains(child)) {
            for_each_member(orphan.as_u32(), |member| _ = member.kill());
        }
    }
}

fn our_children() -> Vec<Pid> {
    let (us, mut children) = (std::process::id(), Vec::new());
    for_each_member(us, |member| {
        children.extend((member.parent() == Some(Pid::from_u32(us))).then(|| member.pid()));
    });
    children
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill_group();
        // Those that the orphanage took in would otherwise pile up as zombies.
        #[cfg(target_os = "linux")]
        if let Some(group) = rustix::process::Pid::from_raw(self.founder.cast_signed()) {
            let until_it_ends = rustix::process::WaitOptions::empty();
            while let Ok(Some(_)) = rustix::process::waitpgid(group, until_it_ends) {}
        }
    }
}

/// Visits `founder` and all its descendants.
fn for_each_member(founder: u32, mut visit: impl FnMut(&Process)) {
    let Ok(mut system) = System::new() else { return };
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted);
    let mut unvisited: Vec<_> = system.process(Pid::from_u32(founder)).into_iter().collect();
    while let Some(member) = unvisited.pop() {
        visit(member);
        let is_child = |process: &&Process| process.parent() == Some(member.pid());
        unvisited.extend(system.processes().values().filter(is_child));
    }
}
