//! The options that spread a census over several machines.

use std::io::Read;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use fewest::Budget;
use fewest_cluster::{Cluster, JoinError, MAX_PROCESSES};
use fewest_puzzles::read_words;

use super::values;
use crate::files::input::Input;
use crate::files::label::file_error;
use crate::process::failure::Failure;
use crate::process::interrupt;

const MAX_FILE_BYTES: u64 = 1 << 20;
/// The longest domain name, a colon and a port.
const MAX_HOST_BYTES: usize = 255 + 6;

/// The processes that share a census, and which of them this is.
#[derive(Args)]
#[command(next_help_heading = "To run on several machines, on a network that you trust")]
pub struct ClusterArgs {
    /// Read the address of every process from FILE, which has one HOST:PORT on each line
    #[arg(long, value_name = "FILE", requires = "process")]
    pub hosts: Option<PathBuf>,
    /// Run as the process at address N of that file, counting from 0
    #[arg(long, value_name = "N", requires = "hosts")]
    pub process: Option<usize>,
    /// Give up after waiting this long for a process that has not started or has stopped answering
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds, requires = "hosts")]
    peer_timeout: Duration,
}

impl ClusterArgs {
    /// Reads the list of hosts, if there is one.
    pub fn read(&self) -> Result<Option<Hosts<'_>>, Failure> {
        let (Some(path), Some(process)) = (&self.hosts, self.process) else { return Ok(None) };
        Ok(Some(Hosts { path, list: read_hosts(path)?, process, timeout: self.peer_timeout }))
    }
}

/// A cluster that is yet to be joined.
pub struct Hosts<'a> {
    path: &'a Path,
    list: Vec<String>,
    process: usize,
    timeout: Duration,
}

impl Hosts<'_> {
    /// Connects to the other processes, within the time that `budget` has left.
    pub fn join(&self, budget: &Budget) -> Result<Cluster, JoinError> {
        let time_limit = budget.time_left().unwrap_or(Duration::MAX);
        Cluster::join_within(
            &self.list,
            self.process,
            self.timeout,
            &interrupt::cancel(),
            time_limit,
        )
    }

    /// The message and the exit status for a failure to join.
    pub fn failure(&self, error: JoinError) -> Failure {
        match error {
            JoinError::Interrupted => Failure::interrupted(),
            JoinError::Absent { .. } | JoinError::TimeLimit { .. } => Failure::gave_up(error),
            _ => file_error(self.path, error),
        }
    }
}

fn read_hosts(path: &Path) -> Result<Vec<String>, Failure> {
    let mut text = Vec::new();
    let mut source = Input::open(path)?.source.take(MAX_FILE_BYTES + 1);
    source.read_to_end(&mut text).map_err(|error| file_error(path, error))?;
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(file_error(path, "it is larger than 1 MiB, so it is not a list of hosts"));
    }
    let mut hosts = Vec::new();
    let words = read_words(&text[..], MAX_PROCESSES).map_err(|error| file_error(path, error))?;
    for (line, host) in words {
        let (name, port) = host.rsplit_once(':').unwrap_or_default();
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_graphic());
        if host.len() > MAX_HOST_BYTES {
            return Err(file_error(path, format!("line {line}: this is too long to be HOST:PORT")));
        } else if !is_name || port.parse::<NonZeroU16>().is_err() {
            return Err(file_error(path, format!("line {line}: {host:?} is not HOST:PORT")));
        } else if hosts.contains(&host) {
            return Err(file_error(path, format!("line {line}: {host:?} is listed twice")));
        }
        hosts.push(host);
    }
    if hosts.is_empty() {
        return Err(file_error(path, "it lists no hosts"));
    }
    Ok(hosts)
}
