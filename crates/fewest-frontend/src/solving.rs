//! How both front ends set up a request to solve a position.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use fewest::Progress;
use fewest_puzzles::puzzle::Request;

/// How long an anytime search looks for shorter solutions after its first, by default.
pub const IMPROVEMENT_TIME: Duration = Duration::from_secs(3);

/// Makes `request` report its progress to `observer`,
/// together with the length of the best solution so far if there is one.
pub fn observe(
    request: &mut Request,
    observer: impl Fn(&Progress, Option<usize>) + Send + Sync + 'static,
) {
    let best = Arc::new(AtomicUsize::new(0));
    let found = Arc::clone(&best);
    request.on_solution = Some(Arc::new(move |length| found.store(length, Relaxed)));
    request.budget = request.budget.clone().observe(move |progress| {
        let length = best.load(Relaxed);
        observer(progress, (length > 0).then_some(length));
    });
}
