//! The options that Polygon gives to programs built on `testlib.h`, and the files that they ask for.

use std::ffi::OsString;
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use fewest_puzzles::judge::MistakeKind;

use super::convention::JudgeVerdict;
use crate::console::print::report;
use crate::files::output::{check_overwrites, write_file};
use crate::process::failure::Failure;

const HEADING: &str = "Options of testlib";
const MARKUP_HEADER: &[u8] = b"MU\xf3\x01";

/// The options that say which tests an input belongs to.
#[derive(Args)]
pub struct TestGroupArgs {
    /// Ignored, since every test set has the same limits
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help_heading = HEADING)]
    testset: Vec<OsString>,
    /// Ignored, since every group has the same limits
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help_heading = HEADING)]
    group: Vec<OsString>,
}

/// The files that a validator writes about a valid input.
#[derive(Args)]
pub struct ValidatorFiles {
    /// Write whether the number of datasets is at a limit. Each FILE may be stdout or stderr
    #[arg(long = "testOverviewLogFileName", value_name = "FILE", help_heading = HEADING)]
    overview: Option<OsString>,
    /// Write the input with a tag before each dataset
    #[arg(long = "testMarkupFileName", value_name = "FILE", help_heading = HEADING)]
    markup: Option<OsString>,
    /// Write dataset N, counting from 1
    #[arg(long = "testCase", value_name = "N", help_heading = HEADING)]
    test_case: Option<NonZeroUsize>,
    /// Where --testCase writes [default: stdout]
    #[arg(long = "testCaseFileName", value_name = "FILE", help_heading = HEADING)]
    test_case_file: Option<OsString>,
}

/// Where one of those files goes.
enum Destination {
    Stdout,
    Stderr,
    File(PathBuf),
}

impl Destination {
    /// As in testlib, an empty name is the same as none.
    fn named(name: Option<&OsString>) -> Option<Self> {
        let name = name.filter(|name| !name.is_empty())?;
        Some(match name.to_str() {
            Some("stdout") => Self::Stdout,
            Some("stderr") => Self::Stderr,
            _ => Self::File(name.into()),
        })
    }

    fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        match self {
            Self::Stdout => report(bytes),
            Self::Stderr => io::stderr().write_all(bytes).map_err(Failure::input),
            Self::File(path) => write_file(path, bytes),
        }
    }
}

impl ValidatorFiles {
    /// Fails if one of the files is `input`, or is another of them.
    pub fn check_overwrites(&self, input: &Path) -> Result<(), Failure> {
        let [overview, markup, test_case] = [&self.overview, &self.markup, &self.test_case_file]
            .map(|name| Destination::named(name.as_ref()));
        let outputs = [
            ("--testOverviewLogFileName", overview.as_ref().and_then(Destination::path)),
            ("--testMarkupFileName", markup.as_ref().and_then(Destination::path)),
            ("--testCaseFileName", test_case.as_ref().and_then(Destination::path)),
        ];
        check_overwrites(&outputs, &[input])
    }

    /// Writes the log from which Polygon tells whether the tests reach the limits.
    pub fn write_overview(&self, datasets: usize, most: Option<usize>) -> Result<(), Failure> {
        let Some(destination) = Destination::named(self.overview.as_ref()) else { return Ok(()) };
        let at_min = if datasets == 1 { " min-value-hit" } else { "" };
        // As in testlib, a bound that is not to be checked counts as reached.
        let at_max = if most.is_none_or(|most| datasets == most) { " max-value-hit" } else { "" };
        let most = most.map_or_else(|| "?".into(), |most| most.to_string());
        let log = format!(
            "\"datasets\":{at_min}{at_max}\n\
             constant-bounds \"datasets\": 1 {most}\n\
             variable \"datasets\"\n"
        );
        destination.write(log.as_bytes())
    }

    /// Writes `input` with a tag at each of `offsets`, where its datasets start.
    pub fn write_markup(&self, input: &[u8], offsets: &[usize]) -> Result<(), Failure> {
        let Some(destination) = Destination::named(self.markup.as_ref()) else { return Ok(()) };
        // The format escapes `!` and `\`, but no valid input has either.
        let (mut markup, mut copied) = (MARKUP_HEADER.to_vec(), 0);
        for (number, &offset) in (1u64..).zip(offsets) {
            markup.extend_from_slice(&input[copied..offset]);
            markup.extend(format!("!c{number};").bytes());
            copied = offset;
        }
        markup.extend_from_slice(&input[copied..]);
        destination.write(&markup)
    }

    /// Writes the chosen dataset of `input`. As in testlib, the last one extends to the end of the
    /// input, and nothing is written for a number beyond it.
    pub fn write_test_case(&self, input: &[u8], offsets: &[usize]) -> Result<(), Failure> {
        let Some(number) = self.test_case.map(NonZeroUsize::get) else { return Ok(()) };
        let Some(&start) = offsets.get(number - 1) else { return Ok(()) };
        let end = offsets.get(number).copied().unwrap_or(input.len());
        let destination = Destination::named(self.test_case_file.as_ref());
        destination.unwrap_or(Destination::Stdout).write(&input[start..end])
    }
}

/// A checker's report under `-appes`. It declares testlib's encoding, and has only ASCII.
pub fn xml_report(verdict: JudgeVerdict, message: &str) -> String {
    let outcome = match verdict {
        JudgeVerdict::Accepted => "accepted",
        JudgeVerdict::Rejected(MistakeKind::Wrong) => "wrong-answer",
        JudgeVerdict::Rejected(MistakeKind::Malformed) => "presentation-error",
        JudgeVerdict::InvalidInput | JudgeVerdict::JuryFault => "fail",
    };
    let mut xml =
        format!(r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">"#);
    for letter in html_escape::encode_double_quoted_attribute(message).chars() {
        match letter {
            // XML has no way to write most of these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => xml.push('.'),
            ' '..='~' => xml.push(letter),
            _ => {
                let _ = write!(xml, "&#{};", u32::from(letter));
            }
        }
    }
    xml + "</result>\n"
}
