//! Gaps: four rows of cards, where a gap takes the successor of the card to its left.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod card;
mod contest;
mod deal;
mod layout;
mod pruned;
mod relax;

pub(crate) use contest::Gap;

const SUITS: usize = 4;
