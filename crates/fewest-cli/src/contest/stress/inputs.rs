//! The inputs that a program is tried on, in order.

use fewest::Budget;
use fewest_puzzles::judge::{Dataset, Generator, Measure, Problem, Wanted};

use crate::process::failure::Failure;

/// The longest of this many random datasets is well above the average length, and is still found
/// in less time than the program under test takes.
const TRIES_FOR_A_LONG_ONE: u64 = 40;

/// A numbered sequence of inputs: the edge cases, and then either every dataset or endless random ones.
pub struct Inputs {
    /// The number of datasets in each input.
    size: usize,
    edge_cases: Vec<Dataset>,
    later: LaterDatasets,
}

/// Where the datasets come from after the edge cases.
enum LaterDatasets {
    /// A list of every possible dataset.
    Exhaustive(Vec<Dataset>),
    /// Generators that take turns to make one dataset each.
    Random(Vec<Generator>),
}

impl Inputs {
    pub fn random(problem: Problem, size: usize, seed: u64) -> Result<Self, Failure> {
        let near_cutoff =
            problem.about().cutoff.map(|cutoff| Wanted::Length(cutoff - 3..=cutoff + 2));
        let long = near_cutoff.unwrap_or(Wanted::Hardest(Measure::Length));
        // Six datasets in seven are uniformly random, and the seventh has a long solution.
        let kinds = std::iter::repeat_n(Wanted::Any, 6).chain([long]);
        let generator =
            |wanted| Generator::new(problem, wanted, seed, TRIES_FOR_A_LONG_ONE, Budget::new());
        let later = LaterDatasets::Random(kinds.map(generator).collect::<Result<_, _>>()?);
        Ok(Self { size, edge_cases: problem.edge_cases()?, later })
    }

    pub fn exhaustive(problem: Problem, size: usize) -> Result<Self, Failure> {
        let name = problem.about().name;
        let Some(every) = problem.every_dataset() else {
            return Err(Failure::input(format!("{name} has too many datasets to try them all")));
        };
        Ok(Self {
            size,
            edge_cases: problem.edge_cases()?,
            later: LaterDatasets::Exhaustive(every),
        })
    }

    /// The number of inputs, if they end.
    pub fn count(&self) -> Option<usize> {
        let LaterDatasets::Exhaustive(every) = &self.later else { return None };
        Some(self.edge_inputs() + every.len().div_ceil(self.size))
    }

    /// The number of inputs of edge cases, which come first.
    pub fn edge_inputs(&self) -> usize {
        self.edge_cases.len().div_ceil(self.size)
    }

    pub fn nth(&self, number: usize) -> Result<Vec<Dataset>, Failure> {
        if let Some(edge_cases) = self.edge_cases.chunks(self.size).nth(number) {
            return Ok(edge_cases.to_vec());
        }
        let number = number - self.edge_inputs();
        match &self.later {
            LaterDatasets::Exhaustive(every) => {
                // Neighbours in the list are alike, so a wide stride gives each input some variety.
                let stride = every.len().div_ceil(self.size);
                Ok(every[number..].iter().step_by(stride).copied().collect())
            }
            LaterDatasets::Random(generators) => (number * self.size..(number + 1) * self.size)
                .map(|index| Ok(generators[index % generators.len()].dataset(index as u64)?))
                .collect(),
        }
    }
}
