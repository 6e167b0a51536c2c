//! The options that limit a search's threads, memory, time and depth.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use fewest::Budget;

use super::values;
use crate::process::{allocator, interrupt};

/// A larger `--threads` is treated as this many, since more could only slow the run down.
const MAX_THREADS: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

/// The `--threads` option.
#[derive(Args)]
pub struct ThreadsArg {
    /// Work on N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    threads: Option<NonZeroUsize>,
}

impl ThreadsArg {
    pub fn count(&self) -> NonZeroUsize {
        let all_cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.threads.unwrap_or_else(all_cores).min(MAX_THREADS)
    }
}

/// The `--memory` option.
#[derive(Args)]
pub struct MemoryArg {
    /// Limit the memory of all the searches together to SIZE, such as 64M or 2G [default: three
    /// quarters of what the machine has free, or half for a census]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    memory: Option<u64>,
}

impl MemoryArg {
    /// A budget with this limit, which Ctrl-C cancels. This also sets up the allocator, so it must
    /// be called before any thread is started.
    pub fn budget(&self) -> Budget {
        self.uncancelled_budget().cancel(interrupt::cancel())
    }

    /// The same, for a command that Ctrl-C ends at once.
    pub fn uncancelled_budget(&self) -> Budget {
        self.memory.map_or_else(Budget::new, allocator::budget_within)
    }

    pub fn is_given(&self) -> bool {
        self.memory.is_some()
    }
}

/// The `--max-moves`, `--memory` and `--time-limit` options.
#[derive(Args)]
pub struct LimitArgs {
    /// Search no deeper than N moves or, where moves have costs, a cost of N
    #[arg(long, value_name = "N", visible_alias = "max-cost")]
    pub max_moves: Option<u32>,
    #[command(flatten)]
    memory: MemoryArg,
    /// Give up on a dataset or a position after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub time_limit: Option<Duration>,
}

impl LimitArgs {
    /// Like [`MemoryArg::budget`], with all three limits.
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
