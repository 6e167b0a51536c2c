//! One position of any puzzle, and what can be asked of it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use fewest::census::{Census, Tally};
use fewest::{Budget, Cache, Reason};

use super::{CensusError, Scope, Table, Ways};
use crate::dice::Dice;
use crate::scene::{Piece, Place, Stage};
use crate::{Answer, Game, Picture};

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

    fn rules(&self) -> &'static str;

    fn caveat(&self) -> Option<&'static str> {
        None
    }

    fn consolation(&self, _: &Budget) -> Option<Consolation> {
        None
    }
}

/// A checked position, which displays as a file that reads back as the same.
pub struct Position(pub(crate) Box<dyn Playable>);

impl Position {
    /// Looks for a solution, and then for shorter ones. If it gives up after finding one, the answer
    /// has its moves, which are not known to be the fewest.
    pub fn solve(&self, request: &Request) -> Answer {
        self.0.solve(request)
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    /// The table and the goal, to be drawn.
    pub fn stage(&self) -> Stage {
        self.0.stage()
    }

    /// The pieces, to be drawn.
    pub fn pieces(&self) -> Vec<Piece> {
        self.0.pieces()
    }

    /// Where a move's piece starts, turns and ends, if the move is legal.
    pub fn path(&self, step: &str) -> Option<Vec<Place>> {
        self.0.path(step)
    }

    /// The name of its rule set.
    pub fn rules(&self) -> &'static str {
        self.0.rules()
    }

    /// What "no solution" leaves out, as a phrase such as "without a redeal".
    pub fn caveat(&self) -> Option<&'static str> {
        self.0.caveat()
    }

    /// The best line short of a win, for puzzles in which that means something.
    pub fn consolation(&self, budget: &Budget) -> Option<Consolation> {
        self.0.consolation(budget)
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Game for Position {
    fn split(&self, text: &str) -> Vec<String> {
        self.0.split(text)
    }

    fn play(&mut self, step: &str) -> Result<(), String> {
        self.0.play(step)
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn picture(&self) -> Picture {
        self.0.picture()
    }
}
