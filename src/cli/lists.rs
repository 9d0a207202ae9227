//! Lists of patterns, with an apgcode or a whole RLE on each line, and how to tell one from a single pattern.

use std::io::{self, BufRead, Read};

/// How much of the input is looked at to decide whether it is a list.
const MAX_HEAD_BYTES: u64 = 1 << 20;
const MAX_ENTRY_BYTES: usize = 16 << 20;
/// The comment that gives the position and the generation of an RLE.
const POSITION: &str = "#CXRLE";
/// Programs wrap RLE at about 70 characters, so a row of at least this many with no `!` goes on in the next line.
const MIN_WRAPPED_LENGTH: usize = 50;

/// Returns the apgcode that `line` begins with. It may be in quotes and have more fields after it, as in a census.
pub fn apgcode_in(line: &str) -> Option<&str> {
    let word = line.split([' ', '\t', ',', ';']).next()?.trim_matches('"');
    let is_code =
        matches!(word.as_bytes(), [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..]) && word.contains('_');
    is_code.then_some(word)
}

fn is_rows(text: &str) -> bool {
    text.chars().all(|symbol| matches!(symbol, '0'..='9' | '$' | '.' | 'b' | 'o'..='z' | 'A'..='X'))
}

fn is_header(line: &str) -> bool {
    line.starts_with('x') && line.contains('=')
}

/// Returns the lines that matter, without what follows an apgcode.
fn lines_in(bytes: &[u8]) -> Vec<String> {
    let is_title = |line: &str| {
        (line.starts_with('#') && !line.starts_with(POSITION))
            || line.trim_matches('"').starts_with("apgcode")
    };
    let text = String::from_utf8_lossy(bytes);
    let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty() && !is_title(line));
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
        for line in lines_in(&head[start..]) {
            match line.strip_suffix('!') {
                _ if apgcode_in(&line).is_some() => has_apgcode = true,
                Some(rows) if is_header(&line) || is_rows(rows) => whole += 1,
                None if is_header(&line) || (is_rows(&line) && line.len() >= MIN_WRAPPED_LENGTH) => {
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

/// Returns the entries of a list as they arrive. An RLE that begins with a header may take several lines.
pub fn entries(mut input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let (mut waiting, mut entry) = (Vec::<String>::new().into_iter(), String::new());
    std::iter::from_fn(move || {
        loop {
            for line in waiting.by_ref() {
                let goes_on = (!entry.is_empty() || is_header(&line) || line.starts_with(POSITION))
                    && !line.contains('!');
                entry.extend([&line[..], if goes_on { "\n" } else { "" }]);
                if !goes_on {
                    return Some(Ok(std::mem::take(&mut entry)));
                }
            }
            let mut line = Vec::new();
            match input.by_ref().take(MAX_ENTRY_BYTES as u64).read_until(b'\n', &mut line) {
                Ok(0) => return (!entry.is_empty()).then(|| Ok(std::mem::take(&mut entry))),
                Ok(length) if entry.len() + length >= MAX_ENTRY_BYTES => {
                    return Some(Err(io::Error::other(
                        "a pattern in the list is longer than the limit of 16 MiB",
                    )));
                }
                Ok(_) => waiting = lines_in(&line).into_iter(),
                Err(error) => return Some(Err(error)),
            }
        }
    })
}
