//! `fewest completions`: a script that has a shell complete the commands and options.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::failure::{Failure, print};

/// Print a script of completions for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest completions bash > ~/.local/share/bash-completion/completions/fewest
  fewest completions fish > ~/.config/fish/completions/fewest.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "fewest", &mut script);
        print(script)
    }
}
