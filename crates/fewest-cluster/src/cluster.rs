//! Exchanging rounds of messages between the processes of a census, through a timely dataflow.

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

use crate::connect::{JoinError, connect_all, process_name};
use crate::connection::{Connection, PeerStatus};

/// How often a waiting process checks for cancellation and for lost peers.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A message that timely has received may need one step of the worker for each operator.
const STEPS_TO_ARRIVE: usize = 3;
/// How long a process that is leaving waits for its last messages to be taken.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);

/// A message's receiver, its round, its sender and its contents.
type Message = (u64, u64, usize, ByteBuf);
/// The contents of the messages that have arrived, by round and sender.
type Inbox = BTreeMap<(u64, usize), Vec<u8>>;

/// This process's connections to the others that share a census.
pub struct Cluster {
    names: Vec<String>,
    index: usize,
    round: u64,
    dataflow: Option<Dataflow>,
    inbox: Rc<RefCell<Inbox>>,
    /// The status of each process. This process's own is never used.
    statuses: Vec<Arc<PeerStatus>>,
    alarm: Arc<OnceLock<String>>,
    cancel: Cancel,
}

/// The timely worker that routes messages, and the handle through which they are sent.
struct Dataflow {
    input: InputHandle<u64, CapacityContainerBuilder<Vec<Message>>>,
    worker: Worker,
}

impl Cluster {
    /// Listens at `hosts[process]`, and nowhere else, until every other process has connected. Each
    /// host is written `HOST:PORT`. A process is given up for lost if it has not connected within
    /// `timeout`, or if it later cannot be reached for about that long.
    ///
    /// # Errors
    /// If an address cannot be used, or some process does not connect.
    pub fn join(
        hosts: &[impl AsRef<str>],
        process: usize,
        timeout: Duration,
        cancel: &Cancel,
    ) -> Result<Self, JoinError> {
        let hosts: Vec<_> = hosts.iter().map(AsRef::as_ref).collect();
        let names: Vec<_> = (0..hosts.len()).map(|other| process_name(&hosts, other)).collect();
        let sockets = connect_all(&hosts, process, timeout, cancel)?;
        let alarm = Arc::default();
        let statuses: Vec<_> = names.iter().map(|name| PeerStatus::new(name, &alarm)).collect();
        let connections = (sockets.into_iter().zip(&statuses))
            .map(|(socket, status)| Some(Connection::new(socket?, status)));

        let hooks = Hooks::default();
        let threads =
            ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), hooks.spill.clone());
        let (mut builders, guard) =
            initialize_networking_from_sockets(threads, connections.collect(), process, 1, hooks)
                .map_err(|error| JoinError::Address(hosts[process].into(), error))?;
        // Dropping the guard would wait for the reading threads, which a `Connection` never lets end.
        std::mem::forget(guard);
        let allocator = Allocator::Tcp(builders.remove(0).build());
        let mut worker = Worker::new(timely::WorkerConfig::default(), allocator, None);

        let mut input = InputHandle::new();
        let inbox = Rc::<RefCell<Inbox>>::default();
        let arrivals = Rc::clone(&inbox);
        worker.dataflow(|scope| {
            let messages = scope.input_from(&mut input).container::<Vec<Message>>();
            messages.exchange(|message| message.0).inspect(move |(_, round, from, contents)| {
                arrivals.borrow_mut().insert((*round, *from), contents.to_vec());
            });
        });
        let dataflow = Some(Dataflow { input, worker });
        let cancel = cancel.clone();
        Ok(Self { names, index: process, round: 0, dataflow, inbox, statuses, alarm, cancel })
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

    /// A round ends when a message has come from every process. Timely's own progress tracking is
    /// not used, because it would wait for ever on a process that has gone.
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
            // Timely has received all that a peer sent by the time that its connection is closed.
            let closed: Vec<_> =
                processes.clone().filter(|&from| self.statuses[from].is_closed()).collect();
            worker.step_or_park(Some(POLL_INTERVAL));
            for _ in 0..STEPS_TO_ARRIVE {
                worker.step();
            }
            if let Some(lost) = closed.into_iter().find(is_awaited) {
                return Err(self.statuses[lost].lost_message.clone());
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
        let is_open = |other: usize| other != self.index && !self.statuses[other].is_shut_down();
        while (0..self.names.len()).any(is_open) && started.elapsed() < SHUTDOWN_TIMEOUT {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
