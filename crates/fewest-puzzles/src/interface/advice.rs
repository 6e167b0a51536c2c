//! Hints for the next move, and a review of those played.

use std::time::Duration;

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
    /// The fewest moves to the goal after this one, if that is proved. If moves have costs, it is the least cost.
    pub length: Option<u32>,
}

impl Hint {
    fn learn(&mut self, answer: &Answer) {
        if self.prospect == Prospect::Undecided {
            self.prospect = answer.prospect();
        }
        self.length = answer.outcome.length();
    }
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
    /// If that is proved shortest, the time that is left goes to each move's distance from the goal.
    pub fn hints(&self, answer: &Answer, budget: &Budget, time: Duration) -> Vec<Hint> {
        let known = |step: String| {
            let is_first = answer.moves.first() == Some(&step);
            let prospect = match answer.prospect() {
                Prospect::Winning if !is_first && !self.is_reversible() => Prospect::Undecided,
                prospect => prospect,
            };
            let length = answer.outcome.length().filter(|_| is_first && !self.has_costs());
            Hint { step, prospect, length: length.map(|length| length - 1) }
        };
        let mut hints: Vec<_> = self.legal_moves().into_iter().map(known).collect();
        let budget = &budget.clone().within(time);
        let is_undecided = |hint: &Hint| hint.prospect == Prospect::Undecided;
        share_time(&mut hints, is_undecided, budget, |hint, share| {
            hint.learn(&self.after([&hint.step]).decide(budget, share));
        });
        if let Outcome::Solved(length) = answer.outcome {
            let lacks_length =
                |hint: &Hint| hint.prospect == Prospect::Winning && hint.length.is_none();
            share_time(&mut hints, lacks_length, budget, |hint, share| {
                hint.length = self.distance_after(&hint.step, length, budget.clone().within(share));
            });
        }
        hints
    }

    /// The distance to the goal after `step`, from a position that is `length` away.
    fn distance_after(&self, step: &String, length: u32, budget: Budget) -> Option<u32> {
        // Undoing the move gives a solution of one more than `length`, so only shorter ones are sought.
        let can_undo = self.is_reversible() && !self.has_costs();
        let budget = budget.max_moves(if can_undo { length } else { u32::MAX });
        match self.after([step]).solve(&Request { budget, ..Request::default() }).outcome {
            Outcome::GaveUp(gave_up) if can_undo && gave_up.lower_bound > length => {
                Some(length + 1)
            }
            outcome => outcome.length(),
        }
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

/// Gives each hint that `is_open` to `search`, with a share of the time that is left.
fn share_time(
    hints: &mut [Hint],
    is_open: impl Fn(&Hint) -> bool,
    budget: &Budget,
    search: impl Fn(&mut Hint, Duration),
) {
    // A quick round first, so that the time which easy moves do not need goes to the hard ones.
    for divisor in [8, 1] {
        let open: Vec<_> = hints.iter_mut().filter(|hint| is_open(hint)).collect();
        for (left, hint) in (1..=open.len() as u32).rev().zip(open) {
            if budget.check().is_err() {
                return;
            }
            search(hint, budget.time_left().unwrap_or(Duration::MAX) / left / divisor);
        }
    }
}
