//! How many flips it takes to sort a stack of pancakes: `cargo run --release --example pancakes -- 11`
//!
//! A segment is the places of all but the eight smallest. An offset is the order of those eight, and
//! any flip reverses the first few of them, so a small table makes every move.

use std::error::Error;
use std::num::NonZeroUsize;

use fewest::Budget;
use fewest::census::{Bitmap, Census, Members, Segmented};

/// A stack of `count` pancakes, of which the places of the `large` ones decide the segment.
struct Pancakes {
    count: usize,
    large: usize,
    /// `flips[n][order]` is the order of the small pancakes after the first `n` of them are reversed.
    flips: Vec<Vec<u16>>,
}

/// The number of `picks` among all ways to pick as many from `things`, in order.
fn rank(picks: &[usize], things: usize) -> usize {
    let digit =
        |at: usize| picks[at] - picks[..at].iter().filter(|&&pick| pick < picks[at]).count();
    (0..picks.len()).fold(0, |rank, at| rank * (things - at) + digit(at))
}

/// The inverse of [`rank`].
fn unrank(mut rank: usize, things: usize, count: usize) -> Vec<usize> {
    let mut picks = vec![0; count];
    for at in (0..count).rev() {
        let digit = rank % (things - at);
        picks[at + 1..].iter_mut().for_each(|later| *later += usize::from(*later >= digit));
        picks[at] = digit;
        rank /= things - at;
    }
    picks
}

impl Pancakes {
    fn new(count: usize) -> Self {
        let small = count.min(8);
        let mut flips = vec![Vec::new(); small + 1];
        for number in 0..(1..=small).product() {
            let order = unrank(number, small, small);
            for (flipped, table) in flips.iter_mut().enumerate() {
                let mut order = order.clone();
                order[..flipped].reverse();
                table.push(rank(&order, small) as u16);
            }
        }
        Self { count, large: count - small, flips }
    }
}

impl Segmented for Pancakes {
    /// How many small pancakes are flipped.
    type Link = usize;

    fn segments(&self) -> usize {
        (self.count + 1 - self.large..=self.count).product()
    }

    fn segment_len(&self) -> usize {
        self.flips[0].len()
    }

    fn links(&self, segment: usize, mut visit: impl FnMut(usize, usize)) {
        let places = unrank(segment, self.count, self.large);
        for flipped in 2..=self.count {
            let turn = |&place: &usize| if place < flipped { flipped - 1 - place } else { place };
            let before: Vec<_> = places.iter().map(turn).collect();
            let small = flipped - places.iter().filter(|&&place| place < flipped).count();
            visit(rank(&before, self.count), small);
        }
    }

    fn carry(&self, small: usize, from: Members, to: &mut Bitmap) {
        let flip = &self.flips[small][..];
        if small < 2 { to.add(from) } else { to.add_mapped(from, |order| flip[order].into()) }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut numbers = std::env::args().skip(1).map(|word| word.parse::<NonZeroUsize>());
    let usage = "give the number of pancakes, 1 to 14, and then the threads if not all";
    let count = numbers.next().and_then(Result::ok).filter(|n| n.get() <= 14).ok_or(usage)?.get();
    let threads = numbers.next().unwrap_or(Ok(std::thread::available_parallelism()?))?;

    let pancakes = Pancakes::new(count);
    let bottom: Vec<_> = (count - pancakes.large..count).collect();
    let sorted = rank(&bottom, count) * pancakes.segment_len();
    let census = Census::new().budget(Budget::new().threads(threads));
    let counts = census.ranked(&pancakes, [sorted as u64])?;
    for (flips, stacks) in counts.depths.iter().enumerate() {
        println!("{flips:3} {stacks:12}");
    }
    counts.gave_up.map_or(Ok(()), |reason| Err(reason.into()))
}
