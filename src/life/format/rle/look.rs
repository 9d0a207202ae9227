//! Heuristics that recognise the header and the rows of RLE, even when they are sloppy or surrounded by
//! prose.

/// Returns the text after `key =`, if `line` starts with that.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let rest = line.get(key.len()..).filter(|_| line[..key.len()].eq_ignore_ascii_case(key))?;
    Some(rest.trim_start().strip_prefix('=')?.trim_start())
}

pub fn is_separator(symbol: char) -> bool {
    symbol == ',' || symbol == ';' || symbol.is_whitespace()
}

/// Returns the offset of each `key =` in a header line, ignoring any rows that follow on the same line.
pub fn key_starts(line: &str) -> impl Iterator<Item = usize> {
    let header = line.split(['$', '!']).next().unwrap_or_default();
    let mut previous = 0;
    header.match_indices('=').filter_map(move |(at, _)| {
        let start = std::mem::replace(&mut previous, at + 1);
        let before = header[start..at].trim_end();
        let value = before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        // A MAP rule may end in `=` (base64 padding), which does not make it a key.
        let is_key = value.len() < before.len() && (value.trim().is_empty() == (start == 0));
        let is_apart = start == 0 || value.ends_with(is_separator) || before.len() == value.len() + 1;
        (is_key && is_apart).then_some(start + value.len())
    })
}

/// Returns whether `line` starts with `key = value` pairs that include `x` or `rule`.
pub fn is_header(line: &str) -> bool {
    let is_own = |at: usize| {
        value_of("x", &line[at..]).is_some_and(|value| value.starts_with(|c: char| c.is_ascii_digit()))
            || value_of("rule", &line[at..]).is_some()
    };
    line.starts_with(|c: char| c.is_ascii_alphabetic())
        && key_starts(line).next() == Some(0)
        && key_starts(line).any(is_own)
}

/// Returns the offset of a header such as `x = 3, y = 3` anywhere in `line`.
pub fn header_start(line: &str) -> Option<usize> {
    line.match_indices('x').map(|(at, _)| at).find(|&at| {
        let after_width = value_of("x", &line[at..])
            .map(|value| value.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',' || c == ' '));
        after_width
            .and_then(|rest| value_of("y", rest))
            .is_some_and(|height| height.starts_with(|c: char| c.is_ascii_digit()))
    })
}

/// Returns whether `rows` is two-state RLE and nothing else.
pub fn is_plain(rows: &str) -> bool {
    rows.contains(['b', 'o', 'A'])
        && rows.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | '$' | '.' | 'A'))
}

/// Returns whether `line` could be rows, and has a `$` or `!` to distinguish it from other formats.
pub fn has_terminators(line: &str) -> bool {
    line.contains(['$', '!']) && could_be_rows(line)
}

/// Returns whether `line` is mostly RLE. A line with a typo must count, so that the typo is reported instead
/// of the line being silently skipped.
pub fn could_be_rows(line: &str) -> bool {
    let rows = line.split('!').next().unwrap_or_default();
    let usual =
        rows.chars().filter(|c| matches!(c, '0'..='9' | 'b' | 'o' | 'B' | 'O' | '$' | '.' | 'A')).count();
    is_plain(rows) || (rows.contains('$') && 2 * usual > rows.len())
}

/// Returns whether `line` is a complete pattern without a header, such as `bo$2bo$3o!`.
pub fn is_whole_headerless(line: &str) -> bool {
    line.strip_suffix('!').is_some_and(|rows| rows.contains('$') && is_plain(rows))
}
