//! Heuristics that distinguish cells from prose by what a line looks like, for text that does not mark which
//! is which.

/// Symbols that people use for a dead cell, the most likely first.
pub(super) const DEAD_SYMBOLS: &str = ".·_-□○░0bFf";
/// Symbols that people use for a live cell, the most likely first.
pub(super) const LIVE_SYMBOLS: &str = "#*@1█■●Xx+Oo";

/// Returns the distinct symbols of `text`, sorted and ignoring white space, or `None` if it has more than
/// two.
pub(super) fn few_symbols(text: &str) -> Option<Vec<char>> {
    let mut symbols = Vec::new();
    for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
        if !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
        if symbols.len() > 2 {
            return None;
        }
    }
    symbols.sort_unstable();
    Some(symbols)
}

/// Returns whether the last word of `line` looks like RLE or a row of plaintext.
pub(super) fn ends_in_cells(line: &str) -> bool {
    let word = line.split_whitespace().next_back().unwrap_or_default();
    let count = |symbols: &str| word.chars().filter(|&symbol| symbols.contains(symbol)).count();
    let is_picture = word.len() > 2 && count(".") > 0 && count("O*") > 0 && count(".O*") == word.len();
    is_picture || (count("$") > 0 && count("bo") > 0 && 2 * count("0123456789boBOA$.!") > word.len())
}

/// Returns whether `line` ends with a separator and an integer, like a spreadsheet row, even a damaged one.
pub(super) fn ends_in_field(line: &str) -> bool {
    line.rsplit_once([',', ';', '\t']).is_some_and(|(_, last)| last.parse::<i64>().is_ok())
}

/// Returns whether `line` could be cells in any format. A horizontal rule of dashes does not count.
pub(super) fn could_be_cells(line: &str) -> bool {
    let bare = line.replace(|c: char| c.is_whitespace() || ",;|()[]{}'\"$!".contains(c), "");
    let is_row = few_symbols(&bare).is_some_and(|symbols| {
        symbols.iter().any(|&symbol| LIVE_SYMBOLS.contains(symbol))
            && symbols.iter().all(|&symbol| LIVE_SYMBOLS.contains(symbol) || DEAD_SYMBOLS.contains(symbol))
    });
    let is_made_of = |others: &str| bare.chars().all(|c| c.is_ascii_digit() || others.contains(c));
    let has_digits = bare.contains(|c: char| c.is_ascii_digit());
    let has_runs = is_made_of("bo") || (is_made_of(".O") && bare.contains('O'));
    is_row || (has_digits && (is_made_of("-") || has_runs)) || ends_in_cells(line)
}
