//! Inputs and test sets for a contest problem.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::Path;

use fewest::Budget;
use fewest_puzzles::judge::{Dataset, Generator, Measure, Problem, Wanted};

use super::{Generate, Hardness, MOST_DATASETS};
use crate::failure::{Failure, note, print};
use crate::progress::Progress;
use crate::reference;
use crate::render::counted;
use crate::test_set::Test;

const SAMPLE_DATASETS: usize = 4;

pub struct Inputs<'a> {
    pub args: &'a Generate,
    pub problem: Problem,
}

impl Inputs<'_> {
    pub fn run(&self) -> Result<(), Failure> {
        let problem = self.problem;
        let wanted = match (self.args.length.clone(), self.args.hardest) {
            (Some(range), _) => Some(Wanted::Length(range)),
            (_, Some(Hardness::Length)) => Some(Wanted::Hardest(Measure::Length)),
            (_, Some(Hardness::States)) => Some(Wanted::Hardest(Measure::States)),
            _ if self.args.winnable => Some(self.solvable()),
            (None, None) => self.args.unsolvable.then_some(Wanted::Unsolvable),
        };
        if let Some(most) = problem.about().most_datasets.filter(|&most| self.count() > most) {
            note(format!("the statement allows an input only {}", counted(most, "dataset")));
        }
        if let Some(root) = &self.args.test_set {
            return self.write_test_set(root, wanted);
        }
        let datasets =
            self.datasets(wanted.unwrap_or(Wanted::Any), self.args.seed.given_or_new(), 1)?;
        print(problem.input(&datasets))
    }

    fn solvable(&self) -> Wanted {
        Wanted::Length(1..=self.problem.about().cutoff.unwrap_or(u32::MAX))
    }

    fn count(&self) -> usize {
        self.args.count.map_or(self.problem.about().usual_datasets, |count| count as usize)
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
            Wanted::Hardest(Measure::Length) => (5000, self.args.threads.count()),
            Wanted::Hardest(_) => {
                (self.problem.about().usual_slow_tries, self.args.threads.count())
            }
            _ => (100_000, self.args.threads.count()),
        };
        let tries = self.args.tries.map_or(tries, NonZeroU64::get);
        let generator = Generator::new(self.problem, wanted, seed, tries, Budget::new())?;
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
        let problem = self.problem;
        self.args.layout.check_unused(root)?;
        let seed = self.args.seed.given_or_new();
        let mut sample = self.datasets(self.solvable(), !seed, 1)?;
        sample.truncate(SAMPLE_DATASETS - 1);
        sample.extend(self.datasets(Wanted::Unsolvable, !seed, 1)?.first());
        sample.truncate(self.count());
        let mut groups = vec![("sample", sample)];
        if let Some(wanted) = wanted {
            groups.push(("chosen", self.datasets(wanted, seed, self.args.files)?));
        } else {
            groups.push(("edge", problem.edge_cases()?));
            // Past a cutoff the longest are only more -1s; the test is in those just within it.
            let near_cutoff =
                problem.about().cutoff.map(|cutoff| Wanted::Length(cutoff - 2..=cutoff));
            let kinds = [
                ("random", Wanted::Any),
                ("solvable", self.solvable()),
                ("unsolvable", Wanted::Unsolvable),
                ("long", near_cutoff.unwrap_or(Wanted::Hardest(Measure::Length))),
                ("slow", Wanted::Hardest(Measure::States)),
            ];
            for (nth, (name, wanted)) in (0..).zip(kinds) {
                groups.push((
                    name,
                    self.datasets(wanted, seed.wrapping_add(nth << 48), self.args.files)?,
                ));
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
            self.args.layout.write(root, &test)?;
        }
        print(format!(
            "wrote {} with their answers under {}\n",
            counted(total, "input"),
            root.display()
        ))
    }
}
