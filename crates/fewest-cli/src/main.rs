//! The `fewest` command.
//!
//! Each folder imports only from those below it in this list:
//!
//! | Folder | Contents |
//! |---|---|
//! | `commands` | A file for each subcommand, with its options |
//! | `survey`, `contest` | The work of `survey`, and of the tools for contest problems |
//! | `args` | The options that several commands share |
//! | `render`, `files` | Results as text; and the files that a run reads and writes |
//! | `console` | Standard output, standard error and the progress line |
//! | `process` | Exit statuses, Ctrl-C and the allocator |

mod args;
mod commands;
mod console;
mod contest;
mod files;
mod process;
mod render;
mod survey;

use commands::Command;

fn main() {
    if let Err(failure) = Command::from_arguments().run() {
        console::print::exit_with(&failure);
    }
}
