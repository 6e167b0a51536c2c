//! Breadth-first search, from one end or from both.

use crate::side::{Backward, Forward, Side};
use crate::{Budget, Meter, Puzzle, Reason, Reversible, Storage};

pub(crate) struct Ends<P: Puzzle, S: Storage<P>> {
    pub(crate) forward: Side<P, S>,
    pub(crate) backward: Side<P, S>,
}

/// [`Side::trace`] going backward, as a pointer, so that using it needs no [`Reversible`] bound.
type TraceBackward<P, S> = fn(&Side<P, S>, &P, usize) -> Vec<<P as Puzzle>::State>;

/// A state on a shortest solution, by its position in each side.
pub(crate) struct Found<P: Puzzle, S: Storage<P>> {
    forward: usize,
    backward: Option<(usize, TraceBackward<P, S>)>,
}

/// `Ok(None)` is a proof that there is no solution.
pub(crate) type Verdict<P, S> = Result<Option<Found<P, S>>, Reason>;

impl<P: Puzzle, S: Storage<P>> Ends<P, S> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { forward: Side::new(budget.lease()), backward: Side::new(budget.lease()) }
    }

    pub(crate) fn clear(&mut self) {
        self.forward.clear();
        self.backward.clear();
    }

    /// How far `found` is from the starts, and from the goals if they were searched from.
    pub(crate) fn depths(&self, found: &Found<P, S>) -> (u32, Option<u32>) {
        let backward = found.backward.map(|(position, _)| self.backward.depth_of(position));
        (self.forward.depth_of(found.forward), backward)
    }

    /// The states from a start, through `found`, to a goal.
    pub(crate) fn trace(&self, puzzle: &P, found: &Found<P, S>) -> Vec<P::State> {
        let mut states = self.forward.trace::<Forward>(puzzle, found.forward);
        states.reverse();
        if let Some((position, trace)) = found.backward {
            states.extend(trace(&self.backward, puzzle, position).into_iter().skip(1));
        }
        states
    }

    pub(crate) fn bfs(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
        starts: impl IntoIterator<Item = P::State>,
        mut is_goal: impl FnMut(&P::State) -> bool,
    ) -> Verdict<P, S> {
        let side = &mut self.forward;
        let mut find_goal = |entries: &[S::Entry]| {
            entries.iter().position(|entry| S::with_state(puzzle, entry, &mut is_goal))
        };
        side.plant(puzzle, starts, meter)?;
        let mut goal = find_goal(side.entries());
        while goal.is_none() && !side.frontier().is_empty() {
            meter.raise_bound(side.depth() + 1)?;
            goal = side.grow::<Forward>(puzzle, meter, &mut find_goal)?;
        }
        Ok(goal.map(|forward| Found { forward, backward: None }))
    }
}

impl<P: Reversible, S: Storage<P>> Ends<P, S> {
    /// Grows the planted sides until they meet, or one runs out of states.
    ///
    /// While whole layers to depths `f` and `b` share no state, every solution has more than
    /// `f + b` moves. So the first shared state in the next layer is on a shortest one.
    ///
    /// `credit` is given when the forward side will be used again. It is work that earlier queries
    /// did backward, which this one may match going forward; and forward layers are finished.
    pub(crate) fn meet(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
        mut credit: Option<&mut usize>,
    ) -> Verdict<P, S> {
        let Self { forward, backward } = self;
        // A kept side may already hold goals at several depths; the first found is the nearest.
        let goals = backward.entries().iter().enumerate();
        let mut meeting =
            goals.filter_map(|(goal, entry)| Some((forward.position(puzzle, entry)?, goal))).min();
        if let Some((position, _)) = meeting {
            meter.raise_bound(forward.depth_of(position))?;
        }
        while meeting.is_none() {
            let (ahead, behind) = (forward.frontier().len(), backward.frontier().len());
            if ahead == 0 || behind == 0 {
                return Ok(None);
            }
            meter.raise_bound(forward.depth() + backward.depth() + 1)?;
            meeting = if ahead <= behind + credit.as_deref().unwrap_or(&0) {
                let find = |new: &[S::Entry]| backward.first_member(puzzle, new);
                let found = if let Some(credit) = credit.as_deref_mut() {
                    *credit = credit.saturating_sub(ahead);
                    forward.grow::<Forward>(puzzle, meter, |_| None)?;
                    let layer = forward.frontier();
                    find(&forward.entries()[layer.clone()]).map(|found| layer.start + found)
                } else {
                    forward.grow::<Forward>(puzzle, meter, find)?
                };
                found.and_then(|at| Some((at, backward.position(puzzle, &forward.entries()[at])?)))
            } else {
                let find = |new: &[S::Entry]| forward.first_member(puzzle, new);
                let found = backward.grow::<Backward>(puzzle, meter, find)?;
                found.and_then(|at| Some((forward.position(puzzle, &backward.entries()[at])?, at)))
            };
        }
        let trace: TraceBackward<P, S> = Side::trace::<Backward>;
        Ok(meeting.map(|(forward, backward)| Found { forward, backward: Some((backward, trace)) }))
    }
}
