//! The confidence interval for a share of games that are won.

/// The normal distribution has 95% of its weight within this many standard deviations.
const Z: f64 = 1.959_963_985;

/// The 95% Wilson score interval for the chance of a win. The undecided games count as lost for its
/// lower end, and as won for its upper end.
pub fn wilson(games: u64, won: u64, undecided: u64) -> [f64; 2] {
    let games = games as f64;
    let bound = |wins: f64, z: f64| {
        let spread = (wins * (games - wins) / games.max(1.0) + z * z / 4.0).sqrt();
        ((wins + z * z / 2.0 + z * spread) / (games + z * z)).clamp(0.0, 1.0)
    };
    [bound(won as f64, -Z), bound((won + undecided) as f64, Z)]
}

#[cfg(test)]
mod tests {
    /// Blake and Gent (JAIR 85, 2026) give 85.8 ± 3.7% for these counts.
    #[test]
    fn the_interval_matches_a_published_one() {
        let [low, high] = super::wilson(10_000, 8285, 608).map(|share| share * 100.0);
        assert_eq!(format!("{:.1} ± {:.1}", low.midpoint(high), (high - low) / 2.0), "85.8 ± 3.7");
    }
}
