//! Gaps: four rows of cards, where a gap takes the successor of the card to its left.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod board;
mod card;
mod census;
mod consolation;
mod contest;
mod deal;
mod every_win;
mod family;
mod layout;
mod methods;
mod position;
mod pruned;
mod pysol;
mod read;
mod relax;
mod rules;
mod searches;

pub use consolation::Consolation;
pub(crate) use contest::Gap;
pub(crate) use family::Gaps;

const SUITS: usize = 4;
