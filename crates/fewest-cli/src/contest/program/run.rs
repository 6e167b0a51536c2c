//! One run of a program on an input, with limits on its time, memory and output.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::process_tree::{ProcessTree, Usage};
use crate::process::failure::Failure;
use crate::process::interrupt::{self, DeferredExit};

const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Adding up what a process tree uses means listing every process, so it is done less often.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(40);
const MAX_STDERR_BYTES: u64 = 2 << 10;

/// A command and its arguments, run as they are, with no shell.
#[derive(Clone)]
pub struct Program(pub Vec<OsString>);

/// What one run may use.
#[derive(Clone, Copy)]
pub struct RunLimits {
    /// Wall-clock time.
    pub time: Duration,
    /// User and system time, for the program and its children together.
    pub cpu: Option<Duration>,
    /// Resident memory, for the program and its children together.
    pub memory: Option<u64>,
    /// Bytes, for each of standard output and standard error.
    pub output: u64,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(ExitStatus),
    OutOfTime,
    OutOfCpuTime,
    OutOfMemory,
    TooMuchOutput,
}

/// What a run printed, and what it used.
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Only the last [`MAX_STDERR_BYTES`] bytes.
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
}

impl Program {
    /// Runs the program with `input` as its standard input, as a judge would.
    pub fn run(&self, input: File, limits: RunLimits) -> Result<Run, Failure> {
        let deferred_exit = DeferredExit::new();
        let run = self.supervise(input, limits);
        drop(deferred_exit);
        interrupt::check()?;
        run.map_err(|error| Failure::input(format!("cannot run `{self}`: {error}")))
    }

    /// The same, for an input that is in memory.
    pub fn run_on(&self, input: &[u8], limits: RunLimits) -> Result<Run, Failure> {
        self.run(temporary_file(input)?, limits)
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item = OsString>) -> Self {
        Self(self.0.iter().cloned().chain(arguments).collect())
    }

    /// Starts the program, polls it until it ends, and kills it if it exceeds a limit.
    fn supervise(&self, input: File, limits: RunLimits) -> io::Result<Run> {
        // Files, unlike pipes, never block, even when a grandchild keeps them open.
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]).stdin(input);
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let size = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
        let output_size = || size(&stdout).max(size(&stderr));

        reset_our_peak_memory();
        let started = Instant::now();
        let (child, mut tree) = ProcessTree::spawn(&mut command)?;
        let (send, ended) = mpsc::channel();
        std::thread::Builder::new().spawn(move || send.send((child.wait4(), started.elapsed())))?;
        let needs_samples = limits.memory.is_some() || limits.cpu.is_some();
        let (mut stopped, mut sampled_at, mut sampled) = (None, Duration::ZERO, Usage::default());
        let (usage, wall) = loop {
            match ended.recv_timeout(POLL_INTERVAL) {
                Ok((usage, wall)) => break (usage?, wall),
                Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::Other.into()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let elapsed = started.elapsed();
            if needs_samples && elapsed > sampled_at + SAMPLE_INTERVAL {
                sampled_at = elapsed;
                sampled = sampled.max(tree.sample());
            }
            stopped = stopped.or_else(|| limits.exceeded(elapsed, sampled, output_size()));
            if stopped.is_some() || interrupt::check().is_err() {
                tree.kill();
            }
        };
        let ResUse { status, rusage } = usage;
        // The child's own figure is exact, but leaves out the descendants that it did not wait for,
        // and on Windows all of them.
        let cpu = (rusage.utime + rusage.stime).max(tree.cpu_time()).max(sampled.cpu);
        drop(tree);

        let peak_memory = rusage.maxrss.max(sampled.memory);
        // The system's figure may be a peak that the child inherited, which must not count against it.
        let is_over = limits.memory.is_some_and(|limit| peak_memory > limit);
        let is_surely_over = is_over && peak_memory > our_peak_memory();
        let used = Usage { memory: if is_surely_over { peak_memory } else { sampled.memory }, cpu };
        let by_status = if status.success() { Ending::Finished } else { Ending::Crashed(status) };
        let stopped = stopped.or_else(|| limits.exceeded(wall, used, output_size()));
        let stderr_start = size(&stderr).saturating_sub(MAX_STDERR_BYTES);
        Ok(Run {
            ending: stopped.unwrap_or(by_status),
            stdout: read_part(&stdout, 0, limits.output)?,
            stderr: read_part(&stderr, stderr_start, MAX_STDERR_BYTES)?,
            cpu,
            wall,
            peak_memory,
        })
    }
}

impl RunLimits {
    fn exceeded(self, elapsed: Duration, used: Usage, output_size: u64) -> Option<Ending> {
        if output_size > self.output {
            Some(Ending::TooMuchOutput)
        } else if self.memory.is_some_and(|limit| used.memory > limit) {
            Some(Ending::OutOfMemory)
        } else if self.cpu.is_some_and(|limit| used.cpu > limit) {
            Some(Ending::OutOfCpuTime)
        } else {
            (elapsed > self.time).then_some(Ending::OutOfTime)
        }
    }
}

/// A file that has these contents and no name, ready to be read from its start.
pub fn temporary_file(contents: &[u8]) -> Result<File, Failure> {
    let write = || {
        let mut file = tempfile::tempfile()?;
        file.write_all(contents)?;
        file.rewind().map(|()| file)
    };
    write().map_err(temporary_file_error)
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
pub fn temporary_file_error(error: io::Error) -> Failure {
    Failure::input(format!("cannot write a temporary file: {error}"))
}

fn read_part(mut file: &File, start: u64, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Linux starts a child's peak memory at its parent's, so ours is first reset to our current use.
fn reset_our_peak_memory() {
    if cfg!(target_os = "linux") {
        // See proc_pid_clear_refs(5) for the meaning of the value.
        let _ = std::fs::write("/proc/self/clear_refs", "5");
    }
}

/// The largest peak that a child could have inherited from this process. The margin of 1 MiB allows
/// for another thread having reset the peak since the child started.
fn our_peak_memory() -> u64 {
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
            Self::OutOfCpuTime => f.write_str("exceeded the CPU time limit"),
            Self::OutOfMemory => f.write_str("exceeded the memory limit"),
            Self::TooMuchOutput => f.write_str("exceeded the output limit"),
        }
    }
}
