//! Positions of a puzzle: deals in order, less those that are not wanted.

use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use fewest::{Budget, Outcome};
use fewest_puzzles::judge::Unmet;
use fewest_puzzles::puzzle::{Position, Prospect, Puzzle, Request};

use super::Generate;
use crate::failure::{Failure, print};
use crate::progress::Progress;

/// A deal that takes a search more states than this is passed over. A limit on time would make the
/// output depend on the machine.
const STATES_PER_SEARCH: u64 = 1_000_000;

pub fn run(args: &Generate, puzzle: Puzzle) -> Result<(), Failure> {
    let settings = args.rules.settings(args.ranks);
    let seed = if args.pysol.is_some() { 0 } else { args.seed.given_or_new() };
    let deal = |index| match &args.pysol {
        Some(first) => puzzle
            .pysol(first, index, &settings)
            .map(|(number, deal)| (format!("PySolFC game {number}"), deal)),
        None => puzzle
            .random(seed, index, &settings)
            .map(|deal| (format!("seed {seed}, deal {}", index + 1), deal)),
    };
    let (count, tries) = (args.count.unwrap_or(1), args.tries.map_or(1000, NonZeroU64::get));
    let is_choosy = args.winnable || args.unsolvable || args.length.is_some();
    let candidate = |index| -> Result<Option<String>, Failure> {
        let (origin, position) = deal(index)?;
        Ok((!is_choosy || is_wanted(args, &position))
            .then(|| format!("; {}, {origin}\n{position}", position.rules())))
    };

    let progress = Progress::new("positions");
    progress.set_total(count);
    let (mut made, mut missed) = (0, 0);
    let flow = fewest::in_order(
        args.threads.count(),
        0..,
        || candidate,
        |candidate| {
            let printed = candidate.and_then(|text| {
                let Some(text) = text else {
                    missed += 1;
                    return if missed < tries {
                        Ok(())
                    } else {
                        Err(Unmet::NotFound(tries).into())
                    };
                };
                (made, missed) = (made + 1, 0);
                progress.advance(1);
                progress
                    .around(false, || print(format!("{}{text}", if made > 1 { "\n" } else { "" })))
            });
            if printed.is_err() || made == count { Break(printed) } else { Continue(()) }
        },
    );
    progress.clear();
    flow.break_value().unwrap_or(Ok(()))
}

fn is_wanted(args: &Generate, position: &Position) -> bool {
    let mut request = Request::default();
    let budget = Budget::new().max_states(STATES_PER_SEARCH);
    request.budget = args.length.iter().map(|range| *range.end()).fold(budget, Budget::max_moves);
    request.any = args.length.is_none();
    let answer = position.solve(&request);
    match (&args.length, answer.outcome) {
        (Some(range), Outcome::Solved(length)) => range.contains(&length),
        (Some(_), _) => false,
        (None, _) => {
            answer.prospect() == if args.winnable { Prospect::Winning } else { Prospect::Losing }
        }
    }
}
