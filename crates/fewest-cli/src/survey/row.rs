//! The result for one deal of a survey.

use serde::{Deserialize, Serialize};

/// The version of the format of a [`Row`]. Users keep these files, so every version stays readable.
pub const FORMAT: u32 = 1;
/// The version for a survey with redeals, whose rows have two more fields at the end.
pub const FORMAT_WITH_REDEALS: u32 = 2;
/// The fields of a [`Row`], in order.
pub const COLUMNS: [&str; 12] = [
    "deal",
    "verdict",
    "length",
    "states",
    "seconds",
    "rules",
    "ranks",
    "seed",
    "time_limit",
    "format",
    "redeals",
    "redeals_used",
];

/// What the search found out about a deal.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DealVerdict {
    Won,
    Lost,
    #[default]
    Undecided,
}

/// One deal's result, followed by the options of the survey that it is part of.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Row {
    /// The deal's number, counting from 1, as `generate` numbers the deals of a seed.
    pub deal: u64,
    pub verdict: DealVerdict,
    /// The length of the win that was found, which may not be the shortest.
    pub length: Option<usize>,
    pub states: usize,
    pub seconds: f64,
    pub rules: String,
    pub ranks: usize,
    pub seed: u64,
    /// The most time that this deal has been given.
    pub time_limit: f64,
    pub format: u32,
    /// The number of redeals that each game was allowed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub redeals: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub redeals_used: Option<u32>,
}

impl Row {
    /// Whether the two rows are from the same survey. Their time limits may differ.
    pub fn is_of_survey(&self, other: &Self) -> bool {
        (&self.rules, self.ranks, self.seed, self.redeals)
            == (&other.rules, other.ranks, other.seed, other.redeals)
    }

    /// The options of the run that made this row.
    pub fn survey_options(&self) -> String {
        let Self { rules, ranks, seed, time_limit, .. } = self;
        let redeals =
            self.redeals.map(|redeals| format!(" --redeals {redeals}")).unwrap_or_default();
        format!("--rules {rules} --ranks {ranks} --seed {seed} --time-limit {time_limit}{redeals}")
    }
}
