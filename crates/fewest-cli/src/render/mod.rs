//! Results as text for people, and as JSON for programs.

pub mod advice;
pub mod census;
pub mod json;
pub mod picture;
pub mod plot;
pub mod stats;

/// "1 move", "2 moves".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

pub fn gave_up_because(gave_up: fewest::GaveUp) -> String {
    let shared =
        if gave_up.reason == fewest::Reason::Memory { " (all threads share it)" } else { "" };
    let bound = match gave_up.lower_bound {
        0 => String::new(),
        moves => format!("; a solution needs at least {}", counted(moves, "move")),
    };
    format!("gave up: {}{shared}{bound}", gave_up.reason)
}
