//! The options that spread a census over several machines.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use fewest_cluster::{Cluster, JoinError};
use fewest_puzzles::read_words;

use crate::failure::Failure;
use crate::input::Input;
use crate::{args, interrupt};

#[derive(Args)]
#[command(next_help_heading = "On several machines, on a network that you trust")]
pub struct ClusterArgs {
    /// A file with HOST:PORT on each line, one for each process
    #[arg(long, value_name = "FILE", requires = "process")]
    pub hosts: Option<PathBuf>,
    /// Which of those this process is, from 0
    #[arg(long, value_name = "N", requires = "hosts")]
    process: Option<usize>,
    /// How long to wait for a process that has not started, or has fallen silent
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = args::seconds, requires = "hosts")]
    peer_timeout: Duration,
}

impl ClusterArgs {
    /// What tells this process's folder from that of another on the same machine.
    pub fn suffix(&self) -> String {
        self.process.map_or_else(String::new, |process| format!("-{process}"))
    }

    pub fn join(&self) -> Result<Option<Cluster>, Failure> {
        let (Some(path), Some(process)) = (&self.hosts, self.process) else { return Ok(None) };
        let Input { name, source, .. } = Input::open(path)?;
        let mut hosts = Vec::new();
        for (line, host) in
            read_words(source, fewest_cluster::MOST_PROCESSES).map_err(|it| name.fault(it))?
        {
            let fault = |cause| name.fault(format!("line {line}: {host:?} {cause}"));
            if !host.rsplit_once(':').is_some_and(|(name, port)| {
                !name.is_empty() && matches!(port.parse(), Ok(1..=u16::MAX))
            }) {
                return Err(fault("is not HOST:PORT"));
            } else if hosts.contains(&host) {
                return Err(fault("is there twice"));
            }
            hosts.push(host);
        }
        match Cluster::join(&hosts, process, self.peer_timeout, &interrupt::cancel()) {
            Ok(cluster) => Ok(Some(cluster)),
            Err(JoinError::Interrupted) => Err(Failure::interrupted()),
            Err(error @ JoinError::Absent { .. }) => {
                Err(Failure::gave_up(format!("gave up: {error}")))
            }
            Err(error) => Err(name.fault(error)),
        }
    }
}
