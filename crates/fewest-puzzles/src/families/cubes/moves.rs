//! The moves of a layout, and their names.
//!
//! With one hole, a move is the direction in which a cube rolls. With several, the cube's row and
//! column come first, as in `2,3U`.

use super::layout::{Content, Layout};
use crate::grid::Direction;
use crate::text::quoted;

/// Cuts text into moves, each of which ends in a letter.
pub(super) fn split(text: &str) -> Vec<String> {
    let is_separator = |letter: char| letter.is_whitespace() || letter == ',';
    let moves =
        text.split_inclusive(|letter: char| !is_separator(letter) && !letter.is_ascii_digit());
    let moves = moves.map(|step| step.trim_matches(is_separator));
    moves.filter(|step| !step.is_empty()).map(String::from).collect()
}

impl Layout {
    /// Every legal move, as the cell of the cube and its direction.
    pub fn rolls(&self) -> Vec<(usize, Direction)> {
        let cells = |direction| (0..self.size.cells()).map(move |cell| (cell, direction));
        let all = Direction::ALL.into_iter().flat_map(cells);
        all.filter(|&(cell, direction)| self.can_roll(cell, direction)).collect()
    }

    fn can_roll(&self, cell: usize, direction: Direction) -> bool {
        let next = self.size.neighbour(cell, direction);
        self.contents[cell].cube().is_some()
            && next.is_some_and(|at| self.contents[at] == Content::Hole)
    }

    pub fn move_name(&self, cell: usize, direction: Direction) -> String {
        if self.has_several_holes() {
            self.full_move_name(cell, direction)
        } else {
            direction.to_string()
        }
    }

    pub fn full_move_name(&self, cell: usize, direction: Direction) -> String {
        let (row, column) = self.size.locate(cell);
        format!("{},{}{direction}", row + 1, column + 1)
    }

    /// The legal move that has this name. The cell may be left out if only one cube can roll that way.
    pub fn parse_move(&self, step: &str) -> Result<(usize, Direction), String> {
        let not_a_move = || {
            let example = if self.has_several_holes() {
                ", after its row and column, as in 2,3U"
            } else {
                ""
            };
            format!("{} is not a move: a cube rolls U, D, L or R{example}", quoted(step))
        };
        let direction =
            step.chars().next_back().and_then(Direction::parse).ok_or_else(not_a_move)?;
        let place = &step[..step.len() - 1];
        if place.is_empty() {
            return self.only_roll(direction);
        }
        let index = |text: &str| text.trim().parse::<usize>().ok()?.checked_sub(1);
        let (row, column) = place.split_once(',').ok_or_else(not_a_move)?;
        let (row, column) = index(row).zip(index(column)).ok_or_else(not_a_move)?;
        if row >= self.size.rows || column >= self.size.columns {
            return Err(format!("{} is outside the tray, which is {}", quoted(place), self.size));
        }
        let cell = row * self.size.columns + column;
        if self.contents[cell].cube().is_none() {
            Err(format!("there is no cube in {}", self.size.place(cell)))
        } else if self.can_roll(cell, direction) {
            Ok((cell, direction))
        } else {
            Err(format!(
                "there is no hole {} {}",
                side(direction.opposite()),
                self.size.place(cell)
            ))
        }
    }

    fn only_roll(&self, direction: Direction) -> Result<(usize, Direction), String> {
        let mut rolls = self.rolls();
        rolls.retain(|roll| roll.1 == direction);
        let hole = if self.has_several_holes() { "a hole" } else { "the hole" };
        match rolls[..] {
            [roll] => Ok(roll),
            [] => Err(format!("there is no cube {} {hole}", side(direction))),
            [(cell, _), ..] => {
                let example = self.full_move_name(cell, direction);
                Err(format!("several cubes can roll {direction}: say which, as in {example}"))
            }
        }
    }
}

/// The side of a hole from which a cube rolls into it in `direction`.
fn side(direction: Direction) -> &'static str {
    ["below", "above", "to the right of", "to the left of"][direction as usize]
}
