//! Symmetry reduction: searching one state of each orbit, which is a set of symmetric states.

use super::solution::{Solution, find_move};
use super::weighted::{CostHeuristic, Weighted, least_cost};
use super::{Dense, Heuristic, Packed, Puzzle, Reversible};
use crate::cost::Cost;

/// A puzzle with symmetries. A symmetry, such as a reflection of the board, maps each state to an
/// *image* that has the corresponding moves, and that is a goal exactly when the state is.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no canonical states",
    label = "this needs a puzzle that implements `fewest::Symmetric`"
)]
pub trait Symmetric: Puzzle {
    /// The one state that stands for `state` and all its images, such as the least of them.
    ///
    /// Giving a state that is not an image gives wrong answers.
    /// [`Check::symmetry`](crate::Check::symmetry) finds that mistake.
    fn canonical(&self, state: Self::State) -> Self::State;

    /// Visits the canonical state of each successor. Override it if those can be had faster together,
    /// for example by making each move on the images of `state` too.
    #[inline]
    fn canonical_successors(&self, state: &Self::State, mut visit: impl FnMut(Self::State)) {
        self.moves(state, |_, next| visit(self.canonical(next)));
    }
}

/// A [`Symmetric`] puzzle with only its canonical states, and with all its other abilities. The
/// reduction preserves the length of a shortest solution, but not the number of solutions or states.
///
/// A search makes its starts and goals canonical, so each goal stands for all its images. The path
/// that it finds is made of canonical states, and [`unfold`](Self::unfold) turns that into real moves.
///
/// ```
/// use fewest::{Puzzle, Search, Symmetric, SymmetryReduced};
///
/// /// A knight on an endless board, on its way to the origin.
/// struct Knight;
///
/// impl Puzzle for Knight {
///     type State = (i32, i32);
///     type Move = (i32, i32);
///     fn moves(&self, &(x, y): &(i32, i32), mut visit: impl FnMut((i32, i32), (i32, i32))) {
///         for (a, b) in [(1, 2), (2, 1), (-1, 2), (-2, 1)] {
///             visit((a, b), (x + a, y + b));
///             visit((-a, -b), (x - a, y - b));
///         }
///     }
/// }
///
/// impl Symmetric for Knight {
///     fn canonical(&self, (x, y): (i32, i32)) -> (i32, i32) {
///         (x.abs().max(y.abs()), x.abs().min(y.abs()))
///     }
/// }
///
/// let reduced = SymmetryReduced(Knight);
/// let start = (-7, 7);
/// let mut search = Search::new();
/// let report = search.bfs(&reduced, [start], |&at| at == (0, 0));
/// let solution = reduced.unfold(start, &report.solution().unwrap().states);
/// assert_eq!((solution.states[0], solution.states[6]), (start, (0, 0)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SymmetryReduced<P>(pub P);

impl<P: Symmetric> SymmetryReduced<P> {
    /// The real solution from `start` whose states are images of the `canonical` ones.
    ///
    /// # Panics
    /// If there is none, which means that [`Symmetric::canonical`] is wrong.
    pub fn unfold(&self, start: P::State, canonical: &[P::State]) -> Solution<P::State, P::Move> {
        self.unfold_by(start, canonical, |_, _, _| ())
    }

    /// Like [`unfold`](Self::unfold), for the path of a weighted search: it takes the cheapest move
    /// to an image of each state.
    ///
    /// # Panics
    /// If there is none, which means that [`Symmetric::canonical`] is wrong.
    pub fn unfold_cheapest(
        &self,
        start: P::State,
        canonical: &[P::State],
    ) -> Solution<P::State, P::Move>
    where
        P: Weighted,
    {
        self.unfold_by(start, canonical, |from, step, to| self.0.cost(from, step, to))
    }

    fn unfold_by<C: Ord>(
        &self,
        start: P::State,
        canonical: &[P::State],
        cost: impl Fn(&P::State, &P::Move, &P::State) -> C,
    ) -> Solution<P::State, P::Move> {
        let mut solution = Solution { states: vec![start], moves: Vec::new() };
        for wanted in canonical.iter().skip(1) {
            let is_image = |next: &P::State| self.0.canonical(next.clone()) == *wanted;
            let found = find_move(&self.0, &solution.states[solution.moves.len()], is_image, &cost);
            let (step, next) = found.expect("a state must have the moves of its canonical image");
            solution.moves.push(step);
            solution.states.push(next);
        }
        solution
    }
}

impl<P: Symmetric> Puzzle for SymmetryReduced<P> {
    type State = P::State;
    /// Moves have no names here, because one between two canonical states may not be playable.
    type Move = ();

    #[inline]
    fn moves(&self, state: &P::State, mut visit: impl FnMut((), P::State)) {
        self.0.canonical_successors(state, |next| visit((), next));
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }

    fn representative(&self, state: P::State) -> P::State {
        self.0.canonical(self.0.representative(state))
    }
}

impl<P: Symmetric + Reversible> Reversible for SymmetryReduced<P> {
    #[inline]
    fn predecessors(&self, state: &P::State, mut visit: impl FnMut(P::State)) {
        self.0.predecessors(state, |earlier| visit(self.0.canonical(earlier)));
    }
}

impl<P: Symmetric + Packed> Packed for SymmetryReduced<P> {
    type Key = P::Key;

    fn pack(&self, state: &P::State) -> P::Key {
        self.0.pack(state)
    }

    fn unpack(&self, key: P::Key) -> P::State {
        self.0.unpack(key)
    }
}

impl<P: Symmetric + Dense> Dense for SymmetryReduced<P> {
    fn rank_count(&self) -> usize {
        self.0.rank_count()
    }

    fn rank(&self, key: P::Key) -> usize {
        self.0.rank(key)
    }
}

impl<P: Symmetric + Heuristic> Heuristic for SymmetryReduced<P> {
    fn lower_bound(&self, state: &P::State) -> u32 {
        self.0.lower_bound(state)
    }
}

impl<P: Symmetric + Weighted> Weighted for SymmetryReduced<P> {
    type Cost = P::Cost;

    fn cost(&self, from: &P::State, (): &(), to: &P::State) -> P::Cost {
        least_cost(self, from, |next| next == to).unwrap_or(Cost::MAX)
    }

    #[inline]
    fn weighted_successors(&self, state: &P::State, mut visit: impl FnMut(P::State, P::Cost)) {
        self.0.weighted_successors(state, |next, cost| visit(self.0.canonical(next), cost));
    }
}

impl<P: Symmetric + CostHeuristic> CostHeuristic for SymmetryReduced<P> {
    fn cost_bound(&self, state: &P::State) -> P::Cost {
        self.0.cost_bound(state)
    }
}
