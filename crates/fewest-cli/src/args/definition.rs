//! The options for a puzzle that comes from a definition file.

use std::path::Path;
use std::sync::Arc;

use clap::Args;
use fewest_frontend::cache;
use fewest_puzzles::puzzle::{DefinitionOptions, Family, Position, Settings};

use super::subject::PuzzleName;
use crate::console::print::note;
use crate::files::input::open_file;
use crate::files::label::{about_file, file_error};
use crate::process::failure::Failure;

const HEADING: &str = "For a definition file";

/// How to read a definition, and how to search it.
#[derive(Args)]
pub struct DefinitionArgs {
    /// Use only these moves of a twisty puzzle, and their powers, as in U,R,F2. With --metric
    /// quarter-turn, use only each move and its inverse [default: all but the rotations]
    #[arg(long = "moves", value_name = "LIST", help_heading = HEADING)]
    move_list: Option<String>,
    /// Say on standard error what the analyses found, and which methods ran
    #[arg(long, help_heading = HEADING)]
    explain: bool,
    /// Turn off some of these analyses: compilation, inverse-moves, invariants, symmetries,
    /// dense-rank, move-pruning, stubborn-sets, pattern-databases
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = HEADING)]
    without: Vec<String>,
}

/// The `--scramble` option.
#[derive(Args)]
pub struct ScrambleArg {
    /// Give one position here in place of a FILE: a scramble, or whatever a line of a FILE would have
    #[arg(long, value_name = "MOVES", help_heading = HEADING)]
    pub scramble: Option<String>,
}

impl DefinitionArgs {
    /// Fails if any of these options was given, for a command whose subject is no definition.
    pub fn refuse(&self) -> Result<(), Failure> {
        let options = [
            ("moves", self.move_list.is_some()),
            ("explain", self.explain),
            ("without", !self.without.is_empty()),
        ];
        options
            .iter()
            .find(|(_, is_given)| *is_given)
            .map_or(Ok(()), |(name, _)| Err(only_for_definitions(name)))
    }

    /// The puzzle that `name` stands for, which is read now if it is a definition.
    pub fn open(&self, name: &PuzzleName, settings: &Settings) -> Result<Family, Failure> {
        let path = match name {
            PuzzleName::BuiltIn(family) => return self.refuse().map(|()| *family),
            PuzzleName::Definition(path) => path,
        };
        let mut options = DefinitionOptions::default();
        options.moves.clone_from(&self.move_list);
        options.metric = settings.value("metric").map(String::from);
        options.without.clone_from(&self.without);
        options.cache = cache::tables();
        if self.explain {
            options.explain = Some(Arc::new(|sentence| note(sentence)));
        }
        let puzzle = Family::define(path, open_file(path)?, &options)
            .map_err(|error| file_error(path, error))?;
        for warning in puzzle.warnings() {
            note(format!("warning: {}", about_file(path, warning)));
        }
        Ok(puzzle)
    }
}

impl ScrambleArg {
    /// The position that was given, if one was. An empty scramble leaves the goal as it is.
    pub fn position(
        &self,
        name: &PuzzleName,
        puzzle: Family,
        settings: &Settings,
    ) -> Result<Option<Position>, Failure> {
        let Some(text) = &self.scramble else { return Ok(None) };
        let path = name.path().ok_or_else(|| only_for_definitions("scramble"))?;
        if text.trim().is_empty() {
            return goal_position(path, puzzle, settings).map(Some);
        }
        let one_line = text.replace(['\t', '\r', '\n'], " ");
        let position = puzzle.read(one_line.as_bytes(), settings)?.next().transpose();
        position.map_err(|error| Failure::input(format!("--scramble: {}", error.cause)))
    }
}

/// A goal of the definition at `path`, for a command that was given no position.
pub fn goal_position(
    path: &Path,
    puzzle: Family,
    settings: &Settings,
) -> Result<Position, Failure> {
    let refuse = || {
        let why = puzzle.why_no_goal().unwrap_or_default();
        file_error(
            path,
            format!("{why}; to start from a position and not from a goal, give a FILE"),
        )
    };
    puzzle.scramble_start(0, 0, settings)?.ok_or_else(refuse)
}

fn only_for_definitions(option: &str) -> Failure {
    Failure::input(format!(
        "--{option} is for a definition file, whose name ends in .psvn, .tws or .json"
    ))
}
