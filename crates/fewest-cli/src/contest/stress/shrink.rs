//! Shrinking a failed input to the datasets that matter, by delta debugging (Zeller and
//! Hildebrandt, 2002).

use fewest_puzzles::judge::Dataset;

use super::tester::{Fault, TestRun, Tester};
use crate::process::failure::Failure;

/// Replaces `failed` with smaller failures of its kind, until no single dataset can be left out.
/// If this is interrupted, `failed` holds the smallest so far.
///
/// Returns whether the fault recurs. It may not, if the program is not deterministic, or if it
/// failed on the way in which a file was laid out.
pub fn shrink(tester: &Tester, failed: &mut TestRun) -> Result<bool, Failure> {
    let mut solver = tester.problem.referee();
    // Replaces `failed` if the program fails in the same way on `datasets`, and says whether it did.
    let mut try_smaller = |failed: &mut TestRun, datasets: Vec<Dataset>| -> Result<bool, Failure> {
        if datasets.is_empty() {
            return Ok(false);
        }
        let test = tester.test_datasets(solver.as_mut(), datasets)?;
        let alike = matches!((&test.fault, &failed.fault), (Some(a), Some(b)) if a.is_same_kind(b));
        if alike {
            *failed = test;
        }
        Ok(alike)
    };

    // A wrong answer usually needs just its own dataset, or that and one before it.
    if let Some(Fault::Answered(mistake)) = &failed.fault
        && let Some(wrong) = mistake.dataset
    {
        let all = failed.datasets.clone();
        let pairs = (0..wrong).rev().take(32).map(|earlier| vec![all[earlier], all[wrong]]);
        let guesses = [vec![all[wrong]]].into_iter().chain(pairs).chain([all[..=wrong].to_vec()]);
        for guess in guesses.filter(|guess| guess.len() < all.len()) {
            if try_smaller(failed, guess)? {
                break;
            }
        }
    }

    // Then chunks of datasets are left out, starting from the end. Each pass halves their size.
    let mut chunk = failed.datasets.len().div_ceil(2);
    loop {
        let (before, mut end) = (failed.datasets.len(), failed.datasets.len());
        while end > 0 {
            let start = end.saturating_sub(chunk);
            try_smaller(failed, [&failed.datasets[..start], &failed.datasets[end..]].concat())?;
            end = start;
        }
        if chunk == 1 && failed.datasets.len() == before {
            let again = failed.datasets.clone();
            return try_smaller(failed, again);
        }
        chunk = chunk.div_ceil(2);
    }
}
