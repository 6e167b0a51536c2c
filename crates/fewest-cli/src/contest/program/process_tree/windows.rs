//! A process tree on Windows, as a job object.
//!
//! Windows keeps a dead parent's id in its children and reuses that id, so following the ids of
//! parents can lead to unrelated processes. A job holds only what its members started.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenThread, ResumeThread, THREAD_SUSPEND_RESUME,
};

use super::Usage;
use crate::process::interrupt::{self, DeferredExit};

/// A child in a job of its own. Closing the job kills whatever is left in it, and Windows closes
/// it however this process ends.
pub struct ProcessTree {
    job: Option<Job>,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // The child must start nothing before it is in the job. In a group of its own it does not
        // get the console's Ctrl-C, which would look like a crash.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let assigned = job.assign_process(child.as_raw_handle() as isize);
        if let Err(error) = assigned.map_err(io::Error::from).and_then(|()| resume(&child)) {
            let _ = child.kill();
            return Err(error);
        }
        Ok((child, Self { job: Some(job) }))
    }

    /// The memory that the child and its descendants have now, and their CPU time so far.
    pub fn sample(&mut self) -> Usage {
        Usage { memory: self.memory().unwrap_or(0), cpu: self.cpu_time() }
    }

    /// The CPU time of every process that has been in the job. It is zero once the job is killed.
    pub fn cpu_time(&self) -> Duration {
        let totals = self.job.as_ref().and_then(|it| it.query_basic_and_io_accounting_info().ok());
        totals.map_or(Duration::ZERO, |totals| totals.total_user_time + totals.total_kernel_time)
    }

    /// Kills the child and its descendants.
    pub fn kill(&mut self) {
        self.job = None;
    }

    /// A job's own figure is of committed memory, so the resident memory of its members is added up.
    fn memory(&self) -> Option<u64> {
        let ids = self.job.as_ref()?.query_process_id_list().ok()?;
        let ids: Vec<_> = ids.into_iter().map(Pid::from).collect();
        let mut system = System::new().ok()?;
        let wanted = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), false, wanted);
        Some(ids.iter().filter_map(|&id| system.process(id)).map(Process::memory).sum())
    }
}

/// Lets a child that was created suspended run. The standard library does not give out the handle
/// of its thread, so that is looked up.
#[expect(unsafe_code)]
fn resume(child: &Child) -> io::Result<()> {
    // SAFETY: the call returns a new handle or `INVALID_HANDLE_VALUE`.
    let threads =
        unsafe { HandleOrInvalid::from_raw_handle(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) };
    let threads = OwnedHandle::try_from(threads).map_err(|_| io::Error::last_os_error())?;
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..THREADENTRY32::default() };
    // SAFETY: the handle is open, and `entry` has the size that it states.
    let mut has_entry = unsafe { Thread32First(threads.as_raw_handle(), &raw mut entry) } != 0;
    let mut result = Err(io::Error::other("its thread was not found"));
    // Another program, such as a virus scanner, may have added a thread, so each one is resumed.
    while has_entry {
        if entry.th32OwnerProcessID == child.id() {
            result = result.or(resume_thread(entry.th32ThreadID));
        }
        // SAFETY: as for the first entry.
        has_entry = unsafe { Thread32Next(threads.as_raw_handle(), &raw mut entry) } != 0;
    }
    result
}

#[expect(unsafe_code)]
fn resume_thread(id: u32) -> io::Result<()> {
    // SAFETY: the call returns a new handle or null.
    let thread = unsafe { HandleOrNull::from_raw_handle(OpenThread(THREAD_SUSPEND_RESUME, 0, id)) };
    let thread = OwnedHandle::try_from(thread).map_err(|_| io::Error::last_os_error())?;
    // SAFETY: the handle is open.
    match unsafe { ResumeThread(thread.as_raw_handle()) } {
        u32::MAX => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// A guard that defers the exit on Ctrl-C. No descendant can leave its job, so unlike on Unix there
/// are none to adopt.
pub struct Subreaper {
    _deferred_exit: DeferredExit,
}

impl Subreaper {
    pub fn new() -> Self {
        interrupt::also_on_hang_up();
        Self { _deferred_exit: DeferredExit::new() }
    }
}
