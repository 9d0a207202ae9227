//! What files say about a pattern besides its cells, which each format spells in its own way.

use std::io::{self, Write};

use super::{Cause, Line};
use crate::{
    life::{Pattern, Rule, cell_set::CellSet, rule::States},
    wording::one_line,
};

pub(super) const MOST_BYTES: usize = 4 << 20;

/// A pattern that lacks only its cells.
#[derive(Default)]
pub(super) struct Notes {
    pub pattern: Pattern,
    states: States,
    has_active_states: bool,
    has_another_pattern: bool,
    bytes: usize,
}

/// The tag of a `#` line and the text after it, as in `#N Glider`.
pub(super) fn tagged(line: &Line) -> Option<(&str, &str)> {
    let rest = line.text.strip_prefix('#').filter(|_| !line.is_continuation)?;
    Some(rest.split_once(char::is_whitespace).unwrap_or((rest, "")))
}

impl Notes {
    pub fn set_rule(&mut self, text: &str) -> Result<(), Cause> {
        (self.pattern.rule, self.states) = Rule::parse_with_states(text)?;
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Cause> {
        let number = text.trim().replace(',', "").parse();
        self.pattern.generation = number.map_err(|_| Cause::Setting(format!("{text:.60}")))?;
        Ok(())
    }

    /// Whether a cell in `state` counts as alive.
    #[inline]
    pub fn is_alive(&mut self, state: u32) -> Result<bool, Cause> {
        match self.states {
            States::Two if state > 1 => return Err(Cause::State(state)),
            States::History => self.has_active_states |= state == 6,
            States::Super => self.has_active_states |= state == 6 || (state >= 14 && state.is_multiple_of(2)),
            States::Two => {}
        }
        Ok(state % 2 == 1)
    }

    pub fn has_two_states(&self) -> bool {
        self.states == States::Two
    }

    /// Keeps a line that is meant for people: the name, the author, or a comment.
    pub fn remark(&mut self, line: &Line) {
        self.bytes += line.text.len() + size_of::<String>();
        if self.bytes > MOST_BYTES {
            return;
        }
        let Pattern { name, author, comments, .. } = &mut self.pattern;
        if let Some(last) = comments.last_mut().filter(|_| line.is_continuation) {
            return last.push_str(&line.text);
        }
        let (tag, text) = match tagged(line) {
            Some((tag @ ("" | "C" | "c" | "D" | "N" | "O"), text)) => (tag, text),
            Some(_) => ("", &line.text[1..]),
            None => line
                .text
                .strip_prefix('!')
                .map_or(("", &line.text[..]), |text| ("!", text.strip_prefix(' ').unwrap_or(text))),
        };
        for (field, own_tag, label) in [(name, "N", "Name:"), (author, "O", "Author:")] {
            let labelled = text.strip_prefix(label).filter(|_| matches!(tag, "!" | "D"));
            let value = if tag == own_tag { Some(text) } else { labelled }.map(str::trim);
            if field.is_none() && value.is_some_and(|value| !value.is_empty()) {
                *field = value.map(str::to_owned);
                return;
            }
        }
        comments.push(text.to_owned());
    }

    /// Keeps a line that comes after the pattern, until one shows that another pattern has begun.
    pub fn trailing(&mut self, line: &Line, is_another_pattern: bool) {
        self.has_another_pattern |= is_another_pattern;
        if !self.has_another_pattern && !line.is_fence() {
            self.remark(line);
        }
    }

    pub fn with_cells(mut self, cells: CellSet) -> Pattern {
        let notices = [
            (
                self.states != States::Two,
                "The file's extra states were left out, and only its live cells kept.",
            ),
            (
                self.has_active_states,
                "Some of those states kill or block cells, so the pattern may not run as it was meant to.",
            ),
            (self.has_another_pattern, "There is more than one pattern here, and only the first was read."),
            (self.bytes > MOST_BYTES, "Comments past the limit of 4 MiB were left out."),
        ];
        self.pattern
            .notices
            .extend(notices.into_iter().filter(|&(applies, _)| applies).map(|(_, notice)| notice.to_owned()));
        Pattern { cells, ..self.pattern }
    }
}

/// Writes the name, the author and each comment after its own prefix, and never on a line without one.
pub(super) fn write(
    pattern: &Pattern,
    [name, author, comment]: [&str; 3],
    output: &mut impl Write,
) -> io::Result<()> {
    let fields = [(name, &pattern.name), (author, &pattern.author)];
    let fields = fields.into_iter().filter_map(|(prefix, text)| Some((prefix, one_line(text.as_ref()?))));
    // A comment came from one line of a file, so it has no line end.
    for (prefix, text) in fields.chain(pattern.comments.iter().map(|text| (comment, text.clone()))) {
        writeln!(output, "{}", format!("{prefix} {text}").trim_end())?;
    }
    Ok(())
}
