//! A first column that only numbers the lines.
//!
//! It is taken for one if it counts up, and the text cannot be read with it. In a list, one line may
//! well be readable both ways, so lines are held back until one of them settles the question.

use std::collections::VecDeque;

use super::format::PositionText;
use crate::interface::Position;
use crate::text::{InputError, OwnedLine};

/// A puzzle's way to make a position of its text.
type Parse = fn(&PositionText) -> Result<Position, InputError>;

/// Splits off the number that starts a line, as in `7`, `7.`, `7:` or `7)`. Spaces take its place,
/// so that errors still name the right column.
fn split_number(line: &OwnedLine) -> Option<(u64, OwnedLine)> {
    let first = line.line().words().next()?;
    let first = str::from_utf8(first).ok()?;
    let number = first.trim_end_matches(['.', ':', ')']).parse().ok()?;
    let text = line.text.replacen(first, &" ".repeat(first.len()), 1);
    let rest = OwnedLine { number: line.number, text };
    let has_more = rest.line().words().next().is_some();
    has_more.then_some((number, rest))
}

/// The lines without their numbers, if there are several and each number is one more than the last.
fn without_numbers(lines: &[OwnedLine]) -> Option<Vec<OwnedLine>> {
    let (numbers, lines): (Vec<u64>, Vec<_>) =
        lines.iter().map(split_number).collect::<Option<_>>()?;
    let counts_up = numbers.array_windows().all(|[one, next]| one.checked_add(1) == Some(*next));
    (lines.len() > 1 && counts_up).then_some(lines)
}

/// Reads a position whose rows may be numbered.
pub(super) fn read_grid(text: &PositionText, parse: Parse) -> Result<Position, InputError> {
    let numbered = without_numbers(&text.start).and_then(|start| {
        let goal = without_numbers(&text.goal).unwrap_or_else(|| text.goal.clone());
        parse(&PositionText { start, goal, ..text.clone() }).ok()
    });
    match (parse(text), numbered) {
        (Ok(position), Some(other)) if other.to_string() != position.to_string() => {
            let warning = "the first column was read as cells; if it numbers the rows, remove it";
            Ok(position.with_warnings([InputError::new(text.start[0].number, warning)]))
        }
        (Err(_), Some(position)) => Ok(position),
        (result, _) => result,
    }
}

/// What is known about the first column of a list.
#[derive(Clone, Copy)]
enum FirstColumn {
    Undecided,
    Cells,
    /// Row numbers, the last of which was this.
    Numbers(u64),
}

/// The positions of a list, whose lines may be numbered.
pub(super) struct NumberedLines<I> {
    texts: I,
    parse: Parse,
    first_column: FirstColumn,
    /// The positions that were read in order to decide.
    held_back: VecDeque<Result<Position, InputError>>,
}

impl<I: Iterator<Item = Result<PositionText, InputError>>> NumberedLines<I> {
    pub fn new(texts: I, parse: Parse) -> Self {
        Self { texts, parse, first_column: FirstColumn::Undecided, held_back: VecDeque::new() }
    }

    /// The number of a line and the position after it, if the number is above the `last`.
    fn read_numbered(
        &self,
        text: &PositionText,
        last: Option<u64>,
    ) -> Option<(u64, Result<Position, InputError>)> {
        let (number, line) = split_number(&text.start[0])?;
        let rest = PositionText { start: vec![line], ..text.clone() };
        (Some(number) > last).then(|| (number, (self.parse)(&rest)))
    }

    /// Reads lines both ways until only one way is left, and returns the positions of that way.
    fn decide(&mut self) -> VecDeque<Result<Position, InputError>> {
        self.first_column = FirstColumn::Cells;
        let mut as_cells = VecDeque::<Result<Position, InputError>>::new();
        let mut as_numbers = VecDeque::new();
        let (mut last, mut first_line) = (None, None);
        while let Some(text) = self.texts.next() {
            let text = match text {
                Ok(text) => text,
                Err(error) => return [Err(error)].into(),
            };
            first_line.get_or_insert(text.start[0].number);
            let plain = (self.parse)(&text);
            match (self.read_numbered(&text, last), &plain) {
                (Some((number, Ok(position))), _) if !is_same(&plain, &position) => {
                    last = Some(number);
                    as_numbers.push_back(Ok(position));
                    as_cells.push_back(plain);
                }
                // Neither way reads this line, so nothing says which the lines above it were in.
                (Some((_, Err(_))), Err(_)) => return [plain].into(),
                _ => {
                    as_cells.push_back(plain);
                    return as_cells;
                }
            }
            if let Some(last) = last
                && as_cells.len() > 1
                && as_cells.iter().any(Result::is_err)
            {
                self.first_column = FirstColumn::Numbers(last);
                return as_numbers;
            }
        }
        match as_cells.pop_front() {
            Some(Err(_)) if last <= Some(1) => return as_numbers,
            Some(first) => {
                let warning = first_line.map(|line| InputError::new(line, EITHER_WAY));
                as_cells.push_front(first.map(|position| position.with_warnings(warning)));
            }
            None => {}
        }
        as_cells
    }
}

const EITHER_WAY: &str = "the first number of each line was read as a cell, but it could also \
    number the lines; if it does, remove it, since --lines passes over only what follows a board";

fn is_same(one: &Result<Position, InputError>, other: &Position) -> bool {
    one.as_ref().is_ok_and(|one| one.to_string() == other.to_string())
}

impl<I: Iterator<Item = Result<PositionText, InputError>>> Iterator for NumberedLines<I> {
    type Item = Result<Position, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.first_column, FirstColumn::Undecided) {
            self.held_back = self.decide();
        }
        if let Some(position) = self.held_back.pop_front() {
            return Some(position);
        }
        Some(self.texts.next()?.and_then(|text| {
            let FirstColumn::Numbers(last) = self.first_column else { return (self.parse)(&text) };
            let (number, position) = self.read_numbered(&text, Some(last)).ok_or_else(|| {
                let cause =
                    format!("the lines are numbered, so this one needs a number above {last}");
                InputError::new(text.start[0].number, cause)
            })?;
            self.first_column = FirstColumn::Numbers(number);
            position
        }))
    }
}
