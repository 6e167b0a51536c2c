//! Counting verdicts.

use std::fmt;

use indicatif::HumanCount;
use serde::Serialize;

use super::{Row, Verdict};

/// The normal distribution has 95% of its weight within this many standard deviations.
const Z: f64 = 1.959_963_985;

#[derive(Default, Serialize)]
pub struct Tally {
    pub deals: u64,
    pub won: u64,
    pub lost: u64,
    pub undecided: u64,
    /// Summed over the threads.
    pub seconds: f64,
}

impl Tally {
    pub fn add(&mut self, row: &Row) {
        self.deals += 1;
        self.seconds += row.seconds;
        *match row.verdict {
            Verdict::Won => &mut self.won,
            Verdict::Lost => &mut self.lost,
            Verdict::Undecided => &mut self.undecided,
        } += 1;
    }

    /// Wilson's 95% interval for the share that can be won: its lower end with the undecided all
    /// lost, and its upper end with them all won.
    pub fn interval(&self) -> [f64; 2] {
        let deals = self.deals as f64;
        [(self.won, -Z), (self.won + self.undecided, Z)].map(|(wins, z)| {
            let wins = wins as f64;
            let spread = (wins * (deals - wins) / deals.max(1.0) + z * z / 4.0).sqrt();
            ((wins + z * z / 2.0 + z * spread) / (deals + z * z)).clamp(0.0, 1.0)
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, count) in [("won", self.won), ("lost", self.lost), ("undecided", self.undecided)]
        {
            let share = 100.0 * count as f64 / self.deals.max(1) as f64;
            writeln!(f, "{name:10}{:>12}{share:>9.2}%", HumanCount(count).to_string())?;
        }
        let [low, high] = self.interval().map(|share| share * 100.0);
        writeln!(
            f,
            "winnable: {low:.2}% to {high:.2}% (95% interval, counting the undecided both ways)"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::Tally;

    /// Blake and Gent (JAIR 85, 2026) give 85.8 ± 3.7% for these counts.
    #[test]
    fn the_interval_matches_a_published_one() {
        let tally = Tally { deals: 10_000, won: 8285, lost: 1107, undecided: 608, seconds: 0.0 };
        let [low, high] = tally.interval().map(|share| share * 100.0);
        assert_eq!(format!("{:.1} ± {:.1}", low.midpoint(high), (high - low) / 2.0), "85.8 ± 3.7");
    }
}
