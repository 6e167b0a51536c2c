//! Finding the position in whatever was typed or pasted.

use fewest_puzzles::InputError;
use fewest_puzzles::judge::{PROBLEMS, Problem, Reader};
use fewest_puzzles::puzzle::{self, PUZZLES, Position, Puzzle, Settings};
use serde::Deserialize;

use super::Refusal;

const MOST_MOVES: usize = 2000;

#[derive(Deserialize)]
pub(super) struct Source {
    puzzle: String,
    text: String,
    /// Which of the text's positions, from 1.
    position: Option<usize>,
    #[serde(default)]
    pub moves: Vec<String>,
}

pub(super) struct Found {
    /// The one whose text it turned out to be.
    pub puzzle: Puzzle,
    pub start: Position,
    pub positions: usize,
}

type Attempt = Result<Vec<Position>, InputError>;

pub(super) fn puzzle_named(name: &str) -> Result<Puzzle, Refusal> {
    puzzle::named(name).ok_or_else(|| Refusal::input(format!("there is no puzzle {name:?}")))
}

impl Source {
    /// The puzzle that was named is tried first, and it is its fault that is reported.
    pub fn find(&self) -> Result<Found, Refusal> {
        if self.moves.len() > MOST_MOVES {
            return Err(Refusal::input(format!("there are over {MOST_MOVES} moves")));
        }
        let named = puzzle_named(&self.puzzle)?;
        let (puzzle, all) = match self.read_as(named) {
            Ok(all) => (named, all),
            Err(fault) => {
                PUZZLES.iter().find_map(|&it| Some((it, self.read_as(it).ok()?))).ok_or(fault)?
            }
        };
        let (number, positions) = (self.position.unwrap_or(1), all.len());
        let start = all.into_iter().nth(number.wrapping_sub(1));
        let start =
            start.ok_or_else(|| Refusal::input(format!("there is no position {number}")))?;
        Ok(Found { puzzle, start, positions })
    }

    /// As a position file, a list, or a contest's input. Of those that fail, the fault that counts
    /// is the file's, unless the text starts as a contest's does.
    fn read_as(&self, puzzle: Puzzle) -> Attempt {
        let file = |settings| Some(puzzle.read(self.text.as_bytes(), &settings).ok()?.collect());
        let contest = |problem: &Problem| -> Attempt {
            let datasets = Reader::new(*problem, self.text.as_bytes()).read_all()?;
            Ok(datasets.iter().map(|dataset| problem.position(dataset)).collect())
        };
        let files = [Settings::default(), Settings::default().with("lines", "on")]
            .into_iter()
            .filter_map(file);
        let contests = PROBLEMS.iter().filter(|it| it.about().puzzle == puzzle.name()).map(contest);
        let mut faults = Vec::new();
        for attempt in files.chain(contests) {
            match attempt {
                Ok(positions) if !positions.is_empty() => return Ok(positions),
                attempt => faults.extend(attempt.err()),
            }
        }
        let words = self.text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let is_heading =
            |words: &[&str]| words.len() <= 2 && words.iter().all(|it| it.parse::<u32>().is_ok());
        let lines: Vec<_> = words.filter(|it| !it.is_empty()).take(2).collect();
        let is_contest =
            matches!(&lines[..], [first, second] if is_heading(first) && second.len() > 2);
        Err(faults.swap_remove(if is_contest { faults.len() - 1 } else { 0 }))
    }
}
