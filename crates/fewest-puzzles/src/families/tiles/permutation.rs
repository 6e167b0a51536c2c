//! Lexicographic ranking of partial permutations: the ordered selections of some of up to 32 items.
//!
//! A rank is a mixed-radix number whose digits are the Lehmer code of the permutation.

/// The number of partial permutations that have `length` of `items` items.
pub(super) fn count(items: usize, length: usize) -> usize {
    (items + 1 - length..=items).product()
}

#[inline]
pub(super) fn rank(permutation: &[u8], items: usize) -> usize {
    let mut rank = 0;
    for (at, &item) in permutation.iter().enumerate() {
        let smaller: u8 = permutation[..at].iter().map(|&earlier| u8::from(earlier < item)).sum();
        rank = rank * (items - at) + usize::from(item - smaller);
    }
    rank
}

/// Fills `permutation` with the one of its length that has this rank.
#[inline]
pub(super) fn unrank(mut rank: usize, items: usize, permutation: &mut [u8]) {
    for at in (0..permutation.len()).rev() {
        let digit = (rank % (items - at)) as u8;
        for later in &mut permutation[at + 1..] {
            *later += u8::from(*later >= digit);
        }
        permutation[at] = digit;
        rank /= items - at;
    }
}

/// For each rank, whether its digits add up to an odd number. If `length` equals `items`, that is
/// whether the permutation is odd.
pub(super) fn parities(items: usize, length: usize) -> Vec<bool> {
    let mut parities = vec![false];
    for radix in items + 1 - length..=items {
        let with_digit = |digit| parities.iter().map(move |is_odd| is_odd ^ (digit % 2 == 1));
        parities = (0..radix).flat_map(with_digit).collect();
    }
    parities
}

/// Moves the item at index `from` to index `to`, and keeps the others in order.
pub(super) fn move_item(items: &mut [u8], from: usize, to: usize) {
    if from < to { items[from..=to].rotate_left(1) } else { items[to..=from].rotate_right(1) }
}
