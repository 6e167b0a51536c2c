//! Opening a socket to each other process. Timely can do this itself, but it retries for ever,
//! prints to standard output, and cannot say which process is absent.
//!
//! No call here blocks, so neither a silent host nor a stray connection holds up the rest.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use fewest::Cancel;
use socket2::{Domain, Socket, Type};

use crate::addresses;
use crate::error::{JoinError, MAX_PROCESSES};

/// The start of a greeting. The protocol's version, the sender's number and the number of processes
/// follow it.
const MAGIC: &[u8; 11] = b"fewest peer";
/// The first protocol, which had no frames, has a line feed in this place.
const VERSION: u8 = 2;
const GREETING_BYTES: usize = MAGIC.len() + 5;
/// The pause between two looks at the sockets doubles while nothing happens, between these limits.
const MIN_PAUSE: Duration = Duration::from_micros(500);
const MAX_PAUSE: Duration = Duration::from_millis(25);
/// An address that has not accepted a connection in this time gives way to the host's next one.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// How many connections from other programs may stay open, before the oldest is closed.
const MAX_STRAYS: usize = 64;

/// What ends the wait for the other processes.
pub(crate) struct Limits<'a> {
    pub started: Instant,
    pub timeout: Duration,
    pub time_limit: Duration,
    pub cancel: &'a Cancel,
}

impl Limits<'_> {
    /// Fails if the wait must end. `absent` names the processes that it is for.
    fn check(&self, absent: impl FnOnce() -> Vec<String>) -> Result<(), JoinError> {
        if self.cancel.is_cancelled() {
            Err(JoinError::Interrupted)
        } else if self.started.elapsed() < self.timeout.min(self.time_limit) {
            Ok(())
        } else if self.time_limit < self.timeout {
            Err(JoinError::TimeLimit { names: absent() })
        } else {
            Err(JoinError::Absent { names: absent(), waited: self.timeout })
        }
    }
}

/// What a process is called in an error message.
pub(crate) fn process_name(hosts: &[String], process: usize) -> String {
    format!("process {process} ({})", hosts[process])
}

/// Opens a non-blocking socket to each other process. A process connects to those with lower
/// numbers, and accepts connections from those with higher ones.
pub(crate) fn connect_all(
    hosts: &[String],
    own: usize,
    limits: &Limits,
) -> Result<Vec<Option<TcpStream>>, JoinError> {
    if own >= hosts.len() || hosts.len() > MAX_PROCESSES {
        return Err(JoinError::NoSuchProcess { process: own, hosts: hosts.len() });
    }
    let addresses = look_up(hosts, own, limits)?;
    let unusable = |error| JoinError::Address(hosts[own].clone(), error);
    let listener = TcpListener::bind(&addresses[own][..]).map_err(unusable)?;
    listener.set_nonblocking(true).map_err(unusable)?;
    let mut joining = Joining {
        own,
        listener,
        dialers: addresses.into_iter().take(own).map(Dialer::new).collect(),
        accepted: VecDeque::new(),
        sockets: hosts.iter().map(|_| None).collect(),
        pause: MIN_PAUSE,
    };
    loop {
        joining.dial()?;
        joining.accept()?;
        if joining.absent().next().is_none() {
            return Ok(joining.sockets);
        }
        limits.check(|| joining.absent().map(|other| process_name(hosts, other)).collect())?;
        thread::sleep(joining.pause);
        joining.pause = MAX_PAUSE.min(2 * joining.pause);
    }
}

/// Looks up the hosts on another thread. The system's call cannot be interrupted, so if a limit is
/// reached first, that thread is left to end by itself.
fn look_up(
    hosts: &[String],
    own: usize,
    limits: &Limits,
) -> Result<Vec<Vec<SocketAddr>>, JoinError> {
    if hosts.iter().all(|host| host.parse::<SocketAddr>().is_ok()) {
        return addresses::look_up(hosts, own);
    }
    let copy = hosts.to_vec();
    let lookup = thread::Builder::new().spawn(move || addresses::look_up(&copy, own));
    let lookup = lookup.map_err(|error| JoinError::Address(hosts[own].clone(), error))?;
    let mut pause = MIN_PAUSE;
    loop {
        thread::sleep(pause);
        if lookup.is_finished() {
            return lookup.join().expect("a lookup does not panic");
        }
        limits.check(|| vec!["the name server".into()])?;
        pause = MAX_PAUSE.min(2 * pause);
    }
}

/// The connections of a process that is waiting for others.
struct Joining {
    own: usize,
    listener: TcpListener,
    /// One for each process that has a lower number.
    dialers: Vec<Dialer>,
    /// The incoming connections that have not sent a whole greeting, oldest first.
    accepted: VecDeque<Handshake>,
    sockets: Vec<Option<TcpStream>>,
    pause: Duration,
}

impl Joining {
    fn absent(&self) -> impl Iterator<Item = usize> {
        (0..self.sockets.len()).filter(|&other| other != self.own && self.sockets[other].is_none())
    }

    fn greeting(&self) -> Vec<u8> {
        let numbers = [self.own, self.sockets.len()].map(|number| (number as u16).to_le_bytes());
        [&MAGIC[..], &[VERSION], numbers.as_flattened()].concat()
    }

