//! Dealing the game that `PySolFC` deals for a given game number.

use std::fmt;

use rand_mt::Mt;

use super::card::Card;
use super::family::Gaps;
use super::layout::Layout;
use super::rules::Rules;
use super::settings::{position, rules};
use crate::interface::{Family, FamilyDescription, Position, SettingError, Settings};
use crate::text::quoted;

/// The first game number that is shuffled with the Mersenne Twister. Lower numbers, and those
/// written with `ms`, are shuffled as Microsoft's `FreeCell` does it.
const MERSENNE_START: u128 = 32_000;
const MICROSOFT_END: u128 = 1 << 33;
const MERSENNE_END: u128 = 10u128.pow(20);

/// A game number, which is the seed of a shuffle.
#[derive(Clone, Copy)]
pub(super) struct GameNumber {
    number: u128,
    /// Whether it was written with `ms`.
    prefixed: bool,
}

impl GameNumber {
    /// The number that is `offset` after the one in `text`. `PySolFC` shows a long number after a
    /// `#` and in groups of digits, and that form is read too.
    pub fn parse(text: &str, offset: u64) -> Result<Self, String> {
        let plain = text.to_ascii_lowercase().replace(['#', ' ', ','], "");
        let digits = plain.strip_prefix("ms").unwrap_or(&plain);
        let prefixed = digits.len() < plain.len();
        let end = if prefixed { MICROSOFT_END } else { MERSENNE_END };
        let starts_with_digit = digits.starts_with(|letter: char| letter.is_ascii_digit());
        if let Ok(first @ 1..) = digits.replace('-', "").parse::<u128>()
            && starts_with_digit
            && let Some(number) = first.checked_add(offset.into())
            && number < end
        {
            return Ok(Self { number, prefixed });
        }
        Err(format!(
            "{} is not a PySolFC game number: give 1 to 20 digits, or ms1 to ms{}",
            quoted(text),
            MICROSOFT_END - 1
        ))
    }

    /// The cards in the order that they are dealt.
    pub fn pack(self) -> Vec<Card> {
        if self.prefixed || self.number < MERSENNE_START {
            let card =
                |nth: u8| Card { suit: [0, 3, 1, 2][usize::from(nth % 4)], rank: nth / 4 + 1 };
            shuffled(card, microsoft(self.number as u64))
        } else {
            let card =
                |nth: u8| Card { suit: [0, 2, 1, 3][usize::from(nth / 13)], rank: nth % 13 + 1 };
            shuffled(card, python(self.number))
        }
    }
}

/// A Fisher–Yates shuffle of the pack whose cards `card` gives in order. `below(n)` draws a number
/// under `n`.
fn shuffled(card: impl Fn(u8) -> Card, mut below: impl FnMut(usize) -> usize) -> Vec<Card> {
    let mut pack: Vec<_> = (0..52).map(card).collect();
    for last in (1..pack.len()).rev() {
        pack.swap(last, below(last + 1));
    }
    pack.reverse();
    pack
}

/// Draws numbers below a bound from Microsoft's linear congruential generator, as `PySolFC` extends
/// it to larger seeds.
fn microsoft(number: u64) -> impl FnMut(usize) -> usize {
    let mut state = number % (1 << 32);
    move |bound| {
        state = (state * 214_013 + 2_531_011) % (1 << 33);
        let draw = match number >> 31 {
            0 => state >> 16 & 0x7fff,
            1 => state >> 16 & 0x7fff | 0x8000,
            _ => (state >> 16 & 0xffff) + 1,
        };
        draw as usize % bound
    }
}

/// Draws numbers below a bound as Python's `int(random.Random(number).random() * bound)` does.
fn python(number: u128) -> impl FnMut(usize) -> usize {
    let words = (0..4).map(|nth| number >> (32 * nth)).take_while(|&rest| rest > 0);
    let mut twister = Mt::new_with_key(words.map(|rest| rest as u32));
    move |bound| {
        let [high, low] = [5, 6].map(|spare| f64::from(twister.next_u32() >> spare));
        let fraction = (high * f64::from(1 << 26) + low) / (1u64 << 53) as f64;
        #[expect(clippy::cast_sign_loss)]
        let index = (fraction * bound as f64) as usize;
        index
    }
}

impl fmt::Display for GameNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.prefixed { "ms" } else { "" }, self.number)
    }
}

impl Family {
    /// The game of Gaps that `PySolFC` numbers `offset` after `number`, with its own number.
    ///
    /// # Errors
    /// If there is no such game, or this is another family.
    pub fn pysol(
        self,
        number: &str,
        offset: u64,
        settings: &Settings,
    ) -> Result<(String, Position), SettingError> {
        settings.check(self)?;
        if self.name() != Gaps.name() {
            return Err(SettingError(format!("PySolFC has no game of {}", self.name())));
        }
        let number = GameNumber::parse(number, offset).map_err(SettingError)?;
        let layout = Layout::deal(rules(settings).unwrap_or(Rules::Montana), &number.pack());
        Ok((number.to_string(), position(layout, settings, number.number as u64)))
    }
}
