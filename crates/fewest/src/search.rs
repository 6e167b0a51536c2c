//! The way in: choose a store and a budget, then search.

use crate::beam::Beam;
use crate::best_first;
use crate::ends::Ends;
use crate::queue::Queue;
use crate::tree::{Tree, Way};
use crate::{
    Bounded, Budget, ByKey, ByRank, ByState, Dense, Kept, Packed, Puzzle, Report, Reversible,
    Storage,
};

/// A budget, and the tables to search in. Reuse one for many searches: the tables are recycled.
///
/// One side of a search can hold 1.3 billion states, if memory allows.
#[must_use]
pub struct Search<P: Puzzle, S: Storage<P> = ByState> {
    pub(crate) budget: Budget,
    pub(crate) ends: Ends<P, S>,
    tree: Tree<P, S>,
    queue: Queue<(S::Entry, Way)>,
}

impl<P: Puzzle> Search<P> {
    /// A search that stores whole states in a hash table.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: Packed> Search<P, ByKey> {
    /// A search that stores packed keys in a hash table.
    pub fn packed() -> Self {
        Self::default()
    }
}

impl<P: Dense> Search<P, ByRank> {
    /// A search that marks ranks in a bit array. It pays to clear the array, so it suits searches
    /// that visit more than about a thousandth of the ranks.
    pub fn dense() -> Self {
        Self::default()
    }
}

impl<P: Puzzle, S: Storage<P>> Default for Search<P, S> {
    fn default() -> Self {
        Self::with_budget(Budget::new())
    }
}

impl<P: Puzzle, S: Storage<P>> Search<P, S> {
    fn with_budget(budget: Budget) -> Self {
        Self {
            ends: Ends::new(&budget),
            tree: Tree::new(budget.lease()),
            queue: Queue::new(),
            budget,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.ends.clear();
        self.tree.clear();
        self.queue.clear();
    }

    /// Sets the limits for each search that follows.
    pub fn budget(self, budget: Budget) -> Self {
        Self::with_budget(budget)
    }

    /// Searches outward from `starts` for the nearest state that `is_goal`.
    pub fn bfs<'a>(
        &'a mut self,
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> Report<'a, P, S> {
        self.clear();
        let (mut meter, _seat) = (self.budget.meter(), self.budget.take_seat());
        let result = self.ends.bfs(puzzle, &mut meter, starts, is_goal);
        Report::of_layers(puzzle, &self.ends, result, &meter)
    }

    /// Searches breadth-first, but keeps only the `width` states of lowest `cost` in each layer.
    ///
    /// Once it has left a state out it can prove nothing more, so its outcome is to give up, for
    /// [`Reason::Width`](crate::Reason::Width). The report may still have a solution.
    ///
    /// ```
    /// let grid = fewest::from_fn(|&(x, y): &(u32, u32)| [('x', (x + 1, y)), ('y', (x, y + 1))]);
    /// let mut search = fewest::Search::new();
    /// let report = search.beam(&grid, [(0, 0)], |&at| at == (90, 90), 2, |&(x, y)| x.abs_diff(y));
    /// assert_eq!(report.outcome().length(), None);
    /// assert_eq!(report.solution().unwrap().moves.len(), 180);
    /// ```
    pub fn beam<'a>(
        &'a mut self,
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
        width: usize,
        cost: impl FnMut(&P::State) -> u32,
    ) -> Report<'a, P, S> {
        self.clear();
        let (mut meter, _seat) = (self.budget.meter(), self.budget.take_seat());
        let mut beam = Beam::new(puzzle, &mut self.tree, width, cost);
        let result = beam.search(&mut meter, starts, is_goal);
        let is_exact = !beam.narrowed || result.is_err();
        let report = Report::of_tree(puzzle, &self.tree, result, &meter);
        if is_exact { report } else { report.unproved(&meter) }
    }
}

impl<P: Bounded, S: Storage<P>> Search<P, S> {
    /// Searches for the nearest state that `is_goal`, passing over those that the puzzle's bound
    /// shows to be on no shortest solution. It keeps its states in a hash table, ranked or not.
    pub fn a_star<'a>(
        &'a mut self,
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        is_goal: impl FnMut(&P::State) -> bool,
    ) -> Report<'a, P, S> {
        self.clear();
        let (mut meter, _seat) = (self.budget.meter(), self.budget.take_seat());
        let result = best_first::search(
            puzzle,
            &mut self.tree,
            &mut self.queue,
            &mut meter,
            starts,
            is_goal,
        );
        Report::of_tree(puzzle, &self.tree, result, &meter)
    }
}

impl<P: Reversible, S: Storage<P>> Search<P, S> {
    /// Searches from `starts` and from `goals` until the two sides meet, always adding a layer to
    /// the side with the smaller frontier.
    pub fn bidirectional<'a>(
        &'a mut self,
        puzzle: &'a P,
        starts: impl IntoIterator<Item = P::State>,
        goals: impl IntoIterator<Item = P::State>,
    ) -> Report<'a, P, S> {
        self.clear();
        let (mut meter, _seat) = (self.budget.meter(), self.budget.take_seat());
        let result = self.ends.forward.plant(puzzle, starts, &mut meter).and_then(|()| {
            self.ends.backward.plant(puzzle, goals, &mut meter)?;
            self.ends.meet(puzzle, &mut meter, None)
        });
        Report::of_layers(puzzle, &self.ends, result, &meter)
    }

    /// Fixes the puzzle and its starts, so that the side grown from them serves many goals.
    pub fn keep(mut self, puzzle: P, starts: impl IntoIterator<Item = P::State>) -> Kept<P, S> {
        self.clear();
        Kept::new(self, puzzle, starts.into_iter().collect())
    }
}
