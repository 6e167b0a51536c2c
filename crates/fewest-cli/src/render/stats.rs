//! The table that `judge --stats` prints: the size of each layer of a breadth-first search.

use std::fmt::Write;

use fewest::{Outcome, Stats};
use indicatif::{BinaryBytes, HumanCount};

use super::phrases::counted;

pub fn table(dataset: u64, outcome: Outcome, stats: &Stats) -> String {
    let verdict = match (outcome, stats.meeting) {
        (Outcome::Solved(length), Some((forward, backward))) => format!(
            "{}; the two searches met {forward} from the start and {backward} from the goal",
            counted(length, "move")
        ),
        (Outcome::Solved(length), None) => counted(length, "move"),
        (Outcome::Unsolvable, _) => "no solution; the search ran out of states".into(),
        (Outcome::GaveUp(gave_up), _) => {
            format!("no solution in under {}", counted(gave_up.lower_bound, "move"))
        }
    };
    let mut text = format!("dataset {dataset}: {verdict}\n");
    let mut row = |depth: &str, forward: &str, backward: &str| {
        let _ = writeln!(text, "{}", format!("{depth:>7}{forward:>13}{backward:>13}").trim_end());
    };
    row("depth", "from start", if stats.backward.is_empty() { "" } else { "from goal" });
    for depth in 0..stats.forward.len().max(stats.backward.len()) {
        let size = |layers: &[usize]| {
            layers.get(depth).map_or_else(String::new, |&size| HumanCount(size as u64).to_string())
        };
        row(&depth.to_string(), &size(&stats.forward), &size(&stats.backward));
    }
    let total = counted(stats.forward.iter().chain(&stats.backward).sum::<usize>(), "state");
    let _ = writeln!(text, "  {total} in {}\n", BinaryBytes(stats.bytes as u64));
    text
}
