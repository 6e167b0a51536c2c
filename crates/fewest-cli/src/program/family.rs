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
        self.for_each_member(|member| bytes += member.memory());
        bytes
    }

    /// Kills the founder and its descendants, even those that have left its process group.
    pub fn hunt_down(&self) {
        self.for_each_member(|member| _ = member.kill());
        self.kill_group();
    }

    fn for_each_member(&self, mut visit: impl FnMut(&Process)) {
        let Ok(mut system) = System::new() else { return };
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted);
        let mut unvisited: Vec<_> =
            system.process(Pid::from_u32(self.founder)).into_iter().collect();
        while let Some(member) = unvisited.pop() {
            visit(member);
            let is_child = |process: &&Process| process.parent() == Some(member.pid());
            unvisited.extend(system.processes().values().filter(is_child));
        }
    }

    fn kill_group(&self) {
        #[cfg(unix)]
        if let Some(group) = rustix::process::Pid::from_raw(self.founder.cast_signed()) {
            // It fails only when the group is already empty.
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill_group();
    }
}
