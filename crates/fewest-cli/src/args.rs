//! Arguments that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use fewest::Budget;
use fewest_puzzles::judge::{self, PROBLEMS, Problem};

#[derive(Args)]
pub struct ProblemArg {
    #[arg(value_name = "PROBLEM", value_parser = problem, help = format!("One of: {}", names()))]
    pub problem: &'static dyn Problem,
}

#[derive(Args)]
pub struct Threads {
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// More threads than this could only get in each other's way.
    const MOST: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

    pub fn count(&self) -> NonZeroUsize {
        let all_cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.threads.unwrap_or_else(all_cores).min(Self::MOST)
    }
}

#[derive(Args)]
pub struct Limits {
    /// Look no further than N moves
    #[arg(long, value_name = "N")]
    pub max_moves: Option<u32>,
    /// Memory for all the searches together, such as 64M or 2G [default: what the machine can spare]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    /// Time for each search
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::new();
        if let Some(moves) = self.max_moves {
            budget = budget.max_moves(moves);
        }
        if let Some(bytes) = self.memory {
            budget = budget.memory(bytes.try_into().unwrap_or(usize::MAX));
        }
        if let Some(time) = self.time_limit {
            budget = budget.time(time);
        }
        budget
    }
}

fn names() -> String {
    let name = |problem: &&dyn Problem| {
        format!("{} ({})", problem.about().name, problem.about().aliases.join(", "))
    };
    PROBLEMS.iter().map(name).collect::<Vec<_>>().join("; ")
}

fn problem(name: &str) -> Result<&'static dyn Problem, String> {
    judge::problem(name).ok_or_else(|| format!("the problems are {}", names()))
}

pub fn size(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    bytes.map_err(|_| "expected a size such as 64M or 2G")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 5 or 0.25")
}
