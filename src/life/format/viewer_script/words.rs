//! Splits a script into words, and edits those words in the comments that they came from.

use std::ops::Range;

/// The limit on the words of a script. Any more are ignored.
pub(super) const MAX_WORDS: usize = 100_000;

/// Where a word is: the index of its comment, and its bytes in that.
pub(super) type Place = (usize, Range<usize>);

pub(super) struct Word<'a> {
    pub text: &'a str,
    pub place: Place,
    /// Whether the word is part of a quoted string, in which nothing is a command.
    pub is_quoted: bool,
}

/// Returns whether any comment could open a script. It is much quicker than [`split`].
pub(in crate::life::format) fn has_script(comments: &[String]) -> bool {
    comments.iter().any(|comment| comment.contains("[["))
}

/// Calls `visit` with each word of the comments, and whether it belongs to a script, as `[[` and `]]` do.
fn walk<'a>(comments: &'a [String], mut visit: impl FnMut(Word<'a>, bool)) {
    let (mut is_in_script, mut is_in_string) = (false, false);
    for (index, comment) in comments.iter().enumerate() {
        for text in comment.split_whitespace() {
            let start = text.as_ptr().addr() - comment.as_ptr().addr();
            // `#C[[`, with no space, is read as a comment that starts with `C[[`.
            is_in_script |= matches!(text, "[[" | "C[[");
            let rest =
                if is_in_string { Some(text) } else { text.strip_prefix('"').filter(|_| is_in_script) };
            visit(
                Word { text, place: (index, start..start + text.len()), is_quoted: rest.is_some() },
                is_in_script,
            );
            is_in_string = rest.is_some_and(|rest| !rest.ends_with('"') || rest.ends_with("\\\""));
            is_in_script &= rest.is_some() || text != "]]";
        }
    }
}

/// Returns the words between each `[[` and its `]]`.
pub(super) fn split(comments: &[String]) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    if has_script(comments) {
        walk(comments, |word, is_in_script| {
            let is_bracket = !word.is_quoted && matches!(word.text, "[[" | "C[[" | "]]");
            if is_in_script && !is_bracket && words.len() < MAX_WORDS {
                words.push(word);
            }
        });
    }
    words
}

/// Returns the comments that are meant for people to read: what is left of them without the script.
#[cfg(feature = "gui")]
pub(crate) fn without_script(comments: &[String]) -> Vec<String> {
    let mut edits = Vec::new();
    walk(comments, |word, is_in_script| edits.extend(is_in_script.then(|| (word.place, String::new()))));
    edited(comments, edits)
}

/// Returns the comments with the word at each place replaced. A comment that this empties is dropped.
pub(super) fn edited(comments: &[String], mut edits: Vec<(Place, String)>) -> Vec<String> {
    edits.sort_unstable_by_key(|((index, bytes), _)| (*index, bytes.start));
    let mut edits = edits.into_iter().peekable();
    let edit = |(index, comment): (usize, &String)| {
        let (mut text, mut done) = (String::new(), 0);
        while let Some(((_, bytes), word)) = edits.next_if(|((at, _), _)| *at == index) {
            let before = &comment[done..bytes.start];
            text.extend([if word.is_empty() { before.trim_end() } else { before }, &word]);
            done = bytes.end;
        }
        text.push_str(&comment[done..]);
        (done == 0 || !matches!(text.trim(), "" | "[[ ]]")).then_some(text)
    };
    comments.iter().enumerate().filter_map(edit).collect()
}

impl Word<'_> {
    /// Parses a decimal, or a fraction such as `-1/4`.
    pub fn number(&self) -> Option<f64> {
        let (above, below) = self.text.split_once('/').unwrap_or((self.text, "1"));
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|number| number.is_finite())
    }
}
