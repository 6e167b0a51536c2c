//! Finding the position that a request names, in text that was typed or pasted into the page.

use fewest_puzzles::InputError;
use fewest_puzzles::judge::{Dataset, PROBLEMS, Problem, Reader};
use fewest_puzzles::puzzle::{self, FAMILIES, Family, Position, Settings};
use serde::Deserialize;

use crate::error::ApiError;
use crate::timeline::play;

const MAX_MOVES: usize = 2000;

/// The fields of a request that name a position, and the moves that were played from it.
#[derive(Deserialize)]
pub struct Source {
    puzzle: String,
    text: String,
    /// Which of the text's positions is meant, counting from 1.
    position: Option<usize>,
    #[serde(default)]
    pub moves: Vec<String>,
}

/// The datasets of a text that is the input of a contest problem.
pub struct ContestInput {
    pub problem: Problem,
    pub datasets: Vec<Dataset>,
}

/// What the text of a [`Source`] was found to hold.
pub struct ParsedSource {
    /// The puzzle that could read the text, which need not be the one that was named.
    pub puzzle: Family,
    pub start: Position,
    /// The number of positions in the text.
    pub positions: usize,
    pub contest: Option<ContestInput>,
}

/// The positions of a text. Only the one that is wanted is kept, since there can be thousands.
#[derive(Default)]
struct Contents {
    wanted: Option<Position>,
    positions: usize,
    contest: Option<ContestInput>,
}

pub fn puzzle_named(name: &str) -> Result<Family, ApiError> {
    puzzle::named(name).ok_or_else(|| ApiError::bad_request(format!("there is no puzzle {name:?}")))
}

impl Source {
    /// Reads the text as the puzzle that was named, or else as any other. If none of them can read
    /// it, the error is that of the named puzzle.
    pub fn parse(&self) -> Result<ParsedSource, ApiError> {
        if self.moves.len() > MAX_MOVES {
            return Err(ApiError::bad_request(format!("there are over {MAX_MOVES} moves")));
        }
        let named = puzzle_named(&self.puzzle)?;
        let try_other = |&other: &Family| Some((other, self.read_as(other).ok()?));
        let (puzzle, Contents { wanted, positions, contest }) = match self.read_as(named) {
            Ok(contents) => (named, contents),
            Err(error) => FAMILIES.iter().find_map(try_other).ok_or(error)?,
        };
        let missing = || ApiError::bad_request(format!("there is no position {}", self.number()));
        Ok(ParsedSource { puzzle, start: wanted.ok_or_else(missing)?, positions, contest })
    }

    fn number(&self) -> usize {
        self.position.unwrap_or(1)
    }

    fn select(
        &self,
        positions: impl Iterator<Item = Result<Position, InputError>>,
    ) -> Result<Contents, InputError> {
        let mut contents = Contents::default();
        for position in positions {
            let position = position?;
            contents.positions += 1;
            if contents.positions == self.number() {
                contents.wanted = Some(position);
            }
        }
        Ok(contents)
    }

    pub fn position_after_moves(&self) -> Result<Position, ApiError> {
        self.position_after(self.moves.len())
    }

    /// The position after the first `count` of the moves.
    pub fn position_after(&self, count: usize) -> Result<Position, ApiError> {
        let mut position = self.parse()?.start;
        for (number, name) in (1..).zip(&self.moves[..count]) {
            play(&mut position, number, name)?;
        }
        Ok(position)
    }

    /// Reads the text as a position file, then as the input of a contest problem, and then as a list
    /// with a board on each line. If all fail, the error is that of the likeliest format.
    fn read_as(&self, puzzle: Family) -> Result<Contents, InputError> {
        let file = puzzle.read(self.text.as_bytes(), &Settings::default());
        let mut likeliest_error = match self.select(file.expect("no settings are given")) {
            Ok(contents) => return Ok(contents),
            Err(error) => error,
        };
        for &problem in PROBLEMS.iter().filter(|problem| problem.about().puzzle == puzzle.name()) {
            match Reader::new(problem, self.text.as_bytes()).read_all() {
                Ok(datasets) if !datasets.is_empty() => {
                    let contents =
                        self.select(datasets.iter().map(|it| Ok(problem.position(it))))?;
                    return Ok(Contents {
                        contest: Some(ContestInput { problem, datasets }),
                        ..contents
                    });
                }
                Err(error) if self.starts_like_a_contest() => likeliest_error = error,
                _ => {}
            }
        }
        let list = puzzle.read(self.text.as_bytes(), &Settings::default().with("lines", "on"));
        match list.map(|positions| self.select(positions)) {
            Ok(Ok(contents)) => Ok(contents),
            _ => Err(likeliest_error),
        }
    }

    /// Whether the text starts with a line of one or two numbers, followed by a longer line.
    fn starts_like_a_contest(&self) -> bool {
        let mut lines = self.text.lines().filter(|line| !line.trim().is_empty());
        let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
        first.split_whitespace().all(|word| word.parse::<u32>().is_ok())
            && first.split_whitespace().count() <= 2
            && second.split_whitespace().count() > 2
    }
}
