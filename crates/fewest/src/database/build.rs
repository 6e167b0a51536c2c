//! Filling a database, by searching outward from the goals.

use std::sync::Mutex;

use super::{Bytes, Database};
use crate::batch::lock;
use crate::census::{Census, Members, Segmented};
use crate::side::{Forward, Side};
use crate::store::reserve;
use crate::{Budget, ByState, Puzzle, Reason};

fn clipped(depth: usize) -> u8 {
    depth.min(usize::from(Database::UNREACHED - 1)) as u8
}

/// A puzzle with only its free moves, or only its others.
struct Moves<'a, P, F>(&'a P, &'a F, bool);

impl<P: Puzzle, F: Fn(&P::Move) -> bool> Puzzle for Moves<'_, P, F> {
    type State = P::State;
    type Move = ();

    fn moves(&self, state: &P::State, mut visit: impl FnMut((), P::State)) {
        self.0.moves(state, |step, next| {
            if self.1(&step) == self.2 {
                visit((), next);
            }
        });
    }
}

impl Database {
    fn filled(
        len: usize,
        budget: &Budget,
        fill: impl FnOnce(&mut [u8]) -> Result<(), Reason>,
    ) -> Result<Self, Reason> {
        let (mut entries, mut lease) = (Vec::new(), budget.lease());
        lease.cover(len)?;
        reserve(&mut entries, len)?;
        entries.resize(len, Self::UNREACHED);
        fill(&mut entries)?;
        Ok(Self(Bytes::Built { entries, _lease: lease }))
    }

    /// Searches `puzzle`, whose moves can all be undone at the same cost. Those that are `is_free`
    /// cost nothing. `entry` numbers the states below `len`, and where it gives several the same
    /// number, the nearest counts.
    ///
    /// ```
    /// // A knight's file, if only the moves that change it by two are counted.
    /// let files = fewest::from_fn(|&file: &i8| {
    ///     [-2, 0, 2].map(|by| (by, file + by)).into_iter().filter(|it| (0..8).contains(&it.1))
    /// });
    /// let (entry, budget) = (|&file: &i8| file as usize, fewest::Budget::new());
    /// let database = fewest::Database::build(&files, [0, 1], |&by| by == 0, 8, entry, &budget)?;
    /// assert_eq!(database[..], [0, 0, 1, 1, 2, 2, 3, 3]);
    /// # Ok::<(), fewest::Reason>(())
    /// ```
    ///
    /// # Errors
    /// When a limit is reached first.
    pub fn build<P: Puzzle>(
        puzzle: &P,
        goals: impl IntoIterator<Item = P::State>,
        is_free: impl Fn(&P::Move) -> bool,
        len: usize,
        entry: impl Fn(&P::State) -> usize,
        budget: &Budget,
    ) -> Result<Self, Reason> {
        let [free, costly] = [true, false].map(|wanted| Moves(puzzle, &is_free, wanted));
        let (mut side, mut meter) = (Side::<_, ByState>::new(budget.lease()), budget.meter());
        Self::filled(len, budget, |entries| {
            side.plant(&free, goals, &mut meter)?;
            for depth in 0.. {
                let first = side.frontier().start;
                while !side.frontier().is_empty() {
                    side.grow::<Forward>(&free, &mut meter, |_| None)?;
                }
                if first == side.entries().len() {
                    break;
                }
                for entry in side.entries()[first..].iter().map(&entry) {
                    entries[entry] = entries[entry].min(clipped(depth));
                }
                side.reopen(first);
                side.grow::<Forward>(&costly, &mut meter, |_| None)?;
            }
            Ok(())
        })
    }

    /// Searches a puzzle in rank space, on all the budget's threads: many times faster. There are so
    /// many `rows` of entries, each as long as a segment, and `row` gives a segment's. States that
    /// are joined by free moves must be one state here.
    ///
    /// # Errors
    /// When a limit is reached first.
    #[expect(clippy::missing_panics_doc, reason = "it cannot")]
    pub fn build_segmented<P: Segmented>(
        puzzle: &P,
        goals: impl IntoIterator<Item = u64>,
        rows: usize,
        row: impl Fn(usize) -> usize + Sync,
        budget: &Budget,
    ) -> Result<Self, Reason> {
        Self::filled(rows * puzzle.segment_len(), budget, |entries| {
            let rows: Vec<_> = entries.chunks_mut(puzzle.segment_len()).map(Mutex::new).collect();
            let record = |depth: usize, segment: usize, members: Members| {
                let (row, depth) = (&mut **lock(&rows[row(segment)]), clipped(depth));
                members.each(|offset| row[offset] = row[offset].min(depth));
            };
            let census = Census::new().budget(budget.clone().max_moves(u32::MAX));
            let tally = census.ranked_showing(puzzle, goals, &record);
            tally
                .expect("a census with no folder and no peers cannot fail")
                .gave_up
                .map_or(Ok(()), Err)
        })
    }
}
