//! Generating positions of a puzzle: the deals or scrambles of a seed that are of the wanted kind.

use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use fewest::{Budget, Cancel, HeuristicCache};
use fewest_frontend::generator::{DEFAULT_TRIES, PositionGenerator};
use fewest_puzzles::judge::Unmet;
use fewest_puzzles::puzzle::{Family, Position, SettingError};

use super::options::Generate;
use crate::args::definition::goal_position;
use crate::args::subject::PuzzleName;
use crate::console::jobs::try_in_order;
use crate::console::print::print;
use crate::console::progress::ProgressLine;
use crate::files::input::read_positions;
use crate::files::label::file_error;
use crate::files::reading::ReadingNotes;
use crate::process::failure::Failure;

pub fn run(args: &Generate, name: &PuzzleName) -> Result<(), Failure> {
    let puzzle = args.definition.open(name, &args.settings.settings)?;
    let cancel = Cancel::new();
    let generator = PositionGenerator {
        puzzle,
        settings: args.settings.settings.clone(),
        to_scramble: position_to_scramble(args, name, puzzle)?,
        seed: if args.pysol.is_some() { 0 } else { args.seed.given_or_new() },
        pysol: args.pysol.clone(),
        length: args.length.clone(),
        winnable: args.winnable,
        unsolvable: args.unsolvable,
        budget: Budget::new().cancel(cancel.clone()),
        heuristics: HeuristicCache::default(),
    };
    generator.check_settings().map_err(Failure::input)?;
    args.settings.warn_if_ignored(puzzle, args.file.is_some());
    let count = args.count.unwrap_or(1);
    let tries = args.tries.map_or(DEFAULT_TRIES, NonZeroU64::get);
    let progress = ProgressLine::counting("positions", count);
    let (mut made, mut rejected_in_a_row) = (0, 0);
    let mut print_if_wanted = |candidate: Result<Option<String>, SettingError>| {
        if let Some(text) = candidate? {
            let separator = if made > 0 { "\n" } else { "" };
            progress.suspend(false, || print(format!("{separator}{text}")))?;
            progress.advance(1);
            made += 1;
            rejected_in_a_row = 0;
        } else {
            rejected_in_a_row += 1;
        }
        if rejected_in_a_row == tries {
            return Err(Unmet::NotFound(tries).into());
        }
        Ok(if made < count { Continue(()) } else { Break(()) })
    };
    let consume = |candidate| {
        let flow = print_if_wanted(candidate);
        if !matches!(flow, Ok(Continue(()))) {
            // The candidates that other threads are still testing are no longer needed.
            cancel.cancel();
        }
        flow
    };
    let worker = |index| generator.candidate(index);
    try_in_order(args.threads.count(), 0.., || worker, &progress, consume)
}

fn position_to_scramble(
    args: &Generate,
    name: &PuzzleName,
    puzzle: Family,
) -> Result<Option<Position>, Failure> {
    let Some(path) = &args.file else {
        // Each scramble will choose a goal of its own, so this only checks that there is one.
        name.path().map(|path| goal_position(path, puzzle, &args.settings.settings)).transpose()?;
        return Ok(None);
    };
    let mut positions = read_positions(puzzle, path, &args.settings.settings)?;
    if positions.len() != 1 {
        return Err(file_error(path, "it has several positions, and only one can be scrambled"));
    }
    if name.path().is_none() && puzzle.scramble_start(0, 0, &args.settings.settings)?.is_none() {
        let why = "are dealt and not scrambled from a file, so leave out FILE";
        return Err(Failure::input(format!("positions of {} {why}", puzzle.name())));
    }
    ReadingNotes::new(false).print(path, &positions[0]);
    Ok(positions.pop())
}
