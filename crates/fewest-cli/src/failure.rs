//! The ways a command can end badly, and their exit statuses.

use std::fmt::Display;
use std::io::{self, Write};

use fewest::Reason;
use fewest_puzzles::judge::Unmet;
use fewest_puzzles::puzzle::SettingError;

impl From<SettingError> for Failure {
    fn from(error: SettingError) -> Self {
        Self::input(error)
    }
}

pub const INTERRUPTED: i32 = 130;

#[derive(Debug)]
pub struct Failure {
    status: i32,
    message: Option<String>,
}

impl From<Unmet> for Failure {
    fn from(unmet: Unmet) -> Self {
        match unmet {
            Unmet::Impossible(_) => Self::input(unmet),
            Unmet::GaveUp(Reason::Interrupted) => Self::interrupted(),
            Unmet::NotFound(_) => Self::gave_up(format!("gave up: {unmet}; --tries allows more")),
            _ => Self::gave_up(format!("gave up: {unmet}")),
        }
    }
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

    /// An ending that a contest system's convention dictates.
    pub fn conventional(status: i32, message: impl Display) -> Self {
        Self::new(status, message)
    }

    fn new(status: i32, message: impl Display) -> Self {
        Self { status, message: Some(message.to_string()) }
    }

    /// The same failure with the status that a convention wants for it.
    pub fn with_status(self, status: i32) -> Self {
        Self { status, ..self }
    }

    pub fn message(&self) -> &str {
        self.message.as_deref().unwrap_or_default()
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

/// Prints the findings of a check, whose exit status must stand even if no one reads them.
pub fn report(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    crate::interrupt::impatiently(|| print(text))
        .or_else(|failure| if failure.status == 0 { Ok(()) } else { Err(failure) })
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
