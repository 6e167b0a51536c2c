//! The `fewest` command.

mod args;
mod cache;
mod cluster;
mod commands;
mod convention;
mod failure;
mod input;
mod interrupt;
mod maker;
mod pace;
mod pages;
mod program;
mod progress;
mod reference;
mod render;
mod settings;
mod stress;
mod survey;
mod test_set;
mod web;

use clap::Parser;

/// The fewest moves that solve a puzzle, or a proof that none do.
#[derive(Parser)]
#[command(name = "fewest", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        // To a contest system, a checker's status 2 would blame the contestant.
        if error.use_stderr()
            && std::env::args_os().nth(1).is_some_and(|command| command == "check")
        {
            let _ = error.print();
            std::process::exit(3);
        }
        error.exit()
    });
    if let Err(failure) = cli.command.run() {
        failure.exit();
    }
}
