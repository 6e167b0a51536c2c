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
mod census;
pub(crate) mod file;
mod position;
mod reading;
mod rounds;
mod scramble;
mod settings;
mod table;
mod ways;

use std::io::Read;
use std::time::Duration;

pub use advice::{Hint, Prospect, Review};
pub(crate) use census::most_goals;
pub use census::{CensusError, Scope};
pub(crate) use position::Playable;
pub use position::{Consolation, Position, Request};
pub use reading::Reading;
pub(crate) use rounds::Rounds;
pub(crate) use scramble::wander;
pub use settings::{Setting, SettingError, Settings};
pub use table::Table;
pub use ways::Ways;

use crate::InputError;
use crate::dice::Dice;
use crate::text::Lines;

/// Every puzzle. A new one is a folder that describes it, and an entry here.
pub const PUZZLES: &[Puzzle] = &[
    Puzzle(&crate::cubes::Cubes),
    Puzzle(&crate::gaps::Gaps),
    Puzzle(&crate::tiles::Tiles),
    Puzzle(&crate::blocks::Blocks),
];

/// The puzzle with this name, in either case.
pub fn named(name: &str) -> Option<Puzzle> {
    PUZZLES.iter().copied().find(|puzzle| puzzle.name().eq_ignore_ascii_case(name))
}

/// The positions of a file, as they arrive. They end after the first fault.
pub type Positions<'a> = Box<dyn Iterator<Item = Result<Position, InputError>> + Send + 'a>;

pub(crate) trait Family: Sync {
    fn name(&self) -> &'static str;

    /// The settings that its other methods are given have been checked against these.
    fn settings(&self) -> &'static [Setting];

    fn patience(&self) -> Option<Duration> {
        None
    }

    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a>;

    /// Any position, with or without a solution.
    fn random(&self, dice: &mut Dice, settings: &Settings) -> Position;

    /// A position to scramble, unless the puzzle's positions are dealt.
    fn specimen(&self, _: &mut Dice, _: &Settings) -> Option<Position> {
        None
    }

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

    /// The settings that it takes.
    pub fn settings(self) -> &'static [Setting] {
        self.0.settings()
    }

    /// How long to look for a solution when no limit is given, if not for as long as it takes.
    pub fn patience(self) -> Option<Duration> {
        self.0.patience()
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
        settings.check(self)?;
        Ok(self.0.read(Lines::new(source), settings))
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
        settings.check(self)?;
        Ok(self.0.random(&mut Dice::new(seed, index), settings))
    }

    /// Like [`random`](Self::random), but a position to [scramble](Position::scramble). A puzzle
    /// whose positions are dealt, and not scrambled, has none.
    ///
    /// # Errors
    /// If the puzzle has no such settings.
    pub fn specimen(
        self,
        seed: u64,
        index: u64,
        settings: &Settings,
    ) -> Result<Option<Position>, SettingError> {
        settings.check(self)?;
        Ok(self.0.specimen(&mut Dice::new(seed, index), settings))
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
        settings.check(self)?;
        self.0.pysol(number, offset, settings).map_err(SettingError)
    }
}
