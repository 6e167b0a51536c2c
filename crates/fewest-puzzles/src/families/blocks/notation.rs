//! The notation of moves: the name of a piece, and then a direction and a distance for each
//! straight part of its path, as in `NR1D2`.

use crate::grid::Direction;

/// A straight part of a move: a direction, and the number of cells that the piece goes that way.
pub(super) type Leg = (Direction, usize);

pub(super) fn format_move(name: &str, legs: &[Leg]) -> String {
    let mut text = name.to_owned();
    text.extend(legs.iter().map(|(direction, cells)| format!("{direction}{cells}")));
    text
}

/// Reads `R2D1`. A leg with no number is one cell.
pub(super) fn parse_legs(mut text: &str) -> Option<Vec<Leg>> {
    let mut legs = Vec::new();
    while let Some(letter) = text.chars().next() {
        let direction = Direction::parse(letter)?;
        let rest = text[1..].trim_start_matches(|next: char| next.is_ascii_digit());
        let digits = &text[1..text.len() - rest.len()];
        let cells = if digits.is_empty() { 1 } else { digits.parse().ok().filter(|&n| n > 0)? };
        legs.push((direction, cells));
        text = rest;
    }
    (!legs.is_empty()).then_some(legs)
}

/// Whether a move that [`format_move`] writes for one piece could be read as a move of the other.
/// A reader takes the longest name that fits, and every written leg ends in a digit.
pub(super) fn are_names_confusable(one: &str, other: &str) -> bool {
    let (shorter, longer) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    longer.strip_prefix(shorter).is_some_and(|rest| {
        rest.is_empty()
            || (rest.ends_with(|next: char| next.is_ascii_digit()) && parse_legs(rest).is_some())
    })
}

/// The name of piece number `index`: `a` to `z`, then `aa`, `ab` and so on.
pub(super) fn letters(index: usize) -> String {
    let first = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    format!("{first}{}", char::from(b'a' + (index % 26) as u8))
}
