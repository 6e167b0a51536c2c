//! Testing that a puzzle keeps the contracts of the traits that it implements.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};
use std::fmt::{self, Debug};

use super::direction::{Backward, Direction, Edges, Forward, UnitCost, leads_to};
use super::symmetry::Symmetric;
use super::{Dense, Heuristic, Packed, Puzzle, Reversible};
use crate::cost::{Arithmetic, Cost};

/// A sample of a puzzle's states, on which to test each of its abilities. It is for your own tests:
/// a search trusts its puzzle, so a mistake in a key or a heuristic gives a wrong answer.
///
/// A flaw that is reported is real. Finding none proves nothing about the states left out.
///
/// ```
/// use fewest::{Check, Packed, Puzzle};
///
/// struct Counter;
///
/// impl Puzzle for Counter {
///     type State = u32;
///     type Move = ();
///     fn moves(&self, &n: &u32, mut visit: impl FnMut((), u32)) { visit((), n + 1) }
/// }
///
/// impl Packed for Counter {
///     type Key = u8;
///     fn pack(&self, &n: &u32) -> u8 { n as u8 }
///     fn unpack(&self, key: u8) -> u32 { key.into() }
/// }
///
/// let flaw = Check::new(&Counter, [0], 1000).keys().unwrap_err();
/// assert_eq!(flaw.to_string(), "the key is lossy: the first state comes back as the second: [256, 0]");
/// ```
pub struct Check<'a, P: Puzzle> {
    pub(crate) puzzle: &'a P,
    states: Vec<P::State>,
    /// For each state, those of the sample that have a move to it.
    parents: Vec<Vec<usize>>,
}

/// Something that a puzzle gets wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw<State> {
    /// What is wrong, as a phrase.
    pub cause: String,
    /// The states that show it.
    pub states: Vec<State>,
}

impl<State: Debug> fmt::Display for Flaw<State> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:?}", self.cause, self.states)
    }
}

impl<State: Debug> std::error::Error for Flaw<State> {}

/// The result of one check.
pub(crate) type Checked<P> = Result<(), Flaw<<P as Puzzle>::State>>;

/// Reports a flaw unless a condition `holds`.
pub(crate) fn require<State: Clone>(
    holds: bool,
    cause: &str,
    states: &[&State],
) -> Result<(), Flaw<State>> {
    let flaw = || Flaw { cause: cause.into(), states: states.iter().copied().cloned().collect() };
    if holds { Ok(()) } else { Err(flaw()) }
}

impl<'a, P: Puzzle> Check<'a, P> {
    /// Takes the `most` states that are nearest to `starts`.
    ///
    /// # Panics
    /// If that is none, since every check would pass.
    pub fn new(puzzle: &'a P, starts: impl IntoIterator<Item = P::State>, most: usize) -> Self {
        Self::around::<Forward>(puzzle, starts, most)
    }

    /// Takes the `most` states that have the shortest paths to `goals`, which suits
    /// [`admissibility`](Self::admissibility).
    ///
    /// # Panics
    /// If that is none.
    pub fn backward(puzzle: &'a P, goals: impl IntoIterator<Item = P::State>, most: usize) -> Self
    where
        P: Reversible,
    {
        Self::around::<Backward>(puzzle, goals, most)
    }

    /// Samples breadth-first. It uses none of the engine's stores, which would trust what is checked.
    fn around<D: Direction<P>>(
        puzzle: &'a P,
        roots: impl IntoIterator<Item = P::State>,
        most: usize,
    ) -> Self {
        let mut states = Vec::new();
        let mut indices = HashMap::new();
        let roots = roots.into_iter().map(|root| puzzle.representative(root));
        let mut queue: VecDeque<_> = roots.take(most).collect();
        while let Some(state) = queue.pop_front().filter(|_| states.len() < most) {
            if !indices.contains_key(&state) {
                D::neighbours(puzzle, &state, |next| queue.push_back(next));
                indices.insert(state.clone(), states.len());
                states.push(state);
            }
        }
        assert!(!states.is_empty(), "a check needs at least one state");
        let mut parents = vec![Vec::new(); states.len()];
        for (parent, state) in states.iter().enumerate() {
            puzzle.moves(state, |_, next| {
                if let Some(&child) = indices.get(&next) {
                    parents[child].push(parent);
                }
            });
        }
        Self { puzzle, states, parents }
    }

    /// The sample.
    pub fn states(&self) -> &[P::State] {
        &self.states
    }

    pub(crate) fn successors(&self, state: &P::State) -> Vec<P::State> {
        let mut successors = Vec::new();
        self.puzzle.moves(state, |_, next| successors.push(next));
        successors
    }

    /// The cost of the cheapest edge from `state` to each neighbour, after `map` is applied to those.
    pub(crate) fn cheapest_edges<E: Edges<P>>(
        &self,
        state: &P::State,
        map: impl Fn(P::State) -> P::State,
    ) -> HashMap<P::State, E::Cost> {
        let mut edges = HashMap::new();
        E::edges(self.puzzle, state, |next, cost| {
            let least = edges.entry(map(next)).or_insert(cost);
            *least = cost.min(*least);
        });
        edges
    }

    /// Checks that a state has the same successors, in the same order, each time it is asked.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn repeatability(&self) -> Checked<P> {
        let first: Vec<_> = self.states.iter().map(|state| self.successors(state)).collect();
        self.states.iter().zip(first).rev().try_for_each(|(state, first)| {
            require(self.successors(state) == first, "a state's moves have changed", &[state])
        })
    }

