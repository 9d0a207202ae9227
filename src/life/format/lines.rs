//! The one way in for files, standard input and the clipboard. It undoes gzip, UTF-16,
//! byte-order marks, line ends, indentation, mail quoting and invisible characters, as a stream.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use flate2::read::MultiGzDecoder;

use super::{Cause, MAX_BYTES, ReadError};

/// A longer line comes in pieces, so that memory does not depend on where a file breaks its lines.
const PIECE: usize = 1 << 16;

/// Lines cost more than bytes, and a gibibyte of tiny ones would take half a minute to refuse.
pub(super) const MAX_LINES: usize = 1 << 27;

/// A line that is not blank.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// Counted from 1, blank lines included.
    pub number: usize,
    /// Without the white space at either end.
    pub text: String,
    pub indentation: usize,
    pub blank_lines_above: usize,
    /// Whether it begins with `#` or `!`.
    pub is_comment: bool,
    /// Whether it is a later piece of a very long line.
    pub is_continuation: bool,
    /// Whether a later piece follows.
    pub is_cut: bool,
}

impl Line {
    /// In either case.
    pub fn begins(&self, start: &str) -> bool {
        self.text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
    }

    /// Whether it is markup that closes a block of code in a forum or a chat.
    pub fn is_fence(&self) -> bool {
        ["```", "~~~", "[/", "</"].iter().any(|fence| self.text.starts_with(fence))
    }
}

pub(super) struct Lines<'a> {
    input: BufReader<io::Take<DecodeReaderBytes<Box<dyn Read + 'a>, Vec<u8>>>>,
    is_gzipped: bool,
    bytes: Vec<u8>,
    line_ends: usize,
    /// How many carriage returns came last. With a line feed after them, they are all one line end.
    returns: usize,
    is_mid_line: bool,
    is_in_comment: bool,
    last_number: usize,
    count: usize,
}

/// The first bytes of `input`, and all of it again.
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
            (start, input) = peek(MultiGzDecoder::new(input)).map_err(|error| explain(error, true))?;
        }
        if start == b"PK\x03\x04" {
            return Err(Cause::OtherFormat("a zip archive, which must be unpacked").into());
        }
        Ok(Self {
            input: BufReader::with_capacity(PIECE, DecodeReaderBytes::new(input).take(MAX_BYTES + 1)),
            is_gzipped,
            bytes: Vec::new(),
            line_ends: 0,
            returns: 0,
            is_mid_line: false,
            is_in_comment: false,
            last_number: 0,
            count: 0,
        })
    }

    pub fn last_number(&self) -> usize {
        self.last_number
    }

    /// Fills in `line`, or tells that there are no more.
    pub fn next(&mut self, line: &mut Line) -> Result<bool, ReadError> {
        loop {
            line.is_continuation = self.is_mid_line;
            self.read_piece().map_err(|error| explain(error, self.is_gzipped))?;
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
            // The last piece of a line is given even if it is empty, so that the line is seen to end.
            if !line.text.is_empty() || (line.is_continuation && !self.is_mid_line) {
                line.blank_lines_above = line.number.saturating_sub(self.last_number + 1);
                line.is_cut = self.is_mid_line;
                self.last_number = line.number;
                return Ok(true);
            }
            // Indentation longer than a piece is still the start of its line.
            self.is_mid_line &= line.is_continuation;
        }
    }

    /// Skips line ends, and reads up to the next one or until there is a piece's worth.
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
        // A piece does not end in the middle of a character.
        while self.is_mid_line
            && (self.bytes.len() < PIECE
                || (self.bytes.len() < 4 * PIECE && !self.bytes[self.bytes.len() - 1].is_ascii()))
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

    fn clean_into(&mut self, line: &mut Line) {
        let is_invisible = |c: char| {
            matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{ad}' | '\u{1a}')
        };
        // `String::from_utf8_lossy` gives the same, but more slowly.
        let (whole, _) = encoding_rs::UTF_8.decode_without_bom_handling(&self.bytes);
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

fn explain(error: io::Error, is_gzipped: bool) -> ReadError {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    if is_gzipped && matches!(error.kind(), InvalidData | InvalidInput | UnexpectedEof) {
        Cause::Gzip.into()
    } else {
        error.into()
    }
}
