//! The seed of a command's random choices.

use std::hash::{BuildHasher, RandomState};

use clap::Args;

use crate::console::print::note;

/// The `--seed` option.
#[derive(Args)]
pub struct SeedArg {
    /// Seed the random choices, which are then the same on any machine [default: a new seed, which
    /// is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedArg {
    pub fn given_or_new(&self) -> u64 {
        // Twelve digits are easy to retype.
        self.given_or_new_below(1_000_000_000_000)
    }

    pub fn given_or_new_below(&self, limit: u64) -> u64 {
        self.seed.unwrap_or_else(|| {
            // `RandomState` is keyed from the system's randomness.
            let seed = RandomState::new().hash_one(()) % limit;
            note(format!("using --seed {seed}"));
            seed
        })
    }
}
