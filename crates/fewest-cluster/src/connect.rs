//! Opening a socket to each other process. Timely can do this itself, but it retries for ever,
//! prints to standard output, and cannot say which process is absent.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use fewest::Cancel;
use socket2::{SockRef, TcpKeepalive};

/// The most processes in a cluster. Each has a connection and two threads for every other one.
pub const MAX_PROCESSES: usize = 1024;
/// The start of a handshake. The sender's number and the number of processes follow it.
const MAGIC: &[u8; 12] = b"fewest peer\n";
const RETRY_INTERVAL: Duration = Duration::from_millis(10);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);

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
}

/// What a process is called in an error message.
pub(crate) fn process_name(hosts: &[&str], process: usize) -> String {
    format!("process {process} ({})", hosts[process])
}

/// Opens a socket to each other process. A process connects to those with lower numbers, and accepts
/// connections from those with higher ones.
pub(crate) fn connect_all(
    hosts: &[&str],
    own: usize,
    timeout: Duration,
    cancel: &Cancel,
) -> Result<Vec<Option<TcpStream>>, JoinError> {
    if own >= hosts.len() || hosts.len() > MAX_PROCESSES {
        return Err(JoinError::NoSuchProcess { process: own, hosts: hosts.len() });
    }
    let unusable = |process: usize| move |error| JoinError::Address(hosts[process].into(), error);
    let look_up =
        |other: usize| hosts[other].to_socket_addrs().map(Vec::from_iter).map_err(unusable(other));
    let earlier: Vec<Vec<SocketAddr>> = (0..own).map(look_up).collect::<Result<_, _>>()?;
    let listener = TcpListener::bind(hosts[own]).map_err(unusable(own))?;
    listener.set_nonblocking(true).map_err(unusable(own))?;
    let mut sockets: Vec<_> = hosts.iter().map(|_| None).collect();
    let started = Instant::now();
    loop {
        for (process, addresses) in earlier.iter().enumerate() {
            let connect = |address| TcpStream::connect_timeout(address, CONNECT_TIMEOUT).ok();
            if sockets[process].is_none()
                && let Some(socket) = addresses.iter().find_map(connect)
                && let Ok(theirs) = handshake(&socket, [own, hosts.len()], timeout)
            {
                if theirs != [process, hosts.len()] {
                    return Err(JoinError::Mismatch(theirs[0], theirs[1]));
                }
                sockets[process] = Some(socket);
            }
        }
        // A connection that fails the handshake is from some other program, and is ignored.
        while let Ok((socket, _)) = listener.accept() {
            if let Ok([process, count]) = handshake(&socket, [own, hosts.len()], timeout) {
                if count != hosts.len() || !(own + 1..count).contains(&process) {
                    return Err(JoinError::Mismatch(process, count));
                }
                sockets[process] = Some(socket);
            }
        }
        let absent = (0..hosts.len()).filter(|&other| other != own && sockets[other].is_none());
        let names: Vec<_> = absent.map(|process| process_name(hosts, process)).collect();
        if names.is_empty() {
            return Ok(sockets);
        } else if cancel.is_cancelled() {
            return Err(JoinError::Interrupted);
        } else if started.elapsed() >= timeout {
            return Err(JoinError::Absent { names, waited: timeout });
        }
        std::thread::sleep(RETRY_INTERVAL);
    }
}

/// Exchanges process numbers and counts with the other end, and turns on TCP keepalive, so that the
/// system notices if that end stops answering.
fn handshake(
    mut socket: &TcpStream,
    ours: [usize; 2],
    timeout: Duration,
) -> io::Result<[usize; 2]> {
    socket.set_nonblocking(false)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(3 * CONNECT_TIMEOUT))?;
    let numbers = ours.map(|number| u16::try_from(number).unwrap_or(u16::MAX).to_le_bytes());
    socket.write_all(&[MAGIC, numbers.as_flattened()].concat())?;
    let mut theirs = [0; MAGIC.len() + 4];
    socket.read_exact(&mut theirs)?;
    let Some(&[a, b, c, d]) = theirs.strip_prefix(MAGIC) else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    socket.set_read_timeout(None)?;
    let probe_interval = (timeout / 10).clamp(CONNECT_TIMEOUT, Duration::from_mins(10));
    let keepalive = TcpKeepalive::new().with_time(probe_interval).with_interval(probe_interval);
    SockRef::from(socket).set_tcp_keepalive(&keepalive)?;
    #[cfg(target_os = "linux")]
    SockRef::from(socket).set_tcp_user_timeout(Some(10 * probe_interval))?;
    Ok([[a, b], [c, d]].map(|number| u16::from_le_bytes(number).into()))
}
