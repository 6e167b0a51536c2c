//! Parses the judges' input, which is a stream of tiles, with or without the number of boards
//! first.

use std::collections::VecDeque;

use super::dataset;
use crate::contest::{Context, Dataset, Ending, Parser};
use crate::families::tiles::read::{first_error, tile};
use crate::grid::Size;
use crate::text::{InputError, Line, counted, number, quoted};

/// The length of an 8-puzzle as the judge writes it: nine tiles, each followed by one byte.
const USUAL_BYTES: usize = 18;

pub(super) fn parser(side: usize, is_counted: bool) -> Box<dyn Parser> {
    let size = Size { rows: side, columns: side };
    let context = Context::new(side as u64, "tile");
    Box::new(TileParser { size, is_counted, declared: None, tiles: Vec::new(), context })
}

/// Collects tiles into boards, however they are spread over lines.
struct TileParser {
    size: Size,
    /// Whether the input starts with the number of boards.
    is_counted: bool,
    /// That number, once it has been read.
    declared: Option<u64>,
    /// The tiles of the board that is being read.
    tiles: Vec<u64>,
    context: Context,
}

impl Parser for TileParser {
    fn is_data(&self, word: &[u8]) -> bool {
        word.chunks(1).all(|byte| byte != b"-" && tile(byte).is_some())
    }

    fn feed(&mut self, line: Line, datasets: &mut VecDeque<Dataset>) -> Result<Ending, InputError> {
        let mut words = line.words().peekable();
        if let Some(word) = words.next_if(|_| self.is_counted && self.declared.is_none()) {
            let is_row = line.words().count().is_multiple_of(self.size.columns);
            self.declared = number(word).filter(|_| !is_row);
            if self.declared.is_none() {
                let found = quoted(line.text.trim_ascii());
                let cause = format!("the input must start with the number of boards, not {found}");
                return Err(line.error_at(word, cause));
            }
        }
        for word in words {
            // Tiles of one digit need no space between them.
            let width = if self.size.cells() <= 10 && is_joined(word) { 1 } else { usize::MAX };
            for tile in word.chunks(width) {
                self.add_tile(tile, datasets)
                    .map_err(|cause| self.context.explain(line.error_at(tile, cause)))?;
            }
        }
        self.context.end_line(line.number);
        Ok(if self.declared == Some(self.context.done) { Ending::Counted } else { Ending::NotYet })
    }

    /// A fast path for the judge's own layout, since reading word by word would take most of the
    /// time of a long batch.
    fn read_in_bulk(
        &mut self,
        text: &[u8],
        most: usize,
        datasets: &mut VecDeque<Dataset>,
    ) -> (usize, u64) {
        if self.is_counted || !self.tiles.is_empty() {
            return (0, 0);
        }
        let before = datasets.len();
        datasets.extend(text.as_chunks().0.iter().take(most).map_while(parse_usual_line));
        let count = datasets.len() - before;
        self.context.done += count as u64;
        (count * USUAL_BYTES, count as u64)
    }

    fn finish(&self, last_line: u64) -> Result<(), InputError> {
        let cause = match (self.tiles.len(), self.declared) {
            (0, Some(declared)) if declared > self.context.done => {
                format!(
                    "the input ends after {} of {declared}",
                    counted(self.context.done, "board")
                )
            }
            (0, _) => return Ok(()),
            (tiles, _) => {
                format!("the input ends after {tiles} of the board's {} cells", self.size.cells())
            }
        };
        Err(self.context.explain(InputError::new(last_line, cause)))
    }

    fn declared(&self) -> Option<u64> {
        self.declared
    }
}

/// Whether a word is a row or a whole board written without spaces, and not one tile with too high
/// a number.
fn is_joined(word: &[u8]) -> bool {
    matches!(word.len(), 3 | 9) && word.chunks(1).all(|byte| tile(byte).is_some())
}

impl TileParser {
    fn add_tile(&mut self, word: &[u8], datasets: &mut VecDeque<Dataset>) -> Result<(), String> {
        if self.declared == Some(self.context.done) {
            return Err(format!(
                "there is more than the {} promised",
                counted(self.context.done, "board")
            ));
        }
        self.tiles.push(tile(word).ok_or_else(|| format!("{} is not a tile", quoted(word)))?);
        self.context.add_value();
        if self.tiles.len() == self.size.cells() {
            if let Some((_, cause)) = first_error(&self.tiles, self.size, |it| it.to_string()) {
                return Err(cause);
            }
            let tiles: Vec<_> = self.tiles.drain(..).map(|tile| tile as u8).collect();
            datasets.push_back(dataset(&tiles));
            self.context.end_dataset();
        }
        Ok(())
    }
}

/// The board, if `text` is a valid 8-puzzle with single spaces between its tiles and a line feed
/// after them.
#[inline]
fn parse_usual_line(text: &[u8; USUAL_BYTES]) -> Option<Dataset> {
    let spacing: [u8; 9] = std::array::from_fn(|nth| text[2 * nth + 1]);
    let tile = |letter: u8| if letter == b'x' { 0 } else { letter.wrapping_sub(b'0').min(9) };
    let tiles: [u8; 9] = std::array::from_fn(|cell| tile(text[2 * cell]));
    let seen = tiles.iter().fold(0, |seen, tile| seen | 1 << tile);
    (spacing == *b"        \n" && seen == 0x1ff).then(|| dataset(&tiles))
}
