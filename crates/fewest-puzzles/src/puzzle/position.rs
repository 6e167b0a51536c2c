//! One position of any puzzle, and what can be asked of it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use fewest::census::{Census, Tally};
use fewest::{Budget, Cache, Reason};

use super::{CensusError, Reading, Scope, Table, Ways};
use crate::dice::Dice;
use crate::scene::{Piece, Place, Stage};
use crate::{Answer, Game, InputError, Picture};

/// How hard to look for a solution.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Request {
    /// The limits. Solving can take many searches, so limit time with [`Budget::within`].
    pub budget: Budget,
    /// Whether any solution will do.
    pub any: bool,
    /// How long to look for shorter solutions after the first, if not to the end of the budget.
    pub polish: Option<Duration>,
    /// Where large tables are kept from one run to the next.
    pub cache: Option<Cache>,
    /// Told the length of each solution that is the shortest so far.
    pub on_solution: Option<Arc<dyn Fn(usize) + Send + Sync>>,
}

/// The most that can be made of a game that cannot be won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Consolation {
    /// The line to play.
    pub moves: Vec<String>,
    /// The cards that it leaves sorted.
    pub sorted: usize,
    /// The cards that a win sorts.
    pub of: usize,
    /// Whether no line sorts more.
    pub optimal: bool,
}

/// Its `Display` is a position file.
pub(crate) trait Playable: Game + fmt::Display + Send + Sync {
    fn duplicate(&self) -> Box<dyn Playable>;

    fn legal_moves(&self) -> Vec<String>;

    fn stage(&self) -> Stage;

    fn pieces(&self) -> Vec<Piece>;

    /// By default a piece goes straight from the cell that a move empties to the one that it fills.
    fn path(&self, step: &str) -> Option<Vec<Place>> {
        let mut next = self.duplicate();
        next.play(step).ok()?;
        let (before, after) = (self.pieces(), next.pieces());
        let only_in = |these: &[Piece], those: &[Piece]| {
            these.iter().map(|piece| piece.at).find(|&at| those.iter().all(|other| other.at != at))
        };
        Some(vec![only_in(&before, &after)?, only_in(&after, &before)?])
    }

    fn solve(&self, request: &Request) -> Answer;

    /// The solutions of `length` moves, which is the fewest, with the moves of up to `most`.
    fn ways(&self, length: u32, most: usize, budget: &Budget) -> Result<Ways, Reason>;

    /// Some position that moves lead to, if possible about `distance` of them away.
    fn wander(&self, _distance: u32, _: &mut Dice) -> Box<dyn Playable> {
        self.duplicate()
    }

    fn census(&self, census: Census, scope: Scope) -> Result<Tally<Position>, CensusError>;

    fn tables(&self) -> Vec<Table> {
        Vec::new()
    }

    fn reading(&self) -> Reading;

    fn caveat(&self) -> Option<&'static str> {
        None
    }

    fn consolation(&self, _: &Budget) -> Option<Consolation> {
        None
    }
}

/// A checked position, which displays as a file that reads back as the same.
pub struct Position {
    pub(super) inner: Box<dyn Playable>,
    warnings: Vec<String>,
}

impl Position {
    pub(crate) fn new(playable: impl Playable + 'static) -> Self {
        Self::boxed(Box::new(playable))
    }

    pub(super) fn boxed(inner: Box<dyn Playable>) -> Self {
        Self { inner, warnings: Vec::new() }
    }

    /// Adds warnings, each with the line that it is about.
    pub(crate) fn with_warnings(mut self, warnings: impl IntoIterator<Item = InputError>) -> Self {
        self.warnings.extend(warnings.into_iter().map(|warning| warning.to_string()));
        self
    }

    /// The rules, the metric and the goal that its answers are about.
    pub fn reading(&self) -> Reading {
        self.inner.reading()
    }

    /// Other likely readings of the text that it came from, each with the option that chooses it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Looks for a solution, and then for shorter ones. If it gives up after finding one, the answer
    /// has its moves, which are not known to be the fewest.
    pub fn solve(&self, request: &Request) -> Answer {
        self.inner.solve(request)
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<String> {
        self.inner.legal_moves()
    }

    /// The table and the goal, to be drawn.
    pub fn stage(&self) -> Stage {
        self.inner.stage()
    }

    /// The pieces, to be drawn.
    pub fn pieces(&self) -> Vec<Piece> {
        self.inner.pieces()
    }

    /// Where a move's piece starts, turns and ends, if the move is legal.
    pub fn path(&self, step: &str) -> Option<Vec<Place>> {
        self.inner.path(step)
    }

    /// The name of its rule set.
    pub fn rules(&self) -> &'static str {
        self.reading().rules
    }

    /// What "no solution" leaves out, as a phrase such as "without a redeal".
    pub fn caveat(&self) -> Option<&'static str> {
        self.inner.caveat()
    }

    /// The best line short of a win, for puzzles in which that means something.
    pub fn consolation(&self, budget: &Budget) -> Option<Consolation> {
        self.inner.consolation(budget)
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { inner: self.inner.duplicate(), warnings: self.warnings.clone() }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}

impl Game for Position {
    fn split(&self, text: &str) -> Vec<String> {
        self.inner.split(text)
    }

    fn play(&mut self, step: &str) -> Result<(), String> {
        self.inner.play(step)
    }

    fn is_solved(&self) -> bool {
        self.inner.is_solved()
    }

    fn picture(&self) -> Picture {
        self.inner.picture()
    }
}
