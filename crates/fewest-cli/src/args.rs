//! Arguments that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;
use fewest::Budget;
use fewest_puzzles::judge::{self, PROBLEMS, Problem};
use fewest_puzzles::puzzle::{self, PUZZLES, Puzzle};

use crate::allocator;
use crate::failure::note;

#[derive(Args)]
pub struct ProblemArg {
    #[arg(value_name = "PROBLEM", value_parser = problem, help = format!("One of: {}", names()))]
    pub problem: Problem,
}

/// A contest problem or a puzzle.
#[derive(Clone, Copy)]
pub enum Subject {
    Problem(Problem),
    Puzzle(Puzzle),
}

#[derive(Args)]
pub struct SubjectArg {
    #[arg(value_name = "NAME", value_parser = subject, help = format!("A puzzle ({}) or a problem: {}", puzzle_names(), names()))]
    pub subject: Subject,
}

#[derive(Args)]
pub struct PuzzleArg {
    #[arg(value_name = "PUZZLE", value_parser = puzzle, help = format!("One of: {}", puzzle_names()))]
    pub puzzle: Puzzle,
}

#[derive(Args)]
pub struct Threads {
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive)]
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
pub struct Seed {
    /// The same seed gives the same choices on any machine [default: a new one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn given_or_new(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            // The standard library keys each `RandomState` from the system. Twelve digits can be retyped.
            let seed = RandomState::new().hash_one(()) % 1_000_000_000_000;
            note(format!("using --seed {seed}"));
            seed
        })
    }
}

#[derive(Args)]
pub struct Memory {
    /// Memory for all the searches together, such as 64M or 2G [default: what the machine can spare]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
}

impl Memory {
    /// It sets the allocator up too, so comes before any thread is started.
    pub fn budget(&self) -> Budget {
        let bytes = self.memory.map(|bytes| bytes.try_into().unwrap_or(usize::MAX));
        bytes.inspect(|_| allocator::be_frugal()).into_iter().fold(Budget::new(), Budget::memory)
    }
}

#[derive(Args)]
pub struct Limits {
    /// Look no further than N moves
    #[arg(long, value_name = "N")]
    pub max_moves: Option<u32>,
    #[command(flatten)]
    memory: Memory,
    /// Time for each dataset or position
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        let mut budget = self.memory.budget();
        if let Some(moves) = self.max_moves {
            budget = budget.max_moves(moves);
        }
        if let Some(time) = self.time_limit {
            budget = budget.time(time);
        }
        budget
    }
}

fn names() -> String {
    let name = |problem: &Problem| {
        format!("{} ({})", problem.about().name, problem.about().aliases.join(", "))
    };
    PROBLEMS.iter().map(name).collect::<Vec<_>>().join("; ")
}

fn puzzle_names() -> String {
    PUZZLES.iter().map(|puzzle| puzzle.name()).collect::<Vec<_>>().join(", ")
}

fn puzzle(name: &str) -> Result<Puzzle, String> {
    puzzle::named(name).ok_or_else(|| {
        format!("the puzzles are {}; for a contest problem, see `fewest judge`", puzzle_names())
    })
}

fn subject(name: &str) -> Result<Subject, String> {
    let problem = || judge::problem(name).map(Subject::Problem);
    let unknown = || format!("the puzzles are {}, and the problems {}", puzzle_names(), names());
    puzzle::named(name).map(Subject::Puzzle).or_else(problem).ok_or_else(unknown)
}

fn problem(name: &str) -> Result<Problem, String> {
    judge::problem(name).ok_or_else(|| format!("the problems are {}", names()))
}

/// `A..B` with both ends included, either of which may be left out; or one number.
pub fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (low, high) =
        ["..=", "..", "-"].iter().find_map(|to| text.split_once(to)).unwrap_or((text, text));
    let end =
        |text: &str, open| if text.is_empty() { Some(open) } else { text.trim().parse().ok() };
    match (end(low, 0), end(high, u32::MAX)) {
        _ if text.is_empty() || text.starts_with('-') => Err("expected a range such as 28..30"),
        (Some(low), Some(high)) if low <= high => Ok(low..=high),
        (Some(_), Some(_)) => Err("the range is empty: the smaller number comes first"),
        _ => Err("expected a range such as 28..30"),
    }
}

pub fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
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
