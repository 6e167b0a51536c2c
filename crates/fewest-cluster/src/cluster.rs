//! Exchanging rounds of messages between the processes of a census, through a timely channel.
//!
//! There is no dataflow on top of the channel. A round ends when a message has come from every
//! process, and timely's progress tracking would wait for ever on a process that has gone.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use fewest::census::Peers;
use fewest::{Cancel, Reason};
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::{
    CommsGuard, initialize_networking_from_sockets,
};
use timely::communication::{Allocator, Hooks, Pull, Push};

use crate::connect::{Limits, connect_all, process_name};
use crate::connection::{CHANNEL, Connection, Local, MAX_MESSAGE_BYTES, Message, Peer};
use crate::error::JoinError;
use crate::link::MIN_TIMEOUT;

/// How often a waiting process checks its deadline and for cancellation. A message wakes it at once.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a process that is leaving waits for its last messages to be taken: usually, and when it
/// has failed, been cancelled or run out of time.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(5);
const HURRIED_SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(200);

/// This process's connections to the others that share a census.
///
/// Once an exchange has failed, so does every later one. Dropping the cluster closes its connections
/// and joins its threads.
pub struct Cluster {
    names: Vec<String>,
    local: Arc<Local>,
    peers: Vec<Arc<Peer>>,
    /// These two are `None` only while the cluster is being dropped.
    channel: Option<Channel>,
    threads: Option<CommsGuard>,
    /// The messages that have come from each process and have not been returned, oldest first.
    inboxes: Vec<VecDeque<Vec<u8>>>,
    cancel: Cancel,
    /// The deadline of the latest exchange.
    deadline: Option<Instant>,
}

/// The ends of a timely channel: one to send to each process, and one to receive from them all.
struct Channel {
    senders: Vec<Box<dyn Push<Message>>>,
    receiver: Box<dyn Pull<Message>>,
    allocator: Allocator,
}

impl Cluster {
    /// Listens at `hosts[process]`, and nowhere else, until every other process has connected. Each
    /// host is written `HOST:PORT`. If this machine's name leads to loopback and other machines are
    /// listed, the name stands for the address from which this machine reaches them.
    ///
    /// A process is given up for lost if it has not connected within `timeout`, or if it is later
    /// silent for that long and for at least a second. One that is only busy is not silent.
    /// `cancel` ends this wait and those of later exchanges.
    ///
    /// # Errors
    /// If an address cannot be used, or some process does not connect.
    pub fn join(
        hosts: &[impl AsRef<str>],
        process: usize,
        timeout: Duration,
        cancel: &Cancel,
    ) -> Result<Self, JoinError> {
        Self::join_within(hosts, process, timeout, cancel, Duration::MAX)
    }

