//! Opening the sockets that timely is given. Its own way retries for ever, prints to standard
//! output, and cannot say who is absent.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use fewest::Cancel;
use socket2::{SockRef, TcpKeepalive};

use crate::MOST_PROCESSES;

/// Then come the sender's number and the number of processes.
const GREETING: &[u8; 12] = b"fewest peer\n";
const RETRY_EVERY: Duration = Duration::from_millis(10);
const ONE_TRY: Duration = Duration::from_secs(1);

/// Why a process could not join its cluster.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    /// There are too many hosts, or none with this process's number.
    #[error(
        "there is no process {process} among {hosts} hosts: they count from 0, up to {MOST_PROCESSES}"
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
    /// Some processes did not turn up.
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

pub(crate) fn name(hosts: &[&str], process: usize) -> String {
    format!("process {process} ({})", hosts[process])
}

/// A socket to each other process. Each calls those before it, and is called by those after.
pub(crate) fn connect_all(
    hosts: &[&str],
    own: usize,
    patience: Duration,
    cancel: &Cancel,
) -> Result<Vec<Option<TcpStream>>, JoinError> {
    if own >= hosts.len() || hosts.len() > MOST_PROCESSES {
        return Err(JoinError::NoSuchProcess { process: own, hosts: hosts.len() });
    }
    let unusable = |process: usize| move |error| JoinError::Address(hosts[process].into(), error);
    let look_up = |it: usize| hosts[it].to_socket_addrs().map(Vec::from_iter).map_err(unusable(it));
    let earlier: Vec<Vec<SocketAddr>> = (0..own).map(look_up).collect::<Result<_, _>>()?;
    let listener = TcpListener::bind(hosts[own]).map_err(unusable(own))?;
    listener.set_nonblocking(true).map_err(unusable(own))?;
    let mut sockets: Vec<_> = hosts.iter().map(|_| None).collect();
    let started = Instant::now();
    loop {
        for (process, addresses) in earlier.iter().enumerate() {
            let call = |address| TcpStream::connect_timeout(address, ONE_TRY).ok();
            if sockets[process].is_none()
                && let Some(socket) = addresses.iter().find_map(call)
                && let Ok(theirs) = greet(&socket, [own, hosts.len()], patience)
            {
                (theirs == [process, hosts.len()]).then_some(()).ok_or(mismatch(theirs))?;
                sockets[process] = Some(socket);
            }
        }
        // A caller that gives no greeting is a stranger.
        while let Ok((socket, _)) = listener.accept() {
            if let Ok(theirs @ [process, count]) = greet(&socket, [own, hosts.len()], patience) {
                let is_expected = count == hosts.len() && (own + 1..count).contains(&process);
                *sockets.get_mut(process).filter(|_| is_expected).ok_or(mismatch(theirs))? =
                    Some(socket);
            }
        }
        let absent = (0..hosts.len()).filter(|&it| it != own && sockets[it].is_none());
        let names: Vec<_> = absent.map(|process| name(hosts, process)).collect();
        if names.is_empty() {
            return Ok(sockets);
        } else if cancel.is_cancelled() {
            return Err(JoinError::Interrupted);
        } else if started.elapsed() >= patience {
            return Err(JoinError::Absent { names, waited: patience });
        }
        std::thread::sleep(RETRY_EVERY);
    }
}

fn mismatch([process, count]: [usize; 2]) -> JoinError {
    JoinError::Mismatch(process, count)
}

/// Swaps numbers with the other end, and has the system watch for its silence.
fn greet(mut socket: &TcpStream, ours: [usize; 2], patience: Duration) -> io::Result<[usize; 2]> {
    socket.set_nonblocking(false)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(3 * ONE_TRY))?;
    let numbers = ours.map(|number| u16::try_from(number).unwrap_or(u16::MAX).to_le_bytes());
    socket.write_all(&[GREETING, numbers.as_flattened()].concat())?;
    let mut theirs = [0; GREETING.len() + 4];
    socket.read_exact(&mut theirs)?;
    let Some(&[a, b, c, d]) = theirs.strip_prefix(GREETING) else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    socket.set_read_timeout(None)?;
    let probe_every = (patience / 10).clamp(ONE_TRY, Duration::from_mins(10));
    let keepalive = TcpKeepalive::new().with_time(probe_every).with_interval(probe_every);
    SockRef::from(socket).set_tcp_keepalive(&keepalive)?;
    #[cfg(target_os = "linux")]
    SockRef::from(socket).set_tcp_user_timeout(Some(10 * probe_every))?;
    Ok([[a, b], [c, d]].map(|number| u16::from_le_bytes(number).into()))
}
