//! The judges' input: boards as a stream of tiles, with or without a count before them.

use std::collections::VecDeque;

use super::dataset;
use crate::contest::{Dataset, Ending, Parser, RowShape};
use crate::families::tiles::read::{first_error, tile};
use crate::grid::Size;
use crate::text::{InputError, Line, counted, number, quoted};

/// Nine tiles, each with one byte after it.
const USUAL_BYTES: usize = 18;

pub(super) fn parser(side: usize, is_counted: bool) -> Box<dyn Parser> {
    let (size, rows) = (Size { rows: side, columns: side }, RowShape::new(side as u64, "tile"));
    Box::new(TileParser { size, is_counted, declared: None, done: 0, tiles: Vec::new(), rows })
}

struct TileParser {
    size: Size,
    is_counted: bool,
    declared: Option<u64>,
    done: u64,
    tiles: Vec<u64>,
    rows: RowShape,
}

impl Parser for TileParser {
    fn is_data(&self, word: &[u8]) -> bool {
        word.chunks(1).all(|it| it != b"-" && tile(it).is_some())
    }

    fn feed(&mut self, line: Line, datasets: &mut VecDeque<Dataset>) -> Result<Ending, InputError> {
        let mut words = line.words().peekable();
        if let Some(word) = words.next_if(|_| self.is_counted && self.declared.is_none()) {
            let is_row = line.words().count().is_multiple_of(self.size.columns);
            let cause = || {
                format!(
                    "the input must start with the number of boards, not {}",
                    quoted(line.text.trim_ascii())
                )
            };
            self.declared =
                Some(number(word).filter(|_| !is_row).ok_or_else(|| line.fault(word, cause()))?);
        }
        // Tiles of one digit need nothing between them.
        let width = if self.size.cells() <= 10 { 1 } else { usize::MAX };
        for word in
            words.flat_map(|word| word.chunks(if is_joined(word) { width } else { usize::MAX }))
        {
            self.take(word, datasets).map_err(|cause| self.place(line.fault(word, cause)))?;
        }
        self.rows.end_line(line.number);
        Ok(if self.declared == Some(self.done) { Ending::Counted } else { Ending::NotYet })
    }

    /// Reading word by word would take most of the time of a long batch.
    fn skim(&mut self, text: &[u8], most: usize, datasets: &mut VecDeque<Dataset>) -> (usize, u64) {
        if self.is_counted || !self.tiles.is_empty() {
            return (0, 0);
        }
        let before = datasets.len();
        datasets.extend(text.as_chunks().0.iter().take(most).map_while(as_the_judge_has_it));
        let count = datasets.len() - before;
        self.done += count as u64;
        (count * USUAL_BYTES, count as u64)
    }

    fn finish(&self, last_line: u64) -> Result<(), InputError> {
        let cause = match (self.tiles.len(), self.declared) {
            (0, Some(declared)) if declared > self.done => {
                format!("the input ends after {} of {declared}", counted(self.done, "board"))
            }
            (0, _) => return Ok(()),
            (tiles, _) => {
                format!("the input ends after {tiles} of the board's {} cells", self.size.cells())
            }
        };
        Err(self.place(InputError::new(last_line, cause)))
    }

    fn declared(&self) -> Option<u64> {
        self.declared
    }
}

/// Whether a word is a row or a whole board, and not a tile that is too high.
fn is_joined(word: &[u8]) -> bool {
    matches!(word.len(), 3 | 9) && word.chunks(1).all(|it| tile(it).is_some())
}

impl TileParser {
    fn take(&mut self, word: &[u8], datasets: &mut VecDeque<Dataset>) -> Result<(), String> {
        if self.declared == Some(self.done) {
            return Err(format!("there is more than the {} promised", counted(self.done, "board")));
        }
        self.tiles.push(tile(word).ok_or_else(|| format!("{} is not a tile", quoted(word)))?);
        self.rows.add_value();
        if self.tiles.len() == self.size.cells() {
            first_error(&self.tiles, self.size).map_or(Ok(()), |(_, cause)| Err(cause))?;
            datasets
                .push_back(dataset(&self.tiles.drain(..).map(|it| it as u8).collect::<Vec<_>>()));
            self.rows.end_dataset();
            self.done += 1;
        }
        Ok(())
    }

    fn place(&self, fault: InputError) -> InputError {
        self.rows.blame(fault).in_dataset(self.done + 1)
    }
}

/// The board, if `text` is a valid one of nine with single spaces and a bare line feed.
#[inline]
fn as_the_judge_has_it(text: &[u8; USUAL_BYTES]) -> Option<Dataset> {
    let spacing: [u8; 9] = std::array::from_fn(|nth| text[2 * nth + 1]);
    let tile = |letter: u8| if letter == b'x' { 0 } else { letter.wrapping_sub(b'0').min(9) };
    let tiles: [u8; 9] = std::array::from_fn(|cell| tile(text[2 * cell]));
    let seen = tiles.iter().fold(0, |seen, tile| seen | 1 << tile);
    (spacing == *b"        \n" && seen == 0x1ff).then(|| dataset(&tiles))
}
