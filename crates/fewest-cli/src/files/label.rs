//! Messages that name the file that they are about.

use std::fmt::Display;
use std::path::Path;

use crate::process::failure::Failure;

/// `message`, after the name of the file. The path `-` is standard input.
pub fn about_file(path: &Path, message: impl Display) -> String {
    if path == "-" {
        format!("standard input: {message}")
    } else {
        format!("{}: {message}", path.display())
    }
}

/// The failure for something that is wrong with a file.
pub fn file_error(path: &Path, error: impl Display) -> Failure {
    Failure::input(about_file(path, error))
}
