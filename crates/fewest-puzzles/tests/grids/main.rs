//! The puzzles that are played on a grid, against separately written rules and published figures.

mod blocks;
mod census;
mod cubes;
mod design;
mod notations;
mod reading;
mod report;
mod tiles;

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use fewest::{Budget, Outcome};
use fewest_puzzles::puzzle::{self, Position, Request, Settings};
use fewest_puzzles::{Game, InputError};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn read(
    name: &str,
    text: impl AsRef<[u8]>,
    options: &[(&str, &str)],
) -> Result<Vec<Position>, InputError> {
    let settings = options.iter().fold(Settings::default(), |all, it| all.with(it.0, it.1));
    puzzle::named(name).unwrap().read(text.as_ref(), &settings).unwrap().collect()
}

fn only(name: &str, text: &str) -> Position {
    let mut positions = read(name, text, &[]).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(positions.len(), 1);
    positions.remove(0)
}

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/examples/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// The fewest moves and the number of shortest solutions, by a plain breadth-first search. There is
/// no result if the puzzle has too many states.
fn naive<State: Clone + Eq + Hash>(
    start: State,
    successors: impl Fn(&State) -> Vec<State>,
    is_goal: impl Fn(&State) -> bool,
) -> Option<(Option<u32>, u128)> {
    let (mut layer, mut seen) = (HashMap::from([(start, 1)]), HashSet::new());
    for depth in 0.. {
        let paths = layer.iter().filter(|(state, _)| is_goal(state)).map(|(_, paths)| paths).sum();
        if paths > 0 || layer.is_empty() {
            return Some(((paths > 0).then_some(depth), paths));
        } else if seen.len() > 4000 {
            break;
        }
        seen.extend(layer.keys().cloned());
        for (state, paths) in std::mem::take(&mut layer) {
            let successors: HashSet<_> = successors(&state).into_iter().collect();
            for next in successors.into_iter().filter(|next| !seen.contains(next)) {
                *layer.entry(next).or_default() += paths;
            }
        }
    }
    None
}

/// Solves and counts, checks that the solutions are distinct and replay, and returns some of them.
#[track_caller]
fn expect(position: &Position, (length, count): (Option<u32>, u128)) -> Vec<Vec<String>> {
    let answer = position.solve(&Request::default());
    assert_eq!(answer.outcome, length.map_or(Outcome::Unsolvable, Outcome::Solved), "{position}");
    let solutions = position.shortest_solutions(answer.outcome, 20, &Budget::new()).unwrap();
    assert_eq!(solutions.count(), count.to_string(), "{position}");
    assert_eq!(HashSet::<_>::from_iter(solutions.lines()).len() as u128, count.min(20));
    let mut lines = solutions.lines().to_vec();
    lines.extend(length.map(|_| answer.moves));
    for moves in &lines {
        let mut game = position.clone();
        moves.iter().try_for_each(|step| game.play(step)).unwrap();
        assert!(game.is_solved() && Some(moves.len() as u32) == length, "{position}");
    }
    lines
}

#[test]
fn scrambles_have_the_length_asked_for_and_read_back() {
    for puzzle in puzzle::FAMILIES {
        let scramble = |index| {
            let scramble_start = puzzle.scramble_start(1, index, &Settings::default()).unwrap()?;
            scramble_start.scramble(1, index, &(11..=13), &Budget::new())
        };
        let scrambles: Vec<_> = (0..12).filter_map(scramble).collect();
        assert_eq!(scrambles.is_empty(), puzzle.name() == "gaps");
        for scramble in scrambles {
            let again = only(puzzle.name(), &scramble.to_string());
            assert_eq!(again.to_string(), scramble.to_string());
            assert!(matches!(again.solve(&Request::default()).outcome, Outcome::Solved(11..=13)));
        }
    }
}
