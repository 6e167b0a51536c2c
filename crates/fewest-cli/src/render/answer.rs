//! Solutions and reviews, in words for a player.

use fewest::{GaveUp, Outcome, Reason};
use fewest_puzzles::Answer;
use fewest_puzzles::puzzle::{Position, Review, ShortestSolutions};

use super::phrases::{counted, gave_up_because};

/// What was proved, and then the moves on a line of their own.
pub fn outcome(position: &Position, answer: &Answer) -> String {
    let (length, moves) = (counted(answer.moves.len(), "move"), answer.moves.join(" "));
    match answer.outcome {
        Outcome::Solved(_) if answer.moves.is_empty() => "already solved\n".into(),
        Outcome::Solved(cost) if position.has_costs() => {
            format!("cost {cost} in {length}, proved cheapest\n{moves}\n")
        }
        Outcome::GaveUp(GaveUp { reason, lower_bound, .. }) if position.has_costs() => {
            let reason = if reason == Reason::MaxMoves { Reason::MaxCost } else { reason };
            format!("gave up: {reason}; a solution costs at least {lower_bound}\n")
        }
        Outcome::Solved(_) => format!("{length}, proved shortest\n{moves}\n"),
        Outcome::Unsolvable => match &answer.explanation {
            Some(explanation) => format!("unsolvable: {explanation}\n"),
            None => format!("unsolvable{}\n", caveat(position)),
        },
        Outcome::GaveUp(gave_up) if answer.moves.is_empty() => match &answer.explanation {
            Some(explanation) => format!("gave up: {explanation}\n"),
            None => format!("{}\n", gave_up_because(gave_up)),
        },
        Outcome::GaveUp(GaveUp { lower_bound: 0, .. }) => {
            format!("{length}, not proved shortest\n{moves}\n")
        }
        Outcome::GaveUp(GaveUp { lower_bound, .. }) => {
            format!("{length}, not proved shortest (at least {lower_bound} are needed)\n{moves}\n")
        }
    }
}

/// The count of shortest solutions, and those that were listed.
pub fn shortest_solutions(solutions: &Result<ShortestSolutions, Reason>) -> String {
    let all = match solutions {
        Ok(all) => all,
        Err(reason) => return format!("gave up counting the shortest solutions: {reason}\n"),
    };
    let (count, lines) = (all.count(), all.lines());
    let noun = if count == "1" { "shortest solution" } else { "shortest solutions" };
    let count = if count == "endless" { "endlessly many".into() } else { count };
    let extent = match (lines.len(), all.listing_gave_up()) {
        (listed, Some(reason)) => format!("; gave up after listing {listed}: {reason}"),
        (0, None) => String::new(),
        (listed, None) if listed.to_string() == count => ":".into(),
        (listed, None) => format!("; here are {listed}, and --max-solutions allows more:"),
    };
    let lines: String = lines.iter().map(|moves| moves.join(" ") + "\n").collect();
    format!("{count} {noun}{extent}\n{lines}")
}

/// Which of the moves that were `played` lost the game, if one did.
pub fn review(start: &Position, played: &[String], review: &Review) -> String {
    match review {
        Review::StillWinning => "The game can still be won.\n".into(),
        Review::LostFromStart => {
            format!("No move lost the game: it was unsolvable from the start{}.\n", caveat(start))
        }
        Review::LostAfter { moves, instead } => {
            let losing_move = format!("move {moves} ({})", played[moves - 1]);
            match instead {
                Some(step) => {
                    format!(
                        "The game was lost at {losing_move}; {step} would have kept it winnable.\n"
                    )
                }
                None => format!(
                    "The game was lost by {losing_move} at the latest; the position before it is undecided.\n"
                ),
            }
        }
        _ => "Whether the game can still be won is undecided.\n".into(),
    }
}

/// The phrase that qualifies "unsolvable", such as " without a redeal", or else nothing.
fn caveat(position: &Position) -> String {
    position.caveat().map_or_else(String::new, |caveat| format!(" {caveat}"))
}
