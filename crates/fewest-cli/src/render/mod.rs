//! Results as text, tables and pictures.

pub mod advice;
pub mod answer;
pub mod board;
pub mod census;
mod diagram;
pub mod phrases;
pub mod plot;
pub mod report;
pub mod sheet;
pub mod stats;
