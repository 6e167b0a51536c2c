//! Deals that contestants' programs tend to get wrong.

use super::{Dataset, RANKS};

/// The deal in which each row has its own suit, in the order of `ranks`.
pub(super) fn each_row(ranks: [u8; RANKS]) -> Dataset {
    Dataset(std::array::from_fn(|at| (at / RANKS + 1) as u8 * 10 + ranks[at % RANKS]))
}

/// Every edge case, from a deal that is already solved to the hardest known.
pub(super) fn all() -> Vec<Dataset> {
    let solved = each_row([2, 3, 4, 5, 6, 7, 1]);
    let swapped = |first, second| {
        let mut dataset = solved;
        dataset.0.swap(first, second);
        dataset
    };
    let mut cases = vec![
        solved,
        // Still solved, with the aces in other rows' gaps.
        swapped(6, 27),
        // One move from solved, in the first row and in the last.
        swapped(5, 6),
        swapped(26, 27),
        // No move at all: every gap follows a seven.
        swapped(0, 7),
        // Every gap follows a seven that is out of place.
        each_row([7, 1, 2, 3, 4, 5, 6]),
        // A gap that follows a gap.
        swapped(5, 13),
        // Each row has to shift left, or to be reversed.
        each_row([1, 2, 3, 4, 5, 6, 7]),
        each_row([7, 6, 5, 4, 3, 2, 1]),
    ];
    cases.extend(HARDEST.map(Dataset));
    cases
}

/// The hardest deals that `fewest generate gap --hardest` has found: by length, and by states.
#[rustfmt::skip]
const HARDEST: [[u8; 28]; 2] = [
    [
        11, 22, 24, 46, 15, 17, 31,
        23, 32, 43, 34, 25, 16, 27,
        42, 44, 36, 13, 47, 37, 45,
        33, 35, 14, 21, 12, 26, 41,
    ],
    [
        14, 22, 25, 43, 15, 41, 37,
        24, 33, 36, 12, 11, 26, 47,
        27, 32, 17, 23, 45, 16, 31,
        13, 34, 46, 44, 42, 35, 21,
    ],
];
