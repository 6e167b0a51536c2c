//! How contest systems expect a validator and a checker to end.

use std::fmt::Display;

use clap::{Args, ValueEnum};
use fewest_puzzles::judge::MistakeKind;

use crate::failure::Failure;

#[derive(Args)]
pub struct ConventionArg {
    /// Whose arguments and exit statuses to use
    #[arg(long, value_enum, default_value_t = Convention::Testlib)]
    pub convention: Convention,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Convention {
    /// Codeforces and Polygon
    Testlib,
    /// The Kattis problem package format
    Kattis,
    /// online-judge-tools
    Oj,
}

#[derive(Clone, Copy)]
pub enum Verdict {
    Accepted,
    Rejected(MistakeKind),
    InvalidInput,
    /// Not the contestant's fault: a bad input or answer file, or bad arguments.
    JuryFault,
}

impl Convention {
    pub fn status(self, verdict: Verdict) -> i32 {
        match (self, verdict) {
            (Self::Kattis, Verdict::Accepted) => 42,
            (Self::Kattis, Verdict::Rejected(_) | Verdict::InvalidInput) => 43,
            (_, Verdict::Accepted) => 0,
            (_, Verdict::Rejected(MistakeKind::Wrong)) => 1,
            (_, Verdict::Rejected(MistakeKind::Malformed)) => 2,
            (_, Verdict::InvalidInput | Verdict::JuryFault) => 3,
        }
    }

    /// Ends the command with `message` on standard error, where each of these systems shows it.
    pub fn end(self, verdict: Verdict, message: impl Display) -> Result<(), Failure> {
        Err(Failure::conventional(self.status(verdict), message))
    }
}
