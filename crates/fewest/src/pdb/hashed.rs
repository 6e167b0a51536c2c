//! Pattern databases made from an abstraction function, and kept in a hash table.
//!
//! The abstract states that can be reached from the starts are listed first, with the moves between
//! them. Dijkstra's algorithm then follows those moves backward from the abstract goals. So the puzzle
//! needs neither predecessors nor ranks, and its moves may be one-way.

use crate::budget::Budget;
use crate::budget::memory::Reservation;
use crate::budget::meter::Meter;
use crate::cost::Cost;
use crate::outcome::Reason;
use crate::puzzle::Puzzle;
use crate::puzzle::check::{Check, Checked, require};
use crate::puzzle::direction::{Edges, Forward, UnitCost};
use crate::puzzle::weighted::Weighted;
use crate::search::Search;
use crate::search::weighted::WeightedSearch;
use crate::search::weighted::radix_heap::RadixHeap;
use crate::store::hash_table::HashTable;
use crate::store::vectors::reserve;
use crate::store::{List, Set, Storage};

/// The end of a list of edges.
const NO_EDGE: u32 = u32::MAX;

/// A pattern database that is made from an *abstraction*: a function that maps each state to a simpler
/// one on which the same moves can be made, for instance by making most pieces look alike. It holds the
/// distance to a goal from each abstract state, which is an admissible heuristic for the real puzzle.
///
/// Whenever a move joins two states, their abstract states must be equal, or be joined by a move that
/// costs no more. [`Check::abstraction`] tests that. Several databases may be added together if each
/// move has a cost in only one of them, which [`with_costs`](crate::with_costs) can arrange.
///
/// ```
/// use fewest::Search;
///
/// let pancakes = fewest::from_fn(|&stack: &[u8; 8]| {
///     (2..=8).map(move |count| {
///         let mut flipped = stack;
///         flipped[..count].reverse();
///         (count, flipped)
///     })
/// });
/// let start = [0, 2, 4, 6, 1, 7, 3, 5];
/// let sorted = [0, 1, 2, 3, 4, 5, 6, 7];
/// let is_sorted = |stack: &[u8; 8]| *stack == sorted;
///
/// // The four smallest pancakes all look alike.
/// let blur = |stack: &[u8; 8]| stack.map(|size| size.max(3));
/// let looks_sorted = |stack: &[u8; 8]| *stack == blur(&sorted);
/// let database = Search::new().pattern_database(&pancakes, blur, [start], looks_sorted)?;
/// assert_eq!(database.len(), 8 * 7 * 6 * 5);
///
/// let guided = fewest::with_heuristic(&pancakes, |stack| database.lower_bound(&pancakes, stack));
/// let found = Search::new().ida_star(&guided, [start], is_sorted);
/// assert_eq!(found.outcome, Search::new().bfs(&pancakes, [start], is_sorted).outcome());
/// # Ok::<(), fewest::Reason>(())
/// ```
pub struct HashedPdb<P: Puzzle, S: Storage<P>, F, C = u32> {
    abstraction: F,
    states: HashTable<S::Entry>,
    /// The distance of the abstract state at each position.
    distances: Vec<C>,
    reservation: Reservation,
}

/// A move between abstract states, in the linked list of those that lead to one state.
struct Edge<C> {
    from: u32,
    next: u32,
    cost: C,
}

/// The moves of the abstract puzzle, listed by the state that they lead to.
struct ReverseGraph<C> {
    first_edges: Vec<u32>,
    edges: Vec<Edge<C>>,
}

