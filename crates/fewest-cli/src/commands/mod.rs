//! A file for each command.

mod bench;
mod census;
mod check;
mod completions;
mod generate;
mod judge;
mod serve;
mod solve;
mod stress;
mod survey;
mod tables;
mod validate;
mod verify;

use clap::{Parser, Subcommand};

pub use solve::POLISHING;

use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    Judge(judge::Judge),
    Solve(solve::Solve),
    Verify(verify::Verify),
    Census(census::Census),
    Serve(serve::Serve),
    Stress(stress::Stress),
    Generate(generate::Generate),
    Validate(validate::Validate),
    Check(check::Check),
    Survey(survey::Survey),
    Tables(tables::Tables),
    Bench(bench::Bench),
    Completions(completions::Completions),
}

/// Setting up every command's options is a tenth of the time of a contest's input.
#[derive(Parser)]
#[command(name = "fewest")]
pub enum OnlyJudge {
    Judge(judge::Judge),
}

impl From<OnlyJudge> for Command {
    fn from(OnlyJudge::Judge(judge): OnlyJudge) -> Self {
        Self::Judge(judge)
    }
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Judge(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Survey(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Stress(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Validate(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Census(command) => command.run(),
            Self::Tables(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Bench(command) => command.run(),
        }
    }
}
