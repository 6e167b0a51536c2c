//! Running two searches at once, for when either may be the one to find the answer.

use super::threads::{ThreadLimit, fork_join};
use super::{Budget, Cancel};

impl Budget {
    /// Runs `first` on this thread and `second` on an idle one, each with a copy of this budget that
    /// allows one thread. They share one deadline, and when either returns, the other is cancelled.
    /// If no thread is idle, neither runs and the result is `None`.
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
        let _permits = (self.threads.permit_for_caller(), self.threads.idle_permits().pop()?);
        let finished = Cancel::new();
        let mut own = Self { threads: ThreadLimit::shared(), ..self.clone().start_clock() };
        own.other_flags.push(finished.clone());
        let other = Self { observer: None, ..own.clone() };
        let run_first = |helpers| {
            let result = if helpers == 1 { Some(first(own)) } else { None };
            finished.cancel();
            result
        };
        let run_second = || {
            let result = second(other);
            finished.cancel();
            result
        };
        let (first, mut second) = fork_join(run_first, [run_second], || finished.cancel());
        first.zip(second.pop())
    }
}
