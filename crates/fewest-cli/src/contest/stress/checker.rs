//! Deciding whether a program's output is right, for a problem that Fewest does not know.

use std::ffi::OsString;
use std::fs;

use super::report::excerpt;
use super::toolchain::{HELPER_LIMITS, helper_failure};
use crate::contest::convention::Convention;
use crate::contest::program::run::{Ending, Program, temporary_file_error};
use crate::process::failure::Failure;

const MESSAGE_LINES: usize = 10;

/// How outputs are judged.
pub enum Checker {
    /// By comparing their words with the reference's.
    Tokens,
    /// By a program that is called as this contest system calls it.
    Program(Program, Convention),
}

impl Checker {
    /// What is wrong with `output`, if anything.
    pub fn mistake(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Option<String>, Failure> {
        match self {
            Self::Tokens => Ok(first_difference(output, answer)),
            Self::Program(program, convention) => {
                let check = |output| run_checker(program, *convention, [input, output, answer]);
                let Some(mistake) = check(output)? else { return Ok(None) };
                // A script that fails has the same exit status as one that rejects an output.
                match check(answer)? {
                    None => Ok(Some(mistake)),
                    Some(why) => Err(Failure::input(format!(
                        "the checker `{program}` rejects the reference's own answer ({why})"
                    ))),
                }
            }
        }
    }
}

fn first_difference(output: &[u8], answer: &[u8]) -> Option<String> {
    let [found, expected] = [output, answer].map(|text| {
        text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect::<Vec<_>>()
    });
    let at = (0..found.len().max(expected.len())).find(|&at| found.get(at) != expected.get(at))?;
    let [found, expected] = [found, expected].map(|words| match words.get(at) {
        Some(word) => format!("`{}`", excerpt(word, 1).trim_end()),
        None => "the end of the output".into(),
    });
    Some(format!("token {}: expected {expected}, found {found}", at + 1))
}

/// `contents` are the input, the output and the answer.
fn run_checker(
    program: &Program,
    convention: Convention,
    contents: [&[u8]; 3],
) -> Result<Option<String>, Failure> {
    let folder = tempfile::tempdir().map_err(temporary_file_error)?;
    let paths = ["input", "output", "answer"].map(|name| folder.path().join(name));
    for (path, bytes) in paths.iter().zip(contents) {
        fs::write(path, bytes).map_err(temporary_file_error)?;
    }
    let [input, output, answer] = paths;
    let stdin = fs::File::open(&output).map_err(temporary_file_error)?;
    // Joining an empty name ends the feedback folder's path with a separator, as Kattis promises.
    let arguments = if convention == Convention::Kattis {
        [input, answer, folder.path().join("")]
    } else {
        [input, output, answer]
    };
    let run = program.with_arguments(arguments.map(OsString::from)).run(stdin, HELPER_LIMITS)?;
    let status = match run.ending {
        Ending::Finished => Some(0),
        Ending::Crashed(status) => status.code(),
        _ => None,
    };
    let Some(is_accepted) = status.and_then(|status| convention.is_accepted(status)) else {
        let mut failure = helper_failure("checker", program, &run);
        if matches!(status, Some(42 | 43)) {
            failure.message += "\nIf it is a checker for Kattis, add --convention kattis.";
        }
        return Err(failure);
    };
    let feedback = fs::read(folder.path().join("judgemessage.txt")).unwrap_or_default();
    let message = [feedback, run.stdout, run.stderr].concat();
    let message = if message.is_empty() {
        "the checker gives no reason".into()
    } else {
        format!("the checker says: {}", excerpt(&message, MESSAGE_LINES).trim_end())
    };
    Ok((!is_accepted).then_some(message))
}
