//! The judge's input: `x y`, nine letters, and so on until `0 0`.

use std::collections::VecDeque;
use std::fmt::Write;

use super::{CELLS, COLOURS, Pattern, SIDE, Task};
use crate::judge::{Dataset, Ending, Parser, RowShape};
use crate::text::{InputError, Line, number, quoted};

const HOLE: u8 = 3;
const NOT_A_CELL: u8 = 4;

/// What each byte is: a colour or the hole, in either case, or neither. A table, because a branch on it would be a guess.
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
    let rows = RowShape::new(SIDE as u64, "cell");
    Box::new(CubicParser { done: 0, next: Next::Column, cells: [0; CELLS], holes: 0, rows })
}

pub(super) fn input(datasets: &[Dataset]) -> String {
    let mut text = String::new();
    for Task { start, goal } in datasets.iter().map(Task::from) {
        let _ = writeln!(text, "{} {}", start % SIDE + 1, start / SIDE + 1);
        for (cell, top) in goal.tops.into_iter().enumerate() {
            text.push(if cell == goal.hole { 'E' } else { COLOURS[usize::from(top)].into() });
            text.push(if cell % SIDE == SIDE - 1 { '\n' } else { ' ' });
        }
    }
    text + "0 0\n"
}

#[derive(Clone, Copy)]
enum Next {
    Column,
    Row { column: u64 },
    Cell { start: usize, filled: usize },
}

impl Next {
    fn first_cell(column: u64, row: u64) -> Self {
        Self::Cell { start: (row as usize - 1) * SIDE + column as usize - 1, filled: 0 }
    }
}

struct CubicParser {
    done: u64,
    next: Next,
    cells: [u8; CELLS],
    /// A bit for each cell so far that is the hole.
    holes: u32,
    rows: RowShape,
}

impl Parser for CubicParser {
    fn is_data(&self, word: &[u8]) -> bool {
        word.iter().all(|&letter| MEANINGS[usize::from(letter)] <= HOLE)
    }

    fn feed(&mut self, line: Line, datasets: &mut VecDeque<Dataset>) -> Result<Ending, InputError> {
        if !self.take_usual(line.text) {
            for word in line.words() {
                match self.take(word, datasets) {
                    Ok(Ending::NotYet) => {}
                    Ok(ending) => return Ok(ending),
                    Err(cause) => return Err(self.place(line.fault(word, cause))),
                }
            }
        }
        self.rows.end_line(line.number);
        if let Next::Cell { filled: CELLS, .. } = self.next {
            self.complete(datasets)
                .map_err(|cause| self.place(InputError::new(line.number, cause).at_column(1)))?;
        }
        Ok(Ending::NotYet)
    }

    fn finish(&self, last_line: u64) -> Result<(), InputError> {
        let cause = match self.next {
            Next::Column | Next::Row { column: 0 } => return Ok(()),
            Next::Row { .. } => "the input ends after the hole's column".into(),
            Next::Cell { filled, .. } => {
                format!("the input ends after {filled} of the goal's {CELLS} cells")
            }
        };
        Err(self.place(InputError::new(last_line, cause)))
    }
}

impl CubicParser {
    /// Takes a line laid out as the judge does it, in a third of the time that its words would take.
    #[inline]
    fn take_usual(&mut self, line: &[u8]) -> bool {
        match (&mut self.next, line) {
            (Next::Column, &[column @ b'1'..=b'3', b' ', row @ b'1'..=b'3']) => {
                self.next = Next::first_cell((column - b'0').into(), (row - b'0').into());
            }
            (
                Next::Cell { filled: filled @ (0 | 3 | 6), .. },
                &[left, b' ', middle, b' ', right],
            ) => {
                let row = [left, middle, right].map(|letter| MEANINGS[usize::from(letter)]);
                let [left, middle, right] = row.map(|cell| u32::from(cell == HOLE));
                let holes = self.holes | (left | middle << 1 | right << 2) << *filled;
                if (row[0] | row[1] | row[2] > HOLE) | (holes & holes.wrapping_sub(1) != 0) {
                    return false;
                }
                self.holes = holes;
                self.cells[*filled..*filled + SIDE].copy_from_slice(&row);
                *filled += SIDE;
            }
            _ => return false,
        }
        true
    }

    #[inline]
    fn take(&mut self, word: &[u8], datasets: &mut VecDeque<Dataset>) -> Result<Ending, String> {
        self.next = match self.next {
            // A dataset is complete only when it is clear that no tenth letter follows.
            Next::Cell { filled: CELLS, .. } if word[0].is_ascii_digit() => {
                self.complete(datasets)?;
                Next::Row { column: coordinate(word, "column")? }
            }
            Next::Cell { start, filled } => Next::Cell { start, filled: self.fill(word, filled)? },
            Next::Column => Next::Row { column: coordinate(word, "column")? },
            Next::Row { column } => match (column, coordinate(word, "row")?) {
                (0, 0) => return Ok(Ending::Marked),
                (0, _) => return Err(out_of_range(b"0", "column")),
                (_, 0) => return Err(out_of_range(b"0", "row")),
                (_, row) => Next::first_cell(column, row),
            },
        };
        Ok(Ending::NotYet)
    }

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
            self.rows.add_value();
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

    #[inline]
    fn complete(&mut self, datasets: &mut VecDeque<Dataset>) -> Result<(), String> {
        let Next::Cell { start, .. } = self.next else { return Ok(()) };
        let holes = std::mem::take(&mut self.holes);
        self.rows.end_dataset();
        if holes == 0 {
            return Err("the goal has no hole (E), and needs exactly one".into());
        }
        let tops = self.cells.map(|cell| if cell == HOLE { 0 } else { cell });
        let goal = Pattern { hole: holes.trailing_zeros() as usize, tops };
        datasets.push_back(Task { start, goal }.into());
        self.done += 1;
        self.next = Next::Column;
        Ok(())
    }

    fn place(&self, fault: InputError) -> InputError {
        self.rows.blame(fault).in_dataset(self.done + 1)
    }
}

#[inline]
fn coordinate(word: &[u8], name: &str) -> Result<u64, String> {
    number(word).filter(|&value| value <= SIDE as u64).ok_or_else(|| out_of_range(word, name))
}

#[cold]
fn out_of_range(word: &[u8], name: &str) -> String {
    format!("the hole's {name} is {}, and must be 1, 2 or 3", quoted(word))
}
