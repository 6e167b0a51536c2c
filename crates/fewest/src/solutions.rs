//! All the shortest solutions, as a graph of the states that lie on them.

use std::ops::{Add, Range};

use crate::side::{Forward, Side};
use crate::store::{List, Set, Table, reserve};
use crate::{Budget, Lease, Meter, Puzzle, Reason, Solution, Storage};

/// Every shortest way from a start to a goal. Two are different if their states are.
///
/// ```
/// let grid = fewest::from_fn(|&(x, y): &(u8, u8)| [('x', (x + 1, y)), ('y', (x, y + 1))]);
/// let all = fewest::Search::new().all_shortest(&grid, [(0, 0)], |&at| at == (2, 3))?;
/// assert_eq!((all.length(), all.count()), (Some(5), Some(10)));
/// assert!(all.iter().all(|states| states.len() == 6));
/// assert_eq!(all.with_moves(&grid).next().unwrap().moves, ['x', 'x', 'y', 'y', 'y']);
/// # Ok::<(), fewest::GaveUp>(())
/// ```
pub struct Solutions<State> {
    /// The goals first, then each layer before them, and the starts last.
    states: Table<State>,
    /// The successors of state `i` are `edges[first_edges[i]..first_edges[i + 1]]`.
    edges: Vec<u32>,
    first_edges: Vec<usize>,
    starts: Range<usize>,
    length: u32,
    lease: Lease,
}

impl<State: Clone + Eq + std::hash::Hash> Solutions<State> {
    pub(crate) fn none(budget: &Budget) -> Self {
        let (states, lease) = (Table::default(), budget.lease());
        Self { states, edges: Vec::new(), first_edges: vec![0], starts: 0..0, length: 0, lease }
    }

    /// Finds the solutions of `length` moves, when there are none of fewer. `fits` says whether a
    /// state may be so many moves from a goal, and for no moves, whether it is one.
    pub(crate) fn collect<P: Puzzle<State = State>, S: Storage<P>>(
        mut self,
        puzzle: &P,
        side: &mut Side<P, S>,
        meter: &mut Meter,
        starts: Vec<State>,
        length: u32,
        mut fits: impl FnMut(&State, u32) -> bool,
    ) -> Result<Self, Reason> {
        side.clear();
        side.plant(puzzle, starts.into_iter().filter(|start| fits(start, length)), meter)?;
        let mut layers = vec![side.frontier()];
        for left in (0..length).rev() {
            side.grow_where::<Forward>(puzzle, meter, |state| fits(state, left), |_| None)?;
            layers.push(side.frontier());
        }
        self.length = length;
        for (left, layer) in layers.into_iter().rev().enumerate() {
            let first = self.len();
            for entry in &side.entries()[layer] {
                meter.tick(1)?;
                S::with_state(puzzle, entry, |state| self.link(puzzle, state, left == 0))?;
            }
            self.starts = first..self.len();
        }
        side.clear();
        Ok(self)
    }

    /// Keeps `state` if it is a goal, or has a move into the layer that was kept last.
    fn link<P: Puzzle<State = State>>(
        &mut self,
        puzzle: &P,
        state: &State,
        is_goal: bool,
    ) -> Result<(), Reason> {
        let first = self.edges.len();
        if !is_goal {
            puzzle.moves(state, |_, next| {
                let known = self.states.position(puzzle, &next);
                if let Some(next) = known.filter(|next| self.starts.contains(next))
                    && !self.edges[first..].contains(&(next as u32))
                {
                    self.edges.push(next as u32);
                }
            });
        }
        if is_goal || self.edges.len() > first {
            let links = size_of_val(&self.edges[..]) + size_of_val(&self.first_edges[..]);
            self.lease.cover(self.states.bytes_for(puzzle, self.len() + 1) + links)?;
            self.states.make_room(1)?;
            reserve(&mut self.first_edges, 1)?;
            self.states.insert(state.clone());
            self.first_edges.push(self.edges.len());
        }
        Ok(())
    }
}

impl<State> Solutions<State> {
    /// The moves in each solution, if there is any.
    pub fn length(&self) -> Option<u32> {
        (!self.starts.is_empty()).then_some(self.length)
    }

    /// The number of solutions, or none if it is 2¹²⁸ or more.
    pub fn count(&self) -> Option<u128> {
        self.sum(Some(0), &Some(1), |sum: Option<u128>, more| sum?.checked_add((*more)?))
    }

    /// The same in a type that cannot overflow, such as `num_bigint::BigUint`.
    pub fn count_as<Big: Clone + From<u8> + for<'a> Add<&'a Big, Output = Big>>(&self) -> Big {
        self.sum(0.into(), &1.into(), |sum, more| sum + more)
    }

    fn sum<N: Clone>(&self, zero: N, one: &N, add: impl Fn(N, &N) -> N) -> N {
        let mut counts: Vec<N> = Vec::with_capacity(self.len());
        for onward in (0..self.len()).map(|state| self.successors(state)) {
            let own = if onward.is_empty() { one } else { &zero };
            counts.push(onward.iter().map(|&next| &counts[next as usize]).fold(own.clone(), &add));
        }
        counts[self.starts.clone()].iter().fold(zero, add)
    }

    /// Each solution with its moves, given the `puzzle` that was searched.
    ///
    /// # Panics
    /// If it now gives other moves than it did.
    pub fn with_moves<P: Puzzle<State = State>>(
        &self,
        puzzle: &P,
    ) -> impl Iterator<Item = Solution<State, P::Move>>
    where
        State: Clone + Eq,
    {
        self.iter().map(|states| Solution::along(puzzle, states.into_iter().cloned().collect()))
    }

    /// The states of each solution, from its start to its goal.
    pub fn iter(&self) -> impl Iterator<Item = Vec<&State>> {
        let mut waiting: Vec<_> = self.starts.clone().rev().map(|start| (start, 0)).collect();
        let mut path = Vec::new();
        std::iter::from_fn(move || {
            loop {
                let (state, depth) = waiting.pop()?;
                path.truncate(depth);
                path.push(&self.states.entries()[state]);
                if self.successors(state).is_empty() {
                    return Some(path.clone());
                }
                let successors = self.successors(state).iter().rev();
                waiting.extend(successors.map(|&next| (next as usize, depth + 1)));
            }
        })
    }

    fn len(&self) -> usize {
        self.states.entries().len()
    }

    fn successors(&self, state: usize) -> &[u32] {
        &self.edges[self.first_edges[state]..self.first_edges[state + 1]]
    }
}
