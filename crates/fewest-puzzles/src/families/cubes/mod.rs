//! Rolling cubes: a tray of cubes with a hole. A move tips a neighbouring cube into the hole,
//! which brings another of its faces to the top.
//!
//! [`layout`] and [`moves`] have the rules in the form that players see. For searching, [`orientation`] numbers
//! the orientations of a cube, and [`tray`] packs those numbers into a state. [`goals`] works out
//! which goal states may be reachable, and [`methods`] chooses the searches to run. [`cubic`] is
//! the contest problem, which has faster solvers of its own, and [`several_holes`] has the searches
//! for a tray with more than one hole.

mod census;
mod cubic;
mod faces;
mod family;
mod goals;
mod heuristic;
mod layout;
mod matching;
mod methods;
mod moves;
mod orientation;
mod read;
mod several_holes;
mod tray;

pub(crate) use cubic::Cubic;
pub(crate) use family::Cubes;
