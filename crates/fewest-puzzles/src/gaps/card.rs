//! A playing card.

use std::fmt;

use super::SUITS;
use crate::text::number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Card {
    /// From 0.
    pub suit: u8,
    /// From 1, the ace.
    pub rank: u8,
}

impl Card {
    /// The card that the contest writes as `digits`: its suit, from 1, then its rank.
    #[inline]
    pub fn from_digits(digits: u64, ranks: usize) -> Option<Self> {
        let (suit, rank) = (digits / 10, digits % 10);
        ((1..=SUITS as u64).contains(&suit) && (1..=ranks as u64).contains(&rank))
            .then(|| Self { suit: suit as u8 - 1, rank: rank as u8 })
    }

    #[inline]
    pub fn parse_digits(word: &[u8], ranks: usize) -> Option<Self> {
        Self::from_digits(number(word)?, ranks)
    }

    pub fn digits(self) -> u8 {
        (self.suit + 1) * 10 + self.rank
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digits().fmt(f)
    }
}
