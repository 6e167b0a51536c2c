//! Filling a pattern database, by breadth-first search outward from the goals.

use std::sync::Mutex;

use super::table::PatternDatabase;
use crate::budget::Budget;
use crate::budget::cost_meter::CostMeter;
use crate::budget::meter::Meter;
use crate::budget::threads::lock;
use crate::census::Census;
use crate::census::bitmap::Members;
use crate::census::ranked::Segmented;
use crate::cost::{Arithmetic, Cost};
use crate::outcome::Reason;
use crate::puzzle::direction::{Backward, Direction, Forward, leads_to};
use crate::puzzle::weighted::Weighted;
use crate::puzzle::{Puzzle, Reversible};
use crate::search::bfs_layers::BfsLayers;
use crate::search::weighted::best_first::BestFirst;
use crate::store::vectors::reserve;
use crate::store::{ByState, List};

/// Greater distances are stored as this, which keeps them admissible.
const MAX_DISTANCE: u8 = PatternDatabase::UNREACHED - 1;

impl PatternDatabase {
    /// Builds the database of `puzzle`, which is an abstraction of the puzzle to be solved. Moves
    /// that are `is_free` cost nothing. `entry` gives each state an index below `len`, and where it
    /// gives several states the same index, the least distance is stored.
    ///
    /// This follows the moves outward from the goals, so every state that can reach a goal must
    /// also be reachable from one. That holds if every move can be undone, which
    /// [`Check::two_way`](crate::Check::two_way) tests. For any other puzzle, use
    /// [`build_backward`](Self::build_backward). If one-way moves turn out to make the distances to
    /// the goals differ from those from the goals, the former are stored, and the entries that were
    /// not reached are 0.
    ///
    /// ```
    /// // A knight's file, if only the moves that change it by two are counted.
    /// let files = fewest::from_fn(|&file: &i8| {
    ///     let moves = [-2, 0, 2].map(|by| (by, file + by));
    ///     moves.into_iter().filter(|(_, file)| (0..8).contains(file))
    /// });
    /// let entry = |&file: &i8| file as usize;
    /// let budget = fewest::Budget::new();
    /// let database = fewest::PatternDatabase::build(&files, [0, 1], |&by| by == 0, 8, entry, &budget)?;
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
        Self::filled(len, budget, |entries| {
            let mut search = DistanceSearch::new(puzzle, &is_free, budget);
            let goal_count = search.run::<Forward>(goals)?;
            if search.update_from_successors(goal_count)? {
                search.distances[goal_count..].fill(MAX_DISTANCE);
                while search.update_from_successors(goal_count)? {}
                // A state that was not reached may still lead to a goal.
                entries.fill(0);
                search
                    .layers
                    .entries()
                    .iter()
                    .for_each(|state| entries[entry(state)] = MAX_DISTANCE);
            }
            search.store(entries, entry)
        })
    }

    /// Like [`build`](Self::build), but it follows the moves backward from the goals, so it is exact
    /// for any puzzle, however many of its moves are one-way.
    ///
    /// # Errors
    /// When a limit is reached first.
    pub fn build_backward<P: Reversible>(
        puzzle: &P,
        goals: impl IntoIterator<Item = P::State>,
        is_free: impl Fn(&P::Move) -> bool,
        len: usize,
        entry: impl Fn(&P::State) -> usize,
        budget: &Budget,
    ) -> Result<Self, Reason> {
        Self::filled(len, budget, |entries| {
            let mut search = DistanceSearch::new(puzzle, &is_free, budget);
            search.run::<Backward>(goals)?;
            search.store(entries, entry)
        })
    }

    /// Like [`build_backward`](Self::build_backward), for a puzzle whose moves have costs. An entry is
    /// one byte, so this suits small costs; [`HashedPdb`](crate::HashedPdb) can hold any.
    ///
    /// # Errors
    /// When a limit is reached first, or a cost overflows its type.
    pub fn build_weighted<P: Weighted + Reversible>(
        puzzle: &P,
        goals: impl IntoIterator<Item = P::State>,
        len: usize,
        entry: impl Fn(&P::State) -> usize,
        budget: &Budget,
    ) -> Result<Self, Reason> {
        Self::filled(len, budget, |entries| {
            let budget = &budget.without_move_limit();
            let meter = &mut CostMeter::new(budget, None);
            let no_heuristic = &mut |_: &P::State| P::Cost::ZERO;
            let mut search = BestFirst::<P, ByState, _>::new(budget);
            search.add_roots(puzzle, goals, no_heuristic, meter)?;
            search.find_goal::<Backward>(puzzle, no_heuristic, |_| false, meter)?;
            for (index, node) in search.states.entries().iter().map(entry).zip(&search.nodes) {
                entries[index] =
                    entries[index].min(u8::saturate(node.cost.widen()).min(MAX_DISTANCE));
            }
            Ok(())
        })
    }

    /// Builds the database of a puzzle that makes its moves on ranks, using all the budget's threads.
    /// This is many times faster than [`build`](Self::build).
    ///
    /// The database has so many `rows` of entries, each as long as a segment, and `row` says which
    /// row a segment's distances go in. Every move costs one, so states that are joined by free
    /// moves must be one state here.
    ///
    /// # Errors
    /// When a limit is reached first.
    #[expect(clippy::missing_panics_doc, reason = "a census in memory cannot fail")]
    pub fn build_segmented<P: Segmented>(
        puzzle: &P,
        goals: impl IntoIterator<Item = u64>,
        rows: usize,
        row: impl Fn(usize) -> usize + Sync,
        budget: &Budget,
    ) -> Result<Self, Reason> {
        let budget = &budget.without_move_limit().start_clock();
        Self::filled(rows.saturating_mul(puzzle.segment_len()), budget, |entries| {
            let rows: Vec<_> = entries.chunks_mut(puzzle.segment_len()).map(Mutex::new).collect();
            let record = |depth: usize, segment: usize, members: Members| {
                let row = &mut **lock(&rows[row(segment)]);
                let distance = depth.min(MAX_DISTANCE.into()) as u8;
                members.each(|offset| row[offset] = row[offset].min(distance));
            };
            let counts = Census::new().budget(budget.clone()).visit_ranked(puzzle, goals, &record);
            counts.expect("a census in memory cannot fail").gave_up.map_or(Ok(()), Err)
        })
    }

    /// Allocates `len` entries that are all [`UNREACHED`](Self::UNREACHED), and lets `fill` lower
    /// them. This is for a database that you compute in your own way.
    ///
    /// # Errors
    /// When the budget has too little memory, or `fill` gives up.
    pub fn filled(
        len: usize,
        budget: &Budget,
        fill: impl FnOnce(&mut [u8]) -> Result<(), Reason>,
    ) -> Result<Self, Reason> {
        let mut database = Self::with_capacity(len, budget)?;
        database.entries.resize(len, Self::UNREACHED);
        fill(&mut database.entries)?;
        Ok(database)
    }
}

