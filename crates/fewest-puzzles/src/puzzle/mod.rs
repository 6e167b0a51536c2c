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

mod advice;
mod position;

use std::io::Read;

pub use advice::{Hint, Prospect, Review};
pub(crate) use position::Playable;
pub use position::{Consolation, Position, Request};

use crate::InputError;
use crate::dice::Dice;
use crate::text::Lines;

/// Every puzzle. A new one is a folder that describes it, and an entry here.
pub const PUZZLES: &[Puzzle] = &[Puzzle(&crate::gaps::Gaps)];

/// The puzzle with this name, in either case.
pub fn named(name: &str) -> Option<Puzzle> {
    PUZZLES.iter().copied().find(|puzzle| puzzle.name().eq_ignore_ascii_case(name))
}

/// Choices that override a file's own, or that shape a new position.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The name of a rule set.
    pub rules: Option<String>,
    /// The ranks in a new pack of cards.
    pub ranks: Option<usize>,
}

/// Why some [`Settings`], or a game's number, will not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(pub(crate) String);

/// The positions of a file, as they arrive. They end after the first fault.
pub type Positions<'a> = Box<dyn Iterator<Item = Result<Position, InputError>> + Send + 'a>;

pub(crate) trait Family: Sync {
    fn name(&self) -> &'static str;

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Result<Positions<'a>, String>;

    fn random(&self, dice: &mut Dice, settings: &Settings) -> Result<Position, String>;

    /// The game that `PySolFC` numbers `offset` after `number`, and its own number.
    fn pysol(
        &self,
        _number: &str,
        _offset: u64,
        _: &Settings,
    ) -> Result<(String, Position), String> {
        Err(format!("PySolFC has no game of {}", self.name()))
    }
}

/// A family of puzzles, with its types hidden.
#[derive(Clone, Copy)]
pub struct Puzzle(&'static dyn Family);

impl Puzzle {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Reads position files.
    ///
    /// # Errors
    /// If the puzzle has no such settings.
    pub fn read<'a>(
        self,
        source: impl Read + Send + 'a,
        settings: &Settings,
    ) -> Result<Positions<'a>, SettingError> {
        self.0.read(Lines::new(source), settings).map_err(SettingError)
    }

    /// Position number `index` of those that `seed` fixes, on any machine.
    ///
    /// # Errors
    /// If the puzzle has no such settings.
    pub fn random(
        self,
        seed: u64,
        index: u64,
        settings: &Settings,
    ) -> Result<Position, SettingError> {
        self.0.random(&mut Dice::new(seed, index), settings).map_err(SettingError)
    }

    /// The game that `PySolFC` numbers `offset` after `number`, with its own number.
    ///
    /// # Errors
    /// If there is no such game.
    pub fn pysol(
        self,
        number: &str,
        offset: u64,
        settings: &Settings,
    ) -> Result<(String, Position), SettingError> {
        self.0.pysol(number, offset, settings).map_err(SettingError)
    }
}
