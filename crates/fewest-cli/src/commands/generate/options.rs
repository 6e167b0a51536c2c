//! The options of `fewest generate`.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use fewest::Budget;
use fewest_frontend::generator::parse_lengths;

use crate::args::definition::DefinitionArgs;
use crate::args::limits::{MemoryArg, ThreadsArg};
use crate::args::seed::SeedArg;
use crate::args::settings::AllSettings;
use crate::args::subject::SubjectArg;
use crate::args::values;
use crate::contest::test_set::Layout;

pub const MAX_DATASETS: u64 = 10_000_000;

/// Make positions or contest inputs that are random, of a given length, unsolvable, or very hard
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest generate cubic --length 28..30 --seed 1
  fewest generate gap --hardest states --count 5
  fewest generate gap --test-set myproblem --layout kattis
  fewest generate gaps --rules blue-moon --winnable
  fewest generate tiles --size 5x5 --uniform
  fewest generate blocks --rules rush-hour --length 30..60 --minimal --count 20
  fewest generate blocks examples/klotski.txt --length 40..50")]
pub struct Generate {
    #[command(flatten)]
    pub subject: SubjectArg,
    /// A file with one position, whose pieces and goal are kept [default: a classic puzzle]
    #[arg(conflicts_with_all = ["unsolvable", "pysol"])]
    pub file: Option<PathBuf>,
    /// Make N positions, or N datasets for each contest input [default: 1 position, or as many
    /// datasets as the judge's inputs have]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_DATASETS))]
    pub count: Option<u64>,
    /// Make only those whose shortest solution has from A to B moves, inclusive
    #[arg(long, value_name = "A..B", value_parser = parse_lengths, group = "kind")]
    pub length: Option<RangeInclusive<u32>>,
    /// Make only those that have no solution, or none within the judge's move limit
    #[arg(long, group = "kind")]
    pub unsolvable: bool,
    /// Make only those that have a solution
    #[arg(long, visible_alias = "solvable", group = "kind")]
    pub winnable: bool,
    /// Draw each position of tiles uniformly from all those that have a solution
    #[arg(long, conflicts_with_all = ["unsolvable", "pysol"])]
    pub uniform: bool,
    /// Make only positions that have a single shortest solution
    #[arg(long, conflicts_with = "unsolvable")]
    pub unique: bool,
    /// Make only boards of blocks on which every piece is needed: without it, the solution is shorter
    #[arg(long, conflicts_with = "unsolvable")]
    pub minimal: bool,
    /// Let a new board of blocks have up to N walls
    #[arg(long, value_name = "N", conflicts_with = "unsolvable")]
    pub walls: Option<usize>,
    /// Deal the game that has this number in PySolFC, and with --count the games after it
    #[expect(clippy::doc_markdown)]
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["seed", "ranks"])]
    pub pysol: Option<String>,
    #[command(flatten)]
    pub settings: AllSettings,
    /// Make the hardest datasets that can be found, by this measure
    #[arg(long, value_name = "BY", group = "kind", num_args = 0..=1, default_missing_value = "length")]
    pub hardest: Option<Hardness>,
    /// Try at most N candidates for each one that is made [default: 1000 for a position; 100000 for a
    /// dataset, but 5000 with --hardest length and up to 200 with --hardest states]
    #[arg(long, value_name = "N")]
    pub tries: Option<NonZeroU64>,
    /// Stop after this many seconds in all, and keep what has been made
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, conflicts_with = "test_set")]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    memory: MemoryArg,
    /// Write contest inputs and their answers under DIR. Unless you ask for one kind of dataset, the
    /// set has some of every kind
    #[arg(long, value_name = "DIR")]
    pub test_set: Option<PathBuf>,
    /// Give the test set the folders and file names that this system expects
    #[arg(long, value_enum, default_value_t = Layout::Kattis, requires = "test_set")]
    pub layout: Layout,
    /// Put N inputs of each kind in the test set
    #[arg(long, value_name = "N", default_value = "2", requires = "test_set", value_parser = value_parser!(u64).range(1..=10_000))]
    pub files: u64,
    #[command(flatten)]
    pub seed: SeedArg,
    #[command(flatten)]
    pub threads: ThreadsArg,
    #[command(flatten)]
    pub definition: DefinitionArgs,
}

impl Generate {
    /// A budget whose time limit, if there is one, counts from now.
    pub fn budget(&self) -> Budget {
        let budget = self.memory.uncancelled_budget();
        if let Some(limit) = self.time_limit { budget.within(limit) } else { budget }
    }

    /// The name of the first option that was given and that only puzzles take.
    pub fn puzzle_option(&self) -> Option<&'static str> {
        let options = [
            ("pysol", self.pysol.is_some()),
            ("uniform", self.uniform),
            ("unique", self.unique),
            ("minimal", self.minimal),
            ("walls", self.walls.is_some()),
            ("memory", self.memory.is_given()),
        ];
        let given = options.into_iter().find_map(|(name, is_given)| is_given.then_some(name));
        given.or(self.settings.first_given)
    }
}

/// The values of `--hardest`.
#[derive(Clone, Copy, ValueEnum)]
pub enum Hardness {
    /// The length of the shortest solution
    Length,
    /// The number of states that a plain breadth-first search visits
    States,
}
