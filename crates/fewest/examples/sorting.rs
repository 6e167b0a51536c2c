//! Sorts a word with the fewest reversals of a run of its letters.
//!
//!     cargo run --release --example sorting -- puzzling

use fewest::{Outcome, Search};

fn main() {
    let word = std::env::args().nth(1).unwrap_or_else(|| "puzzling".into()).into_bytes();

    let reversals = fewest::from_fn(|letters: &Vec<u8>| {
        let mut moves = Vec::new();
        for end in 2..=letters.len() {
            for start in 0..end - 1 {
                let mut next = letters.clone();
                next[start..end].reverse();
                moves.push((start..end, next));
            }
        }
        moves
    });

    let mut search = Search::new();
    let report = search.bfs(&reversals, [word], |letters| letters.is_sorted());
    if let Some(solution) = report.solution() {
        for (run, letters) in solution.moves.iter().zip(&solution.states[1..]) {
            println!("reverse {run:?}: {}", String::from_utf8_lossy(letters));
        }
    }
    match report.outcome() {
        Outcome::Solved(length) => println!("{length} moves, and no fewer will do"),
        Outcome::Unsolvable => println!("it cannot be sorted"),
        Outcome::GaveUp(gave_up) => println!("at least {} moves", gave_up.lower_bound),
    }
}
