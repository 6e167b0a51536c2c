//! The totals of a survey, and the confidence interval for the share of deals that can be won.

use std::fmt;

use fewest_frontend::interval::wilson;
use indicatif::HumanCount;
use serde::Serialize;

use super::row::{DealVerdict, Row};

/// How many deals had each result.
#[derive(Default, Serialize)]
pub struct Totals {
    pub deals: u64,
    pub won: u64,
    pub lost: u64,
    pub undecided: u64,
    /// The time that the searches took, summed over the threads.
    pub seconds: f64,
    /// If there are redeals, the wins that took none of them, one of them, and so on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub won_after_redeals: Vec<u64>,
}

impl Totals {
    pub fn add(&mut self, row: &Row) {
        self.deals += 1;
        self.seconds += row.seconds;
        if let Some((redeals, used)) = row.redeals.zip(row.redeals_used) {
            self.won_after_redeals.resize(redeals as usize + 1, 0);
            if let Some(wins) = self.won_after_redeals.get_mut(used as usize) {
                *wins += u64::from(row.verdict == DealVerdict::Won);
            }
        }
        match row.verdict {
            DealVerdict::Won => self.won += 1,
            DealVerdict::Lost => self.lost += 1,
            DealVerdict::Undecided => self.undecided += 1,
        }
    }

    /// The 95% interval for the share that are won.
    pub fn interval(&self) -> [f64; 2] {
        wilson(self.deals, self.won, self.undecided)
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [("won", self.won), ("lost", self.lost), ("undecided", self.undecided)];
        for (name, count) in counts {
            let share = 100.0 * count as f64 / self.deals.max(1) as f64;
            writeln!(f, "{name:10}{:>12}{share:>9.2}%", HumanCount(count).to_string())?;
        }
        let [low, high] = self.interval().map(|share| share * 100.0);
        let meaning = "95% interval, counting the undecided both ways";
        if self.won_after_redeals.is_empty() {
            return writeln!(f, "winnable: {low:.2}% to {high:.2}% ({meaning})");
        }
        let by_round: Vec<_> = self.won_after_redeals.iter().map(u64::to_string).collect();
        writeln!(f, "wins in each round: {}", by_round.join(", "))?;
        writeln!(f, "won by sorting the most cards: {low:.2}% to {high:.2}% ({meaning})")
    }
}
