//! Shrinking a failed input to the datasets that matter, by delta debugging (Zeller and
//! Hildebrandt, 2002).

use fewest_puzzles::judge::Dataset;

use super::tester::{Fault, TestRun, Tester};
use crate::process::failure::Failure;

/// Replaces `failed` with smaller failures of its kind, until no single dataset can be left out.
/// If this is interrupted, `failed` holds the smallest so far.
///
/// Returns whether the fault recurs. It may not, if the program is not deterministic, or if it
/// failed because of the layout of a file in a test set, which shrinking does not keep.
pub fn shrink(tester: &Tester, failed: &mut TestRun) -> Result<bool, Failure> {
    let mut solver = tester.problem.referee();
    // Replaces `failed` if the program fails in the same way on `datasets`, and says whether it did.
    let mut try_smaller = |failed: &mut TestRun, datasets: Vec<Dataset>| -> Result<bool, Failure> {
        if datasets.is_empty() {
            return Ok(false);
        }
        let test = tester.test_datasets(solver.as_mut(), datasets)?;
        let (Some(new), Some(old)) = (&test.fault, &failed.fault) else { return Ok(false) };
        let is_same_kind = new.is_same_kind(old);
        if is_same_kind {
            *failed = test;
        }
        Ok(is_same_kind)
    };

    // A wrong answer usually needs just its own dataset, or that and one before it.
    if let Some(Fault::WrongAnswer(mistake)) = &failed.fault
        && let Some(wrong) = mistake.dataset
    {
        let all = failed.datasets.clone();
        let mut guesses = vec![vec![all[wrong]]];
        guesses.extend((0..wrong).rev().take(32).map(|earlier| vec![all[earlier], all[wrong]]));
        guesses.push(all[..=wrong].to_vec());
        for guess in guesses {
            if guess.len() < all.len() && try_smaller(failed, guess)? {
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
