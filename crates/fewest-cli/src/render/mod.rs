//! Results as text for people, and as JSON for programs.

pub mod json;
pub mod picture;
pub mod stats;

/// "1 move", "2 moves".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
