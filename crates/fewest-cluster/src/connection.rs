//! A connection for timely to use, which reports a lost peer where timely would panic.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use timely::communication::allocator::zero_copy::stream::Stream;

/// What is known of one peer. The threads that read from it and write to it share this.
pub(crate) struct PeerStatus {
    /// What to say if the peer is lost.
    pub lost_message: String,
    alarm: Arc<OnceLock<String>>,
    is_closed: AtomicBool,
    has_sent_all: AtomicBool,
}

impl PeerStatus {
    pub fn new(name: &str, alarm: &Arc<OnceLock<String>>) -> Arc<Self> {
        let lost_message = format!("{name} has died, or cannot be reached");
        let alarm = Arc::clone(alarm);
        Arc::new(Self { lost_message, alarm, is_closed: false.into(), has_sent_all: false.into() })
    }

    /// Whether nothing more will come from the peer.
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(SeqCst)
    }

    /// Whether nothing more will go either way.
    pub fn is_shut_down(&self) -> bool {
        self.is_closed() && self.has_sent_all.load(SeqCst)
    }
}

/// A socket to one peer, whose errors go to its [`PeerStatus`] and not to timely.
pub(crate) struct Connection {
    socket: TcpStream,
    status: Arc<PeerStatus>,
    /// The last byte that was read. Timely withholds any message that arrives in the same read as
    /// its end-of-stream marker, so the marker must be completed by a read of its own.
    held_back: Option<u8>,
}

impl Connection {
    pub fn new(socket: TcpStream, status: &Arc<PeerStatus>) -> Self {
        Self { socket, status: Arc::clone(status), held_back: None }
    }
}

impl Read for Connection {
    /// At the end of the stream this blocks for ever, because timely would panic if it returned.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(byte) = self.held_back.take() {
            return [byte].as_slice().read(buffer);
        }
        loop {
            match self.socket.read(buffer) {
                Ok(1) => return Ok(1),
                Ok(count @ 2..) => {
                    self.held_back = Some(buffer[count - 1]);
                    return Ok(count - 1);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => break,
            }
        }
        let _ = self.status.alarm.set(self.status.lost_message.clone());
        self.status.is_closed.store(true, SeqCst);
        loop {
            std::thread::park();
        }
    }
}

impl Write for Connection {
    /// If the peer has gone the bytes are dropped, and the reading side finds out.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.socket.write_all(bytes).is_err() {
            let _ = self.socket.shutdown(Shutdown::Both);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Connection {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(self.socket.try_clone()?, &self.status))
    }

    fn set_nonblocking(&self, nonblocking: bool) -> io::Result<()> {
        self.socket.set_nonblocking(nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        let _ = self.socket.shutdown(how);
        self.status.has_sent_all.store(true, SeqCst);
        Ok(())
    }
}
