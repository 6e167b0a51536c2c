//! Puzzles as people play them: positions from files, solved as far as time allows.
//!
//! ```
//! use fewest_puzzles::puzzle::{self, Request, Settings};
//!
//! let text = "2C -- 3C\n2H 3H --\n-- 2S 3S\n2D 3D --";
//! let gaps = puzzle::named("gaps").unwrap();
//! let position = gaps.read(text.as_bytes(), &Settings::default())?.next().unwrap()?;
//! assert_eq!(position.solve(&Request::default()).outcome.length(), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::compat::puzzle::*;
pub use crate::families::{Consolation, DefinitionOptions, FAMILIES, Playout, WinEstimate};
pub use crate::interface::{
    CensusError, Family, Hint, Position, PositionReport, Positions, Prospect, Reading, Request,
    Requirements, Review, Scope, Setting, SettingError, Settings, ShortestSolutions, Table,
};

/// The family of puzzles with this name, in either case.
pub fn named(name: &str) -> Option<Family> {
    FAMILIES.iter().copied().find(|family| family.name().eq_ignore_ascii_case(name))
}
