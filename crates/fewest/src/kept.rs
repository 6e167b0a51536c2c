//! Many queries from the same starts.

use crate::{ByState, Reason, Report, Reversible, Search, Storage};

/// A search from both ends that keeps the side grown from its starts. See [`Search::keep`].
///
/// The kept side grows whenever the work spent on the goals' sides would have paid for another
/// layer of it. So a few queries cost little more than fresh searches, and with many, each becomes
/// a look-up.
///
/// ```
/// let ring = fewest::from_fn(|&n: &u32| [("on", (n + 1) % 100), ("back", (n + 99) % 100)])
///     .with_predecessors(|&n| [(n + 1) % 100, (n + 99) % 100]);
/// let mut from_zero = fewest::Search::new().keep(ring, [0]);
/// assert_eq!(from_zero.to([30]).outcome().length(), Some(30));
/// assert_eq!(from_zero.to([60, 95]).outcome().length(), Some(5));
/// ```
#[must_use]
pub struct Kept<P: Reversible, S: Storage<P> = ByState> {
    search: Search<P, S>,
    puzzle: P,
    starts: Vec<P::State>,
    /// Whether the forward side holds whole layers, which a search cut short does not leave.
    whole: bool,
    credit: usize,
}

impl<P: Reversible, S: Storage<P>> Kept<P, S> {
    pub(crate) fn new(search: Search<P, S>, puzzle: P, starts: Vec<P::State>) -> Self {
        Self { search, puzzle, starts, whole: false, credit: 0 }
    }

    /// Searches for the nearest of `goals`.
    pub fn to(&mut self, goals: impl IntoIterator<Item = P::State>) -> Report<'_, P, S> {
        let Self { search: Search { budget, ends, .. }, puzzle, starts, whole, credit } = self;
        let mut meter = budget.meter();
        ends.backward.clear();
        let mut planted = Ok(());
        if !*whole {
            *credit = 0;
            ends.forward.clear();
            planted = ends.forward.plant(puzzle, starts.iter().cloned(), &mut meter);
        }
        let verdict = planted.and_then(|()| {
            ends.backward.plant(puzzle, goals, &mut meter)?;
            ends.meet(puzzle, &mut meter, Some(credit))
        });
        *whole = matches!(verdict, Ok(_) | Err(Reason::MaxMoves));
        *credit += ends.backward.frontier().start;
        Report::of_layers(puzzle, ends, verdict, &meter)
    }
}
