//! Cards and moves, and how people write them.

use super::SUITS;
use crate::text::number;

const RANK_LETTERS: &[u8; 13] = b"A23456789TJQK";
/// In the order of the rows of the basic rules, and of the contest's digits.
const SUIT_LETTERS: &[u8; SUITS] = b"CHSD";
const SUIT_SIGNS: [[char; 2]; SUITS] = [['♣', '♧'], ['♥', '♡'], ['♠', '♤'], ['♦', '♢']];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Card {
    /// From 0.
    pub suit: u8,
    /// From 1, the ace.
    pub rank: u8,
}

/// A move: a card, and its new row, from 0, if it goes to the first column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub card: Card,
    pub row: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Notation {
    /// `7H`, `TS`.
    Letters,
    /// The contest's: the suit, from 1, then the rank.
    Digits,
}

impl Card {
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
            let is_its = |&suit: &usize| {
                sign == SUIT_LETTERS[suit].into() || SUIT_SIGNS[suit].contains(&sign)
            };
            let suit = (0..SUITS).find(is_its)? as u8;
            let rank = match word.as_bytes()[..at] {
                [b'1', b'0'] | [b'X'] => 10,
                [letter] => RANK_LETTERS.iter().position(|&known| known == letter)? as u8 + 1,
                _ => return None,
            };
            Some(Self { suit, rank })
        })
    }

    pub fn digits(self) -> u8 {
        (self.suit + 1) * 10 + self.rank
    }
}

impl Step {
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
    pub fn card(self, card: Card) -> String {
        match self {
            Self::Digits if card.rank <= 9 => card.digits().to_string(),
            _ => [RANK_LETTERS[usize::from(card.rank - 1)], SUIT_LETTERS[usize::from(card.suit)]]
                .map(char::from)
                .iter()
                .collect(),
        }
    }

    pub fn step(self, Step { card, row }: Step) -> String {
        row.map_or_else(|| self.card(card), |row| format!("{}@{}", self.card(card), row + 1))
    }
}
