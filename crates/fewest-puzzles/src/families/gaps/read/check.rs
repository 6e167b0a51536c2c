//! Checking that four rows of cells hold a whole pack, and making them into a layout.

use crate::families::gaps::SUITS;
use crate::families::gaps::card::{Card, Notation};
use crate::families::gaps::layout::{Layout, MAX_RANKS};
use crate::families::gaps::rules::Rules;
use crate::grid::Size;
use crate::position_file::common_length;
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

/// The layout that `rows` show. If no `rules` are given, they are inferred from the aces and the
/// length of the rows.
pub(super) fn layout(rows: &[CardRow], rules: Option<Rules>) -> Result<Layout, InputError> {
    let lengths: Vec<_> = rows.iter().map(|row| (row.line, row.cells.len())).collect();
    let width =
        common_length(&lengths).map_err(|error| error.with_advice("a gap is written --"))?;
    let size = Size { rows: SUITS, columns: width };
    let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).collect();
    let in_digits = cells.iter().all(|cell| cell.in_digits || cell.card.is_none());
    let cards: Vec<_> = cells.iter().map(|cell| cell.card).collect();
    let notation = if in_digits { Notation::Digits } else { Notation::Letters };

    let has_gaps = cards.contains(&None);
    let first_cards = rows.iter().filter_map(|row| row.cells.first()?.card);
    let leading_aces = first_cards.filter(|card| card.rank == 1).count();
    // A whole pack as it was dealt has its aces where the gaps will be. With fewer ranks and no
    // rules named, it could as well be a deal of the contest's.
    let aces_are_gaps = !has_gaps && rules.map_or(width == MAX_RANKS, |rules| !rules.has_aces());
    let seems_to_have_aces = width > MAX_RANKS || (leading_aces > SUITS / 2 && has_gaps);
    let rules = rules.unwrap_or(if seems_to_have_aces { Rules::BlueMoon } else { Rules::Montana });
    let skipped = usize::from(!rules.has_aces());
    let ranks = (width + skipped).saturating_sub(1);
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
    for (cell, &card) in cards.iter().enumerate() {
        let Some(card) = card else { continue };
        let (row, column) = size.locate(cell);
        let complaint = if let Some(first) = cards[..cell].iter().position(|&it| it == Some(card)) {
            format!("is also in {}", size.place(first))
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
        let mut cause =
            format!("{} in {} {complaint}", notation.format_card(card), size.place(cell));
        if let Some(card) = missing(&layout, &cards) {
            cause = format!("{cause}; {} is missing", notation.format_card(card));
        }
        return Err(InputError::new(rows[row].line, cause));
    }
    if let Some(card) = missing(&layout, &cards) {
        let gaps = (0..cards.len()).filter(|&cell| cards[cell].is_none());
        let gaps: Vec<_> = gaps.map(|cell| size.place(cell)).take(8).collect();
        let (card, gaps) = (notation.format_card(card), gaps.join("; "));
        let cause = format!("{card} is missing; it must be in one of the gaps: {gaps}");
        return Err(InputError::new(rows[0].line, cause));
    }
    Ok(layout)
}

/// A card that `layout` needs and `cards` lack.
fn missing(layout: &Layout, cards: &[Option<Card>]) -> Option<Card> {
    let ranks = if layout.rules.has_aces() { 1 } else { 2 }..=layout.ranks as u8;
    let mut pack = ranks.flat_map(|rank| (0..SUITS as u8).map(move |suit| Card { suit, rank }));
    pack.find(|&wanted| !cards.contains(&Some(wanted)))
}
