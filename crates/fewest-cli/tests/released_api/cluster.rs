//! The public interface of `fewest-cluster` 0.1.0.

use std::fmt::{Debug, Display};
use std::time::Duration;

use fewest::Cancel;
use fewest::census::Peers;
use fewest_cluster::{Cluster, JoinError};

use crate::is;

fn join_error() {
    let _ = |it: JoinError| match it {
        JoinError::NoSuchProcess { process, hosts } => _ = (is::<usize>(process), is::<usize>(hosts)),
        JoinError::Address(first, second) => _ = (is::<String>(first), is::<std::io::Error>(second)),
        JoinError::Mismatch(first, second) => _ = (is::<usize>(first), is::<usize>(second)),
        JoinError::Absent { names, waited } => _ = (is::<Vec<String>>(names), is::<Duration>(waited)),
        JoinError::Interrupted => {}
        _ => {}
    };
    implements!(JoinError: Send + Sync + Debug + std::error::Error + Display);
}

fn cluster<T1: AsRef<str>>() {
    let _: fn(&[T1], usize, Duration, &Cancel) -> Result<Cluster, JoinError> = Cluster::join;
}
fn cluster_2() {
    implements!(Cluster: Peers);
}

fn functions() {
    let _: usize = const { fewest_cluster::MOST_PROCESSES };
}