impl<P: Puzzle, S: Storage<P>> Search<P, S> {
    /// Builds the pattern database of `abstraction`, for every state that can be reached from `starts`.
    /// `is_goal` is asked about abstract states, and must accept the abstraction of every goal. See
    /// [`HashedPdb`] for an example.
    ///
    /// # Errors
    /// When a limit is reached first. A limit on moves does not apply. Also when the search stores
    /// keys, and the key of an abstract state [loses information](Reason::LossyKey).
    pub fn pattern_database<F: Fn(&P::State) -> P::State>(
        &self,
        puzzle: &P,
        abstraction: F,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> Result<HashedPdb<P, S, F>, Reason> {
        HashedPdb::build::<UnitCost>(puzzle, abstraction, starts, is_goal, &self.budget)
    }
}

impl<P: Weighted, S: Storage<P>> WeightedSearch<P, S> {
    /// Like [`Search::pattern_database`], with costs in place of numbers of moves.
    ///
    /// # Errors
    /// As for [`Search::pattern_database`]. A limit on cost does not apply.
    pub fn pattern_database<F: Fn(&P::State) -> P::State>(
        &self,
        puzzle: &P,
        abstraction: F,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> Result<HashedPdb<P, S, F, P::Cost>, Reason> {
        HashedPdb::build::<Forward>(puzzle, abstraction, starts, is_goal, &self.budget)
    }
}

impl<P: Puzzle, S: Storage<P>, F: Fn(&P::State) -> P::State, C: Cost> HashedPdb<P, S, F, C> {
    /// The distance to a goal from the abstraction of `state`, given the `puzzle` that the database was
    /// built from. It is `C::MAX` if no goal can be reached, and 0 if the database lacks the state.
    #[inline]
    pub fn lower_bound(&self, puzzle: &P, state: &P::State) -> C {
        let position = self.states.get(&S::encode(puzzle, (self.abstraction)(state)));
        position.map_or(C::ZERO, |position| self.distances[position])
    }

    /// The number of abstract states.
    pub fn len(&self) -> usize {
        self.distances.len()
    }

    /// Whether there are no abstract states, which means that there were no starts.
    pub fn is_empty(&self) -> bool {
        self.distances.is_empty()
    }

    fn build<E: Edges<P, Cost = C>>(
        puzzle: &P,
        abstraction: F,
        starts: impl IntoIterator<Item = P::State>,
        mut is_goal: impl FnMut(&P::State) -> bool,
        budget: &Budget,
    ) -> Result<Self, Reason> {
        let meter = &mut budget.meter();
        let reservation = budget.reservation();
        let mut database =
            Self { abstraction, states: HashTable::default(), distances: Vec::new(), reservation };
        let mut graph_reservation = budget.reservation();
        let graph = database.explore::<E>(puzzle, starts, &mut graph_reservation, meter)?;
        let mut open = RadixHeap::new();
        reserve(&mut database.distances, graph.first_edges.len())?;
        for (position, entry) in (0..).zip(database.states.entries()) {
            meter.poll(1)?;
            let is_goal = S::with_state(puzzle, entry, &mut is_goal);
            database.distances.push(if is_goal { C::ZERO } else { C::MAX });
            if is_goal {
                open.push(C::ZERO, position)?;
            }
        }
        graph.lower_distances(&mut database.distances, open, meter)?;
        meter.check_cancelled().map(|()| database)
    }

