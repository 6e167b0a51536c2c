//! Generating inputs and test sets for a contest problem.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow::Continue;
use std::path::Path;

use fewest_puzzles::judge::{self, Dataset, Generator, Measure, Problem, Unmet, Wanted};

use super::options::{Generate, Hardness, MAX_DATASETS};
use crate::console::jobs::try_in_order;
use crate::console::print::{note, print};
use crate::console::progress::ProgressLine;
use crate::contest::kattis_package::KattisPackage;
use crate::contest::reference;
use crate::contest::test_set::{Layout, TestCase};
use crate::process::failure::Failure;
use crate::render::phrases::counted;

const SAMPLE_DATASETS: usize = 4;

/// The command's options, together with the problem that they name.
pub struct InputGenerator<'a> {
    pub args: &'a Generate,
    pub problem: Problem,
}

impl InputGenerator<'_> {
    pub fn run(&self) -> Result<(), Failure> {
        let problem = self.problem;
        if let Some(most) = problem.about().most_datasets.filter(|&most| self.count() > most) {
            let most = counted(most, "dataset");
            let option = format!("--max-datasets {}", self.count());
            note(format!(
                "the problem statement allows only {most} in an input; validate with {option}"
            ));
        }
        if let Some(root) = &self.args.test_set {
            return self.write_test_set(root);
        }
        let wanted = self.wanted().unwrap_or(Wanted::Any);
        let mut datasets = Vec::new();
        let result = self.add_datasets(&mut datasets, wanted, self.args.seed.given_or_new(), 1);
        // Those that were made before a limit was reached are still a valid input.
        if !datasets.is_empty() {
            print(problem.input(&datasets))?;
        }
        result
    }

    /// The kind of dataset that the options ask for, if they ask for one.
    fn wanted(&self) -> Option<Wanted> {
        match self.args.hardest {
            Some(Hardness::Length) => Some(Wanted::Hardest(Measure::Length)),
            Some(Hardness::States) => Some(Wanted::Hardest(Measure::States)),
            None if self.args.winnable => Some(self.solvable()),
            None if self.args.unsolvable => Some(Wanted::Unsolvable),
            None => self.args.length.clone().map(Wanted::Length),
        }
    }

    fn solvable(&self) -> Wanted {
        Wanted::Length(1..=self.problem.about().cutoff.unwrap_or(u32::MAX))
    }

    fn count(&self) -> usize {
        self.args.count.map_or(self.problem.about().usual_datasets, |count| count as usize)
    }

    /// Enough datasets for `files` inputs.
    fn datasets(&self, wanted: Wanted, seed: u64, files: u64) -> Result<Vec<Dataset>, Failure> {
        let mut datasets = Vec::new();
        self.add_datasets(&mut datasets, wanted, seed, files)?;
        Ok(datasets)
    }

    fn add_datasets(
        &self,
        datasets: &mut Vec<Dataset>,
        wanted: Wanted,
        seed: u64,
        files: u64,
    ) -> Result<(), Failure> {
        let total = files * self.count() as u64;
        if total > MAX_DATASETS {
            let most = counted(MAX_DATASETS, "dataset");
            return Err(Failure::input(format!("that would make more than {most}")));
        }
        let default_tries = match wanted {
            Wanted::Any => 1,
            Wanted::Hardest(Measure::Length) => 5000,
            Wanted::Hardest(_) => self.problem.about().usual_slow_tries,
            _ => 100_000,
        };
        let tries = self.args.tries.map_or(default_tries, NonZeroU64::get);
        // A dataset that needs no search is made faster than it can be passed between threads.
        let needs_search = !matches!(wanted, Wanted::Any);
        let threads = if needs_search { self.args.threads.count() } else { NonZeroUsize::MIN };
        let budget = self.args.budget();
        let generator = Generator::new(self.problem, wanted, seed, tries, budget.clone())?;
        let progress = ProgressLine::counting("datasets", total);
        let worker = |index| generator.dataset(index);
        let collect = |dataset: Result<_, _>| {
            budget.check().map_err(Unmet::GaveUp)?;
            datasets.push(dataset?);
            progress.advance(1);
            Ok(Continue(()))
        };
        try_in_order(threads, 0..total, || worker, &progress, collect)
    }

    /// The datasets of a test set, in groups that are each named for their kind.
    fn groups(&self, seed: u64) -> Result<Vec<(&'static str, Vec<Dataset>)>, Failure> {
        let problem = self.problem;
        // Each group has a seed of its own, so that the groups do not repeat each other's datasets.
        let mut sample = self.datasets(self.solvable(), !seed, 1)?;
        sample.truncate(SAMPLE_DATASETS - 1);
        sample.extend(self.datasets(Wanted::Unsolvable, !seed, 1)?.first());
        sample.truncate(self.count());
        let mut groups = vec![("sample", sample)];
        if let Some(wanted) = self.wanted() {
            groups.push(("chosen", self.datasets(wanted, seed, self.args.files)?));
        } else {
            let mut edge_cases = problem.edge_cases()?;
            let mut later = edge_cases.split_off(self.early_edge_cases(edge_cases.len()));
            groups.push(("edge", edge_cases));
            // Beyond the judge's move limit every answer is -1, so the long ones are just within it.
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
                let seed = seed.wrapping_add(nth << 48);
                groups.push((name, self.datasets(wanted, seed, self.args.files)?));
            }
            later.retain(|case| groups.iter().all(|(_, datasets)| !datasets.contains(case)));
            groups.push(("edge", later));
        }
        Ok(groups)
    }

    /// How many of the edge cases come straight after the sample. A judge that allows fewer datasets
    /// in an input needs more inputs for them. The extra ones come last, so that the others have the
    /// same numbers under every name of the problem.
    fn early_edge_cases(&self, all: usize) -> usize {
        let general = judge::problem(self.problem.about().name).unwrap_or(self.problem);
        let inputs = all.div_ceil(Self { problem: general, ..*self }.count());
        all.min(inputs * self.count())
    }

    fn write_test_set(&self, root: &Path) -> Result<(), Failure> {
        let problem = self.problem;
        self.args.layout.check_unused(root)?;
        let groups = self.groups(self.args.seed.given_or_new())?;
        let mut inputs = Vec::new();
        for (kind, datasets) in &groups {
            inputs.extend(datasets.chunks(self.count()).map(|chunk| (kind, chunk)));
        }
        let (total, mut solver) = (inputs.len(), problem.referee());
        let digits = total.to_string().len().max(2);
        let mut largest_answer = 0;
        for (number, (kind, datasets)) in inputs.into_iter().enumerate() {
            let answers = reference::answers(solver.as_mut(), datasets)?;
            let test = TestCase {
                name: format!("{number:0digits$}-{kind}"),
                is_sample: number == 0,
                input: problem.input(datasets),
                answer: reference::output(problem, &answers),
            };
            self.args.layout.write(root, &test)?;
            largest_answer = largest_answer.max(test.answer.len());
        }
        if let Layout::Kattis = self.args.layout {
            KattisPackage { problem, datasets_per_input: self.count(), largest_answer }
                .write(root)?;
        }
        let inputs = counted(total, "input");
        print(format!("wrote {inputs} with their answers under {}\n", root.display()))
    }
}
