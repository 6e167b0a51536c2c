//! Generating positions of a puzzle: the candidates of a seed that are of the wanted kind, and new.

use std::collections::HashSet;
use std::num::NonZeroU64;
use std::ops::ControlFlow::{self, Break, Continue};

use fewest::{Cancel, HeuristicCache};
use fewest_frontend::generator::{Candidate, Conditions, DEFAULT_TRIES, PositionGenerator};
use fewest_puzzles::judge::Unmet;
use fewest_puzzles::puzzle::{Family, Position};

use super::options::Generate;
use crate::args::definition::goal_position;
use crate::args::subject::PuzzleName;
use crate::console::jobs::try_in_order;
use crate::console::print::print;
use crate::console::progress::ProgressLine;
use crate::files::input::read_positions;
use crate::files::label::file_error;
use crate::files::reading::ReadingNotes;
use crate::process::failure::{Failure, GAVE_UP};
use crate::render::phrases::counted;

pub fn run(args: &Generate, name: &PuzzleName) -> Result<(), Failure> {
    let puzzle = args.definition.open(name, &args.settings.settings)?;
    let cancel = Cancel::new();
    let budget = args.budget().cancel(cancel.clone());
    let generator = PositionGenerator {
        puzzle,
        settings: args.settings.settings.clone(),
        to_scramble: position_to_scramble(args, name, puzzle)?,
        seed: if args.pysol.is_some() { 0 } else { args.seed.given_or_new() },
        pysol: args.pysol.clone(),
        conditions: Conditions {
            length: args.length.clone(),
            winnable: args.winnable,
            unsolvable: args.unsolvable,
            uniform: args.uniform,
            unique: args.unique,
            minimal: args.minimal,
            walls: args.walls.unwrap_or(0),
        },
        heuristics: HeuristicCache::within(&budget),
        budget,
    };
    generator.check().map_err(Failure::input)?;
    args.settings.warn_if_ignored(puzzle, args.file.is_some());
    let count = args.count.unwrap_or(1);
    let progress = ProgressLine::counting("positions", count);
    let mut output = Output {
        generator: &generator,
        progress: &progress,
        count,
        tries: args.tries.map_or(DEFAULT_TRIES, NonZeroU64::get),
        seen: HashSet::new(),
        made: 0,
        failures_in_a_row: 0,
        has_found_repeat: false,
    };
    let consume = |candidate| {
        let flow = output.take(candidate);
        if !matches!(flow, Ok(Continue(()))) {
            // The candidates that other threads are still testing are no longer needed.
            cancel.cancel();
        }
        flow
    };
    // A candidate that the time limit cut short could differ from run to run, so it is dropped.
    let worker = |index| {
        let candidate = generator.candidate(index)?;
        generator.budget.check().map_err(Unmet::GaveUp)?;
        Ok(candidate)
    };
    let result = try_in_order(args.threads.count(), 0.., || worker, &progress, consume);
    result.map_err(|failure| match output.made {
        made @ 1.. if failure.status == GAVE_UP => Failure::new(
            GAVE_UP,
            format!("made {made} of {count} positions, and then {}", failure.message),
        ),
        _ => failure,
    })
}

/// Prints the candidates that are new, and decides when to stop.
struct Output<'a> {
    generator: &'a PositionGenerator,
    progress: &'a ProgressLine,
    count: u64,
    tries: u64,
    /// The canonical form of each position that has been printed.
    seen: HashSet<String>,
    made: u64,
    failures_in_a_row: u64,
    /// Whether any of those failures was a position that had been printed already.
    has_found_repeat: bool,
}

impl Output<'_> {
    fn take(
        &mut self,
        candidate: Result<Option<Candidate>, Failure>,
    ) -> Result<ControlFlow<()>, Failure> {
        let Some(Candidate { text, canonical_form }) = candidate? else {
            return self.count_failure();
        };
        if canonical_form.is_some_and(|form| !self.seen.insert(form)) {
            self.has_found_repeat = true;
            return self.count_failure();
        }
        let separator = if self.made > 0 { "\n" } else { "" };
        self.progress.suspend(false, || print(format!("{separator}{text}")))?;
        self.progress.advance(1);
        self.made += 1;
        self.failures_in_a_row = 0;
        self.has_found_repeat = false;
        Ok(if self.made < self.count { Continue(()) } else { Break(()) })
    }

    fn count_failure(&mut self) -> Result<ControlFlow<()>, Failure> {
        self.failures_in_a_row += 1;
        let failures = self.failures_in_a_row;
        self.progress.show(&format!("{} for the next", counted(failures, "attempt")));
        // The census can take a second, so it is left out if the first attempt succeeds.
        if self.made == 0
            && failures == 1
            && let Some(refusal) = self.generator.why_too_long()
        {
            return Err(Failure::input(refusal));
        }
        if failures < self.tries {
            Ok(Continue(()))
        } else if self.has_found_repeat {
            let attempts = counted(failures, "attempt");
            Err(Failure::gave_up(format!(
                "only repeats turned up in {attempts}, so there may be no more"
            )))
        } else {
            Err(Unmet::NotFound(failures).into())
        }
    }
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