/// A puzzle with only its free moves, or with only those that cost one.
struct MovesOfCost<'a, P, IsFree> {
    puzzle: &'a P,
    is_free: &'a IsFree,
    wants_free: bool,
}

impl<P: Puzzle, IsFree: Fn(&P::Move) -> bool> Puzzle for MovesOfCost<'_, P, IsFree> {
    type State = P::State;
    type Move = ();

    fn moves(&self, state: &P::State, mut visit: impl FnMut((), P::State)) {
        self.puzzle.moves(state, |step, next| {
            if (self.is_free)(&step) == self.wants_free {
                visit((), next);
            }
        });
    }

    /// This includes the byte that a [`DistanceSearch`] keeps for each state.
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.puzzle.heap_bytes(state) + 1
    }
}

impl<P: Reversible, IsFree: Fn(&P::Move) -> bool> Reversible for MovesOfCost<'_, P, IsFree> {
    fn predecessors(&self, state: &P::State, mut visit: impl FnMut(P::State)) {
        self.puzzle.predecessors(state, |earlier| {
            if leads_to::<Self, Forward>(self, &earlier, state) {
                visit(earlier);
            }
        });
    }
}

/// A breadth-first search in which each move costs zero or one, and which visits every state.
struct DistanceSearch<'a, P: Puzzle, IsFree: Fn(&P::Move) -> bool> {
    free: MovesOfCost<'a, P, IsFree>,
    costly: MovesOfCost<'a, P, IsFree>,
    layers: BfsLayers<MovesOfCost<'a, P, IsFree>, ByState>,
    /// The distance of the state at each position of `layers`.
    distances: Vec<u8>,
    meter: Meter<'a>,
}

impl<'a, P: Puzzle, IsFree: Fn(&P::Move) -> bool> DistanceSearch<'a, P, IsFree> {
    fn new(puzzle: &'a P, is_free: &'a IsFree, budget: &'a Budget) -> Self {
        let [free, costly] =
            [true, false].map(|wants_free| MovesOfCost { puzzle, is_free, wants_free });
        let layers = BfsLayers::new(budget);
        Self { free, costly, layers, distances: Vec::new(), meter: budget.meter() }
    }

    /// Finds the distances from `goals` in the direction `D`, and returns the number of goals.
    fn run<D: Direction<MovesOfCost<'a, P, IsFree>>>(
        &mut self,
        goals: impl IntoIterator<Item = P::State>,
    ) -> Result<usize, Reason> {
        let Self { free, costly, layers, distances, meter } = self;
        let goals = goals.into_iter().map(|goal| free.puzzle.representative(goal));
        layers.add_roots(free, goals, meter)?;
        let goal_count = layers.entries().len();
        let mut distance = 0;
        while !layers.frontier().is_empty() {
            while !layers.frontier().is_empty() {
                layers.expand_layer::<D>(free, meter)?;
            }
            let first = distances.len();
            reserve(distances, layers.entries().len() - first)?;
            distances.resize(layers.entries().len(), distance);
            distance = MAX_DISTANCE.min(distance + 1);
            layers.merge_layers_from(first);
            layers.expand_layer::<D>(costly, meter)?;
        }
        Ok(goal_count)
    }

    /// Recomputes the distance of each state but the goals from those of its successors, as one
    /// round of the Bellman-Ford algorithm does, and returns whether any changed. If none did, the
    /// distances are consistent, and so they are admissible.
    fn update_from_successors(&mut self, goal_count: usize) -> Result<bool, Reason> {
        let Self { free, layers, distances, meter, .. } = self;
        let mut has_changed = false;
        for position in goal_count..distances.len() {
            meter.poll(1)?;
            let mut least = MAX_DISTANCE;
            free.puzzle.moves(&layers.entries()[position].clone(), |step, next| {
                let known = layers.position(free, &next).map_or(0, |next| distances[next]);
                least = least.min(known + u8::from(!(free.is_free)(&step)));
            });
            has_changed |= distances[position] != least;
            distances[position] = least;
        }
        Ok(has_changed)
    }

    /// Lowers the entry of each state to its distance.
    fn store(&self, entries: &mut [u8], entry: impl Fn(&P::State) -> usize) -> Result<(), Reason> {
        for (index, &distance) in self.layers.entries().iter().map(entry).zip(&self.distances) {
            entries[index] = entries[index].min(distance);
        }
        self.meter.check_cancelled()
    }
}
