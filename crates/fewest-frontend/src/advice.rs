//! Everything that `--hint` finds out about a position, within one limit on time.

use std::time::Duration;

use fewest::Outcome;
use fewest_puzzles::Answer;
use fewest_puzzles::puzzle::{Consolation, Hint, Position, Prospect, Request, WinEstimate};

/// A proof of the shortest solution gets one of this many parts of the time. It gets more where no
/// move can lose, since distances are then all that a hint has to tell.
const PARTS_IF_REVERSIBLE: u32 = 2;
const PARTS_IF_ONE_WAY: u32 = 10;

/// Advice for the player of one position.
pub struct Advice {
    /// Each legal move, with its prospect and its distance from the goal.
    pub hints: Vec<Hint>,
    /// For a round of Gaps that has not been won, the moves that sort the most cards.
    pub best_line: Option<Consolation>,
    /// The chance of winning with the redeals that follow that line.
    pub estimate: Option<WinEstimate>,
}

impl Advice {
    /// Advises on `position`, given the `answer` to its current round. If that is a solution which
    /// is not proved shortest, it is replaced by one that is, if one is found soon.
    pub fn new(
        position: &Position,
        answer: &mut Answer,
        request: &Request,
        time: Duration,
    ) -> Self {
        let round = position.current_round();
        let budget = request.budget.clone().within(time);
        if answer.prospect() == Prospect::Winning && answer.outcome.length().is_none() {
            let parts = if round.is_reversible() { PARTS_IF_REVERSIBLE } else { PARTS_IF_ONE_WAY };
            let mut exact = request.clone();
            exact.budget = budget.with_part_of_time(parts);
            exact.any = false;
            let shortest = round.solve(&exact);
            if shortest.outcome.length().is_some() {
                *answer = shortest;
            }
        }
        // Before a redeal, the hints, the best line and the estimate share the time equally.
        let may_redeal = position.redeals_left() > 0 && answer.prospect() != Prospect::Winning;
        let time_for_hints = budget.time_left().unwrap_or(time) / if may_redeal { 3 } else { 1 };
        let hints = round.hints(answer, &budget, time_for_hints);
        let mut best_line = None;
        if may_redeal || answer.outcome == Outcome::Unsolvable {
            best_line =
                round.consolation(&budget.with_part_of_time(if may_redeal { 2 } else { 1 }));
        }
        let estimate = best_line.as_ref().and_then(|line| position.estimate_wins(line, &budget));
        Self { hints, best_line, estimate }
    }
}
