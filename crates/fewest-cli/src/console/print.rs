//! Writing to standard output and standard error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::process::failure::Failure;
use crate::process::interrupt;

/// Tells the user something on standard error. If that is closed, the message is dropped.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(note_line(message).as_bytes());
}

/// The line that [`note`] prints.
pub fn note_line(message: impl Display) -> String {
    format!("fewest: {message}\n")
}

/// Writes to standard output and flushes it. A closed pipe ends the command quietly, with status 0.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    let write = || stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush());
    match interrupt::while_blocking(write) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Failure::new(0, "")),
        Err(error) => Err(Failure::input(format!("cannot write the output: {error}"))),
    }
}

/// Prints the findings of a check. A closed pipe is ignored, so that the exit status is the check's.
pub fn report(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    match print(text) {
        Err(Failure { status: 0, .. }) => Ok(()),
        result => result,
    }
}

/// Ends the process with the message and the status of `failure`.
pub fn exit_with(failure: &Failure) -> ! {
    if !failure.message.is_empty() {
        note(&failure.message);
    }
    std::process::exit(failure.status)
}
