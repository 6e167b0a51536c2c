//! One position of any puzzle, and what can be asked of it.

use std::any::Any;
use std::fmt;

use fewest::HeuristicCache;

use super::scene::{Piece, Place, Stage};
use super::{Answer, Game, Picture, Playable, Reading, Request};
use crate::text::InputError;

/// A checked position, which displays as a file that reads back as the same.
#[derive(Clone)]
pub struct Position {
    pub(super) inner: Box<dyn Playable>,
    pub(super) heuristics: HeuristicCache,
    warnings: Vec<String>,
}

impl Position {
    pub(crate) fn new(playable: impl Playable) -> Self {
        let heuristics = HeuristicCache::default();
        Self { inner: Box::new(playable), heuristics, warnings: Vec::new() }
    }

    /// Has this position, and its clones, keep the heuristics that they build in `heuristics`.
    /// Positions that share a cache build each pattern database only once.
    #[must_use]
    pub fn with_heuristics(self, heuristics: &HeuristicCache) -> Self {
        Self { heuristics: heuristics.clone(), ..self }
    }

    /// The family's own form of the position, if that is a `P`.
    pub(crate) fn downcast<P: Playable>(&self) -> Option<&P> {
        (&*self.inner as &dyn Any).downcast_ref()
    }

    /// Adds warnings, each with the line that it is about.
    pub(crate) fn with_warnings(mut self, warnings: impl IntoIterator<Item = InputError>) -> Self {
        self.warnings.extend(warnings.into_iter().map(|warning| warning.to_string()));
        self
    }

    pub(crate) fn without_warnings(self) -> Self {
        Self { warnings: Vec::new(), ..self }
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
        self.inner.solve(request, &self.heuristics)
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<String> {
        self.inner.legal_moves()
    }

    /// The same game with no redeals to come, which is all that a player can foresee. For any other
    /// puzzle than Gaps, it is the position itself.
    #[must_use]
    pub fn current_round(&self) -> Self {
        let round = self.inner.current_round();
        round.map_or_else(|| self.clone(), |round| Self { inner: round.inner, ..self.clone() })
    }

    /// Whether every move is known to be undone by another, so that no move can lose the game.
    pub fn is_reversible(&self) -> bool {
        self.inner.is_reversible()
    }

    /// A text that two positions share if one is a reflection or a rotation of the other, or differs
    /// only in the names of its pieces. It is for comparing, and may change between versions.
    pub fn canonical_form(&self) -> String {
        self.inner.canonical_form()
    }

    /// The board and the goal, to be drawn.
    pub fn stage(&self) -> Stage {
        self.inner.stage()
    }

    /// The pieces, to be drawn.
    pub fn pieces(&self) -> Vec<Piece> {
        self.inner.pieces()
    }

    /// Where a move's piece starts, turns and ends, if the move is legal. A redeal moves no one
    /// piece, and its path is empty.
    pub fn path(&self, step: &str) -> Option<Vec<Place>> {
        self.inner.path(step)
    }

    /// Whether some moves cost other than one, so that an outcome is about a cost and not a length.
    pub fn has_costs(&self) -> bool {
        self.inner.has_costs()
    }

    /// The name of its rule set.
    pub fn rules(&self) -> &'static str {
        self.reading().rules
    }

    /// What "no solution" leaves out, as a phrase such as "without a redeal".
    pub fn caveat(&self) -> Option<&'static str> {
        self.inner.caveat()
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
