//! Cutting a failed input down to the datasets that matter.

use fewest_puzzles::judge::Dataset;

use super::{Examiner, Fault, Trial};
use crate::failure::Failure;

/// Replaces `failed` with smaller failures of its kind, until no one dataset can be left out. It
/// holds the smallest so far even when this is interrupted.
///
/// Returns whether the fault recurs. It may not, if the program is erratic, or failed on how a file
/// was laid out.
pub fn shrink(examiner: &Examiner, failed: &mut Trial) -> Result<bool, Failure> {
    let mut referee = examiner.problem.referee();
    let mut adopt = |failed: &mut Trial, datasets: Vec<Dataset>| -> Result<bool, Failure> {
        if datasets.is_empty() {
            return Ok(false);
        }
        let trial = examiner.try_datasets(referee.as_mut(), datasets)?;
        let alike =
            trial.fault.as_ref().zip(failed.fault.as_ref()).is_some_and(|(a, b)| a.is_like(b));
        if alike {
            *failed = trial;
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
            if adopt(failed, guess)? {
                break;
            }
        }
    }

    // Then runs of datasets are left out, from the end, halving their length.
    let mut run = failed.datasets.len().div_ceil(2);
    loop {
        let (before, mut end) = (failed.datasets.len(), failed.datasets.len());
        while end > 0 {
            let start = end.saturating_sub(run);
            adopt(failed, [&failed.datasets[..start], &failed.datasets[end..]].concat())?;
            end = start;
        }
        if run == 1 && failed.datasets.len() == before {
            let again = failed.datasets.clone();
            return adopt(failed, again);
        }
        run = run.div_ceil(2);
    }
}
