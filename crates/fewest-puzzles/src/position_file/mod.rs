//! The position files of puzzles that are played on a grid.
//!
//! [`sections`] cuts a file into the text of each position, a puzzle's [`GridFormat`] makes a
//! position of that text, and [`row_numbers`] decides whether the first column only counts the lines.

mod format;
mod grid;
mod row_numbers;
mod sections;
mod size_line;

pub(crate) use format::{GridFormat, LINES, PositionText};
pub(crate) use grid::{Grid, common_length};
pub(crate) use size_line::{stated_sides, take_size};

use crate::interface::{Positions, Settings};
use crate::text::Lines;
use row_numbers::NumberedLines;

/// The positions of a file, as they arrive.
pub(crate) fn read<'a, F: GridFormat>(lines: Lines<'a>, options: &Settings) -> Positions<'a> {
    let texts = sections::texts::<F>(lines, options.clone());
    if options.value(LINES.name).is_some() {
        Box::new(NumberedLines::new(texts, F::position))
    } else {
        Box::new(texts.map(|text| row_numbers::read_grid(&text?, F::position)))
    }
}
