//! The ways a command can end badly, and their exit statuses.

use std::fmt::Display;
use std::io::{self, Write};

pub const INTERRUPTED: i32 = 130;

#[derive(Debug)]
pub struct Failure {
    status: i32,
    message: Option<String>,
}

impl Failure {
    /// A check that failed, and has already said how.
    pub fn check() -> Self {
        Self { status: 1, message: None }
    }

    /// Bad input or usage.
    pub fn input(message: impl Display) -> Self {
        Self::new(2, message)
    }

    pub fn gave_up(message: impl Display) -> Self {
        Self::new(3, message)
    }

    pub fn interrupted() -> Self {
        Self::new(INTERRUPTED, "interrupted")
    }

    fn new(status: i32, message: impl Display) -> Self {
        Self { status, message: Some(message.to_string()) }
    }

    pub fn exit(self) -> ! {
        if let Some(message) = self.message {
            note(message);
        }
        std::process::exit(self.status)
    }
}

/// Tells the user something on standard error, if anyone is there to be told.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("fewest: {message}\n").as_bytes());
}

/// Writes to standard output at once. A reader that has left ends the command quietly.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).map_err(|error| {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure { status: 0, message: None },
            _ => Failure::input(format!("cannot write the output: {error}")),
        }
    })
}
