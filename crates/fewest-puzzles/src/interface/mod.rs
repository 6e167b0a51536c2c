//! The interface that every family of puzzles has, with the family's own types hidden.
//!
//! A family implements two traits: [`FamilyDescription`] to read and make positions, and [`Playable`]
//! for one position. Programs see them as [`Family`] and [`Position`].

mod advice;
mod answer;
mod census;
mod dead_ends;
mod design;
mod family;
pub(crate) mod game;
mod greedy;
mod picture;
mod playable;
mod position;
mod reading;
mod report;
mod request;
pub mod scene;
mod scramble;
mod settings;
mod solutions;
mod solver;
mod table;

pub use advice::{Hint, Prospect, Review};
pub use answer::Answer;
pub(crate) use census::most_goals;
pub use census::{CensusError, Scope};
pub(crate) use dead_ends::count_dead_ends;
pub(crate) use design::Designer;
pub use design::Requirements;
pub(crate) use family::FamilyDescription;
pub use family::{Family, Positions};
pub use game::Game;
pub(crate) use greedy::moves_to_nearest;
pub use picture::{Cell, Picture, Tint};
pub(crate) use playable::Playable;
pub use position::Position;
pub use reading::Reading;
pub use report::PositionReport;
pub use request::Request;
pub(crate) use scramble::random_walk;
pub use settings::{Setting, SettingError, Settings};
pub(crate) use solutions::CountRequest;
pub use solutions::ShortestSolutions;
pub(crate) use solver::Solver;
pub use table::Table;
