//! `fewest completions`: a script that lets a shell complete the commands and options.

use clap::Args;
use clap_complete::Shell;

use crate::console::print::print;
use crate::process::failure::Failure;

/// Print a script that lets your shell complete these commands and their options
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest completions bash > ~/.local/share/bash-completion/completions/fewest
  fewest completions fish > ~/.config/fish/completions/fewest.fish")]
pub struct Completions {
    /// The shell to write the script for
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut all_commands: clap::Command) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut all_commands, "fewest", &mut script);
        print(script)
    }
}
