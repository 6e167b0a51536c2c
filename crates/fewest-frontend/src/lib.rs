//! What Fewest's command line and its web server share, so that the two give the same answers in
//! the same form. It exists for those two crates, and other programs should not rely on it.

pub mod advice;
pub mod generator;
pub mod interval;
pub mod json;
pub mod solving;
