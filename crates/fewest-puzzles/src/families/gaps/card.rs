//! Cards and moves, and how people write them.

use super::SUITS;
use crate::text::number;

const RANK_LETTERS: &[u8; 13] = b"A23456789TJQK";
/// The suits, in the order that the basic rules give them to the rows and the contest numbers them.
const SUIT_LETTERS: &[u8; SUITS] = b"CHSD";
const SUIT_SIGNS: [[char; 2]; SUITS] = [['♣', '♧'], ['♥', '♡'], ['♠', '♤'], ['♦', '♢']];

/// A playing card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Card {
    /// The suit, from 0 for clubs, in the order of [`SUIT_LETTERS`].
    pub suit: u8,
    /// The rank, from 1 for the ace.
    pub rank: u8,
}

/// A move as a player gives it. The card decides where it goes, unless it is a two that starts a
/// row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CardMove {
    pub card: Card,
    /// The row, from 0, whose first column the card moves to.
    pub row: Option<u8>,
}

/// A way to write cards. Answers use the notation of the position that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Notation {
    /// A rank and a suit, such as `7H` or `TS`.
    Letters,
    /// The contest's two digits: the suit, from 1, and then the rank.
    Digits,
}

impl Card {
    /// Reads a card in the contest's notation, from a pack with this many `ranks`.
    #[inline]
    pub fn parse_digits(word: &[u8], ranks: usize) -> Option<Self> {
        let digits = number(word)?;
        let (suit, rank) = (digits / 10, digits % 10);
        ((1..=SUITS as u64).contains(&suit) && (1..=ranks as u64).contains(&rank))
            .then(|| Self { suit: suit as u8 - 1, rank: rank as u8 })
    }

    /// Reads `TH`, `XH`, `10H`, `10h`, `10♥` or two digits.
    pub fn parse(word: &[u8]) -> Option<Self> {
        Self::parse_digits(word, 9).or_else(|| {
            // Phones put a selector after a suit's sign, to draw it in colour.
            let word = str::from_utf8(word)
                .ok()?
                .trim_end_matches(['\u{fe0e}', '\u{fe0f}'])
                .to_ascii_uppercase();
            let (at, sign) = word.char_indices().last()?;
            let has_sign = |&suit: &usize| {
                sign == SUIT_LETTERS[suit].into() || SUIT_SIGNS[suit].contains(&sign)
            };
            let suit = (0..SUITS).find(has_sign)? as u8;
            let rank = match word.as_bytes()[..at] {
                [b'1', b'0'] | [b'X'] => 10,
                [letter] => RANK_LETTERS.iter().position(|&known| known == letter)? as u8 + 1,
                _ => return None,
            };
            Some(Self { suit, rank })
        })
    }

    /// The card in the contest's notation, as a number.
    pub fn digits(self) -> u8 {
        (self.suit + 1) * 10 + self.rank
    }
}

impl CardMove {
    /// Reads a card, perhaps with `@` and a row from 1.
    pub fn parse(text: &str) -> Option<Self> {
        let (card, row) = match text.split_once('@') {
            Some((card, row @ ("1" | "2" | "3" | "4"))) => (card, Some(row.as_bytes()[0] - b'1')),
            _ => (text, None),
        };
        Some(Self { card: Card::parse(card.as_bytes())?, row })
    }
}

impl Notation {
    pub fn format_card(self, card: Card) -> String {
        match self {
            Self::Digits if card.rank <= 9 => card.digits().to_string(),
            _ => {
                let rank = char::from(RANK_LETTERS[usize::from(card.rank - 1)]);
                format!("{rank}{}", char::from(SUIT_LETTERS[usize::from(card.suit)]))
            }
        }
    }

    pub fn format_move(self, CardMove { card, row }: CardMove) -> String {
        match row {
            Some(row) => format!("{}@{}", self.format_card(card), row + 1),
            None => self.format_card(card),
        }
    }
}
