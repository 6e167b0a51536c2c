//! `fewest validate`: a problem setter's input validator.

use std::path::PathBuf;

use clap::Args;

use crate::args::subject::ProblemArg;
use crate::contest::convention::{ConventionArg, JudgeVerdict};
use crate::files::input::read_bytes;
use crate::files::label::about_file;
use crate::process::failure::Failure;
use crate::render::phrases::counted;

/// Check that an input has exactly the format that its problem statement gives
#[derive(Args)]
#[command(after_help = "\
The exit status is 0 for a valid input and 3 for an invalid one. With --convention kattis, it is 42
or 43.

Example:
  fewest validate cubic < examples/cubic.in")]
pub struct Validate {
    #[command(flatten)]
    problem: ProblemArg,
    /// The input file, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    convention: ConventionArg,
    /// Allow up to N datasets, in place of the limit in the problem statement
    #[arg(long, value_name = "N")]
    max_datasets: Option<usize>,
    /// Polygon passes these options to every validator. They are ignored
    #[arg(long = "testset", aliases = ["group", "testOverviewLogFileName"], hide = true)]
    polygon: Vec<String>,
}

impl Validate {
    pub fn run(self) -> Result<(), Failure> {
        let (problem, convention) = (self.problem.problem, self.convention.convention);
        let input = match read_bytes(&self.file) {
            Ok(input) => input,
            Err(failure) => return convention.end(JudgeVerdict::JuryFault, failure.message),
        };
        match problem.validate(&input, self.max_datasets.or(problem.about().most_datasets)) {
            Ok(count) => convention
                .end(JudgeVerdict::Accepted, format!("valid: {}", counted(count, "dataset"))),
            Err(mut error) => {
                // An error with no column is at the end of the input.
                let last_line = input.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
                error.column.get_or_insert(last_line.map_or(0, <[u8]>::len) + 1);
                convention.end(JudgeVerdict::InvalidInput, about_file(&self.file, error))
            }
        }
    }
}
