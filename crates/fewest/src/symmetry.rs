//! Searching one state of each set that a symmetry makes alike.

use crate::{Bounded, Dense, Packed, Puzzle, Reversible, Solution};

/// A puzzle with symmetries: changes to a state that keep its moves, and whether it is a goal.
pub trait Symmetric: Puzzle {
    /// The one that stands for `state` and all its images, such as the least of them.
    ///
    /// If it ever gives a state that is not an image, answers go wrong.
    fn canonical(&self, state: Self::State) -> Self::State;
}

/// A [`Symmetric`] puzzle with only its canonical states, and all its other abilities. It keeps the
/// length of a solution, but not the number of solutions or of states.
///
/// Give a search canonical starts and goals, and [`unfold`](Self::unfold) what it finds.
///
/// ```
/// use fewest::{Folded, Puzzle, Search, Symmetric};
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
/// let (folded, start, mut search) = (Folded(Knight), (-7, 7), Search::new());
/// let report = search.bfs(&folded, [Knight.canonical(start)], |&at| at == (0, 0));
/// let solution = folded.unfold(start, &report.solution().unwrap().states);
/// assert_eq!((solution.states[0], solution.states[6]), (start, (0, 0)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Folded<P>(pub P);

impl<P: Symmetric> Folded<P> {
    /// The real solution from `start` whose states have these `canonical` ones.
    ///
    /// # Panics
    /// If there is none, as when the symmetry is not one.
    pub fn unfold(&self, start: P::State, canonical: &[P::State]) -> Solution<P::State, P::Move> {
        let (mut states, mut moves) = (vec![start], Vec::new());
        for wanted in canonical.iter().skip(1) {
            let mut found = None;
            self.0.moves(&states[moves.len()], |step, next| {
                if found.is_none() && self.0.canonical(next.clone()) == *wanted {
                    found = Some((step, next));
                }
            });
            let (step, next) = found.expect("the image of a move is a move");
            moves.push(step);
            states.push(next);
        }
        Solution { states, moves }
    }
}

impl<P: Symmetric> Puzzle for Folded<P> {
    type State = P::State;
    /// A move between canonical states is not one that could be played.
    type Move = ();

    #[inline]
    fn moves(&self, state: &P::State, mut visit: impl FnMut((), P::State)) {
        self.0.moves(state, |_, next| visit((), self.0.canonical(next)));
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}

impl<P: Symmetric + Reversible> Reversible for Folded<P> {
    #[inline]
    fn predecessors(&self, state: &P::State, mut visit: impl FnMut(P::State)) {
        self.0.predecessors(state, |earlier| visit(self.0.canonical(earlier)));
    }
}

impl<P: Symmetric + Packed> Packed for Folded<P> {
    type Key = P::Key;

    fn pack(&self, state: &P::State) -> P::Key {
        self.0.pack(state)
    }

    fn unpack(&self, key: P::Key) -> P::State {
        self.0.unpack(key)
    }
}

impl<P: Symmetric + Dense> Dense for Folded<P> {
    fn rank_count(&self) -> usize {
        self.0.rank_count()
    }

    fn rank(&self, key: P::Key) -> usize {
        self.0.rank(key)
    }
}

impl<P: Symmetric + Bounded> Bounded for Folded<P> {
    fn lower_bound(&self, state: &P::State) -> u32 {
        self.0.lower_bound(state)
    }
}
