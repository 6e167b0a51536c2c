//! A [census](fewest::census) across machines, on timely dataflow.
//!
//! Each process joins the same hosts under its own number, and makes the same call:
//!
//! ```no_run
//! # fn count<P: fewest::census::Segmented>(puzzle: &P, process: usize) -> Result<(), Box<dyn std::error::Error>> {
//! use std::time::Duration;
//!
//! use fewest::{Cancel, census::Census};
//! use fewest_cluster::Cluster;
//!
//! let hosts = ["10.0.0.1:2101", "10.0.0.2:2101"];
//! let mut cluster = Cluster::join(&hosts, process, Duration::from_secs(60), &Cancel::new())?;
//! let counts = Census::new().work_in("scratch", "my puzzle").among(&mut cluster).ranked(puzzle, [0])?;
//! # Ok(()) }
//! ```
//!
//! Nothing is encrypted or authenticated, so the network must be one that you trust.

mod addresses;
mod cluster;
mod compat;
mod connect;
mod connection;
mod error;
mod frame;
mod link;

pub use cluster::Cluster;
pub use compat::*;
pub use error::{JoinError, MAX_PROCESSES};
