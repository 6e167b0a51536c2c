//! Keys that can be written to disk and sent between machines.

use std::hash::Hash;

/// A key that has the same encoding in bytes on every machine: an integer, a `bool`, a `char`, or an
/// array or a short tuple of keys.
#[diagnostic::on_unimplemented(
    message = "a census cannot write `{Self}` as bytes",
    label = "this needs a key that implements `fewest::census::Key`",
    note = "integers do, and so do arrays and tuples of them"
)]
pub trait Key: Copy + Ord + Hash + Send + Sync {
    /// The length of the encoding.
    const BYTES: usize;

    /// Fills `bytes`, which has that length.
    fn write(&self, bytes: &mut [u8]);

    /// The key that filled `bytes`.
    fn read(bytes: &[u8]) -> Self;
}

macro_rules! integer_keys {
    ($($integer:ty),*) => {$(
        impl Key for $integer {
            const BYTES: usize = size_of::<Self>();

            #[inline]
            fn write(&self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the length is right"))
            }
        }
    )*};
}

integer_keys!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128);

/// Implements [`Key`] for a type by converting it to and from another key.
macro_rules! converted_key {
    ($type:ty as $stored:ty, $restore:expr) => {
        impl Key for $type {
            const BYTES: usize = <$stored>::BYTES;

            #[inline]
            fn write(&self, bytes: &mut [u8]) {
                (*self as $stored).write(bytes);
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                $restore(<$stored>::read(bytes))
            }
        }
    };
}

converted_key!(usize as u64, |number| number as usize);
converted_key!(isize as i64, |number| number as isize);
converted_key!(bool as u8, |byte| byte != 0);
converted_key!(char as u32, |code| char::from_u32(code).unwrap_or_default());

macro_rules! tuple_key {
    ($($field:tt: $type:ident),*) => {
        impl<$($type: Key),*> Key for ($($type,)*) {
            const BYTES: usize = 0 $(+ $type::BYTES)*;

            #[inline]
            fn write(&self, mut bytes: &mut [u8]) {
                $(self.$field.write(bytes.split_off_mut(..$type::BYTES).expect("the length is right"));)*
            }

            #[inline]
            fn read(mut bytes: &[u8]) -> Self {
                ($($type::read(bytes.split_off(..$type::BYTES).expect("the length is right")),)*)
            }
        }
    };
}

tuple_key!(0: A, 1: B);
tuple_key!(0: A, 1: B, 2: C);
tuple_key!(0: A, 1: B, 2: C, 3: D);

impl<K: Key, const N: usize> Key for [K; N] {
    const BYTES: usize = K::BYTES * N;

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        self.iter().zip(bytes.chunks_exact_mut(K::BYTES)).for_each(|(key, bytes)| key.write(bytes));
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        std::array::from_fn(|nth| K::read(&bytes[nth * K::BYTES..][..K::BYTES]))
    }
}

/// A hash of a key's bytes. It decides the key's segment, so checkpoints depend on it never changing.
#[inline]
pub(super) fn stable_hash(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let (words, rest) = bytes.as_chunks();
    let rest = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    mix(words.fold(0x243f_6a88_85a3_08d3, mix), rest)
}
