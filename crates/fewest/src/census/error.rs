//! The ways in which a census can fail.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::outcome::Reason;

/// Why a census could not go on. Reaching a limit is no error: the counts say so.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// Another census is working in this folder.
    InUse(PathBuf),
    /// This folder holds a census of something else or by other processes, with this name.
    OtherPuzzle(PathBuf, String),
    /// This file is missing, or is not as it was written.
    Damaged(PathBuf),
    /// This folder was written by a later version, in this format.
    LaterFormat(PathBuf, u64),
    /// This file could not be read or written, as when the disk is full.
    Io(PathBuf, io::Error),
    /// Another process stopped, or cannot be reached.
    Lost(String),
    /// Another process does not agree with this one.
    Mismatch(String),
}

impl Error {
    pub(super) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Damaged(path.into()),
            _ => Self::Io(path.into(), error),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InUse(path) => write!(f, "{} is in use by another census", path.display()),
            Self::OtherPuzzle(path, name) => {
                let name = name.lines().next().unwrap_or_default().escape_debug();
                let other = "another puzzle or start, or by another number of processes";
                write!(f, "{} holds the census of {other} ({name})", path.display())
            }
            Self::Damaged(path) => write!(f, "{} is damaged or missing", path.display()),
            Self::LaterFormat(path, format) => {
                write!(f, "{} is from a later version, in format {format}", path.display())
            }
            Self::Io(path, error) => write!(f, "{}: {error}", path.display()),
            Self::Lost(message) | Self::Mismatch(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

/// A limit or a failure, either of which ends a census early.
pub(super) enum Stop {
    Limit(Reason),
    Failed(Error),
}

impl From<Reason> for Stop {
    fn from(reason: Reason) -> Self {
        Self::Limit(reason)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
