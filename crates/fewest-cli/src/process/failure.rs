//! The ways in which a command can fail, and their exit statuses.

use std::fmt::Display;

use fewest::Reason;
use fewest_puzzles::judge::Unmet;
use fewest_puzzles::puzzle::SettingError;

/// The exit status when a limit was reached before there was an answer.
pub const GAVE_UP: i32 = 3;
/// The exit status after Ctrl-C, as shells report it.
pub const INTERRUPTED: i32 = 130;

/// The exit status that ends a command, and a message for standard error, which may be empty.
#[derive(Debug)]
pub struct Failure {
    pub status: i32,
    pub message: String,
}

impl Failure {
    pub fn new(status: i32, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    /// Something was checked and found wrong, and the findings have already been printed.
    pub fn check_failed() -> Self {
        Self::new(1, "")
    }

    /// Bad input or bad usage.
    pub fn input(message: impl Display) -> Self {
        Self::new(2, message)
    }

    pub fn gave_up(why: impl Display) -> Self {
        Self::new(GAVE_UP, format!("gave up: {why}"))
    }

    pub fn interrupted() -> Self {
        Self::new(INTERRUPTED, "interrupted")
    }
}

impl From<SettingError> for Failure {
    fn from(error: SettingError) -> Self {
        Self::input(error)
    }
}

impl From<Unmet> for Failure {
    fn from(unmet: Unmet) -> Self {
        match unmet {
            Unmet::Impossible(_) => Self::input(unmet),
            Unmet::GaveUp(Reason::Interrupted) => Self::interrupted(),
            Unmet::NotFound(_) => Self::gave_up(format!("{unmet}; raise --tries to allow more")),
            _ => Self::gave_up(unmet),
        }
    }
}
