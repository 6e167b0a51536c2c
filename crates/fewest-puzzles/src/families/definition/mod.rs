//! Puzzles that come from a definition file, behind the same interface as the families that are built in.

mod dead_ends;
mod family;
mod position;

pub use family::DefinitionOptions;

use fewest_model::{Definition, Solver};

/// A definition, with the solver that all its positions share.
struct Defined {
    /// The name of its file.
    name: String,
    definition: Definition,
    solver: Solver,
    /// The analyses that are turned off, which decide how a census stores its states.
    disabled: String,
}
