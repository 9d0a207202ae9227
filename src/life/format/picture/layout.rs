//! Infers the layout of a picture from its first lines.

use super::alphabet::Alphabet;
use crate::life::format::{Line, look};

pub struct Layout {
    pub alphabet: Alphabet,
    /// The number of the picture's first line. It is less than `first_row` if a size is stated above the
    /// rows.
    pub first_line: usize,
    pub first_row: usize,
    /// The number of examined lines that are valid rows.
    pub rows: usize,
    /// The smallest indentation of any row.
    pub margin: usize,
    /// Whether spaces separate the cells, as in `X X X`. This is assumed if the picture has a single symbol,
    /// which appears only in even columns.
    pub is_spaced: bool,
    /// Whether every row is written out to the full width. If so, a blank line is not taken for an empty row.
    pub is_rectangle: bool,
}

/// Parses a line that could state a picture's size, such as `5 7`, `5x7` or `5`.
pub fn stated_size(text: &str) -> Option<Vec<u32>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;x×".contains(c)).filter(|word| !word.is_empty());
    let numbers = words.take(3).map(|word| word.parse().ok().filter(|_| !word.starts_with(['0', '+'])));
    let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    (numbers.len() <= 2 && numbers.iter().any(|&number| number > 1)).then_some(numbers)
}

impl Layout {
    /// Returns `None` if `lines` do not look like a picture.
    pub fn of(lines: &[Line]) -> Option<Self> {
        let alphabet = Alphabet::of(lines)?;
        let width = |text: &str| text.chars().count();
        let last_width = width(&alphabet.rows(lines).last()?.text);
        // A line such as `10` above a grid of 0s and 1s could be a row. Take it as the size only if it
        // matches the width.
        let is_size = |line: &Line| {
            let is_right = |number: u32| number as usize == last_width && width(&line.text) != last_width;
            stated_size(&line.text).is_some_and(|size| !alphabet.is_row(&line.text) || is_right(size[0]))
        };
        let mut first = lines.iter().position(|line| alphabet.could_be_row(&line.text) && !is_size(line))?;
        let body = &lines[first..];
        let rows: Vec<&Line> = alphabet.rows(body).filter(|line| !line.is_continuation).collect();

        let margin = rows.iter().map(|row| row.indentation).min()?;
        let has_gaps =
            rows.iter().any(|row| row.indentation > margin || row.text.contains(char::is_whitespace));
        let is_even = |row: &&Line| {
            (row.indentation - margin..).zip(row.text.chars()).all(|(x, symbol)| x % 2 == 0 || symbol == ' ')
        };
        let is_spaced = has_gaps && rows.iter().all(is_even);
        let alphabet = if has_gaps { alphabet } else { alphabet.without_gaps() };

        // One short word or a horizontal rule in the middle of prose is not a picture.
        let has_two_rows = body.windows(2).any(|pair| alphabet.rows(pair).count() == 2);
        let is_customary =
            |symbol: char| look::LIVE_SYMBOLS.contains(symbol) || look::DEAD_SYMBOLS.contains(symbol);
        let is_alone =
            lines.iter().all(|line| line.is_comment || line.is_fence() || alphabet.is_row(&line.text))
                && rows[0].text.chars().all(|symbol| symbol == ' ' || is_customary(symbol));
        if !(has_two_rows || is_alone || alphabet == Alphabet::Plaintext) {
            return None;
        }

        // If the first row shares its line with a title, start at that line, so that the row is not silently
        // skipped.
        let ends_in_row = |line: &Line| {
            let word = line.text.rsplit(' ').next().unwrap_or_default();
            !line.is_comment && !is_size(line) && width(word) == width(&rows[0].text) && alphabet.is_row(word)
        };
        first -= usize::from(lines[..first].last().is_some_and(ends_in_row));
        let sizes = lines[..first].iter().rev().take(2).take_while(|line| is_size(line)).count();
        Some(Self {
            alphabet,
            first_line: lines[first - sizes].number,
            first_row: lines[first].number,
            rows: rows.len(),
            margin,
            is_spaced: is_spaced && matches!(alphabet, Alphabet::Single { .. }),
            is_rectangle: matches!(alphabet, Alphabet::Pair { .. })
                && rows.iter().all(|row| width(&row.text) == last_width),
        })
    }
}
