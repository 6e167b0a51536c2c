//! The options that spread a census over several machines.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use fewest_cluster::{Cluster, JoinError, MAX_PROCESSES};
use fewest_puzzles::read_words;

use super::values;
use crate::files::input::Input;
use crate::files::label::file_error;
use crate::process::failure::Failure;
use crate::process::interrupt;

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
    /// Connects to the other processes, if there are any.
    pub fn join(&self) -> Result<Option<Cluster>, Failure> {
        let (Some(path), Some(process)) = (&self.hosts, self.process) else { return Ok(None) };
        match Cluster::join(&read_hosts(path)?, process, self.peer_timeout, &interrupt::cancel()) {
            Ok(cluster) => Ok(Some(cluster)),
            Err(JoinError::Interrupted) => Err(Failure::interrupted()),
            Err(error @ JoinError::Absent { .. }) => Err(Failure::gave_up(error)),
            Err(error) => Err(file_error(path, error)),
        }
    }
}

fn read_hosts(path: &Path) -> Result<Vec<String>, Failure> {
    let words = read_words(Input::open(path)?.source, MAX_PROCESSES);
    let mut hosts = Vec::new();
    for (line, host) in words.map_err(|error| file_error(path, error))? {
        let (name, port) = host.rsplit_once(':').unwrap_or_default();
        if name.is_empty() || port.parse::<NonZeroU16>().is_err() {
            return Err(file_error(path, format!("line {line}: {host:?} is not HOST:PORT")));
        } else if hosts.contains(&host) {
            return Err(file_error(path, format!("line {line}: {host:?} is listed twice")));
        }
        hosts.push(host);
    }
    Ok(hosts)
}
