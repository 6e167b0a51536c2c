//! `fewest generate`: inputs of a wanted kind, or a whole test set.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};
use fewest::Budget;
use fewest_puzzles::judge::{Dataset, Generator, Measure, Wanted};

use crate::args::{self, ProblemArg, Seed, Threads};
use crate::failure::{Failure, note, print};
use crate::progress::Progress;
use crate::reference;
use crate::render::counted;
use crate::test_set::{Layout, Test};

const MOST_DATASETS: u64 = 10_000_000;
const SAMPLE_DATASETS: usize = 4;

/// Make inputs: random, of a given length, unsolvable, or as hard as can be found
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest generate cubic --length 28..30 --seed 1
  fewest generate gap --hardest states --count 5
  fewest generate gap --test-set my-problem --layout kattis")]
pub struct Generate {
    #[command(flatten)]
    problem: ProblemArg,
    /// Datasets in an input [default: as many as the judge's have]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_DATASETS))]
    count: Option<u64>,
    /// Only datasets whose shortest solution is in this range, both ends included
    #[arg(long, value_name = "A..B", value_parser = args::range, group = "kind")]
    length: Option<RangeInclusive<u32>>,
    /// Only datasets that the judge answers with "no solution"
    #[arg(long, group = "kind")]
    unsolvable: bool,
    /// The hardest datasets that can be found
    #[arg(long, value_name = "BY", group = "kind", num_args = 0..=1, default_missing_value = "length")]
    hardest: Option<Hardness>,
    /// Candidates to try for each dataset [default: 100000; 5000 for the longest, 200 by states]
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
        let problem = self.problem.problem;
        let wanted = match (self.length.clone(), self.hardest) {
            (Some(range), _) => Some(Wanted::Length(range)),
            (_, Some(Hardness::Length)) => Some(Wanted::Hardest(Measure::Length)),
            (_, Some(Hardness::States)) => Some(Wanted::Hardest(Measure::States)),
            (None, None) => self.unsolvable.then_some(Wanted::Unsolvable),
        };
        if let Some(most) = problem.about().most_datasets.filter(|&most| self.count() > most) {
            note(format!("the statement allows an input only {}", counted(most, "dataset")));
        }
        if let Some(root) = &self.test_set {
            return self.write_test_set(root, wanted);
        }
        let datasets = self.datasets(wanted.unwrap_or(Wanted::Any), self.seed.given_or_new(), 1)?;
        print(problem.input(&datasets))
    }

    fn count(&self) -> usize {
        self.count.map_or(self.problem.problem.about().usual_datasets, |count| count as usize)
    }

    /// Enough datasets for `files` inputs.
    fn datasets(&self, wanted: Wanted, seed: u64, files: u64) -> Result<Vec<Dataset>, Failure> {
        let total = files * self.count() as u64;
        if total > MOST_DATASETS {
            return Err(Failure::input(format!(
                "that is more than {}",
                counted(MOST_DATASETS, "dataset")
            )));
        }
        let (tries, threads) = match wanted {
            Wanted::Any => (1, NonZeroUsize::MIN),
            Wanted::Hardest(Measure::Length) => (5000, self.threads.count()),
            Wanted::Hardest(_) => (200, self.threads.count()),
            _ => (100_000, self.threads.count()),
        };
        let tries = self.tries.map_or(tries, NonZeroU64::get);
        let generator = Generator::new(self.problem.problem, wanted, seed, tries, Budget::new())?;
        let progress = Progress::new("datasets");
        progress.set_total(total);
        let mut datasets = Vec::new();
        let flow = fewest::in_order(
            threads,
            0..total,
            || |index| generator.dataset(index),
            |made| {
                progress.advance(1);
                made.map_or_else(ControlFlow::Break, |dataset| {
                    datasets.push(dataset);
                    ControlFlow::Continue(())
                })
            },
        );
        progress.clear();
        flow.break_value().map_or(Ok(datasets), |unmet| Err(unmet.into()))
    }

    fn write_test_set(&self, root: &Path, wanted: Option<Wanted>) -> Result<(), Failure> {
        let problem = self.problem.problem;
        self.layout.check_unused(root)?;
        let seed = self.seed.given_or_new();
        let solvable = || Wanted::Length(1..=problem.about().cutoff.unwrap_or(u32::MAX));
        let mut sample = self.datasets(solvable(), !seed, 1)?;
        sample.truncate(SAMPLE_DATASETS - 1);
        sample.extend(self.datasets(Wanted::Unsolvable, !seed, 1)?.first());
        sample.truncate(self.count());
        let mut groups = vec![("sample", sample)];
        if let Some(wanted) = wanted {
            groups.push(("chosen", self.datasets(wanted, seed, self.files)?));
        } else {
            groups.push(("edge", problem.edge_cases()?));
            // Past a cutoff the longest are only more -1s; the test is in those just within it.
            let near_cutoff =
                problem.about().cutoff.map(|cutoff| Wanted::Length(cutoff - 2..=cutoff));
            let kinds = [
                ("random", Wanted::Any),
                ("solvable", solvable()),
                ("unsolvable", Wanted::Unsolvable),
                ("long", near_cutoff.unwrap_or(Wanted::Hardest(Measure::Length))),
                ("slow", Wanted::Hardest(Measure::States)),
            ];
            for (nth, (name, wanted)) in (0..).zip(kinds) {
                groups
                    .push((name, self.datasets(wanted, seed.wrapping_add(nth << 48), self.files)?));
            }
        }

        let inputs = groups
            .iter()
            .flat_map(|(name, all)| all.chunks(self.count()).map(move |some| (*name, some)));
        let (total, mut referee) = (inputs.clone().count(), problem.referee());
        let digits = total.to_string().len().max(2);
        for (number, (kind, datasets)) in inputs.enumerate() {
            let test = Test {
                name: format!("{number:0digits$}-{kind}"),
                is_sample: number == 0,
                input: problem.input(datasets),
                answer: reference::output(
                    problem,
                    &reference::answers(referee.as_mut(), datasets)?,
                ),
            };
            self.layout.write(root, &test)?;
        }
        print(format!(
            "wrote {} with their answers under {}\n",
            counted(total, "input"),
            root.display()
        ))
    }
}
