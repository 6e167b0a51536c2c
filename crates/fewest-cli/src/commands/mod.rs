//! A file for each command.

mod bench;
mod judge;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    Judge(judge::Judge),
    Bench(bench::Bench),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Judge(command) => command.run(),
            Self::Bench(command) => command.run(),
        }
    }
}
