//! A connection for timely to use, which reports a lost peer where timely would panic.
//!
//! Timely believes every header, and its reading thread ends without a panic only at an end marker,
//! which is a header with a length of 0. So it is given only whole messages that have been checked,
//! and then a marker, however the connection ended.

use std::io::{self, BufReader, Cursor, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use timely::bytes::arc::Bytes;
use timely::communication::Bytesable;
use timely::communication::allocator::zero_copy::stream::Stream;

use crate::frame::{Decoder, require};
use crate::link::{Link, Receiver};

/// The only timely channel that is used.
pub(crate) const CHANNEL: usize = 0;
/// The longest message. Those of a census have about 2 MiB at most.
pub(crate) const MAX_MESSAGE_BYTES: usize = 256 << 20;
/// Timely's header is six big-endian 64-bit numbers.
const HEADER_BYTES: usize = 48;
const SENDER_BYTES: usize = 2;
const MAX_REASON_BYTES: u64 = 1024;

/// What one process sends to another in a round. Timely does not tell who sent a message, so the
/// sender's number goes before the contents.
pub(crate) struct Message {
    pub sender: usize,
    pub contents: Vec<u8>,
}

impl Bytesable for Message {
    fn from_bytes(bytes: Bytes) -> Self {
        let (sender, contents) = bytes.split_first_chunk().expect("the length has been checked");
        Self { sender: u16::from_le_bytes(*sender).into(), contents: contents.into() }
    }

    fn length_in_bytes(&self) -> usize {
        SENDER_BYTES + self.contents.len()
    }

    fn into_bytes<W: Write>(&self, writer: &mut W) {
        for part in [&(self.sender as u16).to_le_bytes()[..], &self.contents] {
            writer.write_all(part).expect("timely has made room");
        }
    }
}

/// What all the connections of this process share.
pub(crate) struct Local {
    pub index: usize,
    /// How long a peer may be silent.
    pub timeout: Duration,
    /// The number of rounds that this process has begun.
    pub rounds: AtomicU64,
    /// This is set to the message of the first [`Peer::ending`].
    pub alarm: Arc<OnceLock<String>>,
    /// Why an exchange failed, which the peers are told after the end marker.
    pub failure: OnceLock<String>,
}

/// Another process.
pub(crate) struct Peer {
    pub index: usize,
    pub name: String,
    pub link: Arc<Link>,
    /// How the connection ended. It is set once timely has all the messages that came before.
    pub ending: OnceLock<Ending>,
}

/// How the connection to a peer ended.
pub(crate) struct Ending {
    pub message: String,
    /// This is false only if the peer completed all its exchanges and then left.
    pub is_failure: bool,
}

impl Peer {
    pub fn new(index: usize, name: String, socket: TcpStream) -> Arc<Self> {
        Arc::new(Self { index, name, link: Link::new(socket), ending: OnceLock::new() })
    }
}

/// A stream to one peer, whose errors go to [`Peer::ending`] and not to timely.
pub(crate) struct Connection {
    local: Arc<Local>,
    peer: Arc<Peer>,
    source: Decoder<BufReader<Receiver>>,
    /// The message that timely is reading, with its header.
    message: Cursor<Vec<u8>>,
    received: u64,
}

impl Connection {
    pub fn new(local: &Arc<Local>, peer: &Arc<Peer>) -> Self {
        let receiver = Receiver::new(Arc::clone(&peer.link), local.timeout);
        Self {
            local: Arc::clone(local),
            peer: Arc::clone(peer),
            source: Decoder::new(BufReader::new(receiver)),
            message: Cursor::default(),
            received: 0,
        }
    }

    /// Reads the next message into `bytes`, and returns whether there was one before the end marker.
    fn read_message(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        let mut header = [[0; 8]; HEADER_BYTES / 8];
        self.source.read_exact(header.as_flattened_mut())?;
        let [route @ .., len, round] = header.map(u64::from_be_bytes);
        if len == 0 {
            return Ok(false);
        }
        let (from, to) = (self.peer.index, self.local.index);
        require(route == [CHANNEL, from, to, to + 1].map(|number| number as u64))?;
        // A peer needs our message for one round before it can send its own for the next.
        require(round == self.received && round <= self.local.rounds.load(SeqCst))?;
        require(len <= (SENDER_BYTES + MAX_MESSAGE_BYTES) as u64)?;
        self.received += 1;
        bytes.extend(header.as_flattened());
        // The buffer grows only as the bytes arrive.
        self.source.by_ref().take(len).read_to_end(bytes)?;
        require(bytes[HEADER_BYTES..].starts_with(&(from as u16).to_le_bytes()))?;
        Ok(true)
    }

    /// Reads what follows the end marker: why the peer's last exchange failed, if it did.
    fn read_failure(&mut self) -> Option<String> {
        let mut reason = Vec::new();
        // The reason lasts to the end of the connection, which the decoder calls an error.
        let _ = self.source.by_ref().take(MAX_REASON_BYTES).read_to_end(&mut reason);
        let reason = String::from_utf8_lossy(&reason).replace(char::is_control, " ");
        (!reason.is_empty()).then(|| format!("stopped: {reason}"))
    }

    fn describe(&self, error: &io::Error) -> String {
        match error.kind() {
            ErrorKind::TimedOut => {
                format!("has been silent for {} s", self.local.timeout.as_secs_f64())
            }
            ErrorKind::InvalidData => "sent a message that is garbled".into(),
            _ => "has died, or cannot be reached".into(),
        }
    }

    /// Puts the next message, or else an end marker, where timely will read it.
    fn advance(&mut self) {
        let mut bytes = std::mem::take(&mut self.message).into_inner();
        bytes.clear();
        let failure = match self.read_message(&mut bytes) {
            Ok(true) => {
                self.message = Cursor::new(bytes);
                return;
            }
            Ok(false) => self.read_failure(),
            Err(error) => Some(self.describe(&error)),
        };
        self.message = Cursor::new(vec![0; HEADER_BYTES]);
        let message = format!("{} {}", self.peer.name, failure.as_deref().unwrap_or("has left"));
        let _ = self.local.alarm.set(message.clone());
        let _ = self.peer.ending.set(Ending { message, is_failure: failure.is_some() });
        // A peer that is leaving waits for this, to know that its last message has arrived.
        self.peer.link.close();
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_used_up = self.message.position() == self.message.get_ref().len() as u64;
        if is_used_up && self.peer.ending.get().is_none() {
            self.advance();
        }
        self.message.read(buffer)
    }
}

impl Write for Connection {
    /// If the peer has gone the bytes are dropped, and the reading side finds out.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.peer.link.send(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Connection {
    /// Timely makes its copies before it reads anything, and reads from only one.
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(&self.local, &self.peer))
    }

    /// Timely asks for a stream that blocks, as this one always does.
    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    /// Timely calls this once it has written its end marker.
    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        if let Some(reason) = self.local.failure.get() {
            self.peer.link.send(reason.as_bytes());
        }
        self.peer.link.finish_sending();
        Ok(())
    }
}
