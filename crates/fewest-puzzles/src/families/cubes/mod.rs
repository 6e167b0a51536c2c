//! Rolling cubes: a tray of cubes with one hole. A move tips a neighbouring cube into the hole,
//! which brings another of its faces to the top.
//!
//! [`layout`] has the rules in the form that players see. For searching, [`orientation`] numbers
//! the orientations of a cube, and [`tray`] packs those numbers into a state. [`goals`] works out
//! which goal states may be reachable, and [`methods`] chooses the searches to run. [`cubic`] is
//! the contest problem, which has faster solvers of its own.

mod census;
mod cubic;
mod faces;
mod family;
mod goals;
mod heuristic;
mod layout;
mod matching;
mod methods;
mod orientation;
mod read;
mod tray;

pub(crate) use cubic::Cubic;
pub(crate) use family::Cubes;
