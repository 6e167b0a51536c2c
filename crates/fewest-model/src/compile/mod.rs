//! Packing states into keys, and compiling a model's expressions to machine code that works on keys.

mod expressions;
pub(crate) mod layout;
mod moves;
mod native;
pub(crate) mod program;