    /// Like [`join`](Self::join), but it waits for no longer than `time_limit`.
    ///
    /// # Errors
    /// If an address cannot be used, or some process does not connect.
    pub fn join_within(
        hosts: &[impl AsRef<str>],
        process: usize,
        timeout: Duration,
        cancel: &Cancel,
        time_limit: Duration,
    ) -> Result<Self, JoinError> {
        let limits = Limits { started: Instant::now(), timeout, time_limit, cancel };
        let hosts: Vec<String> = hosts.iter().map(|host| host.as_ref().into()).collect();
        let names: Vec<_> = (0..hosts.len()).map(|other| process_name(&hosts, other)).collect();
        let sockets = connect_all(&hosts, process, &limits)?.into_iter().enumerate();
        let peers: Vec<_> = sockets
            .map(|(other, socket)| Some(Peer::new(other, names[other].clone(), socket?)))
            .collect();
        let local = Arc::new(Local {
            index: process,
            timeout: timeout.max(MIN_TIMEOUT),
            rounds: 0.into(),
            alarm: Arc::default(),
            failure: OnceLock::new(),
        });

        let connections = peers.iter().map(|peer| Some(Connection::new(&local, peer.as_ref()?)));
        let hooks = Hooks::default();
        let workers =
            ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), hooks.spill.clone());
        let (mut builders, threads) =
            initialize_networking_from_sockets(workers, connections.collect(), process, 1, hooks)
                .map_err(|error| JoinError::Address(hosts[process].clone(), error))?;
        let mut allocator = Allocator::Tcp(builders.remove(0).build());
        let (senders, receiver) = allocator.allocate(CHANNEL);
        Ok(Self {
            inboxes: vec![VecDeque::new(); names.len()],
            names,
            local,
            peers: peers.into_iter().flatten().collect(),
            channel: Some(Channel { senders, receiver, allocator }),
            threads: Some(threads),
            cancel: cancel.clone(),
            deadline: None,
        })
    }

    fn send(&mut self, messages: Vec<Vec<u8>>) -> Result<(), String> {
        let Channel { senders, allocator, .. } = self.channel.as_mut().expect(NOT_DROPPED);
        let sender = self.local.index;
        self.local.rounds.fetch_add(1, SeqCst);
        for (to, contents) in messages.into_iter().enumerate() {
            if to == sender {
                self.inboxes[to].push_back(contents);
            } else if contents.len() > MAX_MESSAGE_BYTES {
                return Err(format!("a message is longer than {} MiB", MAX_MESSAGE_BYTES >> 20));
            } else {
                senders[to].send(Message { sender, contents });
            }
        }
        allocator.release();
        Ok(())
    }

    /// Waits until there is a message from every process.
    fn receive(&mut self) -> Result<Vec<Vec<u8>>, String> {
        loop {
            // These are noted first, because a peer's last message is there before its ending is.
            let ended = self.peers.iter().filter_map(|peer| Some((peer.index, peer.ending.get()?)));
            let ended: Vec<_> = ended.collect();
            let Channel { receiver, allocator, .. } = self.channel.as_mut().expect(NOT_DROPPED);
            allocator.receive();
            while let Some(Message { sender, contents }) = receiver.recv() {
                self.inboxes[sender].push_back(contents);
            }
            // Timely lists the channels that had messages, and the list would grow for ever.
            allocator.events().borrow_mut().clear();
            if self.peers.iter().all(|peer| !self.inboxes[peer.index].is_empty()) {
                return Ok(self.inboxes.iter_mut().filter_map(VecDeque::pop_front).collect());
            }
            for (from, ending) in ended {
                // After a failure there will be no next round, so this one is not worth waiting for.
                if ending.is_failure || self.inboxes[from].is_empty() {
                    // The first peer to be lost is the likeliest cause of the others' leaving.
                    return Err(self.local.alarm.get().unwrap_or(&ending.message).clone());
                }
            }
            self.check_limits().map_err(|reason| reason.to_string())?;
            // Timely's reading threads unpark this one.
            thread::park_timeout(POLL_INTERVAL);
        }
    }

    fn check_limits(&self) -> Result<(), Reason> {
        if self.cancel.is_cancelled() {
            Err(Reason::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Reason::Time)
        } else {
            Ok(())
        }
    }

    fn exchange_by(
        &mut self,
        messages: Vec<Vec<u8>>,
        deadline: Option<Instant>,
    ) -> Result<Vec<Vec<u8>>, String> {
        if let Some(failure) = self.local.failure.get() {
            return Err(failure.clone());
        }
        self.deadline = deadline;
        let received = self.send(messages).and_then(|()| self.receive());
        received.inspect_err(|failure| _ = self.local.failure.set(failure.clone()))
    }

    /// Waits for each peer to close its connection, which it does on reading our end marker. If we
    /// closed first, the system could answer its next heartbeat by discarding our last messages.
    fn await_closing(&self) {
        let started = Instant::now();
        while self.peers.iter().any(|peer| peer.ending.get().is_none()) {
            let is_hurried = self.local.failure.get().is_some() || self.check_limits().is_err();
            let timeout = if is_hurried { HURRIED_SHUTDOWN_TIMEOUT } else { SHUTDOWN_TIMEOUT };
            if started.elapsed() >= timeout {
                return;
            }
            thread::park_timeout(POLL_INTERVAL);
        }
    }
}

const NOT_DROPPED: &str = "the channel is there until the cluster is dropped";

impl Peers for Cluster {
    fn count(&self) -> usize {
        self.names.len()
    }

    fn index(&self) -> usize {
        self.local.index
    }

    fn name(&self, process: usize) -> String {
        self.names[process].clone()
    }

    fn alarm(&self) -> Arc<OnceLock<String>> {
        Arc::clone(&self.local.alarm)
    }

    fn exchange(&mut self, messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, String> {
        self.exchange_by(messages, None)
    }

    fn exchange_until(
        &mut self,
        messages: Vec<Vec<u8>>,
        deadline: Instant,
    ) -> Result<Vec<Vec<u8>>, String> {
        self.exchange_by(messages, Some(deadline))
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Timely's writing threads now send what is queued and an end marker.
        self.channel = None;
        if thread::panicking() {
            // Timely passes a panic on to its threads, and joining them would panic again.
            std::mem::forget(self.threads.take());
        } else {
            self.await_closing();
        }
        for peer in &self.peers {
            peer.link.close();
        }
        self.threads = None;
    }
}
