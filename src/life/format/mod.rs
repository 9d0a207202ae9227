//! Reading pattern files.

mod rle;
mod text;

use std::io::{self, Read};

use super::{LimitError, Pattern};

/// Why a pattern could not be read. Its message names the cause, and the line if there is one.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    line: Option<usize>,
    cause: Cause,
}

impl ReadError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{}", crate::wording::io_error(.0))]
    Io(io::Error),
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error("the file is larger than the limit of 1 GiB")]
    TooLong,
    #[error("the file is empty")]
    Empty,
    #[error("this is a web page (HTML), not a pattern; download the pattern's raw .rle file")]
    WebPage,
    #[error("this is {0}, and only plain RLE can be read")]
    OtherFormat(&'static str),
    #[error("no RLE pattern was found: expected a line like \"x = 3, y = 3\" or \"bo$2bo$3o!\"")]
    NoPattern,
    #[error("the rule {0:?} is not supported; only Conway's Life, B3/S23, is")]
    Rule(String),
    #[error("{0:?} is not a valid position or generation")]
    Setting(String),
    #[error("unexpected {0:?} among the cells, which are written with b, o, $ and counts, and end with !")]
    Unexpected(char),
    #[error("a count is larger than the coordinate limit of 2^62")]
    CountTooLarge,
    #[error("a count has nothing after it; the file may be cut off")]
    DanglingCount,
}

impl Cause {
    fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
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

pub(super) fn read(input: impl Read) -> Result<Pattern, ReadError> {
    let text = text::read(input)?;
    let start = text.trim_start();
    if start.is_empty() {
        return Err(Cause::Empty.into());
    }
    for (signature, format) in [("[M2]", "a macrocell file"), ("#Life 1.", "a Life 1.05 or 1.06 file")] {
        if start.starts_with(signature) {
            return Err(Cause::OtherFormat(format).into());
        }
    }
    if start.starts_with('<') {
        return Err(Cause::WebPage.into());
    }
    rle::parse(&text)
}
