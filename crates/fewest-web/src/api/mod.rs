//! The routes under `/api`, with a file for each, and the parts that they share. Any work that
//! could take long runs on a blocking thread, so that it holds up no other request.

pub mod classics;
pub mod generate;
pub mod hint;
pub mod judge;
pub mod queue;
pub mod read;
pub mod review;
pub mod solve;
mod source;
