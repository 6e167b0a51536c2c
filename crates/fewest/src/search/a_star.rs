//! A* (Hart, Nilsson and Raphael 1968): states are expanded in order of f, which is the number of
//! moves made so far plus an admissible heuristic's estimate of those that remain.
//!
//! Duplicates are detected when a state leaves the open list, not when it enters, so no priority is
//! ever changed. Among states of equal f the newest goes first, which heads straight for a goal once
//! f has reached the solution's length. If the heuristic is inconsistent, a state is reopened when
//! a shorter path to it is found.

use super::Search;
use super::node_table::Node;
use super::report::Report;
use super::tables::{Found, Searched, Tables};
use crate::budget::meter::Meter;
use crate::puzzle::{Heuristic, Puzzle};
use crate::store::Storage;

/// The number of states for which room is made at once.
const BATCH: usize = 32;
/// Greater estimates are lowered to this, so that adding a depth to one cannot overflow.
const MAX_ESTIMATE: u32 = u32::MAX / 2;

impl<P: Puzzle, S: Storage<P>> Search<P, S> {
    /// Searches by A* for the nearest state that `is_goal`, skipping the states that the puzzle's
    /// heuristic shows to be on no shortest solution. It keeps its states in a hash table, even if
    /// the search is [`dense`](Search::dense).
    ///
    /// ```
    /// use fewest::{Heuristic, Puzzle, Search};
    ///
    /// /// Counts down to 0 in steps of 3, 5 or 7.
    /// struct Countdown;
    ///
    /// impl Puzzle for Countdown {
    ///     type State = i32;
    ///     type Move = i32;
    ///     fn moves(&self, &left: &i32, mut visit: impl FnMut(i32, i32)) {
    ///         for step in [3, 5, 7] {
    ///             visit(step, left - step);
    ///         }
    ///     }
    /// }
    ///
    /// impl Heuristic for Countdown {
    ///     fn lower_bound(&self, &left: &i32) -> u32 {
    ///         if left < 0 { u32::MAX } else { left.unsigned_abs().div_ceil(7) }
    ///     }
    /// }
    ///
    /// let mut search = Search::new();
    /// assert_eq!(search.a_star(&Countdown, [100], |&left| left == 0).outcome().length(), Some(16));
    /// ```
    pub fn a_star<'a>(
        &'a mut self,
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> Report<'a, P, S>
    where
        P: Heuristic,
    {
        self.run(puzzle, |tables, meter| tables.a_star(puzzle, meter, starts, is_goal))
    }
}

/// The heuristic's estimate for `state`, or `None` if it says that no goal can be reached.
#[inline]
fn estimate<P: Heuristic>(puzzle: &P, state: &P::State) -> Option<u32> {
    let estimate = puzzle.lower_bound(state);
    (estimate != u32::MAX).then_some(estimate.min(MAX_ESTIMATE))
}

impl<P: Heuristic, S: Storage<P>> Tables<P, S> {
    fn a_star(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
        starts: impl IntoIterator<Item = P::State>,
        mut is_goal: impl FnMut(&P::State) -> bool,
    ) -> Searched<P, S> {
        let Self { nodes, open, .. } = self;
        let mut open_heap_bytes = 0;
        for start in starts.into_iter().map(|start| puzzle.representative(start)) {
            meter.tick(1)?;
            let Some(f) = estimate(puzzle, &start) else { continue };
            let entry = S::encode(puzzle, start);
            open_heap_bytes += S::heap_bytes(puzzle, &entry);
            open.push(f, (entry, Node { parent: 0, depth: 0 }))?;
            nodes.make_room(puzzle, 0, open.bytes() + open_heap_bytes)?;
        }
        meter.reset_stride();
        let mut room = 0;
        while let Some((f, (entry, node))) = open.pop() {
            meter.raise_bound(f)?;
            if room == 0 {
                room = BATCH;
                meter.count(BATCH as u64)?;
                nodes.make_room(puzzle, BATCH, open.bytes() + open_heap_bytes)?;
            }
            room -= 1;
            open_heap_bytes -= S::heap_bytes(puzzle, &entry);
            let Some(position) = nodes.insert_or_improve(puzzle, entry, node) else { continue };
            meter.poll(1)?;
            let child = Node { parent: position as u32, depth: node.depth + 1 };
            let mut pushed = Ok(());
            let found = S::with_state(puzzle, &nodes.entries()[position], |state| {
                if is_goal(state) {
                    return true;
                }
                puzzle.moves(state, |_, next| {
                    let Some(estimate) = estimate(puzzle, &next) else { return };
                    let entry = S::encode(puzzle, next);
                    open_heap_bytes += S::heap_bytes(puzzle, &entry);
                    // This is pathmax: a solution through the child is no shorter than the parent's f.
                    pushed = pushed
                        .and_then(|()| open.push(f.max(child.depth + estimate), (entry, child)));
                });
                false
            });
            pushed?;
            if found {
                return Ok(Some(Found::Node(position)));
            }
            nodes.cover_open_list(puzzle, open.bytes() + open_heap_bytes)?;
        }
        Ok(None)
    }
}
