//! Gaps solitaire, against separately written rules and published deals.

mod naive;
mod reading;
mod solving;

use fewest_puzzles::InputError;
use fewest_puzzles::puzzle::{self, Family, Position, Settings};

const RULES: [&str; 5] = ["montana", "aisleriot", "basic", "blue-moon", "red-moon"];

fn gaps() -> Family {
    puzzle::named("gaps").unwrap()
}

fn settings(rules: Option<&str>, ranks: Option<usize>) -> Settings {
    let given = [("rules", rules.map(String::from)), ("ranks", ranks.map(|it| it.to_string()))];
    let given = given.iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
    given.fold(Settings::default(), |settings, (name, value)| settings.with(name, value))
}

fn read(text: impl AsRef<[u8]>, rules: Option<&str>) -> Result<Vec<Position>, InputError> {
    gaps().read(text.as_ref(), &settings(rules, None)).unwrap().collect()
}

fn deal(rules: &str, ranks: usize, index: u64) -> Position {
    gaps().random(1, index, &settings(Some(rules), Some(ranks))).unwrap()
}
