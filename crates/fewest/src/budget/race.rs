//! Two searches at once, for when either may be the one to find the answer.

use std::thread;

use super::{Budget, Cancel};
use crate::crew::{Crew, OnDrop, join};

impl Budget {
    /// Runs `first` on this thread and `second` on an idle one, each with a budget like this but for
    /// one thread. When either returns, the other's is cancelled. If no thread is idle, neither runs.
    ///
    /// ```
    /// use fewest::{Budget, Outcome, Search};
    ///
    /// let count = |step: i64| {
    ///     move |budget| {
    ///         let line = fewest::from_fn(|&n: &i64| [((), n + step)]);
    ///         Search::new().budget(budget).bfs(&line, [0], |&n| n == -5).outcome()
    ///     }
    /// };
    /// let (up, down) = Budget::new().threads(2.try_into()?).race(count(1), count(-1)).unwrap();
    /// assert_eq!((up.length(), down), (None, Outcome::Solved(5)));
    /// assert_eq!(Budget::new().race(count(1), count(-1)), None);
    /// # Ok::<(), std::num::TryFromIntError>(())
    /// ```
    pub fn race<First, Second: Send>(
        &self,
        first: impl FnOnce(Self) -> First,
        second: impl FnOnce(Self) -> Second + Send,
    ) -> Option<(First, Second)> {
        let _seats = (self.take_seat(), self.spare_seats().pop()?);
        let (finish, mut own) = (Cancel::new(), Self { crew: Crew::default(), ..self.clone() });
        own.races.push(finish.clone());
        let other = Self { observer: None, ..own.clone() };
        thread::scope(|scope| {
            let run_second = || {
                let _finish = OnDrop(|| finish.cancel());
                second(other)
            };
            let helper = thread::Builder::new().spawn_scoped(scope, run_second).ok()?;
            let first = {
                let _finish = OnDrop(|| finish.cancel());
                first(own)
            };
            Some((first, join(helper)))
        })
    }
}
