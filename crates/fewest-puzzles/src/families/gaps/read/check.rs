//! Checking that four rows of cells hold a whole pack, and making them into a layout.

use std::collections::HashMap;

use crate::families::gaps::SUITS;
use crate::families::gaps::card::{Card, Notation};
use crate::families::gaps::layout::{Layout, MAX_RANKS};
use crate::families::gaps::rules::Rules;
use crate::text::{InputError, counted};

/// One row of a position file, with the number of its line.
pub(super) struct CardRow {
    pub line: u64,
    pub cells: Vec<CardCell>,
}

/// One cell of a position file.
pub(super) struct CardCell {
    /// The card, or `None` for a gap.
    pub card: Option<Card>,
    /// Whether it was written in the contest's notation.
    pub in_digits: bool,
}

/// A card, with its row and column from 0.
type PlacedCard = (Card, usize, usize);

/// The layout that `rows` show. If no `rules` are given, they are inferred from the aces and the
/// length of the rows.
pub(super) fn layout(rows: &[CardRow], rules: Option<Rules>) -> Result<Layout, InputError> {
    let width = width(rows)?;
    let cells = || {
        rows.iter().enumerate().flat_map(|(row, written)| {
            written.cells.iter().enumerate().map(move |(column, cell)| (cell, row, column))
        })
    };
    let cards: Vec<PlacedCard> =
        cells().filter_map(|(cell, row, column)| Some((cell.card?, row, column))).collect();
    let in_digits = cells().all(|(cell, ..)| cell.in_digits || cell.card.is_none());
    let notation = if in_digits { Notation::Digits } else { Notation::Letters };

    let has_gaps = cards.len() < SUITS * width;
    let leading_aces =
        cards.iter().filter(|(card, _, column)| card.rank == 1 && *column == 0).count();
    // A whole pack as it was dealt has its aces where the gaps will be. With fewer ranks and no
    // rules named, it could as well be a deal of the contest's.
    let aces_are_gaps = !has_gaps && rules.map_or(width == MAX_RANKS, |rules| !rules.has_aces());
    let seems_to_have_aces = width > MAX_RANKS || (leading_aces > SUITS / 2 && has_gaps);
    let rules = rules.unwrap_or(if seems_to_have_aces { Rules::BlueMoon } else { Rules::Montana });
    let skipped = usize::from(!rules.has_aces());
    let ranks = width + skipped - 1;
    if !(2..=MAX_RANKS).contains(&ranks) {
        let (least, most) = (3 - skipped, MAX_RANKS + 1 - skipped);
        let cause = format!(
            "the rows have {}; under {} they have {least} to {most}",
            counted(width as u64, "cell"),
            rules.name()
        );
        return Err(InputError::new(rows[0].line, cause));
    }

    let mut layout = Layout { rules, ranks, notation, cells: [[None; MAX_RANKS + 1]; SUITS] };
    let place = |row: usize, column: usize| format!("row {}, column {}", row + 1, column + 1);
    let mut seen = HashMap::new();
    for &(card, row, column) in &cards {
        let complaint = if let Some((first_row, first_column)) = seen.insert(card, (row, column)) {
            format!("is also in {}", place(first_row, first_column))
        } else if usize::from(card.rank) > ranks {
            format!("is too high for rows of {width} cells, which hold {ranks} ranks")
        } else if card.rank == 1 && aces_are_gaps {
            continue;
        } else if card.rank == 1 && !rules.has_aces() {
            format!("has no place under {}: aces are taken out, leaving gaps (--)", rules.name())
        } else if card.rank == 1 && column > 0 {
            format!("belongs in the first column under {}", rules.name())
        } else {
            layout.cells[row][column + skipped] = Some(card);
            continue;
        };
        let missing = missing(&layout, &cards)
            .map(|card| format!("; {} is missing", notation.format_card(card)));
        let cause = format!(
            "{} in {} {complaint}{}",
            notation.format_card(card),
            place(row, column),
            missing.unwrap_or_default()
        );
        return Err(InputError::new(rows[row].line, cause));
    }
    if let Some(card) = missing(&layout, &cards) {
        let gaps: Vec<_> = cells()
            .filter(|(cell, ..)| cell.card.is_none())
            .map(|(_, row, column)| place(row, column))
            .take(8)
            .collect();
        let cause = format!(
            "{} is missing; it must be in one of the gaps: {}",
            notation.format_card(card),
            gaps.join("; ")
        );
        return Err(InputError::new(rows[0].line, cause));
    }
    Ok(layout)
}

/// The length of the rows. If they differ, the error blames one whose length is not the most
/// common.
fn width(rows: &[CardRow]) -> Result<usize, InputError> {
    let frequency =
        |width: &usize| (rows.iter().filter(|row| row.cells.len() == *width).count(), *width);
    let width = rows.iter().map(|row| row.cells.len()).max_by_key(frequency).unwrap_or(0);
    let Some((number, uneven)) = (1..).zip(rows).find(|(_, row)| row.cells.len() != width) else {
        return Ok(width);
    };
    let advice = if uneven.cells.len() < width { "; a gap is written --" } else { "" };
    let cells = counted(uneven.cells.len() as u64, "cell");
    Err(InputError::new(uneven.line, format!("row {number} has {cells}, not {width}{advice}")))
}

/// A card that `layout` needs and `cards` lack.
fn missing(layout: &Layout, cards: &[PlacedCard]) -> Option<Card> {
    let ranks = if layout.rules.has_aces() { 1 } else { 2 }..=layout.ranks as u8;
    let mut pack = ranks.flat_map(|rank| (0..SUITS as u8).map(move |suit| Card { suit, rank }));
    pack.find(|&wanted| cards.iter().all(|&(card, ..)| card != wanted))
}