    /// Stores every abstract state that can be reached from `starts`, and returns the moves between them.
    fn explore<E: Edges<P, Cost = C>>(
        &mut self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
        graph_reservation: &mut Reservation,
        meter: &mut Meter,
    ) -> Result<ReverseGraph<C>, Reason> {
        let Self { abstraction, states, reservation, .. } = self;
        // A key that suits real states, such as the rank of a permutation, may not suit abstract ones.
        let encode = |state: P::State| {
            let image = abstraction(&state);
            let entry = S::encode(puzzle, image.clone());
            let is_lossless = S::with_state(puzzle, &entry, |unpacked| *unpacked == image);
            if is_lossless { Ok(entry) } else { Err(Reason::LossyKey) }
        };
        let mut graph = ReverseGraph { first_edges: Vec::new(), edges: Vec::new() };
        for start in starts {
            meter.tick(1)?;
            states.make_room(1)?;
            states.insert(encode(puzzle.representative(start))?);
        }
        meter.reset_stride();
        let mut successors = Vec::new();
        let mut heap_bytes = 0;
        for from in 0.. {
            let Some(entry) = states.entries().get(from as usize) else { break };
            meter.tick(1)?;
            heap_bytes += S::heap_bytes(puzzle, entry);
            S::with_state(puzzle, entry, |state| {
                E::edges(puzzle, state, |next, cost| successors.push((encode(next), cost)));
            });
            let len = states.entries().len() + successors.len();
            let edge_count = graph.edges.len() + successors.len();
            if edge_count >= NO_EDGE as usize {
                return Err(Reason::Memory);
            }
            reservation
                .grow_to(states.bytes_for(puzzle, len) + len * size_of::<C>() + heap_bytes)?;
            graph_reservation
                .grow_to(len * size_of::<u32>() + edge_count * size_of::<Edge<C>>())?;
            states.make_room(successors.len())?;
            reserve(&mut graph.edges, successors.len())?;
            graph.first_edges.resize(len, NO_EDGE);
            for (next, cost) in successors.drain(..) {
                let first_edge = &mut graph.first_edges[states.insert(next?)];
                graph.edges.push(Edge { from, next: *first_edge, cost });
                *first_edge = graph.edges.len() as u32 - 1;
            }
        }
        Ok(graph)
    }
}

impl<C: Cost> ReverseGraph<C> {
    /// Runs Dijkstra's algorithm from the states in `open`. A distance that is too great for `C` is
    /// stored as the greatest that does not mean "no goal", which keeps it admissible.
    fn lower_distances(
        &self,
        distances: &mut [C],
        mut open: RadixHeap<C>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let greatest = C::saturate(C::MAX.widen() - 1);
        while let Some((distance, to)) = open.front()? {
            meter.poll(1)?;
            open.pop_at_floor();
            if distance > distances[to as usize] {
                continue;
            }
            let mut next_edge = self.first_edges[to as usize];
            while let Some(edge) = self.edges.get(next_edge as usize) {
                let through = distance.plus(edge.cost).unwrap_or(C::MAX).min(greatest);
                if through < distances[edge.from as usize] {
                    distances[edge.from as usize] = through;
                    open.push(through, edge.from)?;
                }
                next_edge = edge.next;
            }
        }
        Ok(())
    }
}

impl<P: Puzzle> Check<'_, P> {
    /// Checks that `abstraction` keeps every move, as [`Search::pattern_database`] assumes.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn abstraction(&self, abstraction: impl Fn(&P::State) -> P::State) -> Checked<P> {
        self.abstraction_keeps::<UnitCost>(abstraction)
    }

    /// Checks that `abstraction` keeps every move and makes none dearer, as
    /// [`WeightedSearch::pattern_database`] assumes.
    ///
    /// # Errors
    /// The first flaw found.
    pub fn cost_abstraction(&self, abstraction: impl Fn(&P::State) -> P::State) -> Checked<P>
    where
        P: Weighted,
    {
        self.abstraction_keeps::<Forward>(abstraction)
    }

    fn abstraction_keeps<E: Edges<P>>(
        &self,
        abstraction: impl Fn(&P::State) -> P::State,
    ) -> Checked<P> {
        for state in self.states() {
            let image = abstraction(state);
            let kept = self.cheapest_edges::<E>(&image, |next| abstraction(&next));
            for (next, cost) in self.cheapest_edges::<E>(state, |next| next) {
                let next_image = abstraction(&next);
                let is_kept = kept.get(&next_image).is_some_and(|&kept| kept <= cost);
                let cause =
                    "the abstraction loses the move between these states, or makes it dearer";
                require(is_kept || next_image == image, cause, &[state, &next])?;
            }
        }
        Ok(())
    }
}
