//! A family of puzzles: its name, its settings, and the ways to get one of its positions.

use std::io::Read;
use std::time::Duration;

use fewest::HeuristicCache;

use super::{Position, Setting, SettingError, Settings};
use crate::rng::Rng;
use crate::text::{InputError, Lines};

/// The positions of a file, as they arrive. They end after the first error.
pub type Positions<'a> = Box<dyn Iterator<Item = Result<Position, InputError>> + Send + 'a>;

/// What a family implements in order to be listed. [`Family`] documents each method.
pub(crate) trait FamilyDescription: Sync {
    fn name(&self) -> &'static str;

    /// Nothing more is taken from the result once it has given an error.
    fn read<'a>(&self, lines: Lines<'a>, settings: &Settings) -> Positions<'a>;

    /// Any position, with or without a solution.
    fn random(&self, rng: &mut Rng, settings: &Settings) -> Position;

    /// The settings that the other methods are given have been checked against these.
    fn settings(&self) -> &'static [Setting] {
        &[]
    }

    fn default_time_limit(&self) -> Option<Duration> {
        None
    }

    fn identity(&self) -> String {
        self.name().into()
    }

    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    fn why_no_goal(&self) -> Option<String> {
        None
    }

    fn scramble_start(&self, _: &mut Rng, _: &Settings) -> Option<Position> {
        None
    }
}

/// A family of puzzles, with its types hidden.
#[derive(Clone, Copy)]
pub struct Family(pub(crate) &'static dyn FamilyDescription);

impl Family {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// A word that tells it from any other puzzle, for naming what is stored about it. Unlike its name,
    /// this changes when a definition file does.
    pub fn identity(self) -> String {
        self.0.identity()
    }

    /// Places where its definition file probably does not say what was meant.
    pub fn warnings(self) -> Vec<String> {
        self.0.warnings()
    }

    /// For a definition that has no [position to scramble](Self::scramble_start), the reason.
    pub fn why_no_goal(self) -> Option<String> {
        self.0.why_no_goal()
    }

    /// The settings that it takes.
    pub fn settings(self) -> &'static [Setting] {
        self.0.settings()
    }

    /// How long to look for a solution when no limit is given, if not for as long as it takes.
    pub fn default_time_limit(self) -> Option<Duration> {
        self.0.default_time_limit()
    }

    /// Reads position files. The positions share one [`HeuristicCache`].
    ///
    /// # Errors
    /// If the puzzle has no such settings.
    pub fn read<'a>(
        self,
        source: impl Read + Send + 'a,
        settings: &Settings,
    ) -> Result<Positions<'a>, SettingError> {
        settings.check(self)?;
        let heuristics = HeuristicCache::default();
        let mut positions = Some(self.0.read(Lines::new(source), settings));
        Ok(Box::new(std::iter::from_fn(move || {
            let position = positions.as_mut()?.next();
            if !matches!(position, Some(Ok(_))) {
                positions = None;
            }
            Some(position?.map(|position| position.with_heuristics(&heuristics)))
        })))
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
        Ok(self.0.random(&mut Rng::new(seed, index), settings))
    }

    /// Like [`random`](Self::random), but a position to [scramble](Position::scramble). A puzzle
    /// whose positions are dealt, and not scrambled, has none.
    ///
    /// # Errors
    /// If the puzzle has no such settings.
    pub fn scramble_start(
        self,
        seed: u64,
        index: u64,
        settings: &Settings,
    ) -> Result<Option<Position>, SettingError> {
        settings.check(self)?;
        Ok(self.0.scramble_start(&mut Rng::new(seed, index), settings))
    }
}
