//! Telling lines of RLE by their look.

/// What follows `key =` at the start of `line`.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let rest = line.get(key.len()..).filter(|_| line[..key.len()].eq_ignore_ascii_case(key))?;
    Some(rest.trim_start().strip_prefix('=')?.trim_start())
}

pub fn is_separator(symbol: char) -> bool {
    symbol == ',' || symbol == ';' || symbol.is_whitespace()
}

/// Where each `key =` of a header begins. Its rows may follow it on the same line.
pub fn key_starts(line: &str) -> impl Iterator<Item = usize> {
    let header = line.split(['$', '!']).next().unwrap_or_default();
    let mut previous = 0;
    header.match_indices('=').filter_map(move |(at, _)| {
        let start = std::mem::replace(&mut previous, at + 1);
        let before = header[start..at].trim_end();
        let value = before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        // A MAP rule may end in `=`.
        let is_key = value.len() < before.len() && (value.trim().is_empty() == (start == 0));
        let is_apart = start == 0 || value.ends_with(is_separator) || before.len() == value.len() + 1;
        (is_key && is_apart).then_some(start + value.len())
    })
}

pub fn is_header(line: &str) -> bool {
    let is_own = |at: usize| {
        value_of("x", &line[at..]).is_some_and(|value| value.starts_with(|c: char| c.is_ascii_digit()))
            || value_of("rule", &line[at..]).is_some()
    };
    line.starts_with(|c: char| c.is_ascii_alphabetic())
        && key_starts(line).next() == Some(0)
        && key_starts(line).any(is_own)
}

/// Where a header begins that has other text in front of it.
pub fn header_start(line: &str) -> Option<usize> {
    line.match_indices('x').map(|(at, _)| at).find(|&at| {
        let after_width = value_of("x", &line[at..])
            .map(|value| value.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',' || c == ' '));
        after_width
            .and_then(|rest| value_of("y", rest))
            .is_some_and(|height| height.starts_with(|c: char| c.is_ascii_digit()))
    })
}

pub fn is_plain(rows: &str) -> bool {
    rows.contains(['b', 'o', 'A'])
        && rows.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | '$' | '.' | 'A'))
}

/// Whether the line has the marks that only RLE has, among what could be cells.
pub fn has_marks(line: &str) -> bool {
    line.contains(['$', '!']) && could_be_rows(line)
}

/// A line with a mistake in it must count too, or it would be skipped in silence.
pub fn could_be_rows(line: &str) -> bool {
    let rows = line.split('!').next().unwrap_or_default();
    let usual =
        rows.chars().filter(|c| matches!(c, '0'..='9' | 'b' | 'o' | 'B' | 'O' | '$' | '.' | 'A')).count();
    is_plain(rows) || (rows.contains('$') && 2 * usual > rows.len())
}

pub fn is_whole_headerless(line: &str) -> bool {
    line.strip_suffix('!').is_some_and(|rows| rows.contains('$') && is_plain(rows))
}