    /// Checks that every key unpacks to the state that it was made from.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn keys(&self) -> Checked<P>
    where
        P: Packed,
    {
        self.states.iter().try_for_each(|state| {
            let back = self.puzzle.unpack(self.puzzle.pack(state));
            let cause = "the key is lossy: the first state comes back as the second";
            require(back == *state, cause, &[state, &back])
        })
    }

    /// Checks that ranks are in range, and that no two states share one.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn ranks(&self) -> Checked<P>
    where
        P: Dense,
    {
        let mut owners = HashMap::new();
        self.states.iter().try_for_each(|state| {
            let rank = self.puzzle.rank(self.puzzle.pack(state));
            require(rank < self.puzzle.rank_count(), "a rank is not below the count", &[state])?;
            let owner = *owners.entry(rank).or_insert(state);
            require(owner == state, "two states share a rank", &[owner, state])
        })
    }

    /// Checks that the predecessors of a state are exactly those that have a move to it.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn predecessors(&self) -> Checked<P>
    where
        P: Reversible,
    {
        self.states.iter().zip(&self.parents).try_for_each(|(state, parents)| {
            let mut given = Vec::new();
            self.puzzle.predecessors(state, |earlier| given.push(earlier));
            for parent in parents.iter().map(|&parent| &self.states[parent]) {
                let cause = "the first state has a move to the second, but is not its predecessor";
                require(given.contains(parent), cause, &[parent, state])?;
            }
            given.iter().try_for_each(|earlier| {
                let cause = "the first state is a predecessor of the second, but has no move to it";
                require(
                    leads_to::<P, Forward>(self.puzzle, earlier, state),
                    cause,
                    &[earlier, state],
                )
            })
        })
    }

    /// Checks that every move can be undone by another, as `Census::two_way` and
    /// `PatternDatabase::build` assume.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn two_way(&self) -> Checked<P> {
        self.states.iter().try_for_each(|state| {
            self.successors(state).iter().try_for_each(|next| {
                let cause = "the first state has a move to the second, but there is none back";
                require(leads_to::<P, Forward>(self.puzzle, next, state), cause, &[state, next])
            })
        })
    }

    /// Checks that the heuristic is admissible: that no estimate is more than the length of a solution.
    /// The sample must hold some solutions, so for a large puzzle, take it
    /// [`backward`](Self::backward) from the goals.
    ///
    /// # Errors
    /// The first flaw, with the states of the solution; or that no move in the sample leads to a goal.
    pub fn admissibility(&self, is_goal: impl FnMut(&P::State) -> bool) -> Checked<P>
    where
        P: Heuristic,
    {
        self.never_overestimates::<UnitCost>(|state| self.puzzle.lower_bound(state), is_goal)
    }

    /// Compares `heuristic` with the distances that Dijkstra's algorithm finds within the sample.
    pub(crate) fn never_overestimates<E: Edges<P>>(
        &self,
        heuristic: impl Fn(&P::State) -> E::Cost,
        mut is_goal: impl FnMut(&P::State) -> bool,
    ) -> Checked<P> {
        let goals: Vec<_> =
            (0..self.states.len()).filter(|&at| is_goal(&self.states[at])).collect();
        let has_solution = goals.iter().any(|&goal| !self.parents[goal].is_empty());
        require(has_solution, "the sample has no move to a goal, to check a bound by", &[])?;
        let costs: Vec<_> =
            self.states.iter().map(|state| self.cheapest_edges::<E>(state, |next| next)).collect();
        let mut open: BinaryHeap<_> =
            goals.into_iter().map(|goal| Reverse((0, goal, None))).collect();
        let mut next_on_path = HashMap::new();
        while let Some(Reverse((distance, index, next))) = open.pop() {
            if next_on_path.contains_key(&index) {
                continue;
            }
            next_on_path.insert(index, next);
            let bound = heuristic(&self.states[index]);
            if bound.widen() > distance || bound == E::Cost::MAX {
                let solution = std::iter::successors(Some(index), |index| next_on_path[index]);
                let states = solution.map(|index| self.states[index].clone()).collect();
                let cause =
                    format!("the first state's bound is {bound}, but this takes {distance}");
                return Err(Flaw { cause, states });
            }
            for &parent in &self.parents[index] {
                if let Some(cost) = costs[parent].get(&self.states[index]) {
                    open.push(Reverse((
                        cost.widen().saturating_add(distance),
                        parent,
                        Some(index),
                    )));
                }
            }
        }
        Ok(())
    }

    /// Checks that each state has the moves of its canonical one, and is a goal exactly when that is.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn symmetry(&self, mut is_goal: impl FnMut(&P::State) -> bool) -> Checked<P>
    where
        P: Symmetric,
    {
        let canonical = |state| self.puzzle.canonical(state);
        let successors = |state: &P::State| -> HashSet<_> {
            self.successors(state).into_iter().map(canonical).collect()
        };
        self.states.iter().try_for_each(|state| {
            let image = canonical(state.clone());
            let are_alike = successors(state) == successors(&image);
            let pair = &[state, &image];
            require(canonical(image.clone()) == image, "a canonical state has another", pair)?;
            require(is_goal(state) == is_goal(&image), "only one of two images is a goal", pair)?;
            require(are_alike, "a state and its canonical one have different moves", pair)
        })
    }
}
