//! The states at each distance, one layer at a time.

use crate::side::Forward;
use crate::{GaveUp, Puzzle, Search, Storage};

/// The states at one distance from the starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer<State> {
    /// The distance.
    pub depth: u32,
    /// The states, in the order that they were found.
    pub states: Vec<State>,
}

impl<P: Puzzle, S: Storage<P>> Search<P, S> {
    /// The layers from `starts`, each made when it is asked for. They end when every state has been
    /// found, or with the limit that was reached.
    ///
    /// ```
    /// let doubling = fewest::from_fn(|&n: &u32| [((), n + 1), ((), n * 2)]);
    /// let mut search = fewest::Search::new();
    /// let layer = search.layers(&doubling, [1]).nth(3).unwrap()?;
    /// assert_eq!((layer.depth, layer.states), (3, vec![6, 5, 8]));
    /// # Ok::<(), fewest::GaveUp>(())
    /// ```
    pub fn layers(
        &mut self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> impl Iterator<Item = Result<Layer<P::State>, GaveUp>> {
        self.clear();
        let (side, mut meter) = (&mut self.ends.forward, self.budget.meter());
        let (mut starts, mut is_over) = (Some(starts), false);
        std::iter::from_fn(move || {
            let grown = match starts.take() {
                _ if is_over => return None,
                Some(starts) => side.plant(puzzle, starts, &mut meter),
                None => (meter.raise_bound(side.depth() + 1))
                    .and_then(|()| side.grow::<Forward>(puzzle, &mut meter, |_| None).map(drop)),
            };
            is_over = grown.is_err() || side.frontier().is_empty();
            if let Err(reason) = grown {
                return Some(Err(GaveUp { reason, lower_bound: meter.lower_bound() }));
            }
            let entries = side.entries()[side.frontier()].iter();
            let states = entries.map(|entry| S::with_state(puzzle, entry, Clone::clone)).collect();
            (!is_over).then(|| Ok(Layer { depth: side.depth(), states }))
        })
    }
}
