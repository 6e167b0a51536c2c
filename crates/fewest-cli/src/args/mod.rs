//! The arguments and options that several commands share.

pub mod cluster;
pub mod definition;
pub mod limits;
pub mod seed;
pub mod settings;
pub mod subject;
pub mod values;