    /// Takes each outgoing connection as far as it can go without waiting.
    fn dial(&mut self) -> Result<(), JoinError> {
        let ours = self.greeting();
        for (process, dialer) in self.dialers.iter_mut().enumerate() {
            if self.sockets[process].is_some() {
                continue;
            }
            let Some(mut handshake) = dialer.attempt.take().or_else(|| dialer.start()) else {
                continue;
            };
            if !handshake.has_greeted {
                match handshake.greet(&ours) {
                    Ok(()) => self.pause = MIN_PAUSE,
                    Err(error) => {
                        if is_pending(&error) && dialer.started.elapsed() < CONNECT_TIMEOUT {
                            dialer.attempt = Some(handshake);
                        }
                        continue;
                    }
                }
            }
            match handshake.read_greeting() {
                Ok(theirs) => {
                    handshake.check(theirs, process..process + 1, self.sockets.len())?;
                    self.sockets[process] = Some(handshake.socket);
                }
                Err(error) if is_pending(&error) => dialer.attempt = Some(handshake),
                Err(_) => dialer.not_before = Instant::now() + 4 * MAX_PAUSE,
            }
        }
        Ok(())
    }

    /// Takes in new connections, and answers those that have sent a greeting. One that sends
    /// anything else is from some other program, and is closed.
    fn accept(&mut self) -> Result<(), JoinError> {
        let (ours, count) = (self.greeting(), self.sockets.len());
        for (socket, address) in std::iter::from_fn(|| self.listener.accept().ok()).take(MAX_STRAYS)
        {
            self.accepted.extend(Handshake::new(socket, address).ok());
            self.pause = MIN_PAUSE;
        }
        for mut handshake in std::mem::take(&mut self.accepted) {
            match handshake.read_greeting() {
                Ok(theirs) if handshake.greet(&ours).is_ok() => {
                    let process = handshake.check(theirs, self.own + 1..count, count)?;
                    self.sockets[process] = Some(handshake.socket);
                }
                Err(error) if is_pending(&error) => self.accepted.push_back(handshake),
                _ => {}
            }
        }
        self.accepted.drain(..self.accepted.len().saturating_sub(count + MAX_STRAYS));
        Ok(())
    }
}

/// Whether a call failed only because its socket is not ready. While a socket is connecting, Linux
/// says that a write would block, and macOS and Windows say that it is not connected.
fn is_pending(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::NotConnected | ErrorKind::Interrupted)
}

/// The attempts to connect to one process, at each of its addresses in turn.
struct Dialer {
    addresses: Vec<SocketAddr>,
    attempt: Option<Handshake>,
    /// When the last attempt began, and the earliest that the next may.
    started: Instant,
    not_before: Instant,
}

impl Dialer {
    fn new(addresses: Vec<SocketAddr>) -> Self {
        Self { addresses, attempt: None, started: Instant::now(), not_before: Instant::now() }
    }

    fn start(&mut self) -> Option<Handshake> {
        if Instant::now() < self.not_before {
            return None;
        }
        self.started = Instant::now();
        let address = self.addresses[0];
        self.addresses.rotate_left(1);
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None).ok()?;
        socket.set_nonblocking(true).ok()?;
        socket.set_tcp_nodelay(true).ok()?;
        // This usually reports that it is in progress. A real failure shows in the first write.
        let _ = socket.connect(&address.into());
        let socket = TcpStream::from(socket);
        // A socket can connect to itself, if it is given the port that nothing listens at yet.
        let is_own_port = socket.local_addr().is_ok_and(|local| local == address);
        (!is_own_port).then_some(Handshake {
            socket,
            address,
            received: Vec::new(),
            has_greeted: false,
        })
    }
}

/// A connection on which the two ends have not yet said who they are.
struct Handshake {
    socket: TcpStream,
    address: SocketAddr,
    received: Vec<u8>,
    has_greeted: bool,
}

/// What the other end says of itself.
#[derive(Clone, Copy)]
struct Greeting {
    version: u8,
    process: usize,
    count: usize,
}

impl Handshake {
    fn new(socket: TcpStream, address: SocketAddr) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        socket.set_nodelay(true)?;
        Ok(Self { socket, address, received: Vec::new(), has_greeted: false })
    }

    /// Sends a greeting, which is short enough for a new connection to take whole.
    fn greet(&mut self, greeting: &[u8]) -> io::Result<()> {
        if let Some(error) = self.socket.take_error()? {
            return Err(error);
        }
        self.socket.write_all(greeting)?;
        self.has_greeted = true;
        Ok(())
    }

    /// Reads what has come of the other end's greeting, and nothing after it.
    fn read_greeting(&mut self) -> io::Result<Greeting> {
        let missing = GREETING_BYTES - self.received.len();
        (&self.socket).take(missing as u64).read_to_end(&mut self.received)?;
        let Some(&[version, a, b, c, d]) = self.received.strip_prefix(MAGIC) else {
            return Err(ErrorKind::InvalidData.into());
        };
        let [process, count] = [[a, b], [c, d]].map(|number| u16::from_le_bytes(number).into());
        Ok(Greeting { version, process, count })
    }

    /// The number of the other end, if it is one of those `expected` among `count` processes.
    fn check(
        &self,
        theirs: Greeting,
        expected: std::ops::Range<usize>,
        count: usize,
    ) -> Result<usize, JoinError> {
        if theirs.version != VERSION {
            Err(JoinError::OtherVersion(self.address.to_string()))
        } else if theirs.count != count || !expected.contains(&theirs.process) {
            Err(JoinError::Mismatch(theirs.process, theirs.count))
        } else {
            Ok(theirs.process)
        }
    }
}
