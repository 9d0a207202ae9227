//! Run-length encoding: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, then the rows.
//!
//! In the rows, `b` is a dead cell, `o` a live one and `$` the end of a row, each with an optional
//! count before it. `!` ends the pattern. Rules with more states write `.` and `A` to `yO` instead.
//! This file tells such lines by their look.

mod reader;
mod writer;

pub(super) use self::{
    reader::RleReader,
    writer::{expected_bytes, write},
};

/// What follows `key =` at the start of `line`.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let rest = line.get(key.len()..).filter(|_| line[..key.len()].eq_ignore_ascii_case(key))?;
    Some(rest.trim_start().strip_prefix('=')?.trim_start())
}

pub(super) fn is_header(line: &str) -> bool {
    value_of("x", line).is_some_and(|value| value.starts_with(|c: char| c.is_ascii_digit()))
        || value_of("rule", line).is_some()
}

/// Where a header begins that has other text in front of it.
pub(super) fn header_start(line: &str) -> Option<usize> {
    line.match_indices('x').map(|(at, _)| at).find(|&at| {
        let after_width = value_of("x", &line[at..])
            .map(|value| value.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',' || c == ' '));
        after_width
            .and_then(|rest| value_of("y", rest))
            .is_some_and(|height| height.starts_with(|c: char| c.is_ascii_digit()))
    })
}

fn is_plain(rows: &str) -> bool {
    rows.contains(['b', 'o', 'A'])
        && rows.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | '$' | '.' | 'A'))
}

/// Whether the line has the marks that only RLE has, among what could be cells.
pub(super) fn has_marks(line: &str) -> bool {
    line.contains(['$', '!']) && could_be_rows(line)
}

/// A line with a mistake in it must count too, or it would be skipped in silence.
pub(super) fn could_be_rows(line: &str) -> bool {
    let rows = line.split('!').next().unwrap_or_default();
    let usual =
        rows.chars().filter(|c| matches!(c, '0'..='9' | 'b' | 'o' | 'B' | 'O' | '$' | '.' | 'A')).count();
    is_plain(rows) || (rows.contains('$') && 2 * usual > rows.len())
}

pub(super) fn is_whole_headerless(line: &str) -> bool {
    line.strip_suffix('!').is_some_and(|rows| rows.contains('$') && is_plain(rows))
}

/// Whether a line that was taken for prose ends in what looks like cells.
pub(super) fn ends_in_cells(line: &str) -> bool {
    line.split_whitespace().next_back().is_some_and(|word| {
        let is_picture = word.len() > 2
            && word.contains('.')
            && word.contains(['O', '*'])
            && word.chars().all(|c| ".O*".contains(c));
        is_picture || (word.contains('$') && word.contains(['b', 'o']) && could_be_rows(word))
    })
}
