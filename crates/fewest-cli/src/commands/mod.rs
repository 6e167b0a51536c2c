//! The subcommands, with a file for each.

mod bench;
mod cards;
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

use clap::{CommandFactory, Parser};

use crate::process::failure::Failure;

/// The fewest moves that solve a puzzle, or a proof that none do.
#[derive(Parser)]
#[command(
    name = "fewest",
    version,
    after_help = "\
Examples:
  fewest judge cubic examples/cubic.in
  fewest solve blocks examples/klotski.txt --show
  fewest serve"
)]
pub enum Command {
    Judge(judge::Judge),
    Solve(solve::Solve),
    Verify(verify::Verify),
    Census(census::Census),
    Serve(serve::Serve),
    Stress(stress::Stress),
    Generate(generate::Generate),
    Cards(cards::Cards),
    Validate(validate::Validate),
    Check(check::Check),
    Survey(survey::Survey),
    Tables(tables::Tables),
    Bench(bench::Bench),
    Completions(completions::Completions),
}

/// A parser for `fewest judge` alone. Setting up the options of every command would add 10% to the
/// time that it takes to answer a typical contest input.
#[derive(Parser)]
#[command(name = "fewest")]
enum OnlyJudge {
    Judge(judge::Judge),
}

impl Command {
    /// Parses the arguments of this process, or prints help or an error and exits.
    pub fn from_arguments() -> Self {
        let name = std::env::args_os().nth(1).unwrap_or_default();
        if name == "judge" {
            let OnlyJudge::Judge(judge) = OnlyJudge::parse();
            return Self::Judge(judge);
        }
        Self::try_parse().unwrap_or_else(|error| {
            // Bad arguments usually give status 2, but from a checker that means that the contestant's
            // output is malformed. Status 3 means that the jury is at fault.
            if error.use_stderr() && name == "check" {
                let _ = error.print();
                std::process::exit(3);
            }
            error.exit()
        })
    }

    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Judge(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Census(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Stress(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Cards(command) => command.run(),
            Self::Validate(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Survey(command) => command.run(),
            Self::Tables(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Completions(command) => command.run(Self::command()),
        }
    }
}
