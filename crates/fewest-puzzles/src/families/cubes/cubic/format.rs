//! Reading and writing the judge's input. Each dataset is the hole's column and row, and then nine
//! letters for the goal. `0 0` ends the input.

use std::collections::VecDeque;
use std::fmt::Write;

use super::{CELLS, COLOURS, Query, SIDE, TopsGoal};
use crate::contest::{Context, Dataset, Ending, Parser};
use crate::text::{InputError, Line, number, quoted};

/// The length of a dataset as the judge writes it: eleven characters, each with one byte after it.
const USUAL_BYTES: usize = 22;
const HOLE: u8 = 3;
const NOT_A_CELL: u8 = 4;

/// What each byte stands for: a colour, [`HOLE`] or [`NOT_A_CELL`]. Letters may be in either case.
/// This is a table because a branch on the letter would be unpredictable.
const MEANINGS: [u8; 256] = {
    let mut table = [NOT_A_CELL; 256];
    let letters = [COLOURS[0], COLOURS[1], COLOURS[2], b'E'];
    let mut cell = 0;
    while cell < letters.len() {
        table[letters[cell] as usize] = cell as u8;
        table[letters[cell].to_ascii_lowercase() as usize] = cell as u8;
        cell += 1;
    }
    table
};

pub(super) fn parser() -> Box<dyn Parser> {
    let context = Context::new(SIDE as u64, "cell");
    Box::new(CubicParser { expected: Expected::Column, cells: [0; CELLS], holes: 0, context })
}

/// The judge's input for these datasets.
pub(super) fn input(datasets: &[Dataset]) -> String {
    let mut text = String::new();
    for Query { start, goal } in datasets.iter().map(Query::from) {
        let _ = writeln!(text, "{} {}", start % SIDE + 1, start / SIDE + 1);
        for (cell, top) in goal.tops.into_iter().enumerate() {
            text.push(if cell == goal.hole { 'E' } else { COLOURS[usize::from(top)].into() });
            text.push(if cell % SIDE == SIDE - 1 { '\n' } else { ' ' });
        }
    }
    text + "0 0\n"
}

/// The part of a dataset that the parser expects next, with what it has read of the dataset so far.
#[derive(Clone, Copy)]
enum Expected {
    Column,
    Row { column: u64 },
    Cell { start: usize, filled: usize },
}

/// Reads the judge's input one line at a time.
struct CubicParser {
    expected: Expected,
    cells: [u8; CELLS],
    /// A bit for each cell so far that is the hole.
    holes: u32,
    context: Context,
}

impl Parser for CubicParser {
    fn is_data(&self, word: &[u8]) -> bool {
        word.iter().all(|&letter| MEANINGS[usize::from(letter)] <= HOLE)
    }

    fn feed(&mut self, line: Line, datasets: &mut VecDeque<Dataset>) -> Result<Ending, InputError> {
        for word in line.words() {
            match self.add_word(word, datasets) {
                Ok(Ending::NotYet) => {}
                Ok(ending) => return Ok(ending),
                Err(cause) => return Err(self.context.explain(line.error_at(word, cause))),
            }
        }
        self.context.end_line(line.number);
        if let Expected::Cell { filled: CELLS, .. } = self.expected {
            self.complete(datasets).map_err(|cause| {
                self.context.explain(InputError::new(line.number, cause).at_column(1))
            })?;
        }
        Ok(Ending::NotYet)
    }

    /// Reads datasets in bulk while they are spaced exactly as the judge's are. Reading word by
    /// word would take most of the time of a long batch.
    fn read_in_bulk(
        &mut self,
        text: &[u8],
        most: usize,
        datasets: &mut VecDeque<Dataset>,
    ) -> (usize, u64) {
        if !matches!(self.expected, Expected::Column) {
            return (0, 0);
        }
        let before = datasets.len();
        datasets.extend(text.as_chunks().0.iter().take(most).map_while(parse_exact));
        let count = datasets.len() - before;
        self.context.done += count as u64;
        (count * USUAL_BYTES, count as u64 * 4)
    }

    fn finish(&self, last_line: u64) -> Result<(), InputError> {
        let cause = match self.expected {
            Expected::Column | Expected::Row { column: 0 } => return Ok(()),
            Expected::Row { .. } => "the input ends after the hole's column".into(),
            Expected::Cell { filled, .. } => {
                format!("the input ends after {filled} of the goal's {CELLS} cells")
            }
        };
        Err(self.context.explain(InputError::new(last_line, cause)))
    }
}

