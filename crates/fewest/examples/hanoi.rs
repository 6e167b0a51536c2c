//! The Towers of Hanoi with four pegs, counted by depth: `cargo run --release --example hanoi -- 12`
//!
//! A rank has two bits for the peg of each disc, smallest first, so a segment is the large discs.

use std::error::Error;
use std::num::NonZeroUsize;

use fewest::Budget;
use fewest::census::{Bitmap, Census, Members, Segmented};

const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

/// The numbers of small discs, which make up an offset, and of large ones, which make up a segment.
struct Hanoi {
    small: usize,
    large: usize,
}

/// The bits of `pegs` that change when the smallest disc on either of two pegs moves to the other.
/// It is 0 if none of the `discs` is on those pegs.
fn change(pegs: usize, discs: usize, [one, other]: [usize; 2]) -> usize {
    let ones = (usize::MAX / 3) & ((1 << (2 * discs)) - 1);
    let on = |peg: usize| {
        let differences = pegs ^ (ones * peg);
        ones & !(differences | differences >> 1)
    };
    let on_either = on(one) | on(other);
    (on_either & on_either.wrapping_neg()) * (one ^ other)
}

impl Segmented for Hanoi {
    /// Two pegs, and whether it is a large disc that goes between them.
    type Link = ([usize; 2], bool);

    fn segments(&self) -> usize {
        1 << (2 * self.large)
    }

    fn segment_len(&self) -> usize {
        1 << (2 * self.small)
    }

    fn links(&self, segment: usize, mut visit: impl FnMut(usize, Self::Link)) {
        for pair in PAIRS {
            visit(segment, (pair, false));
            visit(segment ^ change(segment, self.large, pair), (pair, true));
        }
    }

    /// A state with no such move stays as it is, and is dropped as one already seen.
    fn carry(&self, (pair, is_large): Self::Link, from: Members, to: &mut Bitmap) {
        if !is_large {
            return to.add_mapped(from, |pegs| pegs ^ change(pegs, self.small, pair));
        }
        from.each(|pegs| {
            if change(pegs, self.small, pair) == 0 {
                to.insert(pegs);
            }
        });
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut numbers = std::env::args().skip(1).map(|word| word.parse::<NonZeroUsize>());
    let usage = "give the number of discs, 1 to 19, and then the threads if not all";
    let discs = numbers.next().and_then(Result::ok).filter(|n| n.get() <= 19).ok_or(usage)?.get();
    let threads = numbers.next().unwrap_or(Ok(std::thread::available_parallelism()?))?;

    let hanoi = Hanoi { small: discs.min(9), large: discs.saturating_sub(9) };
    let counts = Census::new().budget(Budget::new().threads(threads)).ranked(&hanoi, [0])?;
    for (moves, positions) in counts.depths.iter().enumerate() {
        println!("{moves:3} {positions:12}");
    }
    counts.gave_up.map_or(Ok(()), |reason| Err(reason.into()))
}
