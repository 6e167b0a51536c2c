//! A connection for timely to use, which reports a lost peer where timely would panic.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use timely::communication::allocator::zero_copy::stream::Stream;

pub(crate) struct Health {
    /// What to say if the peer is lost.
    pub obituary: String,
    alarm: Arc<OnceLock<String>>,
    is_closed: AtomicBool,
    has_sent_all: AtomicBool,
}

impl Health {
    pub fn new(name: &str, alarm: &Arc<OnceLock<String>>) -> Arc<Self> {
        let (obituary, alarm) =
            (format!("{name} has died, or cannot be reached"), Arc::clone(alarm));
        Arc::new(Self { obituary, alarm, is_closed: false.into(), has_sent_all: false.into() })
    }

    /// Whether nothing more will come from the peer.
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(SeqCst)
    }

    /// Whether nothing more will go either way.
    pub fn has_parted(&self) -> bool {
        self.is_closed() && self.has_sent_all.load(SeqCst)
    }
}

pub(crate) struct Line {
    socket: TcpStream,
    health: Arc<Health>,
    /// The last byte that was read. Timely keeps whatever arrives together with the mark of the end
    /// until it has seen the stream close, so the mark must be completed by a read of its own.
    held_back: Option<u8>,
}

impl Line {
    pub fn new(socket: TcpStream, health: &Arc<Health>) -> Self {
        Self { socket, health: Arc::clone(health), held_back: None }
    }
}

impl Read for Line {
    /// At the end of the stream it sleeps for good, since timely takes any answer for a fault.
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
        let _ = self.health.alarm.set(self.health.obituary.clone());
        self.health.is_closed.store(true, SeqCst);
        loop {
            std::thread::park();
        }
    }
}

impl Write for Line {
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

impl Stream for Line {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(self.socket.try_clone()?, &self.health))
    }

    fn set_nonblocking(&self, nonblocking: bool) -> io::Result<()> {
        self.socket.set_nonblocking(nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        let _ = self.socket.shutdown(how);
        self.health.has_sent_all.store(true, SeqCst);
        Ok(())
    }
}
