//! Turns a stream of bytes into clean lines of text. All input passes through here, whether it comes from a
//! file, standard input or the clipboard.
//!
//! [`Lines`] decompresses gzip, decodes UTF-16, accepts any line ending, and strips byte-order marks,
//! indentation, mail quoting (`>`) and invisible characters. Blank lines are counted but not returned. A very
//! long line is returned in several *pieces*, so that memory use does not depend on the length of lines.

use std::io::{self, BufRead, BufReader, Read};

use flate2::read::MultiGzDecoder;

use super::{Cause, MAX_BYTES, ReadError};
use crate::platform::as_utf8;

/// The approximate length of each piece of a very long line.
const PIECE_BYTES: usize = 1 << 16;

/// A line costs more time than a byte, so lines have their own limit. Without it, a gibibyte of tiny lines
/// would take about half a minute to reject.
pub(super) const MAX_LINES: usize = 1 << 27;

/// A non-blank line, or one piece of a very long line.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// The line number, counted from 1 and including blank lines.
    pub number: usize,
    /// The text, without white space at either end of the line.
    pub text: String,
    /// The number of visible characters that were stripped from the start.
    pub indentation: usize,
    pub blank_lines_above: usize,
    /// Whether the line begins with `#` or `!`.
    pub is_comment: bool,
    /// Whether this piece continues the previous one.
    pub is_continuation: bool,
    /// Whether another piece of the same line follows.
    pub is_cut: bool,
}

impl Line {
    /// Returns whether the text begins with `start`, ignoring ASCII case.
    pub fn begins(&self, start: &str) -> bool {
        self.text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
    }

    /// Returns whether the line is a *fence*: Markdown that opens or closes a code block, or a closing tag
    /// such as `[/code]` or `</pre>`. A fence after a pattern's cells marks its end.
    pub fn is_fence(&self) -> bool {
        ["```", "~~~", "[/", "</"].iter().any(|fence| self.text.starts_with(fence))
    }
}

pub(super) struct Lines<'a> {
    input: BufReader<io::Take<Box<dyn Read + 'a>>>,
    is_gzipped: bool,
    /// The raw bytes of the current piece.
    bytes: Vec<u8>,
    line_ends: usize,
    /// The number of carriage returns just read. If a line feed follows, they are all part of one line
    /// ending.
    returns: usize,
    is_mid_line: bool,
    is_in_comment: bool,
    last_number: usize,
    /// The number of pieces read, for [`MAX_LINES`].
    count: usize,
    /// Lines that were put back, with the next one last.
    unread: Vec<Line>,
}

