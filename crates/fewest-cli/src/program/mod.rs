//! Running someone else's program on an input, within limits, and leaving nothing of it behind.

mod family;

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use crate::failure::Failure;
use crate::interrupt::{self, Patience};
use family::Family;
pub use family::Orphanage;

const LOOK_EVERY: Duration = Duration::from_millis(5);
/// Adding up a family's memory means listing every process, so it is done less often.
const WEIGH_EVERY: Duration = Duration::from_millis(40);
const STDERR_KEPT: u64 = 2 << 10;

/// A command and its arguments, run as they are, with no shell.
pub struct Program(pub Vec<OsString>);

#[derive(Clone, Copy)]
pub struct Limits {
    /// On the clock.
    pub time: Duration,
    /// Resident, for the program and its children together.
    pub memory: Option<u64>,
    /// For each of standard output and standard error.
    pub output: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The end of it.
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
}

impl Program {
    /// Runs the program with `input` as its standard input, as a judge would.
    pub fn run(&self, input: File, limits: Limits) -> Result<Run, Failure> {
        let patience = Patience::new();
        let run = self.supervise(input, limits);
        drop(patience);
        interrupt::check()?;
        run.map_err(|error| Failure::input(format!("cannot run `{self}`: {error}")))
    }

    fn supervise(&self, input: File, limits: Limits) -> io::Result<Run> {
        // Files, unlike pipes, never block, even when a grandchild keeps them open.
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = Command::new(&self.0[0]);
        command
            .args(&self.0[1..])
            .stdin(input)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        let floods = || {
            [&stdout, &stderr]
                .iter()
                .any(|file| file.metadata().is_ok_and(|it| it.len() > limits.output))
        };

        forget_our_peak();
        let started = Instant::now();
        let (child, family) = Family::found(&mut command)?;
        let (send, ended) = mpsc::channel();
        std::thread::Builder::new().spawn(move || send.send((child.wait4(), started.elapsed())))?;
        let (mut stopped, mut weighed, mut weight) = (None, Duration::ZERO, 0);
        let (usage, wall) = loop {
            match ended.recv_timeout(LOOK_EVERY) {
                Ok((usage, wall)) => break (usage?, wall),
                Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::Other.into()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let elapsed = started.elapsed();
            if limits.memory.is_some() && elapsed > weighed + WEIGH_EVERY {
                (weighed, weight) = (elapsed, weight.max(family.memory()));
            }
            stopped = stopped.or_else(|| limits.broken(elapsed, weight, floods()));
            if stopped.is_some() || interrupt::check().is_err() {
                family.hunt_down();
            }
        };
        drop(family);

        let ResUse { status, rusage } = usage;
        let peak_memory = rusage.maxrss.max(weight);
        let is_own =
            limits.memory.is_some_and(|limit| peak_memory > limit) && peak_memory > our_peak();
        let surely_its_own = if is_own { peak_memory } else { weight };
        let by_status = if status.success() { Ending::Finished } else { Ending::Crashed(status) };
        Ok(Run {
            ending: stopped
                .or_else(|| limits.broken(wall, surely_its_own, floods()))
                .unwrap_or(by_status),
            stdout: head(stdout, limits.output)?,
            stderr: tail(stderr, STDERR_KEPT)?,
            cpu: rusage.utime + rusage.stime,
            wall,
            peak_memory,
        })
    }
}

impl Limits {
    fn broken(self, elapsed: Duration, memory: u64, floods: bool) -> Option<Ending> {
        if floods {
            Some(Ending::TooMuchOutput)
        } else if self.memory.is_some_and(|limit| memory > limit) {
            Some(Ending::OutOfMemory)
        } else {
            (elapsed > self.time).then_some(Ending::OutOfTime)
        }
    }
}

fn head(mut file: File, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn tail(mut file: File, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most)))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Linux starts a child's peak memory at its parent's, so ours is first cut to what we hold now.
fn forget_our_peak() {
    if cfg!(target_os = "linux") {
        let _ = std::fs::write("/proc/self/clear_refs", "5");
    }
}

/// A peak up to this may be ours, not the child's. The margin allows for another thread's forgetting.
fn our_peak() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = line.and_then(|line| line.split_whitespace().next()?.parse::<u64>().ok());
    kibibytes.map_or(0, |kibibytes| (kibibytes + 1024) << 10)
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(" ".as_ref()).to_string_lossy())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => f.write_str("finished"),
            Self::Crashed(status) => write!(f, "crashed ({status})"),
            Self::OutOfTime => f.write_str("exceeded the time limit"),
            Self::OutOfMemory => f.write_str("exceeded the memory limit"),
            Self::TooMuchOutput => f.write_str("exceeded the output limit"),
        }
    }
}
