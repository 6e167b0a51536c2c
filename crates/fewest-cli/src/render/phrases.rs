//! Phrases that many messages use.

use fewest::{GaveUp, Reason};
use indicatif::HumanCount;

/// A number and its noun, such as "1 move" or "2,000 moves".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// The limit that a search reached, and the lower bound that it had proved.
pub fn gave_up_because(gave_up: GaveUp) -> String {
    let shared = if gave_up.reason == Reason::Memory { " (all threads share it)" } else { "" };
    let bound = match gave_up.lower_bound {
        0 => String::new(),
        moves => format!("; a solution needs at least {}", counted(moves, "move")),
    };
    format!("gave up: {}{shared}{bound}", gave_up.reason)
}
