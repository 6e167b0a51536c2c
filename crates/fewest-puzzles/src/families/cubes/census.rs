//! Every position of a tray: in rank space where the cubes are much alike, and otherwise by key.
//!
//! A rank has a digit for the look in each cell. The last cell's goes in the place of the hole's, so
//! a move swaps two digits and turns one. A segment is the hole and the high digits.

use fewest::census::{Bitmap, Census, Counts, Members, Segmented};

use super::goals::Goals;
use super::layout::Layout;
use super::looks::{Look, Looks};
use super::tray::{Floor, MAX_WORDS, Position, Tray, words_for};
use crate::grid::Direction;
use crate::interface::{CensusError, Scope, most_goals};

const LONGEST_SEGMENT: u64 = 1 << 21;
const MOST_RANKS: u64 = 1 << 40;
/// Past this, the first layers would be a few bits in each of many segments.
const MOST_RANKS_IF_SHALLOW: u64 = 1 << 28;

pub(super) fn count(
    layout: &Layout,
    census: Census,
    scope: Scope,
) -> Result<Counts<Layout>, CensusError> {
    let (floor, looks) = (layout.floor(), layout.looks());
    match words_for(&floor, &looks) {
        1 => count_in::<1>(layout, &Tray::new(floor, &looks), &looks, census, scope),
        2 => count_in::<2>(layout, &Tray::new(floor, &looks), &looks, census, scope),
        _ => count_in::<MAX_WORDS>(layout, &Tray::new(floor, &looks), &looks, census, scope),
    }
}

fn count_in<const WORDS: usize>(
    layout: &Layout,
    tray: &Tray<WORDS>,
    looks: &Looks,
    census: Census,
    scope: Scope,
) -> Result<Counts<Layout>, CensusError> {
    let starts = match scope.from_goals.then(|| Goals::of_any_start(layout, &tray.floor, looks)) {
        None => vec![layout.packed(tray, looks)],
        Some(Err(_)) => Vec::new(),
        Some(Ok(goals)) => {
            let most = most_goals::<Position<WORDS>>(census.limits());
            goals.list(tray, most).ok_or(CensusError::TooManyGoals(most))?
        }
    };
    let tally = match Ranks::new(&tray.floor, looks, scope) {
        Some(ranks) => {
            let starts = starts.into_iter().map(|start| ranks.rank(tray, start));
            census.ranked(&ranks, starts)?.map(|rank| ranks.position(tray, rank))
        }
        None => census.two_way(tray, starts)?,
    };
    Ok(tally.map(|position| layout.showing(position, tray, looks)))
}

struct Ranks<'a> {
    floor: &'a Floor,
    looks: &'a Looks,
    /// The value of each digit, and then the number of all their combinations.
    weights: Vec<u64>,
    segment_len: u64,
}

/// A roll from one cell into the hole.
#[derive(Clone, Copy)]
struct Roll {
    hole: usize,
    from: usize,
    direction: Direction,
}

impl<'a> Ranks<'a> {
    /// None if few of the ranks could be reached: with many kinds of cube, or only one loop to go round.
    fn new(floor: &'a Floor, looks: &'a Looks, scope: Scope) -> Option<Self> {
        let cells = floor.cells.len();
        let weights = (0..cells as u32).map(|digit| (looks.count() as u64).checked_pow(digit));
        let weights: Vec<_> = weights.collect::<Option<_>>()?;
        let segment_len = weights.iter().copied().rfind(|&it| it <= LONGEST_SEGMENT)?;
        let edges = floor.entrances.iter().flatten().flatten().count() / 2;
        let is_small = weights[cells - 1]
            <= if scope.is_shallow() { MOST_RANKS_IF_SHALLOW } else { MOST_RANKS } / cells as u64;
        let is_full =
            edges > cells && (0..looks.count() as Look).all(|look| looks.are_one_cube(0, look));
        (is_small && is_full).then_some(Self { floor, looks, weights, segment_len })
    }

    /// The digit that holds the look in `cell`.
    fn digit(&self, cell: usize, hole: usize) -> u64 {
        self.weights[if cell + 1 == self.weights.len() { hole } else { cell }]
    }

    fn look(&self, digits: u64, weight: u64) -> u64 {
        digits / weight % self.looks.count() as u64
    }

    fn cubes(&self, hole: usize) -> impl Iterator<Item = usize> {
        (0..self.weights.len()).filter(move |&cell| cell != hole)
    }

    fn segment(&self, digits: u64, hole: usize) -> usize {
        (digits / self.segment_len) as usize * self.weights.len() + hole
    }

    /// The hole, and the digits at offset 0.
    fn origin(&self, segment: usize) -> (usize, u64) {
        (segment % self.weights.len(), (segment / self.weights.len()) as u64 * self.segment_len)
    }

    fn rank<const WORDS: usize>(&self, tray: &Tray<WORDS>, position: Position<WORDS>) -> u64 {
        let hole = position.hole();
        let value = |cell| u64::from(tray.look(position, cell)) * self.digit(cell, hole);
        let digits: u64 = self.cubes(hole).map(value).sum();
        self.segment(digits, hole) as u64 * self.segment_len + digits % self.segment_len
    }

    fn position<const WORDS: usize>(&self, tray: &Tray<WORDS>, rank: u64) -> Position<WORDS> {
        let (hole, high) = self.origin((rank / self.segment_len) as usize);
        let look = |cell| self.look(high + rank % self.segment_len, self.digit(cell, hole)) as Look;
        tray.position(hole, self.cubes(hole).map(|cell| (cell, look(cell))))
    }

    #[inline]
    fn rolled(&self, digits: u64, Roll { hole, from, direction }: Roll) -> u64 {
        let (leaving, arriving) = (self.digit(from, hole), self.digit(hole, from));
        let (look, displaced) = (self.look(digits, leaving), self.look(digits, arriving));
        let turned = u64::from(self.looks.turns[look as usize][direction as usize]);
        // Where the two digits are one, so are the two looks, and this changes nothing.
        let swapped = digits + displaced * leaving - look * leaving;
        swapped + turned * arriving - displaced * arriving
    }
}

impl Segmented for Ranks<'_> {
    /// A roll, and the high digits before and after it.
    type Link = (Roll, u64, u64);

    fn segments(&self) -> usize {
        self.segment(self.weights[self.weights.len() - 1], 0)
    }

    fn segment_len(&self) -> usize {
        self.segment_len as usize
    }

    fn links(&self, segment: usize, mut visit: impl FnMut(usize, Self::Link)) {
        let (hole, high) = self.origin(segment);
        for (direction, from) in self.floor.ways_into(hole) {
            // Undoing the roll may swap a low digit, whatever it is, with a high one.
            let lower = self.digit(from, hole).min(self.digit(hole, from));
            let samples = if lower < self.segment_len { self.looks.count() as u64 } else { 1 };
            let undone = |look| self.rolled(high + look * lower, Roll { hole, from, direction });
            let mut sources: Vec<_> =
                (0..samples).map(|it| self.segment(undone(it), from)).collect();
            sources.dedup();
            let roll = Roll { hole: from, from: hole, direction: direction.opposite() };
            for source in sources {
                visit(source, (roll, self.origin(source).1, high));
            }
        }
    }

    fn carry(&self, (roll, before, after): Self::Link, from: Members, to: &mut Bitmap) {
        from.each(|offset| {
            let offset = self.rolled(before + offset as u64, roll).wrapping_sub(after);
            if offset < self.segment_len {
                to.insert(offset as usize);
            }
        });
    }
}
