//! How contest systems expect a validator and a checker to end.

use std::fmt::Display;

use clap::{Args, ValueEnum};
use fewest_puzzles::judge::MistakeKind;

use crate::process::failure::Failure;

/// The `--convention` option.
#[derive(Args)]
pub struct ConventionArg {
    /// Use the arguments and exit statuses of this contest system
    #[arg(long, value_enum, default_value_t = Convention::Testlib)]
    pub convention: Convention,
}

/// A contest system, with its own order of arguments and its own exit statuses.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Convention {
    /// Codeforces and Polygon
    Testlib,
    /// The Kattis problem package format
    Kattis,
    /// online-judge-tools
    Oj,
}

/// What a validator or a checker concludes.
#[derive(Clone, Copy)]
pub enum JudgeVerdict {
    Accepted,
    Rejected(MistakeKind),
    InvalidInput,
    /// The input, the jury's answer or the arguments are bad, which is not the contestant's fault.
    JuryFault,
}

impl Convention {
    fn status(self, verdict: JudgeVerdict) -> i32 {
        match (self, verdict) {
            (Self::Kattis, JudgeVerdict::Accepted) => 42,
            (Self::Kattis, JudgeVerdict::Rejected(_) | JudgeVerdict::InvalidInput) => 43,
            (_, JudgeVerdict::Accepted) => 0,
            (_, JudgeVerdict::Rejected(MistakeKind::Wrong)) => 1,
            (_, JudgeVerdict::Rejected(MistakeKind::Malformed)) => 2,
            (_, JudgeVerdict::InvalidInput | JudgeVerdict::JuryFault) => 3,
        }
    }

    /// What the exit status of someone's checker says of an output, unless the checker itself failed.
    pub fn is_accepted(self, status: i32) -> Option<bool> {
        match (self, status) {
            (Self::Kattis, 42) | (Self::Testlib | Self::Oj, 0) => Some(true),
            // testlib.h also has 4 for extra output, 7 for partial points and 8 for an early end.
            (Self::Kattis, 43) | (Self::Testlib | Self::Oj, 1 | 2 | 4 | 7 | 8) => Some(false),
            _ => None,
        }
    }

    /// Ends the command with `message` on standard error, where each of these systems shows it.
    pub fn end(self, verdict: JudgeVerdict, message: impl Display) -> Result<(), Failure> {
        Err(Failure::new(self.status(verdict), message))
    }
}
