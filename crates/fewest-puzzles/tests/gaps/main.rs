//! Gaps solitaire, against separately written rules and published deals.

mod naive;
mod reading;
mod redeals;
mod solving;

use fewest_puzzles::InputError;
use fewest_puzzles::puzzle::{self, Family, Position, Settings};

const RULES: [&str; 5] = ["montana", "aisleriot", "basic", "blue-moon", "red-moon"];

fn gaps() -> Family {
    puzzle::named("gaps").unwrap()
}

fn settings(rules: Option<&str>, ranks: Option<usize>) -> Settings {
    let mut settings = Settings::default();
    if let Some(rules) = rules {
        settings = settings.with("rules", rules);
    }
    if let Some(ranks) = ranks {
        settings = settings.with("ranks", &ranks.to_string());
    }
    settings
}

fn read(text: impl AsRef<[u8]>, rules: Option<&str>) -> Result<Vec<Position>, InputError> {
    gaps().read(text.as_ref(), &settings(rules, None)).unwrap().collect()
}

/// The random deal with this `index`, which is the same on every run.
fn deal(rules: &str, ranks: usize, index: u64) -> Position {
    gaps().random(1, index, &settings(Some(rules), Some(ranks))).unwrap()
}
