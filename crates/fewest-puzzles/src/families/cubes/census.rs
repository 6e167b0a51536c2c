//! The census of a tray. If the cubes are all of one kind it stores a bit for each rank, and
//! otherwise a key for each state.
//!
//! A rank is made of the hole's cell and a digit for the orientation class in each other cell. The
//! digit of the last cell is stored in the place of the hole's, so a move swaps two digits and
//! changes one. The ranks that share the hole and the high digits are one segment of the bitmap.

use fewest::census::{Bitmap, Census, Counts, Members, Segmented};

use super::goals::Goals;
use super::layout::{Layout, hole_of};
use super::orientation::{ClassId, OrientationClasses};
use super::several_holes;
use super::tray::{Floor, MAX_WORDS, State, Tray, words_for};
use crate::grid::Direction;
use crate::interface::{CensusError, Scope};

const MAX_SEGMENT_LEN: u64 = 1 << 21;
const MAX_RANK_COUNT: u64 = 1 << 40;
/// Up to this many ranks, bitmaps are quick even for a census of only the first layers.
const SMALL_RANK_COUNT: u64 = 1 << 28;

/// Counts the positions at each distance from the start, or from the goal.
pub(super) fn count(
    layout: &Layout,
    census: Census,
    scope: Scope,
) -> Result<Counts<Layout>, CensusError> {
    if layout.has_several_holes() {
        return several_holes::census(layout, census, scope);
    }
    let (floor, classes) = (layout.floor(), layout.classes());
    match words_for(&floor, &classes) {
        1 => count_in::<1>(layout, &Tray::new(floor, classes), census, scope),
        2 => count_in::<2>(layout, &Tray::new(floor, classes), census, scope),
        _ => count_in::<MAX_WORDS>(layout, &Tray::new(floor, classes), census, scope),
    }
}

fn count_in<const WORDS: usize>(
    layout: &Layout,
    tray: &Tray<WORDS>,
    census: Census,
    scope: Scope,
) -> Result<Counts<Layout>, CensusError> {
    let starts = if scope.from_goals {
        let hole = hole_of(&tray.floor.of(&layout.goal));
        Goals::list_for_census(layout, &tray.floor, &tray.classes, census.limits(), |cubes| {
            tray.state(hole, cubes)
        })?
    } else {
        vec![layout.pack(tray)]
    };
    let suits_bitmaps = |ranking: &Ranking| {
        let ranks = ranking.segments() as u64 * ranking.segment_len;
        ranks <= SMALL_RANK_COUNT || !scope.suits_keys(tray, &starts, ranks as f64, &census)
    };
    let counts = match Ranking::new(&tray.floor, &tray.classes).filter(suits_bitmaps) {
        Some(ranking) => {
            let starts = starts.into_iter().map(|start| ranking.rank(tray, start));
            census.ranked(&ranking, starts)?.map(|rank| ranking.state(tray, rank))
        }
        None => census.two_way(tray, starts)?,
    };
    Ok(counts.map(|state| layout.unpack(state, tray)))
}

/// The ranking function of a tray, with moves made directly on ranks.
struct Ranking<'a> {
    floor: &'a Floor,
    classes: &'a OrientationClasses,
    /// The place value of each digit, and then the number of combinations of all the digits.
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

impl<'a> Ranking<'a> {
    /// Returns `None` if there are too many ranks, or if few of them could be reached. That is so
    /// with several kinds of cube, or with a floor that has at most one cycle.
    fn new(floor: &'a Floor, classes: &'a OrientationClasses) -> Option<Self> {
        let cells = floor.cells.len();
        let weights = (0..cells as u32).map(|digit| (classes.count() as u64).checked_pow(digit));
        let weights: Vec<_> = weights.collect::<Option<_>>()?;
        let segment_len = weights.iter().copied().rfind(|&weight| weight <= MAX_SEGMENT_LEN)?;
        let edges = floor.entrances.iter().flatten().flatten().count() / 2;
        let is_small = weights[cells - 1] <= MAX_RANK_COUNT / cells as u64;
        let is_dense = edges > cells
            && (0..classes.count() as ClassId).all(|class| classes.are_same_cube(0, class));
        (is_small && is_dense).then_some(Self { floor, classes, weights, segment_len })
    }

    /// The place value of the digit that holds the class in `cell`.
    fn place_value(&self, cell: usize, hole: usize) -> u64 {
        self.weights[if cell + 1 == self.weights.len() { hole } else { cell }]
    }

    fn class_at(&self, digits: u64, weight: u64) -> u64 {
        digits / weight % self.classes.count() as u64
    }

    fn cubes(&self, hole: usize) -> impl Iterator<Item = usize> {
        (0..self.weights.len()).filter(move |&cell| cell != hole)
    }

    fn segment(&self, digits: u64, hole: usize) -> usize {
        (digits / self.segment_len) as usize * self.weights.len() + hole
    }

    /// The hole of a segment, and the digits of its first rank.
    fn origin(&self, segment: usize) -> (usize, u64) {
        (segment % self.weights.len(), (segment / self.weights.len()) as u64 * self.segment_len)
    }

    fn rank<const WORDS: usize>(&self, tray: &Tray<WORDS>, state: State<WORDS>) -> u64 {
        let hole = state.hole();
        let value = |cell| u64::from(tray.class_at(state, cell)) * self.place_value(cell, hole);
        let digits: u64 = self.cubes(hole).map(value).sum();
        self.segment(digits, hole) as u64 * self.segment_len + digits % self.segment_len
    }

    fn state<const WORDS: usize>(&self, tray: &Tray<WORDS>, rank: u64) -> State<WORDS> {
        let (hole, high) = self.origin((rank / self.segment_len) as usize);
        let class = |cell| {
            self.class_at(high + rank % self.segment_len, self.place_value(cell, hole)) as ClassId
        };
        tray.state(hole, self.cubes(hole).map(|cell| (cell, class(cell))))
    }

    /// The digits after a roll.
    #[inline]
    fn rolled(&self, digits: u64, Roll { hole, from, direction }: Roll) -> u64 {
        let (leaving, arriving) = (self.place_value(from, hole), self.place_value(hole, from));
        let (class, displaced) = (self.class_at(digits, leaving), self.class_at(digits, arriving));
        let turned = u64::from(self.classes.after_roll[class as usize][direction as usize]);
        // If the two digits are the same one, the two classes are equal and the swap changes
        // nothing.
        let swapped = digits + displaced * leaving - class * leaving;
        swapped + turned * arriving - displaced * arriving
    }
}

impl Segmented for Ranking<'_> {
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
        for (direction, from) in self.floor.rolls_into(hole) {
            // Undoing the roll may swap a low digit, whatever it is, with a high one.
            let lower = self.place_value(from, hole).min(self.place_value(hole, from));
            let low_digits = if lower < self.segment_len { self.classes.count() as u64 } else { 1 };
            let undone = |class| self.rolled(high + class * lower, Roll { hole, from, direction });
            let mut sources: Vec<_> =
                (0..low_digits).map(|class| self.segment(undone(class), from)).collect();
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
