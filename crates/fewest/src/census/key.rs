//! Keys that can be written to disk and sent between machines.

use std::hash::Hash;

/// A key that has the same encoding in bytes on every machine: an integer of fixed width, or an array
/// of keys.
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
