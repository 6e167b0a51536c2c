//! The families of puzzles, each in a folder of its own, and the lists through which they are found.

mod blocks;
mod cubes;
mod definition;
mod gaps;
#[cfg(test)]
mod pancakes;
mod tiles;

pub use definition::DefinitionOptions;
pub use gaps::{Consolation, Playout, WinEstimate};

use crate::contest::Problem;
use crate::interface::Family;

/// Every family of puzzles.
pub const FAMILIES: &[Family] = &[
    Family(&cubes::Cubes),
    Family(&gaps::Gaps),
    Family(&tiles::Tiles),
    Family(&blocks::Blocks),
    #[cfg(test)]
    Family(&pancakes::Pancakes),
];

/// Every contest problem.
pub const PROBLEMS: &[Problem] = &[
    Problem(&cubes::Cubic),
    Problem(&gaps::Gap),
    Problem(&tiles::Eight::AT_HDU),
    Problem(&tiles::Fifteen),
];

#[cfg(test)]
mod tests {
    use fewest::{Budget, Outcome};

    use crate::interface::{Game, Request, Settings};

    /// The hardest stacks of six pancakes take seven flips (OEIS A058986).
    #[test]
    fn the_worked_example_reads_solves_counts_scrambles_and_draws() {
        let pancakes = crate::puzzle::named("pancakes").unwrap();
        let read = |text: &str| {
            pancakes.read(text.as_bytes(), &Settings::default()).unwrap().next().unwrap()
        };
        let mut stack = read("A hard one\n5 3 6 1 4 2").unwrap();
        assert_eq!(read(&stack.to_string()).unwrap().to_string(), stack.to_string());
        assert_eq!(read("1 1").err().unwrap().column, Some(3));
        assert_eq!((stack.stage().rows, stack.pieces().len()), (6, 6));

        let answer = stack.solve(&Request::default());
        assert_eq!(answer.outcome, Outcome::Solved(7));
        let all = stack.shortest_solutions(answer.outcome, usize::MAX, &Budget::new()).unwrap();
        assert!(all.lines().contains(&answer.moves));
        assert_eq!(all.count(), all.lines().len().to_string());

        let scramble = (0..20).find_map(|index| stack.scramble(1, index, &(4..=4), &Budget::new()));
        assert_eq!(scramble.unwrap().solve(&Request::default()).outcome, Outcome::Solved(4));
        for step in &answer.moves {
            stack.play(step).unwrap();
        }
        assert!(stack.is_solved());
    }
}
