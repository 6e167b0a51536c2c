//! The socket to one peer, and the heartbeats that tell a busy peer from one that has stopped.
//!
//! TCP's own keepalive cannot tell them apart, because the system answers for a stopped process.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::frame::{Encoder, HEARTBEAT, MAX_DATA_BYTES};

/// The time between heartbeats, and the longest that a thread waits for the socket at once.
const INTERVAL: Duration = Duration::from_millis(100);
/// The shortest silence for which a peer is given up, since a few heartbeats may always be late.
pub(crate) const MIN_TIMEOUT: Duration = Duration::from_secs(1);

/// A non-blocking socket, which one thread reads and another writes.
pub(crate) struct Link {
    socket: TcpStream,
    /// This is locked while a frame is being written, so that no heartbeat lands inside it.
    encoder: Mutex<Encoder>,
    is_closed: AtomicBool,
}

impl Link {
    pub fn new(socket: TcpStream) -> Arc<Self> {
        Arc::new(Self { socket, encoder: Mutex::default(), is_closed: false.into() })
    }

    /// Sends `bytes` in frames. If that fails, nothing more is sent, and the peer sees the end.
    pub fn send(&self, bytes: &[u8]) {
        let send_frame = |data| {
            let mut encoder = self.encoder.lock().unwrap_or_else(PoisonError::into_inner);
            self.write_all(encoder.frame(data))
        };
        if bytes.chunks(MAX_DATA_BYTES).try_for_each(send_frame).is_err() {
            self.finish_sending();
        }
    }

    pub fn finish_sending(&self) {
        let _ = self.socket.shutdown(Shutdown::Write);
    }

    /// Makes the reads and writes of every thread fail, within one [`INTERVAL`].
    pub fn close(&self) {
        self.is_closed.store(true, SeqCst);
        let _ = self.socket.shutdown(Shutdown::Both);
    }

    fn write_all(&self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            self.check_open()?;
            match (&self.socket).write(bytes) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => bytes = &bytes[count..],
                Err(error) if is_transient(&error) => _ = self.wait(PollFlags::OUT)?,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// If a frame is being written, or the socket is full, the peer will hear from us anyway.
    fn send_heartbeat(&self) {
        if let Ok(_between_frames) = self.encoder.try_lock() {
            let _ = (&self.socket).write(&[HEARTBEAT]);
        }
    }

    fn check_open(&self) -> io::Result<()> {
        if self.is_closed.load(SeqCst) { Err(ErrorKind::ConnectionAborted.into()) } else { Ok(()) }
    }

    /// Waits for the socket to be ready, and returns whether a whole [`INTERVAL`] went by instead.
    fn wait(&self, ready_for: PollFlags) -> io::Result<bool> {
        let timeout = Timespec::try_from(INTERVAL).expect("the interval is short");
        match poll(&mut [PollFd::new(&self.socket, ready_for)], Some(&timeout)) {
            Ok(ready) => Ok(ready == 0),
            Err(rustix::io::Errno::INTR) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// The reading side of a link. Its thread does no other work, so it also sends the heartbeats.
pub(crate) struct Receiver {
    link: Arc<Link>,
    timeout: Duration,
    last_heartbeat: Instant,
}

impl Receiver {
    pub fn new(link: Arc<Link>, timeout: Duration) -> Self {
        Self { link, timeout, last_heartbeat: Instant::now() }
    }
}

impl Read for Receiver {
    /// Fails with [`ErrorKind::TimedOut`] if nothing comes within the timeout.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // This counts waits and does not read the clock, so that the time for which this process is
        // itself suspended is not held against the peer.
        let mut silence = Duration::ZERO;
        loop {
            self.link.check_open()?;
            if self.last_heartbeat.elapsed() >= INTERVAL {
                self.link.send_heartbeat();
                self.last_heartbeat = Instant::now();
            }
            match (&self.link.socket).read(buffer) {
                Err(error) if is_transient(&error) => {}
                // The system gave up before our own timeout.
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    return Err(ErrorKind::HostUnreachable.into());
                }
                result => return result,
            }
            if silence >= self.timeout {
                return Err(ErrorKind::TimedOut.into());
            } else if self.link.wait(PollFlags::IN)? {
                silence += INTERVAL;
            }
        }
    }
}
