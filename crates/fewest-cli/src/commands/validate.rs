//! `fewest validate`: a problem setter's input validator.

use std::path::PathBuf;

use clap::Args;

use crate::args::subject::ProblemArg;
use crate::contest::convention::{ConventionArg, JudgeVerdict};
use crate::contest::testlib::{TestGroupArgs, ValidatorFiles};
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
    /// Require lines to end in CRLF, as a testlib validator does on Windows, and not in LF
    #[arg(long)]
    crlf: bool,
    #[command(flatten)]
    _test_group: TestGroupArgs,
    #[command(flatten)]
    files: ValidatorFiles,
}

impl Validate {
    pub fn run(self) -> Result<(), Failure> {
        let (verdict, message) =
            self.validate().unwrap_or_else(|failure| (JudgeVerdict::JuryFault, failure.message));
        self.convention.convention.end(verdict, message)
    }

    fn validate(&self) -> Result<(JudgeVerdict, String), Failure> {
        self.files.check_overwrites(&self.file)?;
        let problem = self.problem.problem;
        let most = self.max_datasets.or(problem.about().most_datasets);
        let input = read_bytes(&self.file)?;
        let offsets = match problem.dataset_offsets(&input, most, self.crlf) {
            Ok(offsets) => offsets,
            Err(error) => return Ok((JudgeVerdict::InvalidInput, about_file(&self.file, error))),
        };
        self.files.write_overview(offsets.len(), most)?;
        self.files.write_markup(&input, &offsets)?;
        self.files.write_test_case(&input, &offsets)?;
        Ok((JudgeVerdict::Accepted, format!("valid: {}", counted(offsets.len(), "dataset"))))
    }
}
