//! Lists of patterns, with an apgcode or a whole RLE on each line, and how to tell one from a single pattern.

use std::io::{self, BufRead, Read};

/// How much of the input is looked at to decide whether it is a list.
const MAX_HEAD_BYTES: u64 = 1 << 20;
const MAX_LINE_BYTES: u64 = 16 << 20;
/// Programs wrap RLE at about 70 characters, so a row of at least this many with no `!` goes on in the next line.
const MIN_WRAPPED_LENGTH: usize = 50;

/// Returns the apgcode that `line` begins with. It may be in quotes and have more fields after it, as in a census.
fn apgcode_in(line: &str) -> Option<&str> {
    let word = line.split([' ', '\t', ',', ';']).next()?.trim_matches('"');
    let is_code =
        matches!(word.as_bytes(), [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..]) && word.contains('_');
    is_code.then_some(word)
}

fn is_rows(text: &str) -> bool {
    text.chars().all(|symbol| matches!(symbol, '0'..='9' | '$' | '.' | 'b' | 'o'..='z' | 'A'..='X'))
}

fn entries_in(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let lines =
        text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| apgcode_in(line).unwrap_or(line).to_owned()).collect()
}

/// Reads from `input` into `head` until it is clear whether the input is a list. It is one if two lines are whole
/// patterns, or if an apgcode has any other line beside it. A pattern that takes several lines shows that it is
/// a file or a forum post.
pub fn is_list(input: &mut impl BufRead, head: &mut Vec<u8>) -> io::Result<bool> {
    let (mut input, mut lines, mut whole, mut has_apgcode) = (input.take(MAX_HEAD_BYTES), 0, 0, false);
    while let start = head.len()
        && input.read_until(b'\n', head)? > 0
    {
        for line in entries_in(&head[start..]) {
            let is_header = line.starts_with('x') && line.contains('=');
            match line.strip_suffix('!') {
                _ if apgcode_in(&line).is_some() => has_apgcode = true,
                Some(rows) if is_header || is_rows(rows) => whole += 1,
                None if is_header || (is_rows(&line) && line.len() >= MIN_WRAPPED_LENGTH) => {
                    return Ok(false);
                }
                _ => {}
            }
            lines += 1;
            if whole > 1 || (has_apgcode && lines > 1) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Returns the entries of a list as they arrive, leaving out blank lines and those that begin with `#`.
pub fn entries(mut input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        match input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(length) if length as u64 == MAX_LINE_BYTES => {
                Some(vec![Err(io::Error::other("a line is longer than the limit of 16 MiB"))])
            }
            Ok(_) => Some(entries_in(&line).into_iter().map(Ok).collect()),
            Err(error) => Some(vec![Err(error)]),
        }
    });
    lines.flatten()
}
