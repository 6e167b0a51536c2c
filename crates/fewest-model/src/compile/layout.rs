//! Where each variable lies in a key.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use fewest::census;

use crate::error::Error;
use crate::model::Model;

/// A state, packed without loss into `WORDS` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(crate) struct Key<const WORDS: usize>([u64; WORDS]);

/// An array would hash its length and then its bytes, which takes several times as long.
impl<const WORDS: usize> Hash for Key<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (pairs, rest) = self.0.as_chunks();
        for &[low, high] in pairs {
            hasher.write_u128(u128::from(high) << 64 | u128::from(low));
        }
        for &word in rest {
            hasher.write_u64(word);
        }
    }
}

impl<const WORDS: usize> census::Key for Key<WORDS> {
    const BYTES: usize = 8 * WORDS;

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        self.0.write(bytes);
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        Self(census::Key::read(bytes))
    }
}

impl<const WORDS: usize> Deref for Key<WORDS> {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.0
    }
}

/// The numbers of words that a key may have. The searches are compiled once for each.
const WIDTHS: [usize; 5] = [1, 2, 4, 8, 32];

/// Calls a function that is generic in the number of words of a key, with the number in a layout.
macro_rules! with_key_width {
    ($layout:expr, $function:ident($($argument:expr),*)) => {
        match $layout.words {
            1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            4 => $function::<4>($($argument),*),
            8 => $function::<8>($($argument),*),
            _ => $function::<32>($($argument),*),
        }
    };
}
pub(crate) use with_key_width;

/// The bits of one variable, which lie within one word. They hold its *code*: its value less `min`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub word: usize,
    pub shift: u32,
    pub bits: u32,
    pub min: i64,
}

impl Field {
    /// A mask of as many low bits as the field has.
    pub fn mask(self) -> u64 {
        (1 << self.bits) - 1
    }

    #[inline]
    fn code(self, key: &[u64]) -> u64 {
        key[self.word] >> self.shift & self.mask()
    }
}

/// The field of each variable of a model.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub fields: Vec<Field>,
    pub words: usize,
}

impl Layout {
    pub fn new(model: &Model) -> Result<Self, Error> {
        let mut fields = Vec::new();
        let (mut word, mut shift) = (0, 0);
        for variable in 0..model.state_len() {
            let symbol = model.symbol_of(variable);
            let bits = symbol.size().next_power_of_two().ilog2();
            if shift + bits.max(1) > 64 {
                word += 1;
                shift = 0;
            }
            fields.push(Field { word, shift, bits, min: symbol.min });
            shift += bits;
        }
        let too_wide = || Error::Invalid("a state needs more than the limit of 2,048 bits".into());
        let words = WIDTHS.into_iter().find(|&words| word < words).ok_or_else(too_wide)?;
        Ok(Self { fields, words })
    }

    pub fn bits(&self) -> u32 {
        self.fields.iter().map(|field| field.bits).sum()
    }

    pub fn pack<const WORDS: usize>(&self, state: &[i64]) -> Key<WORDS> {
        let mut key = Key([0; WORDS]);
        for (variable, &value) in state.iter().enumerate() {
            self.set(&mut key, variable, value);
        }
        key
    }

    /// The key of a state that is given as the code of each variable.
    pub fn pack_codes<const WORDS: usize>(&self, codes: &[u16]) -> Key<WORDS> {
        let mut key = [0; WORDS];
        for (field, &code) in self.fields.iter().zip(codes) {
            key[field.word] |= u64::from(code) << field.shift;
        }
        Key(key)
    }

    pub fn set<const WORDS: usize>(&self, Key(key): &mut Key<WORDS>, variable: usize, value: i64) {
        let field = self.fields[variable];
        key[field.word] &= !(field.mask() << field.shift);
        key[field.word] |= (value - field.min).cast_unsigned() << field.shift;
    }

    pub fn unpack(&self, key: &[u64]) -> Vec<i64> {
        self.fields.iter().map(|field| field.min + field.code(key).cast_signed()).collect()
    }

    /// The code of each variable in a key. The domains must be small enough for the codes to fit.
    pub fn codes(&self, key: &[u64]) -> Vec<u16> {
        self.fields.iter().map(|field| field.code(key) as u16).collect()
    }

    /// The same for a state that is not packed.
    pub fn codes_of_state(&self, state: &[i64]) -> Vec<u16> {
        self.fields
            .iter()
            .zip(state)
            .map(|(field, value)| value.abs_diff(field.min) as u16)
            .collect()
    }

    pub fn state_of_codes(&self, codes: &[u16]) -> Vec<i64> {
        self.fields.iter().zip(codes).map(|(field, &code)| field.min + i64::from(code)).collect()
    }
}
