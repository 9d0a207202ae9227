//! Writes a few words in live cells, for the window to find a predecessor of.

use crate::life::{Cell, Pattern};

/// A line for each character: the character, and then its five rows.
const FONT: &str = include_str!("../../../assets/fonts/cells.txt");
/// The most characters. More would seldom be solved while someone waits.
const MAX_LENGTH: usize = 40;
/// A line is broken before a word that would take it past this many characters.
const LINE_LENGTH: usize = 12;
const LETTER_GAP: i64 = 2;
const WORD_GAP: i64 = 3;
const LINE_HEIGHT: i64 = 9;

/// Characters that the font lacks, after the one that stands in for them.
const STAND_INS: &str = "AÀÁÂÃÄÅĀĂĄ CÇĆČ DĎ EÈÉÊËĒĘĚ GĞ IÌÍÎÏĪİ LŁ \
    NÑŃŇ OÒÓÔÕÖØŌŐ RŘ SŚŞŠȘ TŤȚ UÙÚÛÜŪŮŰ YÝŸ ZŹŻŽ '’ ♥❤";

/// Returns the character to write for `letter`. There is none for a separate accent, or for the variation selector that a phone
/// may put after a heart.
fn in_the_font(letter: char) -> Option<char> {
    let stand_in =
        STAND_INS.split(' ').find(|group| group.contains(letter)).and_then(|group| group.chars().next());
    (!matches!(letter, '\u{300}'..='\u{36f}' | '\u{fe0f}')).then_some(stand_in.unwrap_or(letter))
}

/// Returns `text` in capitals, under Conway's rule. The error is a clause that says why it cannot be written.
pub(crate) fn write(text: &str) -> Result<Pattern, String> {
    if text.chars().count() > MAX_LENGTH {
        return Err(format!("there is room for {MAX_LENGTH} characters"));
    }
    let (mut cells, mut pen, mut on_line) = (Vec::new(), Cell::default(), 0);
    for word in text.to_uppercase().chars().filter_map(in_the_font).collect::<String>().split_whitespace() {
        if on_line > 0 && on_line + word.chars().count() > LINE_LENGTH {
            (pen, on_line) = (Cell::new(0, pen.y + LINE_HEIGHT), 0);
        }
        for letter in word.chars() {
            let rows = FONT.lines().find_map(|line| line.strip_prefix(letter));
            let rows =
                rows.ok_or_else(|| format!("there is no “{letter}”, only A to Z, digits and a few marks"))?;
            let mut width = 0;
            for (y, row) in (0..).zip(rows.split_whitespace()) {
                cells.extend(row.match_indices('O').map(|(x, _)| pen.moved(x as i64, y)));
                width = row.len() as i64;
            }
            pen.x += width + LETTER_GAP;
        }
        (pen.x, on_line) = (pen.x + WORD_GAP, on_line + word.chars().count() + 1);
    }
    Pattern::from_cells(cells).map_err(|error| error.to_string())
}
