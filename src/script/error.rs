//! The ways in which a command can fail, each of which is a different exception in Python.

use std::fmt::Display;

use crate::life::LimitError;

pub(super) type Result<T> = std::result::Result<T, Error>;

pub(super) enum Error {
    /// A bad call, or a limit: `RuntimeError`, as in Golly.
    Refused(String),
    /// An argument of the wrong type, or the wrong number of them: `TypeError`.
    Argument(String),
    /// The script called `exit`, or its user cancelled a question: `SystemExit`.
    Ended,
    /// The user has stopped the script: `KeyboardInterrupt`.
    Stopped,
}

impl Error {
    pub fn refused(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }
}

impl From<LimitError> for Error {
    fn from(error: LimitError) -> Self {
        if error == LimitError::Cancelled { Self::Stopped } else { Self::refused(error) }
    }
}
