//! What Fewest's command line and its web server share, so that the two give the same answers in
//! the same form. The Python package takes its cache folder from here too. Other programs should not
//! rely on this crate.

pub mod advice;
pub mod cache;
pub mod generator;
pub mod interval;
pub mod json;
pub mod solving;
