//! The boards that pattern databases do not suit: those in the slide metric, and those on which many
//! labels repeat. A state of their [`space`] holds only labels, so there is just one goal state.

mod methods;
mod space;

pub(super) use methods::search;
