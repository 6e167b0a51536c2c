//! The ways in which joining a cluster can fail.

use std::io;
use std::time::Duration;

/// The most processes in a cluster. Each has a connection and two threads for every other one.
pub const MAX_PROCESSES: usize = 1024;

/// Why a process could not join its cluster.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    /// There are too many hosts, or none with this process's number.
    #[error(
        "there is no process {process} among {hosts} hosts: they count from 0, up to {MAX_PROCESSES}"
    )]
    NoSuchProcess {
        /// The number given.
        process: usize,
        /// How many hosts there are.
        hosts: usize,
    },
    /// This address cannot be looked up, or listened at.
    #[error("cannot use {0}: {1}")]
    Address(String, #[source] io::Error),
    /// A process was given another list of hosts, or another number in it.
    #[error("a process that calls itself {0} of {1} was given other hosts, or a wrong number")]
    Mismatch(usize, usize),
    /// Some processes did not connect in time.
    #[error("no answer in {} s from {}", waited.as_secs_f64(), names.join(", "))]
    Absent {
        /// Their numbers and addresses.
        names: Vec<String>,
        /// How long they were waited for.
        waited: Duration,
    },
    /// The wait was cancelled.
    #[error("interrupted")]
    Interrupted,
    /// The time limit was reached before every process had connected.
    #[error("the time limit was reached, with no answer from {}", names.join(", "))]
    #[non_exhaustive]
    TimeLimit {
        /// The numbers and addresses of those that had not.
        names: Vec<String>,
    },
    /// The process at this address does not speak the same protocol.
    #[error("the process at {0} is another version of Fewest")]
    OtherVersion(String),
}
