//! `fewest validate`: a problem setter's input validator.

use std::path::PathBuf;

use clap::Args;

use crate::args::ProblemArg;
use crate::convention::{ConventionArg, Verdict};
use crate::failure::Failure;
use crate::input::{Name, read_bytes};
use crate::render::counted;

/// Check that an input is exactly as the statement lays it out
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 valid and 3 not, or for Kattis 42 and 43.

Example:
  fewest validate cubic < examples/cubic.in")]
pub struct Validate {
    #[command(flatten)]
    problem: ProblemArg,
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    convention: ConventionArg,
    /// Allow N datasets, in place of the statement's limit
    #[arg(long, value_name = "N")]
    max_datasets: Option<usize>,
    /// Polygon passes these to every validator; they mean nothing here
    #[arg(long = "testset", aliases = ["group", "testOverviewLogFileName"], hide = true)]
    polygon: Vec<String>,
}

impl Validate {
    pub fn run(self) -> Result<(), Failure> {
        let (problem, convention) = (self.problem.problem, self.convention.convention);
        let jury = convention.status(Verdict::JuryFault);
        let input = read_bytes(&self.file).map_err(|failure| failure.with_status(jury))?;
        match problem.validate(&input, self.max_datasets.or(problem.about().most_datasets)) {
            Ok(count) => {
                convention.end(Verdict::Accepted, format!("valid: {}", counted(count, "dataset")))
            }
            Err(mut fault) => {
                // Only the end of the input has no column of its own.
                let last_line = input.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
                fault.column.get_or_insert(last_line.map_or(0, <[u8]>::len) + 1);
                convention.end(Verdict::InvalidInput, Name::of(&self.file).says(fault))
            }
        }
    }
}
