//! Peers that are busy, silent or garbled, and connections from other programs.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use fewest::Cancel;
use fewest::census::Peers;
use fewest_cluster::{Cluster, JoinError};

const LONG: Duration = Duration::from_hours(1);
/// The greeting of process 1 of 2.
const GREETING: &[u8] = b"fewest peer\x02\x01\0\x02\0";

fn two_hosts() -> [String; 2] {
    let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    listeners.map(|listener| listener.local_addr().unwrap().to_string())
}

fn connect(host: &str) -> TcpStream {
    loop {
        match TcpStream::connect(host) {
            Ok(socket) => return socket,
            Err(_) => thread::sleep(Duration::from_millis(1)),
        }
    }
}

/// Joins process 0 with a socket that stands for process 1.
fn join_a_mock(timeout: Duration, cancel: &Cancel) -> (Cluster, TcpStream) {
    let hosts = two_hosts();
    thread::scope(|scope| {
        let mock = scope.spawn(|| {
            let mut socket = connect(&hosts[0]);
            socket.write_all(GREETING).unwrap();
            socket
        });
        (Cluster::join(&hosts, 0, timeout, cancel).unwrap(), mock.join().unwrap())
    })
}

/// The first frame of a connection, with a timely header and what follows it.
fn frame(header: [u64; 6], body: &[u8]) -> Vec<u8> {
    let data = [header.map(u64::to_be_bytes).as_flattened(), body].concat();
    let numbers = [data.len() as u32, !(data.len() as u32), crc32fast::hash(&data)];
    [&[0xDA], numbers.map(u32::to_le_bytes).as_flattened(), &data].concat()
}

/// What process 0 gets in its first round, if process 1 sends `bytes` and no more.
fn receive(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let (mut cluster, mut mock) = join_a_mock(LONG, &Cancel::new());
    mock.write_all(bytes).unwrap();
    // This fails if process 0 has already closed the connection.
    let _ = mock.shutdown(Shutdown::Write);
    cluster.exchange(vec![vec![]; 2]).map(|mut messages| messages.remove(1))
}

#[test]
fn a_busy_peer_is_waited_for_and_its_long_message_arrives() {
    let hosts = two_hosts();
    let message =
        |process: usize| (0..3_000_000).map(|at| (at % 251 + process) as u8).collect::<Vec<_>>();
    let take_part = |process: usize| {
        let timeout = Duration::from_secs(3);
        let mut cluster = Cluster::join(&hosts, process, timeout, &Cancel::new()).unwrap();
        thread::sleep(2 * timeout * process as u32);
        assert!(cluster.exchange(vec![message(process); 2]).unwrap() == [0, 1].map(message));
    };
    thread::scope(|scope| {
        scope.spawn(|| take_part(1));
        take_part(0);
    });
}

#[test]
fn the_wait_for_a_silent_peer_ends_at_the_timeout_the_deadline_or_cancellation() {
    // The mock reads nothing, so these fill the socket, and the writing thread has to be stopped too.
    let messages = || vec![vec![0; 32 << 20]; 2];
    let (mut cluster, _mock) = join_a_mock(Duration::from_secs(2), &Cancel::new());
    let error = cluster.exchange(messages()).unwrap_err();
    assert!(error.starts_with("process 1 (") && error.ends_with("silent for 2 s"), "{error}");
    assert_eq!(cluster.alarm().get(), Some(&error));
    assert_eq!(cluster.exchange(vec![vec![]; 2]), Err(error));

    let (mut cluster, _mock) = join_a_mock(LONG, &Cancel::new());
    let deadline = Instant::now() + Duration::from_millis(200);
    assert_eq!(
        cluster.exchange_until(messages(), deadline).unwrap_err(),
        "the time limit was reached"
    );

    let cancel = Cancel::new();
    let (mut cluster, _mock) = join_a_mock(LONG, &cancel);
    cancel.cancel();
    assert_eq!(cluster.exchange(messages()).unwrap_err(), "the search was interrupted");
}

#[test]
fn a_message_that_is_damaged_or_cut_short_is_an_error() {
    let whole = frame([0, 1, 0, 1, 4, 0], b"\x01\0hi");
    assert_eq!(receive(&whole).unwrap(), b"hi");
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x10;
        assert!(receive(&damaged).unwrap_err().ends_with("garbled"), "{at}");
        assert!(receive(&whole[..at]).unwrap_err().contains("has died"), "{at}");
    }
}

#[test]
fn a_header_that_timely_would_trust_is_checked() {
    let headers = [
        [9, 1, 0, 1, 4, 0],
        [0, 0, 0, 1, 4, 0],
        [0, 1, 0, 9, 4, 0],
        [0, 1, 0, 1, 1, 0],
        [0, 1, 0, 1, 1 << 40, 0],
        [0, 1, 0, 1, u64::MAX, 0],
        [0, 1, 0, 1, 4, 1],
    ];
    for header in headers {
        assert!(
            receive(&frame(header, b"\x01\0hi")).unwrap_err().ends_with("garbled"),
            "{header:?}"
        );
    }
    assert!(receive(&frame([0, 1, 0, 1, 4, 0], b"\x09\0hi")).unwrap_err().ends_with("garbled"));
    assert!(receive(&frame([0; 6], b"no\nroom")).unwrap_err().ends_with("stopped: no room"));
}

#[test]
fn connections_from_other_programs_do_not_hold_up_joining() {
    let hosts = two_hosts();
    let join = |process| Cluster::join(&hosts, process, LONG, &Cancel::new()).unwrap().count();
    thread::scope(|scope| {
        let first = scope.spawn(|| join(0));
        let stray = |nth: usize| {
            let mut socket = connect(&hosts[0]);
            socket.write_all([&b""[..], b"fewest", b"GET / HTTP/1.1\r\n\r\n"][nth % 3]).unwrap();
            socket
        };
        let _strays: Vec<_> = (0..120).map(stray).collect();
        assert_eq!((join(1), first.join().unwrap()), (2, 2));
    });
}

#[test]
fn a_process_of_the_first_protocol_is_refused() {
    let hosts = two_hosts();
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut socket = connect(&hosts[0]);
            socket.write_all(b"fewest peer\n\x01\0\x02\0").unwrap();
            socket.read_exact(&mut [0; GREETING.len()]).unwrap();
        });
        let joined = Cluster::join(&hosts, 0, LONG, &Cancel::new());
        assert!(matches!(joined, Err(JoinError::OtherVersion(_))));
    });
}
