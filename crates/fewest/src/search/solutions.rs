//! All the shortest solutions, as a graph of the states that lie on them.

use std::hash::Hash;
use std::ops::{Add, Range};

use crate::budget::Budget;
use crate::budget::memory::Reservation;
use crate::budget::meter::Meter;
use crate::outcome::Reason;
use crate::puzzle::Puzzle;
use crate::puzzle::solution::Solution;
use crate::store::hash_table::HashTable;
use crate::store::vectors::reserve;
use crate::store::{List, Set, Storage};

/// Every shortest path from a start to a goal. Two paths are different if their states are, so two
/// moves between the same pair of states count as one.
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
    /// The goals come first, then each layer before them, and the starts last.
    states: HashTable<State>,
    /// The successors of state `i` are `edges[first_edges[i]..first_edges[i + 1]]`.
    edges: Vec<u32>,
    first_edges: Vec<usize>,
    /// The positions of the layer that was added last. In the finished graph, these are the starts.
    starts: Range<usize>,
    layers: u32,
    heap_bytes: usize,
    reservation: Reservation,
}

impl<State: Clone + Eq + Hash> Solutions<State> {
    /// A graph with no solutions.
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            states: HashTable::default(),
            edges: Vec::new(),
            first_edges: vec![0],
            starts: 0..0,
            layers: 0,
            heap_bytes: 0,
            reservation: budget.reservation(),
        }
    }

    /// Adds the states of `layer` that have a move into the layer added last. The first layer to be
    /// added is the goals, which are all kept.
    pub(super) fn add_layer<P: Puzzle<State = State>, S: Storage<P>>(
        &mut self,
        puzzle: &P,
        layer: &[S::Entry],
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let first = self.len();
        for entry in layer {
            meter.tick(1)?;
            S::with_state(puzzle, entry, |state| self.add_state(puzzle, state))?;
        }
        if self.layers == 0 {
            // Goals are not expanded, so they say nothing about how slow the other states are.
            meter.reset_stride();
        }
        self.starts = first..self.len();
        self.layers += 1;
        Ok(())
    }

    fn add_state<P: Puzzle<State = State>>(
        &mut self,
        puzzle: &P,
        state: &State,
    ) -> Result<(), Reason> {
        let first = self.edges.len();
        if self.layers > 0 {
            puzzle.moves(state, |_, next| {
                if let Some(next) = self.states.position(puzzle, &next)
                    && self.starts.contains(&next)
                    && !self.edges[first..].contains(&(next as u32))
                {
                    self.edges.push(next as u32);
                }
            });
            if self.edges.len() == first {
                return Ok(());
            }
        }
        self.heap_bytes += puzzle.heap_bytes(state);
        let edge_bytes = size_of_val(&self.edges[..]) + size_of_val(&self.first_edges[..]);
        let state_bytes = self.states.bytes_for(puzzle, self.len() + 1) + self.heap_bytes;
        self.reservation.grow_to(state_bytes + edge_bytes)?;
        self.states.make_room(1)?;
        reserve(&mut self.first_edges, 1)?;
        self.states.insert(state.clone());
        self.first_edges.push(self.edges.len());
        Ok(())
    }
}

impl<State> Solutions<State> {
    /// The number of moves in each solution, or `None` if there is no solution.
    pub fn length(&self) -> Option<u32> {
        (!self.starts.is_empty()).then(|| self.layers - 1)
    }

    /// The number of solutions, or `None` if it is 2¹²⁸ or more.
    pub fn count(&self) -> Option<u128> {
        self.sum(Some(0), &Some(1), |sum: Option<u128>, more| sum?.checked_add((*more)?))
    }

    /// The number of solutions, in a type that cannot overflow, such as `num_bigint::BigUint`.
    pub fn count_as<Big: Clone + From<u8> + for<'a> Add<&'a Big, Output = Big>>(&self) -> Big {
        self.sum(0.into(), &1.into(), |sum, more| sum + more)
    }

    /// Counts the paths from each state to a goal, as the sum of the counts of its successors.
    fn sum<N: Clone>(&self, zero: N, one: &N, add: impl Fn(N, &N) -> N) -> N {
        let mut counts: Vec<N> = Vec::with_capacity(self.len());
        for successors in (0..self.len()).map(|state| self.successors(state)) {
            let own = if successors.is_empty() { one } else { &zero };
            counts.push(
                successors.iter().map(|&next| &counts[next as usize]).fold(own.clone(), &add),
            );
        }
        counts[self.starts.clone()].iter().fold(zero, add)
    }

    /// Each solution with its moves, given the `puzzle` that was searched.
    ///
    /// # Panics
    /// If the puzzle gives other moves than it did during the search.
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
        let mut stack: Vec<_> = self.starts.clone().rev().map(|start| (start, 0)).collect();
        let mut path = Vec::new();
        std::iter::from_fn(move || {
            loop {
                let (state, depth) = stack.pop()?;
                path.truncate(depth);
                path.push(&self.states.entries()[state]);
                if self.successors(state).is_empty() {
                    return Some(path.clone());
                }
                let successors = self.successors(state).iter().rev();
                stack.extend(successors.map(|&next| (next as usize, depth + 1)));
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
