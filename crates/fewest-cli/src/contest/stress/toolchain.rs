//! Testing a program on the user's own problem, with the user's generator and reference solution.

use std::fmt::Write;
use std::time::Duration;

use super::checker::Checker;
use super::report::{LINES_SHOWN, OUTPUT_LINES_SHOWN, exceeded_limit, excerpt, last_lines};
use crate::contest::program::run::{Ending, Program, Run, RunLimits};
use crate::process::failure::Failure;

/// The limits of the generator, the reference and the checker. They only keep a run from hanging.
pub(super) const HELPER_LIMITS: RunLimits =
    RunLimits { time: Duration::from_mins(1), cpu: None, memory: None, output: 256 << 20 };

/// The programs that make a test, and the one that is tested.
pub struct Toolchain {
    pub generator: Program,
    pub reference: Program,
    pub checker: Checker,
    pub program: Program,
    pub limits: RunLimits,
}

/// One run of the program that is tested.
pub struct Trial {
    pub seed: u64,
    pub input: Vec<u8>,
    answer: Vec<u8>,
    pub run: Run,
    /// What the program did wrong, as a phrase.
    pub fault: Option<String>,
}

impl Toolchain {
    /// Tests the program on the input that `seed` gives, if that is shorter than `size_to_beat`.
    pub fn try_seed(&self, seed: u64, size_to_beat: usize) -> Result<Option<Trial>, Failure> {
        let generator = self.generator.with_arguments([seed.to_string().into()]);
        let input = output_of("generator", &generator, b"")?;
        if input.len() >= size_to_beat {
            return Ok(None);
        }
        let with_seed = |failure: Failure| match failure.status {
            2 => Failure::input(format!("on the input from `{generator}`, {}", failure.message)),
            _ => failure,
        };
        let answer = output_of("reference", &self.reference, &input).map_err(with_seed)?;
        let run = self.program.run_on(&input, self.limits)?;
        let fault = if run.ending == Ending::Finished {
            let mistake = self.checker.mistake(&input, &run.stdout, &answer).map_err(with_seed)?;
            mistake.map(|mistake| format!("answered wrongly ({mistake})"))
        } else {
            Some(format!("{}{}", run.ending, exceeded_limit(run.ending, self.limits)))
        };
        Ok(Some(Trial { seed, input, answer, run, fault }))
    }
}

impl Trial {
    /// The fault, the input and both answers.
    pub fn explain(&self) -> String {
        let mut text = format!("Your program {}.\n", self.fault.as_deref().unwrap_or("passed"));
        let mut section = |title: &str, body: String| _ = write!(text, "\n{title}:\n{body}");
        section(&format!("Input, from the seed {}", self.seed), excerpt(&self.input, LINES_SHOWN));
        section("The reference's answer", excerpt(&self.answer, OUTPUT_LINES_SHOWN));
        section("Your answer", excerpt(&self.run.stdout, OUTPUT_LINES_SHOWN));
        if !self.run.stderr.is_empty() {
            section("The end of your standard error", last_lines(&self.run.stderr));
        }
        text
    }
}

fn output_of(role: &str, program: &Program, input: &[u8]) -> Result<Vec<u8>, Failure> {
    let run = program.run_on(input, HELPER_LIMITS)?;
    if run.ending == Ending::Finished {
        Ok(run.stdout)
    } else {
        Err(helper_failure(role, program, &run))
    }
}

/// The failure of a program other than the one that is tested, which says nothing about that one.
pub(super) fn helper_failure(role: &str, program: &Program, run: &Run) -> Failure {
    let ending = match run.ending {
        Ending::Finished => "ended with status 0, which its --convention does not have".into(),
        ending => format!("{ending}{}", exceeded_limit(ending, HELPER_LIMITS)),
    };
    let mut message = format!("the {role} `{program}` {ending}");
    if !run.stderr.is_empty() {
        let _ = write!(message, ":\n{}", last_lines(&run.stderr).trim_end());
    }
    Failure::input(message)
}
