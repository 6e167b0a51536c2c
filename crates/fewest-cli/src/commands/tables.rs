//! `fewest tables`: the pattern databases in the cache.

use clap::{Args, Subcommand};
use fewest::{Budget, Cache, Reason};
use fewest_puzzles::puzzle::Table;
use indicatif::BinaryBytes;

use crate::args::{Memory, PuzzleArg, Threads};
use crate::failure::{Failure, note, print};
use crate::progress::Progress;
use crate::settings::ForNew;
use crate::{cache, interrupt};

/// List, build or remove the tables that make hard positions faster
#[derive(Args)]
#[command(after_help = "\
`solve` builds these by itself when they will pay, so none of this is ever needed.

Examples:
  fewest tables build tiles --size 4x4
  fewest tables list
  fewest tables remove --all")]
pub struct Tables {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// List the tables, and check that each is whole
    #[command(after_help = "Example:\n  fewest tables list")]
    List,
    /// Build the best tables for a board
    #[command(after_help = "Example:\n  fewest tables build tiles --size 5x5")]
    Build {
        #[command(flatten)]
        puzzle: PuzzleArg,
        #[command(flatten)]
        settings: ForNew,
        #[command(flatten)]
        memory: Memory,
        #[command(flatten)]
        threads: Threads,
    },
    /// Remove tables
    #[command(after_help = "Example:\n  fewest tables remove --all")]
    Remove {
        /// Their names, as `list` gives them
        #[arg(value_name = "NAME", required_unless_present = "all")]
        names: Vec<String>,
        /// Every table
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
            Action::Build { puzzle: PuzzleArg { puzzle }, settings, memory, threads } => {
                let tables = puzzle.specimen(0, 0, &settings.settings)?.map(|it| it.tables());
                let tables = tables.filter(|tables| !tables.is_empty()).ok_or_else(|| {
                    Failure::input(format!(
                        "this board of {} has no table worth keeping",
                        puzzle.name()
                    ))
                })?;
                let budget = memory.budget().threads(threads.count()).cancel(interrupt::cancel());
                tables.iter().try_for_each(|table| build(&cache, table, &budget))
            }
            Action::Remove { names, all } => remove(&cache, &names, all),
        }
    }
}

fn list(cache: &Cache) -> Result<(), Failure> {
    let tables = cache.list();
    note(format!(
        "{} {}",
        if tables.is_empty() { "no tables in" } else { "in" },
        cache.folder().display()
    ));
    tables.iter().try_for_each(|table| {
        let state = if cache.load(&table.name).is_some() { "whole" } else { "damaged" };
        print(format!("{:>12}  {state:7}  {}\n", BinaryBytes(table.bytes).to_string(), table.name))
    })
}

fn build(cache: &Cache, table: &Table, budget: &Budget) -> Result<(), Failure> {
    let progress = Progress::unnumbered();
    let (line, name) = (progress.clone(), table.name.clone());
    let budget = budget
        .clone()
        .observe(move |search| line.remark(&format!("{name}: depth {}", search.lower_bound)));
    let built = cache.load_or_build(&table.name, &budget, || table.build(&budget));
    progress.clear();
    match built.map(drop) {
        Err(Reason::Interrupted) => Err(Failure::interrupted()),
        Err(reason) => Err(Failure::gave_up(format!("gave up on {}: {reason}", table.name))),
        Ok(()) if cache.load(&table.name).is_some() => print(format!("{}\n", table.name)),
        Ok(()) => Err(Failure::input(format!(
            "cannot save {}: the disk is full or read-only",
            cache.path(&table.name).display()
        ))),
    }
}

fn remove(cache: &Cache, names: &[String], all: bool) -> Result<(), Failure> {
    let known: Vec<_> = cache.list().into_iter().map(|table| table.name).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        return Err(Failure::input(format!(
            "there is no table {name:?}: see `fewest tables list`"
        )));
    }
    known.iter().filter(|name| all || names.contains(name)).try_for_each(|name| {
        cache.remove(name).map_err(|error| Failure::input(format!("cannot remove {name}: {error}")))
    })
}
