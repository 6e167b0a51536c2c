//! The rows of a survey, and what they add up to.

mod journal;
mod tally;

use serde::{Deserialize, Serialize};

pub use journal::Journal;
pub use tally::Tally;

/// The version of [`Row`], which users store.
pub const FORMAT: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Won,
    Lost,
    Undecided,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    /// From 1, as `generate` numbers the deals of a seed.
    pub deal: u64,
    pub verdict: Verdict,
    /// Of the win that was found, which may not be the shortest.
    pub length: Option<usize>,
    pub states: usize,
    pub seconds: f64,
    pub rules: String,
    pub ranks: usize,
    pub seed: u64,
    pub time_limit: f64,
    pub format: u32,
}

impl Row {
    /// The options that make two surveys the same one.
    pub fn survey(&self) -> String {
        format!(
            "--rules {} --ranks {} --seed {} --time-limit {}",
            self.rules, self.ranks, self.seed, self.time_limit
        )
    }

    pub fn encode(&self, as_json: bool, with_header: bool) -> Vec<u8> {
        let mut line = Vec::new();
        if as_json {
            crate::render::json::write(self, &mut line);
        } else {
            let mut writer =
                csv::WriterBuilder::new().has_headers(with_header).from_writer(&mut line);
            writer.serialize(self).expect("a row is plain data, written to memory");
        }
        line
    }
}
