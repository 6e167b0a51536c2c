//! A peer that has its answers may leave at once, and leaves no thread behind.

use std::net::TcpListener;
use std::time::Duration;

use fewest::Cancel;
use fewest::census::Peers;
use fewest_cluster::Cluster;

#[test]
fn the_last_messages_of_a_peer_that_has_left_still_arrive() {
    for _ in 0..30 {
        let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let hosts = listeners.map(|listener| listener.local_addr().unwrap().to_string());
        let take_part = |process: u8| {
            let timeout = Duration::from_mins(1);
            let mut cluster =
                Cluster::join(&hosts, process.into(), timeout, &Cancel::new()).unwrap();
            let messages = cluster.exchange((0..3).map(|to| vec![process, to]).collect());
            assert_eq!(messages.unwrap(), [0, 1, 2].map(|from| vec![from, process]));
        };
        std::thread::scope(|scope| {
            for process in 0..3 {
                scope.spawn(move || take_part(process));
            }
        });
    }
    // The system may list a thread for a moment after it has been joined.
    #[cfg(target_os = "linux")]
    {
        let has_ended = |_| {
            std::thread::sleep(Duration::from_millis(10));
            std::fs::read_dir("/proc/self/task").unwrap().count() <= 2
        };
        assert!((0..1000).any(has_ended), "threads are left");
    }
}
