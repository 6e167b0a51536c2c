//! The tests that read files from all over the repository. A crate's own tests must run from its
//! package, which has only that crate's files.

/// The Rust examples in the README and the manual are run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/pathfinding.md")]
mod manual {}
