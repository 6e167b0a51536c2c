//! The contest problems, against published answers and separately written rules.

mod answers;
mod naive;
mod reading;
mod tiles;
mod tools;
mod validator;

use fewest::Budget;
use fewest_puzzles::judge::{self, Dataset, Generator, Problem, Reader, Wanted};

/// The samples of the ICPC Asia regionals at Yokohama (2006) and Aizu (2003).
const CUBIC_SAMPLE: &str = include_str!("../examples/cubic.in");
const GAP_SAMPLE: &str = include_str!("../examples/gap.in");

fn cubic() -> Problem {
    judge::problem("cubic").unwrap()
}

fn gap() -> Problem {
    judge::problem("gap").unwrap()
}

fn read(problem: Problem, text: &str) -> Vec<Dataset> {
    Reader::new(problem, text.as_bytes()).read_all().unwrap()
}

fn generated(problem: Problem, wanted: Wanted, count: u64) -> Vec<Dataset> {
    let generator = Generator::new(problem, wanted, 1, 100_000, Budget::new()).unwrap();
    (0..count).map(|index| generator.dataset(index).unwrap()).collect()
}
