//! `fewest check`: a problem setter's output checker.

use std::path::{Path, PathBuf};

use clap::Args;
use fewest_puzzles::judge::MistakeKind;

use crate::args::subject::ProblemArg;
use crate::contest::convention::{Convention, ConventionArg, JudgeVerdict};
use crate::contest::reference;
use crate::contest::testlib::{self, TestGroupArgs};
use crate::files::input::{read_bytes, read_datasets};
use crate::files::label::file_error;
use crate::files::output::{check_overwrites, write_file};
use crate::process::failure::Failure;
use crate::render::phrases::counted;

/// Check a contestant's output, and also the jury's answer if one is given
#[derive(Args)]
#[command(after_help = "\
Each convention has its own files and exit statuses:
  testlib  INPUT OUTPUT [ANSWER [REPORT [-appes]]]  0 right, 1 wrong, 2 malformed, 3 the jury's fault
  oj       INPUT ACTUAL [EXPECTED]                  the same as testlib
  kattis   INPUT ANSWER FEEDBACK_DIR < OUTPUT       42 right, 43 wrong, 3 the jury's fault

With -appes, the report is written in testlib's XML.

Example:
  ./my-solution < examples/gap.in | fewest check gap examples/gap.in -")]
pub struct Check {
    #[command(flatten)]
    problem: ProblemArg,
    /// The files, in the order that is shown below for each convention
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    convention: ConventionArg,
    // A long option cannot have a single dash, so `-appes` is read as `-a` with the value `ppes`.
    #[arg(short = 'a', short_alias = 'A', value_parser = ["ppes", "PPES"], hide = true)]
    appes: Option<String>,
    #[command(flatten)]
    _test_group: TestGroupArgs,
}

/// The test's input, the contestant's output, the jury's answer, and where to write the verdict.
struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    report: Option<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let (verdict, message) = self.check_and_report().unwrap_or_else(jury_fault);
        self.convention.convention.end(verdict, message)
    }

    fn check_and_report(&self) -> Result<(JudgeVerdict, String), Failure> {
        let files = self.files()?;
        let is_xml = self.appes.is_some();
        if is_xml && (files.report.is_none() || self.convention.convention == Convention::Kattis) {
            return Err(Failure::input("-appes must follow INPUT OUTPUT ANSWER REPORT"));
        }
        let mut inputs = vec![files.input, files.output];
        inputs.extend(files.answer);
        check_overwrites(&[("the report", files.report.as_deref())], &inputs)?;
        let (verdict, message) = self.check(&files).unwrap_or_else(jury_fault);
        if let Some(report) = &files.report {
            let text = if is_xml {
                testlib::xml_report(verdict, &message)
            } else {
                format!("{message}\n")
            };
            write_file(report, text)?;
        }
        Ok((verdict, message))
    }

    fn files(&self) -> Result<Files<'_>, Failure> {
        match (self.convention.convention, self.files.as_slice()) {
            (Convention::Kattis, [input, answer, feedback, ..]) => {
                let report = Some(feedback.join("judgemessage.txt"));
                Ok(Files { input, output: Path::new("-"), answer: Some(answer), report })
            }
            (Convention::Testlib | Convention::Oj, [input, output, rest @ ..])
                if rest.len() <= 2 =>
            {
                let answer = rest.first().map(PathBuf::as_path);
                Ok(Files { input, output, answer, report: rest.get(1).cloned() })
            }
            _ => Err(Failure::input("the number of files is wrong; see `fewest check --help`")),
        }
    }

    fn check(&self, files: &Files) -> Result<(JudgeVerdict, String), Failure> {
        let problem = self.problem.problem;
        let datasets = read_datasets(problem, files.input)?;
        let expected = reference::answers(problem.referee().as_mut(), &datasets)?;
        if let Some(path) = files.answer
            && let Err(mistake) = problem.check(&datasets, &expected, &read_bytes(path)?)
        {
            return Err(file_error(path, format!("the jury's answer is wrong: {mistake}")));
        }
        let output = match read_bytes(files.output) {
            Ok(output) => output,
            // As in testlib, an output that is missing or too large is the contestant's fault.
            Err(failure) => {
                return Ok((JudgeVerdict::Rejected(MistakeKind::Malformed), failure.message));
            }
        };
        if let Err(mistake) = problem.check(&datasets, &expected, &output) {
            return Ok((JudgeVerdict::Rejected(mistake.kind), mistake.to_string()));
        }
        Ok((JudgeVerdict::Accepted, format!("right: {}", counted(datasets.len(), "answer"))))
    }
}

fn jury_fault(failure: Failure) -> (JudgeVerdict, String) {
    (JudgeVerdict::JuryFault, failure.message)
}
