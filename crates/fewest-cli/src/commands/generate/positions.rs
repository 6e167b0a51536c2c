//! Positions of a puzzle: deals or scrambles in order, less those that are not wanted.

use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use fewest::{Budget, Cancel};
use fewest_puzzles::judge::Unmet;
use fewest_puzzles::puzzle::Puzzle;

use super::Generate;
use crate::failure::{Failure, print};
use crate::input::{Name, read_positions};
use crate::maker::{Maker, USUAL_TRIES};
use crate::progress::Progress;

pub fn run(args: &Generate, puzzle: Puzzle) -> Result<(), Failure> {
    let model = args.file.as_deref().map(|path| {
        let mut positions = read_positions(puzzle, path, &args.settings.settings)?;
        let only = positions.pop().filter(|_| positions.is_empty());
        only.ok_or_else(|| Name::of(path).fault("it has several positions, and one is scrambled"))
    });
    let model = model.transpose()?;
    if model.is_some() && puzzle.specimen(0, 0, &args.settings.settings)?.is_none() {
        return Err(Failure::input(format!(
            "{} is dealt, not scrambled: give no file",
            puzzle.name()
        )));
    }
    let seed = if args.pysol.is_some() { 0 } else { args.seed.given_or_new() };
    let enough = Cancel::new();
    let maker = Maker {
        puzzle,
        settings: args.settings.settings.clone(),
        model,
        seed,
        pysol: args.pysol.clone(),
        length: args.length.clone(),
        winnable: args.winnable,
        unsolvable: args.unsolvable,
        budget: Budget::new().cancel(enough.clone()),
    };
    let (count, tries) = (args.count.unwrap_or(1), args.tries.map_or(USUAL_TRIES, NonZeroU64::get));

    let progress = Progress::new("positions");
    progress.set_total(count);
    let (mut made, mut missed) = (0, 0);
    let new_worker = || |index| maker.candidate(index);
    let flow = fewest::in_order(args.threads.count(), 0.., new_worker, |candidate| {
        let printed = candidate.map_err(Failure::from).and_then(|text| {
            let Some(text) = text else {
                missed += 1;
                return if missed < tries { Ok(()) } else { Err(Unmet::NotFound(tries).into()) };
            };
            (made, missed) = (made + 1, 0);
            progress.advance(1);
            progress.around(false, || print(format!("{}{text}", if made > 1 { "\n" } else { "" })))
        });
        if printed.is_ok() && made < count {
            return Continue(());
        }
        enough.cancel();
        Break(printed)
    });
    progress.clear();
    flow.break_value().unwrap_or(Ok(()))
}
