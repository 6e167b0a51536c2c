//! A [census](fewest::census) across machines, on timely dataflow.
//!
//! Each process joins the same hosts under its own number, and makes the same call:
//!
//! ```no_run
//! # fn count<P: fewest::census::Segmented>(puzzle: &P, process: usize) -> Result<(), Box<dyn std::error::Error>> {
//! use std::time::Duration;
//!
//! use fewest::{Cancel, census::Census};
//! use fewest_cluster::Cluster;
//!
//! let hosts = ["10.0.0.1:2101", "10.0.0.2:2101"];
//! let mut cluster = Cluster::join(&hosts, process, Duration::from_secs(60), &Cancel::new())?;
//! let tally = Census::new().work_in("scratch", "my puzzle").among(&mut cluster).ranked(puzzle, [0])?;
//! # Ok(()) }
//! ```
//!
//! Nothing is encrypted or authenticated, so the network must be one that you trust.

mod dial;
mod line;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use fewest::Cancel;
use fewest::census::Peers;
use serde_bytes::ByteBuf;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{Allocator, Hooks};
use timely::container::CapacityContainerBuilder;
use timely::dataflow::InputHandle;
use timely::dataflow::operators::{Exchange, Input, Inspect};
use timely::worker::Worker;

pub use dial::JoinError;
use line::{Health, Line};

/// Each process has a connection and two threads for each other one.
pub const MOST_PROCESSES: usize = 1024;
const LOOK_UP_EVERY: Duration = Duration::from_millis(50);
/// A letter that has been handed on may take a step of the worker for each operator.
const STEPS_TO_ARRIVE: usize = 3;
/// How long a process that is leaving waits for its last messages to be taken.
const FAREWELL: Duration = Duration::from_secs(2);

/// The process that it is for, its round, the process that it is from, and its contents.
type Letter = (u64, u64, usize, ByteBuf);
type Inbox = BTreeMap<(u64, usize), Vec<u8>>;

/// This process's place among those that share a census.
pub struct Cluster {
    names: Vec<String>,
    index: usize,
    round: u64,
    dataflow: Option<Dataflow>,
    inbox: Rc<RefCell<Inbox>>,
    /// For each process; this one's is never used.
    health: Vec<Arc<Health>>,
    alarm: Arc<OnceLock<String>>,
    cancel: Cancel,
}

struct Dataflow {
    input: InputHandle<u64, CapacityContainerBuilder<Vec<Letter>>>,
    worker: Worker,
}

impl Cluster {
    /// Listens at `hosts[process]`, and nowhere else, until every other process has connected. Each
    /// is `HOST:PORT`. One that is absent, or later falls silent, is waited for with `patience`.
    ///
    /// # Errors
    /// If an address will not do, or some process is absent.
    pub fn join(
        hosts: &[impl AsRef<str>],
        process: usize,
        patience: Duration,
        cancel: &Cancel,
    ) -> Result<Self, JoinError> {
        let hosts: Vec<_> = hosts.iter().map(AsRef::as_ref).collect();
        let names: Vec<_> = (0..hosts.len()).map(|it| dial::name(&hosts, it)).collect();
        let sockets = dial::connect_all(&hosts, process, patience, cancel)?;
        let alarm = Arc::default();
        let health: Vec<_> = names.iter().map(|name| Health::new(name, &alarm)).collect();
        let lines =
            sockets.into_iter().zip(&health).map(|(it, health)| Some(Line::new(it?, health)));

        let hooks = Hooks::default();
        let threads =
            ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), hooks.spill.clone());
        let started =
            initialize_networking_from_sockets(threads, lines.collect(), process, 1, hooks);
        let (mut builders, guard) =
            started.map_err(|it| JoinError::Address(hosts[process].into(), it))?;
        // It would wait for the threads that read, which a `Line` never lets end.
        std::mem::forget(guard);
        let allocator = Allocator::Tcp(builders.remove(0).build());
        let mut worker = Worker::new(timely::WorkerConfig::default(), allocator, None);

        let (mut input, inbox) = (InputHandle::new(), Rc::<RefCell<Inbox>>::default());
        let arrivals = Rc::clone(&inbox);
        worker.dataflow(|scope| {
            let letters = scope.input_from(&mut input).container::<Vec<Letter>>();
            letters.exchange(|letter| letter.0).inspect(move |(_, round, from, contents)| {
                arrivals.borrow_mut().insert((*round, *from), contents.to_vec());
            });
        });
        let (dataflow, cancel) = (Some(Dataflow { input, worker }), cancel.clone());
        Ok(Self { names, index: process, round: 0, dataflow, inbox, health, alarm, cancel })
    }
}

impl Peers for Cluster {
    fn count(&self) -> usize {
        self.names.len()
    }

    fn index(&self) -> usize {
        self.index
    }

    fn name(&self, process: usize) -> String {
        self.names[process].clone()
    }

    fn alarm(&self) -> Arc<OnceLock<String>> {
        Arc::clone(&self.alarm)
    }

    /// A round is over when its letters are in. Timely's own tracking of progress would wait for
    /// ever on a process that has gone.
    fn exchange(&mut self, messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, String> {
        let (round, processes) = (self.round, 0..self.names.len());
        let Dataflow { input, worker } = self.dataflow.as_mut().expect("it is there until dropped");
        for (to, message) in (0..).zip(messages) {
            input.send((to, round, self.index, message.into()));
        }
        self.round += 1;
        input.advance_to(self.round);
        let is_awaited = |from: &usize| !self.inbox.borrow().contains_key(&(round, *from));
        while processes.clone().any(|from| is_awaited(&from)) {
            // What was sent before a connection closed has been handed on by then.
            let closed: Vec<_> =
                processes.clone().filter(|&it| self.health[it].is_closed()).collect();
            worker.step_or_park(Some(LOOK_UP_EVERY));
            (0..STEPS_TO_ARRIVE).for_each(|_| _ = worker.step());
            if let Some(lost) = closed.into_iter().find(is_awaited) {
                return Err(self.health[lost].obituary.clone());
            } else if self.cancel.is_cancelled() {
                return Err("this process was interrupted".into());
            }
        }
        Ok(processes.filter_map(|from| self.inbox.borrow_mut().remove(&(round, from))).collect())
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.dataflow = None;
        let started = Instant::now();
        let is_open = |process: usize| process != self.index && !self.health[process].has_parted();
        while (0..self.names.len()).any(is_open) && started.elapsed() < FAREWELL {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
