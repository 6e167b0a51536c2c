//! Rolling cubes: a tray with one hole, into which a neighbouring cube tips.

mod cube;
mod cubic;
mod pattern;
mod tray;

pub(crate) use cubic::Cubic;
