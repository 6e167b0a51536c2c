//! The totals of a survey, and the confidence interval for the share of deals that can be won.

use std::fmt;

use indicatif::HumanCount;
use serde::Serialize;

use super::row::{DealVerdict, Row};

/// The normal distribution has 95% of its weight within this many standard deviations.
const Z: f64 = 1.959_963_985;

/// How many deals had each result.
#[derive(Default, Serialize)]
pub struct Totals {
    pub deals: u64,
    pub won: u64,
    pub lost: u64,
    pub undecided: u64,
    /// The time that the searches took, summed over the threads.
    pub seconds: f64,
}

impl Totals {
    pub fn add(&mut self, row: &Row) {
        self.deals += 1;
        self.seconds += row.seconds;
        match row.verdict {
            DealVerdict::Won => self.won += 1,
            DealVerdict::Lost => self.lost += 1,
            DealVerdict::Undecided => self.undecided += 1,
        }
    }

    /// The 95% Wilson score interval for the share that can be won. The undecided deals count as
    /// lost for its lower end, and as won for its upper end.
    pub fn interval(&self) -> [f64; 2] {
        let deals = self.deals as f64;
        let bound = |wins: f64, z: f64| {
            let spread = (wins * (deals - wins) / deals.max(1.0) + z * z / 4.0).sqrt();
            ((wins + z * z / 2.0 + z * spread) / (deals + z * z)).clamp(0.0, 1.0)
        };
        [bound(self.won as f64, -Z), bound((self.won + self.undecided) as f64, Z)]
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
        writeln!(f, "winnable: {low:.2}% to {high:.2}% ({meaning})")
    }
}

#[cfg(test)]
mod tests {
    use super::Totals;

    /// Blake and Gent (JAIR 85, 2026) give 85.8 ± 3.7% for these counts.
    #[test]
    fn the_interval_matches_a_published_one() {
        let totals = Totals { deals: 10_000, won: 8285, lost: 1107, undecided: 608, seconds: 0.0 };
        let [low, high] = totals.interval().map(|share| share * 100.0);
        assert_eq!(format!("{:.1} ± {:.1}", low.midpoint(high), (high - low) / 2.0), "85.8 ± 3.7");
    }
}