impl CubicParser {
    /// Reads one word.
    #[inline]
    fn add_word(
        &mut self,
        word: &[u8],
        datasets: &mut VecDeque<Dataset>,
    ) -> Result<Ending, String> {
        self.expected = match self.expected {
            // A dataset is complete only when it is clear that no tenth letter follows.
            Expected::Cell { filled: CELLS, .. } if word[0].is_ascii_digit() => {
                self.complete(datasets)?;
                Expected::Row { column: coordinate(word, "column")? }
            }
            Expected::Cell { start, filled } => {
                Expected::Cell { start, filled: self.fill(word, filled)? }
            }
            Expected::Column => Expected::Row { column: coordinate(word, "column")? },
            Expected::Row { column } => match (column, coordinate(word, "row")?) {
                (0, 0) => return Ok(Ending::Marked),
                (0, _) => return Err(out_of_range(b"0", "column")),
                (_, 0) => return Err(out_of_range(b"0", "row")),
                (_, row) => Expected::Cell {
                    start: (row as usize - 1) * SIDE + column as usize - 1,
                    filled: 0,
                },
            },
        };
        Ok(Ending::NotYet)
    }

    /// Adds the letters of `word` to the `filled` cells of the goal, and returns their new number.
    #[inline]
    fn fill(&mut self, word: &[u8], mut filled: usize) -> Result<usize, String> {
        for &letter in word {
            let cell = MEANINGS[usize::from(letter)];
            if cell > HOLE || filled == CELLS {
                return Err(self.not_a_cell(word, filled));
            }
            if cell == HOLE && self.holes != 0 {
                return Err("the goal has two holes (E), and needs exactly one".into());
            }
            self.holes |= u32::from(cell == HOLE) << filled;
            self.cells[filled] = cell;
            self.context.add_value();
            filled += 1;
        }
        Ok(filled)
    }

    #[cold]
    fn not_a_cell(&self, word: &[u8], filled: usize) -> String {
        if self.is_data(word) {
            format!("the goal has more than {CELLS} cells")
        } else if number(word).is_some() {
            format!("the goal stops after {filled} of its {CELLS} cells, at {}", quoted(word))
        } else {
            format!("{} is not a cell: the letters are W, R, B, and E for the hole", quoted(word))
        }
    }

    /// Checks the dataset whose cells have all been read, and adds it to `datasets`.
    #[inline]
    fn complete(&mut self, datasets: &mut VecDeque<Dataset>) -> Result<(), String> {
        let Expected::Cell { start, .. } = self.expected else { return Ok(()) };
        let holes = std::mem::take(&mut self.holes);
        if holes == 0 {
            return Err("the goal has no hole (E), and needs exactly one".into());
        }
        datasets.push_back(dataset(start, holes.trailing_zeros() as usize, self.cells));
        self.context.end_dataset();
        self.expected = Expected::Column;
        Ok(())
    }
}

/// The dataset, if `text` is a valid one with single spaces and bare line feeds.
#[inline]
fn parse_exact(text: &[u8; USUAL_BYTES]) -> Option<Dataset> {
    let spacing: [u8; 11] = std::array::from_fn(|nth| text[2 * nth + 1]);
    let [column, row] = [text[0], text[2]].map(|digit| usize::from(digit.wrapping_sub(b'1')));
    let cells: [u8; CELLS] = std::array::from_fn(|cell| MEANINGS[usize::from(text[4 + 2 * cell])]);
    let holes: u32 = (0..CELLS).map(|cell| u32::from(cells[cell] >= HOLE) << cell).sum();
    let hole = holes.trailing_zeros() as usize;
    let is_valid = spacing == *b" \n  \n  \n  \n"
        && column.max(row) < SIDE
        && holes.is_power_of_two()
        && cells[hole] == HOLE;
    is_valid.then(|| dataset(row * SIDE + column, hole, cells))
}

#[inline]
fn dataset(start: usize, hole: usize, cells: [u8; CELLS]) -> Dataset {
    let tops = cells.map(|cell| if cell == HOLE { 0 } else { cell });
    Query { start, goal: TopsGoal { hole, tops } }.into()
}

#[inline]
fn coordinate(word: &[u8], name: &str) -> Result<u64, String> {
    number(word).filter(|&value| value <= SIDE as u64).ok_or_else(|| out_of_range(word, name))
}

#[cold]
fn out_of_range(word: &[u8], name: &str) -> String {
    format!("the hole's {name} is {}, and must be 1, 2 or 3", quoted(word))
}
