//! The report that explains a failed test to the author of the program.

use std::fmt::Write;

use indicatif::BinaryBytes;

use super::tester::{Fault, TestRun, Tester};
use crate::contest::program::run::{Ending, RunLimits};
use crate::contest::reference;
use crate::process::failure::Failure;
use crate::render::phrases::counted;

pub(super) const LINES_SHOWN: usize = 120;
pub(super) const OUTPUT_LINES_SHOWN: usize = 20;
const LINE_WIDTH: usize = 200;

/// The input, both answers, and the proof of the right one. `recurs` says whether the fault
/// happened again on a second run, and is `None` if shrinking was interrupted.
pub fn explain(
    tester: &Tester,
    test: &TestRun,
    fault: &Fault,
    recurs: Option<bool>,
) -> Result<String, Failure> {
    let Tester { problem, limits, .. } = *tester;
    let TestRun { datasets, expected, run, .. } = test;
    let mut text = format!("Your program {fault}{}.\n", exceeded_limit(run.ending, limits));
    let mut section = |title: &str, body: &[u8], lines| {
        let _ = write!(text, "\n{title}:\n{}", excerpt(body, lines));
    };
    let output_lines = datasets.len().clamp(OUTPUT_LINES_SHOWN, LINES_SHOWN);
    section("Input", problem.input(datasets).as_bytes(), LINES_SHOWN);
    section("Right answer", &reference::output(problem, expected), output_lines);
    section("Your answer", &run.stdout, output_lines);
    if !run.stderr.is_empty() {
        let _ = write!(text, "\nThe end of your standard error:\n{}", last_lines(&run.stderr));
    }

    let failed_dataset = match fault {
        Fault::WrongAnswer(mistake) => mistake.dataset,
        Fault::AbnormalEnding(_) => (datasets.len() == 1).then_some(0),
    };
    if let Some(index) = failed_dataset {
        let shortest = reference::shortest(problem, &datasets[index])?;
        let moves = shortest.moves.join(" ");
        let proof = match (shortest.outcome.length(), expected[index].outcome.length()) {
            (None, _) => "a complete search finds no solution".into(),
            (Some(0), _) => "the start is already the goal".into(),
            (Some(length), Some(_)) => {
                format!("a shortest solution has {}:\n{moves}", counted(length, "move"))
            }
            (Some(length), None) => format!(
                "a shortest solution has {length} moves, more than the judge allows:\n{moves}"
            ),
        };
        let _ = writeln!(text, "\nProof: for dataset {}, {proof}", index + 1);
    }
    // Time, memory and output add up over the datasets, so exceeding a limit suggests no stale state.
    let is_within_limits = matches!(run.ending, Ending::Finished | Ending::Crashed(_));
    if recurs == Some(false) {
        text += "\nOn another run with the input as shown here, it did not fail this way.\n";
    } else if recurs.is_some() && datasets.len() > 1 && is_within_limits {
        text += "\nIt takes more than one dataset to make it fail. Look for state that is not reset between datasets.\n";
    }
    Ok(text)
}

/// The words that follow an ending to say which limit was exceeded, if one was.
pub(super) fn exceeded_limit(ending: Ending, limits: RunLimits) -> String {
    match ending {
        Ending::OutOfTime => format!(" of {:?}", limits.time),
        Ending::OutOfCpuTime => format!(" of {:?}", limits.cpu.unwrap_or_default()),
        Ending::OutOfMemory => format!(" of {}", BinaryBytes(limits.memory.unwrap_or(0))),
        Ending::TooMuchOutput => format!(" of {}", BinaryBytes(limits.output)),
        Ending::Finished | Ending::Crashed(_) => String::new(),
    }
}

/// The end of some program's standard error, which is where the message of a crash is.
pub(super) fn last_lines(bytes: &[u8]) -> String {
    let lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
    excerpt(&lines[lines.len().saturating_sub(OUTPUT_LINES_SHOWN)..].concat(), OUTPUT_LINES_SHOWN)
}

/// The start of some program's output, with its control characters escaped.
pub(super) fn excerpt(bytes: &[u8], max_lines: usize) -> String {
    let whole = String::from_utf8_lossy(bytes);
    let (mut lines, mut shown) = (whole.lines(), String::new());
    for line in lines.by_ref().take(max_lines) {
        let mut letters = line.chars();
        for letter in letters.by_ref().take(LINE_WIDTH) {
            if letter.is_control() && letter != '\t' {
                shown.extend(letter.escape_default());
            } else {
                shown.push(letter);
            }
        }
        shown += if letters.next().is_some() { "…\n" } else { "\n" };
    }
    match lines.count() {
        0 if shown.is_empty() => "(nothing)\n".into(),
        0 => shown,
        more => format!("{shown}… and {} more\n", counted(more, "line")),
    }
}
