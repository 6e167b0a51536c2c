//! `fewest generate`: inputs or positions of a wanted kind, or a whole test set.

mod inputs;
mod positions;

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

use crate::args::{self, Seed, Subject, SubjectArg, Threads};
use crate::failure::Failure;
use crate::settings::ForNew;
use crate::test_set::Layout;

const MOST_DATASETS: u64 = 10_000_000;

/// Make inputs or positions: random, of a given length, unsolvable, or as hard as can be found
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest generate cubic --length 28..30 --seed 1
  fewest generate gap --hardest states --count 5
  fewest generate gap --test-set my-problem --layout kattis
  fewest generate gaps --rules blue-moon --winnable
  fewest generate blocks examples/klotski.txt --length 40..50")]
pub struct Generate {
    #[command(flatten)]
    subject: SubjectArg,
    /// A position whose pieces and goal to scramble [default: a classic puzzle]
    #[arg(conflicts_with_all = ["unsolvable", "pysol"])]
    file: Option<PathBuf>,
    /// Positions, or datasets in an input [default: 1, or as many as the judge's have]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_DATASETS))]
    count: Option<u64>,
    /// Only those whose shortest solution is in this range, both ends included
    #[arg(long, value_name = "A..B", value_parser = args::range, group = "kind")]
    length: Option<RangeInclusive<u32>>,
    /// Only those with no solution, or that the judge answers so
    #[arg(long, group = "kind")]
    unsolvable: bool,
    /// Only positions that can be won
    #[arg(long, visible_alias = "solvable", group = "kind")]
    winnable: bool,
    /// The game with this number in PySolFC, and with --count those after it
    #[expect(clippy::doc_markdown)]
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["seed", "ranks"])]
    pysol: Option<String>,
    #[command(flatten)]
    settings: ForNew,
    /// The hardest datasets that can be found
    #[arg(long, value_name = "BY", group = "kind", num_args = 0..=1, default_missing_value = "length")]
    hardest: Option<Hardness>,
    /// Candidates to try for each [default: 100000 datasets, 5000 for the longest, up to 200 by states; 1000 positions]
    #[arg(long, value_name = "N")]
    tries: Option<NonZeroU64>,
    /// Write inputs with their answers under DIR. With no kind given, the set has some of each
    #[arg(long, value_name = "DIR")]
    test_set: Option<PathBuf>,
    /// The test set's folders and file names
    #[arg(long, value_enum, default_value_t = Layout::Kattis, requires = "test_set")]
    layout: Layout,
    /// Inputs of each kind in the test set
    #[arg(long, value_name = "N", default_value = "2", requires = "test_set", value_parser = value_parser!(u64).range(1..=10_000))]
    files: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, ValueEnum)]
enum Hardness {
    /// The length of the shortest solution
    Length,
    /// The states that a plain breadth-first search visits
    States,
}

impl Generate {
    pub fn run(self) -> Result<(), Failure> {
        let option = self.settings.first.or(self.pysol.as_ref().map(|_| "pysol"));
        let for_puzzles =
            option.map(|name| format!("--{name}")).or(self.file.as_ref().map(|_| "FILE".into()));
        let for_problems = self.hardest.is_some() || self.test_set.is_some();
        match self.subject.subject {
            Subject::Problem(_) if let Some(option) = for_puzzles => {
                Err(Failure::input(format!("{option} is for puzzles, not contest problems")))
            }
            Subject::Puzzle(_) if for_problems => Err(Failure::input(
                "--hardest and --test-set are for contest problems, not puzzles",
            )),
            Subject::Problem(problem) => inputs::Inputs { args: &self, problem }.run(),
            Subject::Puzzle(puzzle) => positions::run(&self, puzzle),
        }
    }
}
