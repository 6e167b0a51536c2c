//! The shuffles behind `PySolFC`'s game numbers.

use std::fmt;

use rand_mt::Mt;

use super::card::Card;
use super::family::{Gaps, rules};
use super::layout::Layout;
use super::rules::Rules;
use crate::interface::{Family, FamilyDescription, Position, SettingError, Settings};
use crate::text::quoted;

/// Lower numbers are always shuffled as Microsoft's `FreeCell` does it.
const FIRST_TWISTED: u128 = 32_000;
const MICROSOFT_END: u128 = 1 << 33;
const TWISTED_END: u128 = 10u128.pow(20);

#[derive(Clone, Copy)]
pub(super) struct GameNumber {
    number: u128,
    /// Whether it was written with `ms`.
    prefixed: bool,
}

impl GameNumber {
    /// The game `offset` after `text`. `PySolFC` shows long numbers after a `#`, in groups.
    pub fn parse(text: &str, offset: u64) -> Result<Self, String> {
        let plain = text.to_ascii_lowercase().replace(['#', ' ', ','], "");
        let digits = plain.strip_prefix("ms").unwrap_or(&plain);
        let prefixed = digits.len() < plain.len();
        let end = if prefixed { MICROSOFT_END } else { TWISTED_END };
        let grouped = digits.trim_start_matches(|letter: char| !letter.is_ascii_digit()) == digits;
        let number =
            digits.replace('-', "").parse::<u128>().ok().filter(|&number| grouped && number > 0);
        let number = number
            .and_then(|number| number.checked_add(offset.into()))
            .filter(|&number| number < end);
        number.map(|number| Self { number, prefixed }).ok_or_else(|| {
            let text = quoted(text.as_bytes());
            format!(
                "{text} is out of PySolFC's game numbers: 1 to 20 digits, or ms1 to ms{}",
                MICROSOFT_END - 1
            )
        })
    }

    /// The cards in the order that they are dealt.
    pub fn pack(self) -> Vec<Card> {
        if self.prefixed || self.number < FIRST_TWISTED {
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

fn shuffled(card: impl Fn(u8) -> Card, mut below: impl FnMut(usize) -> usize) -> Vec<Card> {
    let mut pack: Vec<_> = (0..52).map(card).collect();
    for last in (1..pack.len()).rev() {
        pack.swap(last, below(last + 1));
    }
    pack.reverse();
    pack
}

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

/// Python's `int(random.Random(number).random() * bound)`.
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
        Ok((number.to_string(), Position::new(layout)))
    }
}
