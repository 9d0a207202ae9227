//! Why a pattern could not be read or written.

use std::io;

use crate::{
    life::{LimitError, RuleError},
    wording::{grouped, io_error},
};

/// Why a pattern could not be read. Its message names the cause, and the line if there is one.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    line: Option<usize>,
    cause: Cause,
}

impl ReadError {
    /// Returns the number of the line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

/// Why reading failed, without the line number, which a format's reader leaves to its caller.
#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("{}", io_error(.0))]
    Io(io::Error),
    #[error("the gzip data is cut off or damaged")]
    Gzip,
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("the text is longer than the limit of 1 GiB")]
    TooLong,
    #[error("it is empty")]
    Empty,
    #[error("this is a web page (HTML), not a pattern; download the pattern's raw file")]
    WebPage,
    #[error(
        "this is a haul, the counts from a soup search, not a pattern; list its objects with `ninefold hunt --add FILE`, or paste one of its apgcodes to see that object"
    )]
    Haul,
    #[error("this is {0}, not a pattern in a format that can be read")]
    OtherFormat(&'static str),
    #[error("no pattern was found: expected RLE, macrocell, an apgcode, a picture or a list of coordinates")]
    NoPattern,
    #[error("{0:?} is not a valid position or generation")]
    Setting(String),
    #[error("unexpected {0:?}; {1}")]
    Unexpected(char, &'static str),
    #[error("unexpected {0:?}; the picture has {1}")]
    NotInAlphabet(char, String),
    #[error("unexpected {0:?}; {1}")]
    Field(String, &'static str),
    #[error("a number is larger than the coordinate limit of 2^62")]
    NumberTooLarge,
    /// The cell's state, and the number of states that the rule has.
    #[error("there is a cell in state {}, but the rule has only {} states", .0, if *.1 == 2 { "two".to_owned() } else { .1.to_string() })]
    State(u32, u16),
    #[error("{0}")]
    Malformed(&'static str),
    /// A fault in the line with this number, which was discovered only on a later line.
    #[error("{1}")]
    Earlier(usize, &'static str),
}

impl Cause {
    /// Attributes the fault to `line`, unless it already names an earlier one.
    pub fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(if let Self::Earlier(line, _) = self { line } else { line }), cause: self }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Cause::Io(error).into()
    }
}

/// Why a pattern could not be written. Its message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct WriteError(#[from] WriteCause);

#[derive(Debug, thiserror::Error)]
pub(super) enum WriteCause {
    #[error("{}", if .0.kind() == io::ErrorKind::NotFound { "there is no such folder".to_owned() } else { io_error(.0) })]
    Io(io::Error),
    #[error(transparent)]
    Limit(LimitError),
    #[error("the name must end in .rle, .cells, .lif or .mc, which .gz may follow")]
    Extension,
    #[error(
        "the text would be longer than the limit of {} MiB{}",
        grouped(.megabytes),
        if *.has_alternative { "; save it as macrocell (.mc), which suits huge patterns" } else { "" }
    )]
    TooLong { megabytes: u64, has_alternative: bool },
    #[error(
        "in this format the pattern would be too large to read back; save it as macrocell (.mc), which suits huge patterns"
    )]
    Unreadable,
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        WriteCause::Io(error).into()
    }
}
