//! Telling cells from prose by the look of a line, in a text whose format does not say which is which.

/// Symbols that people use for a dead cell. Of two, the earlier is the likelier.
pub(super) const DEAD: &str = ".·_-□○░0bFf";
/// The same for a live cell.
pub(super) const ALIVE: &str = "#*@1█■●Xx+Oo";

/// The different symbols of `text`, in order and without white space, if there are at most two.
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

/// Whether the last word of `line` is a piece of RLE or a row of plaintext.
pub(super) fn ends_in_cells(line: &str) -> bool {
    let word = line.split_whitespace().next_back().unwrap_or_default();
    let count = |symbols: &str| word.chars().filter(|&symbol| symbols.contains(symbol)).count();
    let is_picture = word.len() > 2 && count(".") > 0 && count("O*") > 0 && count(".O*") == word.len();
    is_picture || (count("$") > 0 && count("bo") > 0 && 2 * count("0123456789boBOA$.!") > word.len())
}

/// Whether `line` ends as a spreadsheet's row of numbers does, whatever has gone wrong before that.
pub(super) fn ends_in_field(line: &str) -> bool {
    line.rsplit_once([',', ';', '\t']).is_some_and(|(_, last)| last.parse::<i64>().is_ok())
}

/// Whether `line` could be cells in any format. A ruled line of dashes could not.
pub(super) fn could_be_cells(line: &str) -> bool {
    let bare = line.replace(|c: char| c.is_whitespace() || ",;|()[]{}'\"$!".contains(c), "");
    let is_row = few_symbols(&bare).is_some_and(|symbols| {
        symbols.iter().any(|&symbol| ALIVE.contains(symbol))
            && symbols.iter().all(|&symbol| ALIVE.contains(symbol) || DEAD.contains(symbol))
    });
    let is_made_of = |others: &str| bare.chars().all(|c| c.is_ascii_digit() || others.contains(c));
    let has_digits = bare.contains(|c: char| c.is_ascii_digit());
    let has_runs = is_made_of("bo") || (is_made_of(".O") && bare.contains('O'));
    is_row || (has_digits && (is_made_of("-") || has_runs)) || ends_in_cells(line)
}
