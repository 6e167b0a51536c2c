//! The judges' tile problems. Both name a move by the direction of the blank, and accept any path.

mod eight;
mod fifteen;
mod format;
mod paths;

pub(crate) use eight::Eight;
pub(crate) use fifteen::Fifteen;

use fewest::{Outcome, Search, SearchResult};

use super::board::Board;
use super::frame::{Framed, Slides};
use super::goal::Goal;
use crate::contest::{Algorithm, Answer, Dataset, MistakeKind, Options, Output};
use crate::grid::{Direction, Size};
use crate::interface::Game;
use crate::interface::Picture;
use crate::interface::game::letters;
use crate::text::{counted, quoted};

/// How one problem is written.
#[derive(Clone, Copy)]
struct Style {
    side: usize,
    /// Up, down, left and right.
    letters: &'static [u8; 4],
    unsolvable: &'static str,
}

/// A dataset is the tiles, row by row.
fn dataset(tiles: &[u8]) -> Dataset {
    let mut bytes = [0; _];
    bytes[..tiles.len()].copy_from_slice(tiles);
    Dataset(bytes)
}

impl Style {
    fn solved(self) -> Board {
        Board::solved(Size { rows: self.side, columns: self.side }, Goal::BlankLast)
    }

    fn board(self, Dataset(tiles): &Dataset) -> Board {
        Board { tiles: tiles[..self.side * self.side].into(), ..self.solved() }
    }

    /// Turns a solution that names tiles into the judge's.
    fn steer(self, mut board: Board, answer: Answer, options: &Options) -> Answer {
        let letter = |tile: &String| {
            let way = board.way_to(tile.parse().ok()?)?;
            board.steer(way).map(|_| self.letters[way as usize])
        };
        let path = answer.moves.iter().filter_map(letter).collect();
        with_path(answer, path, options)
    }

    fn textbook(self, dataset: &Dataset, options: &Options) -> Answer {
        let board = self.board(dataset);
        // The half of the 15-puzzle that is out of reach is too large to search.
        if self.side > 3 && !board.is_solvable() {
            return Answer::bare(Outcome::Unsolvable);
        }
        let framed = Framed::new(&board);
        let slides = Slides::<16>::new(framed.frame);
        let (start, goal) = ([slides.position(&framed.tiles)], slides.goal());
        let mut search = Search::new().budget(options.budget.clone());
        let report = match options.algorithm {
            Some(Algorithm::Bfs) => search.bfs(&slides, start, |at| *at == goal),
            _ => search.bidirectional(&slides, start, [goal]),
        };
        let mut answer =
            Answer::from(SearchResult::from(&report).map_moves(|moves| framed.spell(moves)));
        answer.stats = options.stats.then(|| Box::new(report.stats()));
        self.steer(board.clone(), answer, options)
    }

    fn write_answer(self, answer: &Answer, out: &mut Vec<u8>) {
        let is_solved = answer.outcome.length().is_some();
        out.extend_from_slice(if is_solved { &answer.path } else { self.unsolvable.as_bytes() });
    }

    /// Accepts any path to the goal of up to `most` moves, or as short as can be.
    fn grade(
        self,
        dataset: &Dataset,
        best: &Answer,
        given: &mut Output,
        most: usize,
    ) -> Result<(), (MistakeKind, String)> {
        let mut board = self.board(dataset);
        // A solved board's answer may be an empty line, which is otherwise passed over.
        let line = if board.is_solved() {
            Some(given.line().unwrap_or_default())
        } else {
            given.full_line()
        };
        let line = line.ok_or((MistakeKind::Malformed, "the output ends".into()))?;
        let wrong = |cause: String| Err((MistakeKind::Wrong, cause));
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        if words.eq(self.unsolvable.split(' ').map(str::as_bytes)) {
            let solution =
                |length| format!("it can be solved in {}", counted(u64::from(length), "move"));
            return best.outcome.length().map(solution).map_or(Ok(()), wrong);
        }
        let way = |letter| Some(Direction::ALL[self.letters.iter().position(|it| it == letter)?]);
        let Some(ways) = line.iter().map(way).collect::<Option<Vec<_>>>() else {
            let (line, letters) = (quoted(line), String::from_utf8_lossy(self.letters));
            let cause = format!("{line} is neither moves from {letters} nor `{}`", self.unsolvable);
            return Err((MistakeKind::Malformed, cause));
        };
        let (moves, Some(fewest)) = (ways.len(), best.outcome.length()) else {
            return wrong(format!("expected `{}`, found {}", self.unsolvable, quoted(line)));
        };
        match ways.into_iter().position(|way| board.steer(way).is_none()) {
            Some(illegal) => wrong(format!("move {} takes the blank off the board", illegal + 1)),
            None if !board.is_solved() => {
                wrong(format!("{} does not reach the goal", quoted(line)))
            }
            None if moves > most.max(fewest as usize) => {
                wrong(format!("{moves} moves are more than {most}"))
            }
            None => Ok(()),
        }
    }
}

fn with_path(answer: Answer, path: Box<[u8]>, options: &Options) -> Answer {
    let moves = path.iter().filter(|_| options.moves).map(|&letter| char::from(letter).into());
    Answer { moves: moves.collect(), path, ..answer }
}

/// A board played by the direction of its blank.
struct Steered(Board);

impl Game for Steered {
    fn split(&self, text: &str) -> Vec<String> {
        letters(text)
    }

    fn play(&mut self, step: &str) -> Result<(), String> {
        let way = step.parse().ok().and_then(Direction::parse).ok_or_else(|| {
            format!("{} is not a move: the blank goes U, D, L or R", quoted(step.as_bytes()))
        })?;
        self.0.steer(way).map(drop).ok_or_else(|| "the blank would leave the board".into())
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn picture(&self) -> Picture {
        self.0.picture()
    }
}
