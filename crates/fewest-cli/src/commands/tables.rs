//! `fewest tables`: the pattern databases in the cache.

use clap::{Args, Subcommand};
use fewest::{Budget, PdbCache, Progress, Reason};
use fewest_frontend::cache;
use fewest_puzzles::puzzle::Table;
use indicatif::BinaryBytes;

use crate::args::definition::DefinitionArgs;
use crate::args::limits::{MemoryArg, ThreadsArg};
use crate::args::settings::NewPositionSettings;
use crate::args::subject::PuzzleArg;
use crate::console::print::{note, print};
use crate::console::progress::ProgressLine;
use crate::files::label::file_error;
use crate::process::failure::Failure;

/// List, build or remove the cached pattern databases (tables) that speed up hard positions
#[derive(Args)]
#[command(after_help = "\
You never have to run this: `solve` builds a table by itself when a search is long enough to need it.

Examples:
  fewest tables build tiles --size 4x4
  fewest tables list
  fewest tables remove --all")]
pub struct Tables {
    #[command(subcommand)]
    action: Option<Action>,
}

/// What to do with the cache.
#[derive(Subcommand)]
enum Action {
    /// List the tables, and check each one for damage
    #[command(after_help = "Example:\n  fewest tables list")]
    List,
    /// Build the largest tables for a board or a definition ahead of time
    #[command(after_help = "Example:\n  fewest tables build tiles --size 5x5")]
    Build {
        #[command(flatten)]
        puzzle: PuzzleArg,
        #[command(flatten)]
        settings: NewPositionSettings,
        #[command(flatten)]
        memory: MemoryArg,
        #[command(flatten)]
        threads: ThreadsArg,
        #[command(flatten)]
        definition: DefinitionArgs,
    },
    /// Remove tables from the cache
    #[command(after_help = "Example:\n  fewest tables remove --all")]
    Remove {
        /// The names of the tables, as `fewest tables list` prints them
        #[arg(value_name = "NAME", required_unless_present = "all")]
        names: Vec<String>,
        /// Remove every table
        #[arg(long, conflicts_with = "names")]
        all: bool,
    },
}

impl Tables {
    pub fn run(self) -> Result<(), Failure> {
        let cache =
            cache::tables().ok_or_else(|| Failure::input("this user has no cache folder"))?;
        match self.action.unwrap_or(Action::List) {
            Action::List => list(&cache),
            Action::Build { puzzle, settings, memory, threads, definition } => {
                let what =
                    if puzzle.name.path().is_some() { "the definition" } else { "this board of" };
                let puzzle = definition.open(&puzzle.name, &settings.settings)?;
                let board = puzzle.scramble_start(0, 0, &settings.settings)?;
                let tables = board.map(|board| board.tables()).unwrap_or_default();
                if tables.is_empty() {
                    let why = "has no pattern database that is large enough to keep on disk";
                    return Err(Failure::input(format!("{what} {} {why}", puzzle.name())));
                }
                let budget = memory.budget().threads(threads.count());
                tables.iter().try_for_each(|table| build(&cache, table, &budget))
            }
            Action::Remove { names, all } => remove(&cache, &names, all),
        }
    }
}

fn list(cache: &PdbCache) -> Result<(), Failure> {
    let tables = cache.list();
    let heading = if tables.is_empty() { "there are no tables" } else { "these tables are" };
    note(format!("{heading} in {}", cache.folder().display()));
    for table in tables {
        let state = if cache.is_whole(&table.name) { "whole" } else { "damaged" };
        let size = BinaryBytes(table.bytes).to_string();
        print(format!("{size:>12}  {state:7}  {}\n", table.name))?;
    }
    Ok(())
}

fn build(cache: &PdbCache, table: &Table, budget: &Budget) -> Result<(), Failure> {
    let progress = ProgressLine::without_count();
    let name = &table.name;
    let label = name.clone();
    let describe = move |now: &Progress| format!("{label}: depth {}", now.lower_bound);
    let budget = progress.watch(budget.clone(), describe);
    let built = cache.load_or_build(name, &budget, || table.build(&budget)).map(drop);
    progress.clear();
    match built {
        Err(Reason::Interrupted) => Err(Failure::interrupted()),
        Err(reason) => Err(Failure::gave_up(format!("{reason} while building {name}"))),
        Ok(()) if cache.is_whole(name) => print(format!("{name}\n")),
        Ok(()) => {
            Err(file_error(&cache.path(name), "cannot save it: the disk is full or read-only"))
        }
    }
}

fn remove(cache: &PdbCache, names: &[String], all: bool) -> Result<(), Failure> {
    let known: Vec<_> = cache.list().into_iter().map(|table| table.name).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        let message = format!("there is no table {name:?}; see `fewest tables list`");
        return Err(Failure::input(message));
    }
    for name in known.iter().filter(|name| all || names.contains(name)) {
        cache.remove(name).map_err(|error| file_error(&cache.path(name), error))?;
    }
    Ok(())
}
