//! Random numbers that depend only on a seed, on every machine and in every version.
//!
//! `ChaCha8` is a published algorithm. How `rand` turns its bits into ranges and shuffles may change
//! between versions, so that is done here.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

/// A seeded random number generator.
pub(crate) struct Rng(ChaCha8Rng);

impl Rng {
    /// Each `stream` of a seed is independent, so that work can be shared out in any way.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number below `bound`, with a bias of at most `bound` in 2⁶⁴.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A seed for another generator, short enough to retype.
    pub fn next_seed(&mut self) -> u64 {
        self.0.next_u64() % 1_000_000_000_000
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
