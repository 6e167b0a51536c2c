//! Every public item of the library crates in version 0.1.0, used under its name and with its type.
//!
//! The test is that this compiles, and none of it is run. Unlike `cargo semver-checks`, it needs no
//! git history, and it also notices a change to the type of an argument, a result or a field. It was
//! generated from that version's rustdoc JSON. Do not edit it to fit a change: add an alias instead.

#![allow(deprecated, unused, clippy::all, clippy::pedantic)]

/// Compiles only if the type implements the traits.
macro_rules! implements {
    ($type:ty: $($traits:tt)+) => {{
        fn check<T: $($traits)+>() {}
        check::<$type>();
    }};
}

#[rustfmt::skip]
mod cluster;
#[rustfmt::skip]
mod engine;
#[rustfmt::skip]
mod puzzles;

/// A user's type, which implements each trait with only the items that the trait required.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Outsider;

/// Compiles only if the value has the type `T`.
fn is<T>(_: T) {}
