//! Hints for the next move, and a review of those played.

use std::time::{Duration, Instant};

use fewest::{Budget, Outcome};

use super::{Answer, Game, Position, Request};

/// What is known about winning from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// A win has been found.
    Winning,
    /// There is proved to be none.
    Losing,
    /// A limit came first.
    Undecided,
}

impl Answer {
    /// Whether this answer shows a win, rules one out, or does neither.
    pub fn prospect(&self) -> Prospect {
        match self.outcome {
            Outcome::Unsolvable => Prospect::Losing,
            Outcome::GaveUp(_) if self.moves.is_empty() => Prospect::Undecided,
            _ => Prospect::Winning,
        }
    }
}

/// A legal move, and the prospect after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub step: String,
    /// Whether the game can still be won.
    pub prospect: Prospect,
}

/// Where a line of play went wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Review {
    /// The game can still be won after the last move.
    StillWinning,
    /// No position of the line was proved lost, nor the last one winnable.
    Undecided,
    /// The game could not be won before the first move.
    LostFromStart,
    /// The game is lost after this many moves.
    LostAfter {
        /// The moves played, the last of which lost the game.
        moves: usize,
        /// A move that would have kept it winnable. With none, it may have been lost sooner.
        instead: Option<String>,
    },
}

impl Position {
    /// The prospect of each legal move, within `time` for them all, given the `answer` to this position.
    pub fn hints(&self, answer: &Answer, budget: &Budget, time: Duration) -> Vec<Hint> {
        let known = |step: &String| match answer.prospect() {
            Prospect::Winning if answer.moves.first() != Some(step) => Prospect::Undecided,
            prospect => prospect,
        };
        let mut hints: Vec<_> = self
            .legal_moves()
            .into_iter()
            .map(|step| Hint { prospect: known(&step), step })
            .collect();
        let started = Instant::now();
        // A quick round first, so that the time which easy moves do not need goes to the hard ones.
        for divisor in [8, 1] {
            let mut open: Vec<_> =
                hints.iter_mut().filter(|hint| hint.prospect == Prospect::Undecided).collect();
            for (left, hint) in (1..=open.len() as u32).rev().zip(&mut open) {
                let share = time.saturating_sub(started.elapsed()) / left / divisor;
                hint.prospect = self.after([&hint.step]).decide(budget, share).prospect();
            }
        }
        hints
    }

    /// Finds which of `moves` lost the game, spending up to `time` on each of a few positions.
    ///
    /// # Panics
    /// If a move is not legal.
    pub fn review(&self, moves: &[String], budget: &Budget, time: Duration) -> Review {
        let after = |played: usize| self.after(&moves[..played]).decide(budget, time);
        match after(moves.len()).prospect() {
            Prospect::Winning => return Review::StillWinning,
            Prospect::Undecided => return Review::Undecided,
            Prospect::Losing => {}
        }
        // A lost game stays lost, so the first position proved so can be found by binary search.
        let (mut earliest, mut lost, mut instead) = (0, moves.len(), None);
        while earliest < lost {
            let middle = earliest.midpoint(lost);
            let answer = after(middle);
            if answer.prospect() == Prospect::Losing {
                lost = middle;
            } else {
                earliest = middle + 1;
                instead = answer.moves.into_iter().next();
            }
        }
        if lost == 0 { Review::LostFromStart } else { Review::LostAfter { moves: lost, instead } }
    }

    pub(super) fn after<'a>(&self, moves: impl IntoIterator<Item = &'a String>) -> Self {
        let mut position = self.clone();
        moves.into_iter().try_for_each(|step| position.play(step)).expect("the moves are legal");
        position
    }

    fn decide(&self, budget: &Budget, time: Duration) -> Answer {
        self.solve(&Request {
            budget: budget.clone().max_moves(u32::MAX).within(time),
            any: true,
            ..Request::default()
        })
    }
}
