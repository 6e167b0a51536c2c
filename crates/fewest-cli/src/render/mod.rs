//! Results as text, tables and pictures.

pub mod answer;
pub mod board;
pub mod census;
pub mod phrases;
pub mod plot;
pub mod stats;
