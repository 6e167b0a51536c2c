//! Numbering the ways to pick some of up to 32 things in order, as a dictionary would list them.

/// The ways to pick `count` of `things`.
pub(super) fn ways(things: usize, count: usize) -> usize {
    (things + 1 - count..=things).product()
}

#[inline]
pub(super) fn rank(picks: &[u8], things: usize) -> usize {
    let digit =
        |at: usize| picks[at] - picks[..at].iter().map(|&it| u8::from(it < picks[at])).sum::<u8>();
    (0..picks.len()).fold(0, |rank, at| rank * (things - at) + usize::from(digit(at)))
}

/// Fills `picks`.
#[inline]
pub(super) fn unrank(mut rank: usize, things: usize, picks: &mut [u8]) {
    for at in (0..picks.len()).rev() {
        let digit = (rank % (things - at)) as u8;
        picks[at + 1..].iter_mut().for_each(|later| *later += u8::from(*later >= digit));
        (picks[at], rank) = (digit, rank / (things - at));
    }
}

/// For each way in turn, whether the digits of its rank add up to an odd number. When every thing is
/// picked, that is whether their order is odd.
pub(super) fn parities(things: usize, count: usize) -> Vec<bool> {
    (things + 1 - count..=things).fold(vec![false], |lower, radix| {
        (0..radix).flat_map(|digit| lower.iter().map(move |odd| odd ^ (digit % 2 == 1))).collect()
    })
}

/// Takes the item at `from`, and puts it back so that it is at `to`.
pub(super) fn shift(items: &mut [u8], from: usize, to: usize) {
    if from < to { items[from..=to].rotate_left(1) } else { items[to..=from].rotate_right(1) }
}
