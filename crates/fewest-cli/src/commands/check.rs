//! `fewest check`: a problem setter's output checker.

use std::path::{Path, PathBuf};

use clap::Args;
use fewest_puzzles::judge::MistakeKind;

use crate::args::ProblemArg;
use crate::convention::{Convention, ConventionArg, Verdict};
use crate::failure::Failure;
use crate::input::{Name, read_bytes, read_datasets};
use crate::outputs::Outputs;
use crate::reference;
use crate::render::counted;

/// Mark a contestant's output, and the jury's answer too
#[derive(Args)]
#[command(after_help = "\
Files and exit statuses:
  testlib  INPUT OUTPUT [ANSWER [REPORT]]      0 right, 1 wrong, 2 malformed, 3 the jury's fault
  oj       INPUT ACTUAL [EXPECTED]             the same
  kattis   INPUT ANSWER FEEDBACK_DIR < OUTPUT  42 right, 43 wrong, 3 the jury's fault

Example:
  ./my-solution < examples/gap.in | fewest check gap examples/gap.in -")]
pub struct Check {
    #[command(flatten)]
    problem: ProblemArg,
    /// The files that the convention passes
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    convention: ConventionArg,
}

struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    report: Option<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let convention = self.convention.convention;
        let Some(files) = self.files() else {
            return convention
                .end(Verdict::JuryFault, "wrong number of files: see fewest check --help");
        };
        let inputs = [files.input, files.output].into_iter().chain(files.answer);
        let outputs = Outputs::new(&[("the report", files.report.as_deref())]);
        if let Err(clash) = outputs.and_then(|outputs| outputs.spare_inputs(inputs)) {
            return convention.end(Verdict::JuryFault, clash.message());
        }
        let (verdict, message) = self
            .mark(&files)
            .unwrap_or_else(|failure| (Verdict::JuryFault, failure.message().into()));
        if let Some(report) = &files.report
            && let Err(error) = std::fs::write(report, format!("{message}\n"))
        {
            return convention.end(Verdict::JuryFault, Name::of(report).says(error));
        }
        convention.end(verdict, message)
    }

    fn files(&self) -> Option<Files<'_>> {
        match (self.convention.convention, self.files.as_slice()) {
            (Convention::Kattis, [input, answer, feedback, ..]) => Some(Files {
                input,
                output: Path::new("-"),
                answer: Some(answer),
                report: Some(feedback.join("judgemessage.txt")),
            }),
            (Convention::Testlib | Convention::Oj, [input, output, rest @ ..])
                if rest.len() <= 2 =>
            {
                let (answer, report) = (rest.first().map(PathBuf::as_path), rest.get(1).cloned());
                Some(Files { input, output, answer, report })
            }
            _ => None,
        }
    }

    fn mark(&self, files: &Files) -> Result<(Verdict, String), Failure> {
        let problem = self.problem.problem;
        let datasets = read_datasets(problem, files.input)?;
        let best = reference::answers(problem.referee().as_mut(), &datasets)?;
        if let Some(path) = files.answer {
            let fault =
                |mistake| Name::of(path).fault(format!("the jury's answer is wrong: {mistake}"));
            problem.check(&datasets, &best, &read_bytes(path)?).map_err(fault)?;
        }
        let output = match read_bytes(files.output) {
            Ok(output) => output,
            // As in testlib, an output that is missing or endless is the contestant's fault.
            Err(failure) => {
                return Ok((Verdict::Rejected(MistakeKind::Malformed), failure.message().into()));
            }
        };
        Ok(match problem.check(&datasets, &best, &output) {
            Ok(()) => (Verdict::Accepted, format!("right: {}", counted(datasets.len(), "answer"))),
            Err(mistake) => (Verdict::Rejected(mistake.kind), mistake.to_string()),
        })
    }
}
