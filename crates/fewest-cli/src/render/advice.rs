//! Hints, in words for a player.

use std::fmt::Write;

use fewest_frontend::advice::Advice;
use fewest_frontend::interval::wilson;
use fewest_frontend::json::prospect_name;
use fewest_puzzles::puzzle::{Consolation, WinEstimate};

use super::phrases::counted;

/// Each legal move with its prospect and its distance, which is a cost if the puzzle `has_costs`.
/// Then comes what there is to say about a redeal.
pub fn text(advice: &Advice, has_costs: bool) -> String {
    let heading = if advice.hints.is_empty() { "There is no legal move." } else { "Next move:" };
    let mut text = format!("{heading}\n");
    let width = advice.hints.iter().map(|hint| hint.step.chars().count()).fold(5, usize::max);
    for hint in &advice.hints {
        let distance = match hint.length {
            None => String::new(),
            Some(cost) if has_costs => format!(", with a cost of {cost} to go"),
            Some(length) => format!(", with {} to go", counted(length, "move")),
        };
        let _ = writeln!(text, "  {:width$} {}{distance}", hint.step, prospect_name(hint.prospect));
    }
    text.extend(advice.best_line.as_ref().map(best_line));
    text.extend(advice.estimate.map(chance));
    text
}

/// The moves that sort the most cards in a game that cannot be won.
fn best_line(line: &Consolation) -> String {
    let proof = if line.optimal { "proved best" } else { "not proved best" };
    let sorted = format!("{} of {} cards sorted for the redeal, {proof}", line.sorted, line.of);
    if line.moves.is_empty() {
        format!("As it stands there are {sorted}.\n")
    } else {
        format!("This line leaves {sorted}:\n{}\n", line.moves.join(" "))
    }
}

fn chance(WinEstimate { redeals, games, won, undecided, .. }: WinEstimate) -> String {
    if games == 0 {
        return "There was no time left to estimate the chance of winning.\n".into();
    }
    let [low, high] = wilson(games, won, undecided).map(|share| share * 100.0);
    let percent = 100.0 * won as f64 / games as f64;
    let (redeals, games) = (counted(redeals, "redeal"), counted(games, "game"));
    format!(
        "With {redeals}, the chance of winning from there is an estimated {percent:.1}% \
        (95% interval {low:.1}% to {high:.1}%, from {games}).\n"
    )
}
