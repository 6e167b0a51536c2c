//! The `fewest` command.

mod args;
mod commands;
mod convention;
mod failure;
mod input;
mod interrupt;
mod pace;
mod program;
mod progress;
mod reference;
mod render;
mod stress;
mod test_set;

use clap::Parser;

/// The fewest moves that solve a puzzle, or a proof that none do.
#[derive(Parser)]
#[command(name = "fewest", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() {
    if let Err(failure) = Cli::parse().command.run() {
        failure.exit();
    }
}
