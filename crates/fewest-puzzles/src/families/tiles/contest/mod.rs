//! The two contest problems about sliding tiles, and what they share. Both name a move by the
//! direction of the blank, and both accept solutions that are not the shortest.

mod eight;
mod fifteen;
mod format;
mod solution_table;

pub(crate) use eight::Eight;
pub(crate) use fifteen::Fifteen;

use fewest::{Outcome, Search, SearchResult};

use super::board::Board;
use super::goal::Goal;
use super::normalised::NormalisedBoard;
use super::space::TileSpace;
use crate::contest::{Algorithm, Answer, Dataset, Grade, MistakeKind, Options, Output};
use crate::grid::{Direction, Size};
use crate::interface::game::letters;
use crate::interface::{Game, Picture};
use crate::text::{counted, quoted};

/// The size of one problem's board, and how its answers are written.
#[derive(Clone, Copy)]
struct Conventions {
    side: usize,
    /// The letters for up, down, left and right.
    letters: &'static [u8; 4],
    /// The answer for a board that has no solution.
    unsolvable: &'static str,
}

/// The dataset that holds these tiles, row by row.
fn dataset(tiles: &[u8]) -> Dataset {
    let mut bytes = [0; _];
    bytes[..tiles.len()].copy_from_slice(tiles);
    Dataset(bytes)
}

impl Conventions {
    fn solved(self) -> Board {
        Board::solved(Size { rows: self.side, columns: self.side }, Goal::BlankLast)
    }

    fn board(self, Dataset(tiles): &Dataset) -> Board {
        Board { tiles: tiles[..self.side * self.side].into(), ..self.solved() }
    }

    /// Rewrites a solution that names tiles as the letters for the moves of the blank.
    fn with_letters(self, mut board: Board, answer: Answer, options: &Options) -> Answer {
        let letter = |tile: &String| {
            let direction = board.direction_to(tile.parse().ok()?)?;
            board.move_blank(direction).map(|_| self.letters[direction as usize])
        };
        let path = answer.moves.iter().filter_map(letter).collect();
        with_path(answer, path, options)
    }

    /// Solves by breadth-first or bidirectional search, for a user who names an algorithm or asks
    /// for its statistics.
    fn uninformed_search(self, dataset: &Dataset, options: &Options) -> Answer {
        let board = self.board(dataset);
        // The 15-puzzle has too many states for a search to prove a board unsolvable.
        if self.side > 3 && !board.is_solvable() {
            return Answer::without_moves(Outcome::Unsolvable);
        }
        let normalised = NormalisedBoard::new(&board);
        let space = TileSpace::<16>::new(normalised.geometry);
        let (start, goal) = ([space.state(&normalised.tiles)], space.goal());
        let mut search = Search::new().budget(options.budget.clone());
        let report = match options.algorithm {
            Some(Algorithm::Bfs) => search.bfs(&space, start, |at| *at == goal),
            _ => search.bidirectional(&space, start, [goal]),
        };
        let result = SearchResult::from(&report).map_moves(|moves| normalised.format_moves(moves));
        let stats = options.stats.then(|| Box::new(report.stats()));
        self.with_letters(board.clone(), Answer { stats, ..result.into() }, options)
    }

    fn write_answer(self, answer: &Answer, out: &mut Vec<u8>) {
        let is_solved = answer.outcome.length().is_some();
        out.extend_from_slice(if is_solved { &answer.path } else { self.unsolvable.as_bytes() });
    }

    /// Accepts any solution of up to `max_moves` moves, and a shortest solution of any length.
    fn grade(
        self,
        dataset: &Dataset,
        best: &Answer,
        given: &mut Output,
        max_moves: usize,
    ) -> Grade {
        let mut board = self.board(dataset);
        // A solved board's answer may be an empty line, which would otherwise be skipped.
        let line = if board.is_solved() {
            Some(given.line().unwrap_or_default())
        } else {
            given.nonblank_line()
        };
        let line = line.ok_or((MistakeKind::Malformed, "the output ends".into()))?;
        let wrong = |cause: String| Err((MistakeKind::Wrong, cause));
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        if words.eq(self.unsolvable.split(' ').map(str::as_bytes)) {
            return match best.outcome.length() {
                Some(length) => {
                    wrong(format!("it can be solved in {}", counted(length.into(), "move")))
                }
                None => Ok(()),
            };
        }
        let direction =
            |letter| Some(Direction::ALL[self.letters.iter().position(|known| known == letter)?]);
        let Some(directions) = line.iter().map(direction).collect::<Option<Vec<_>>>() else {
            let line = quoted(line);
            let letters = String::from_utf8_lossy(self.letters);
            let cause = format!("{line} is neither moves from {letters} nor `{}`", self.unsolvable);
            return Err((MistakeKind::Malformed, cause));
        };
        let moves = directions.len();
        let Some(fewest) = best.outcome.length() else {
            return wrong(format!("expected `{}`, found {}", self.unsolvable, quoted(line)));
        };
        match directions.into_iter().position(|direction| board.move_blank(direction).is_none()) {
            Some(illegal) => wrong(format!("move {} takes the blank off the board", illegal + 1)),
            None if !board.is_solved() => {
                wrong(format!("{} does not reach the goal", quoted(line)))
            }
            None if moves > max_moves.max(fewest as usize) => {
                wrong(format!("{moves} moves are more than {max_moves}"))
            }
            None => Ok(()),
        }
    }
}

/// Stores the letters of `path` in `answer`, and also lists them as moves if `options` ask for that.
fn with_path(answer: Answer, path: Box<[u8]>, options: &Options) -> Answer {
    let moves = path.iter().filter(|_| options.moves).map(|&letter| char::from(letter).into());
    Answer { moves: moves.collect(), path, ..answer }
}

/// A board on which a player names each move by the direction of the blank.
struct BlankMoves(Board);

impl Game for BlankMoves {
    fn split(&self, text: &str) -> Vec<String> {
        letters(text)
    }

    fn play(&mut self, step: &str) -> Result<(), String> {
        let direction = step.parse().ok().and_then(Direction::parse).ok_or_else(|| {
            format!("{} is not a move: the blank goes U, D, L or R", quoted(step))
        })?;
        self.0.move_blank(direction).ok_or("the blank would leave the board")?;
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn picture(&self) -> Picture {
        self.0.picture()
    }
}