/// Returns the first four bytes of `input`, and a reader that still yields all of it.
fn peek<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(io::Cursor::new(start).chain(input))))
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a) -> Result<Self, ReadError> {
        let (mut start, mut input) = peek(input)?;
        let is_gzipped = start.starts_with(&[0x1f, 0x8b]);
        if is_gzipped {
            (start, input) = peek(MultiGzDecoder::new(input)).map_err(|error| read_error(error, true))?;
        }
        if start == b"PK\x03\x04" {
            return Err(Cause::OtherFormat("a zip archive, which must be unpacked").into());
        }
        let text = as_utf8(input).map_err(|error| read_error(error, is_gzipped))?;
        Ok(Self {
            input: BufReader::with_capacity(PIECE_BYTES, text.take(MAX_BYTES + 1)),
            is_gzipped,
            bytes: Vec::new(),
            line_ends: 0,
            returns: 0,
            is_mid_line: false,
            is_in_comment: false,
            last_number: 0,
            count: 0,
            unread: Vec::new(),
        })
    }

    /// Puts `lines` back, to be read again before any others.
    pub fn unread(&mut self, lines: Vec<Line>) {
        self.unread.extend(lines.into_iter().rev());
    }

    /// Reads the next line into `line`, reusing its buffer. Returns `false` at the end of the input.
    pub fn next(&mut self, line: &mut Line) -> Result<bool, ReadError> {
        if let Some(unread) = self.unread.pop() {
            *line = unread;
            return Ok(true);
        }
        loop {
            line.is_continuation = self.is_mid_line;
            self.read_piece().map_err(|error| read_error(error, self.is_gzipped))?;
            if self.input.get_ref().limit() == 0 {
                return Err(Cause::TooLong.into());
            }
            if self.bytes.is_empty() && !line.is_continuation {
                return Ok(false);
            }
            self.count += 1;
            if self.count > MAX_LINES {
                return Err(Cause::Malformed("the text has more lines than the limit of 2^27").into());
            }
            line.number = self.line_ends + 1;
            self.clean_into(line);
            if !line.is_comment && self.bytes.contains(&0) {
                return Err(Cause::OtherFormat("binary data, or UTF-16 with no byte-order mark").into());
            }
            // Return the last piece of a long line even if it is empty, so that readers see the line end.
            if !line.text.is_empty() || (line.is_continuation && !self.is_mid_line) {
                line.blank_lines_above = line.number.saturating_sub(self.last_number + 1);
                line.is_cut = self.is_mid_line;
                self.last_number = line.number;
                return Ok(true);
            }
            // After a piece that was all indentation, the next piece still counts as the start of the line.
            self.is_mid_line &= line.is_continuation;
        }
    }

    /// Skips any line endings, and then reads into `self.bytes` until the line ends or a piece is full.
    fn read_piece(&mut self) -> io::Result<()> {
        let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        self.bytes.clear();
        while !self.is_mid_line {
            let buffer = self.input.fill_buf()?;
            let ends = buffer.iter().take_while(|byte| is_end(byte)).count();
            for &byte in &buffer[..ends] {
                self.line_ends += usize::from(byte == b'\n');
                self.returns = if byte == b'\r' { self.returns + 1 } else { 0 };
            }
            self.is_mid_line = ends < buffer.len() || buffer.is_empty();
            self.input.consume(ends);
        }
        self.line_ends += std::mem::take(&mut self.returns);
        // Read on past a full piece until an ASCII byte, to avoid splitting a UTF-8 character.
        while self.is_mid_line
            && (self.bytes.len() < PIECE_BYTES
                || (self.bytes.len() < 4 * PIECE_BYTES && !self.bytes[self.bytes.len() - 1].is_ascii()))
        {
            let buffer = self.input.fill_buf()?;
            let end = buffer.iter().position(is_end);
            let length = end.unwrap_or(buffer.len());
            self.is_mid_line = end.is_none() && length > 0;
            self.bytes.extend_from_slice(&buffer[..length]);
            self.input.consume(length);
        }
        Ok(())
    }

    /// Decodes the current piece into `line`, and strips what is not content.
    fn clean_into(&mut self, line: &mut Line) {
        let is_invisible = |c: char| {
            matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{ad}' | '\u{1a}')
        };
        // `from_utf8` is much faster than the lossy conversion, and nearly every line passes it.
        let whole =
            str::from_utf8(&self.bytes).map_or_else(|_| String::from_utf8_lossy(&self.bytes), Into::into);
        let mut text = &*whole;
        if !line.is_continuation {
            text = text.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c) || c == '>');
            line.indentation =
                whole[..whole.len() - text.len()].chars().filter(|&c| !is_invisible(c)).count();
            self.is_in_comment = text.starts_with(['#', '!']);
        }
        if !self.is_mid_line {
            text = text.trim_end_matches(|c: char| c.is_whitespace() || c == '\u{1a}');
        }
        line.is_comment = self.is_in_comment;
        line.text.clear();
        if line.is_comment {
            line.text.extend(text.split('\0'));
        } else if text.is_ascii() {
            line.text.push_str(text);
        } else {
            line.text.extend(text.chars().filter(|&c| !is_invisible(c)).map(|c| match c {
                '−' => '-',
                _ if c.is_whitespace() => ' ',
                _ => c,
            }));
        }
    }
}

/// Converts an I/O error, and reports decompression failures as damaged gzip data.
fn read_error(error: io::Error, is_gzipped: bool) -> ReadError {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    if is_gzipped && matches!(error.kind(), InvalidData | InvalidInput | UnexpectedEof) {
        Cause::Gzip.into()
    } else {
        error.into()
    }
}
