//! Rolling cubes: a tray with one hole, into which a neighbouring cube tips.

mod aim;
mod census;
mod cubic;
mod faces;
mod family;
mod goals;
mod layout;
mod looks;
mod matching;
mod methods;
mod read;
mod tray;

pub(crate) use cubic::Cubic;
pub(crate) use family::Cubes;
