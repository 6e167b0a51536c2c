//! The `fewest` command.

mod allocator;
mod args;
mod cache;
mod cluster;
mod commands;
mod convention;
mod failure;
mod input;
mod interrupt;
mod maker;
mod outputs;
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
#[command(
    name = "fewest",
    version,
    after_help = "\
Examples:
  fewest judge cubic examples/cubic.in
  fewest solve blocks examples/klotski.txt --show
  fewest serve"
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() {
    let name = std::env::args_os().nth(1).unwrap_or_default();
    let parsed = if name == "judge" {
        commands::OnlyJudge::try_parse().map(Into::into)
    } else {
        Cli::try_parse().map(|cli| cli.command)
    };
    let command = parsed.unwrap_or_else(|error| {
        // To a contest system, a checker's status 2 would blame the contestant.
        if error.use_stderr() && name == "check" {
            let _ = error.print();
            std::process::exit(3);
        }
        error.exit()
    });
    if let Err(failure) = command.run() {
        failure.exit();
    }
}
