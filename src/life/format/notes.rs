//! A pattern's metadata: its name, author, comments, rule and generation.
//!
//! Every reader passes the lines that are not cells to a [`Notes`], so all formats treat them alike. `Notes`
//! also collects *notices*: sentences that tell the user what was guessed or left out.

use std::io::{self, Write};

use super::{Cause, Line, look, rule_files};
use crate::{
    life::{
        Pattern, Rule,
        cell_set::CellSet,
        rule::{Family, Grid, PendingRule, Table},
    },
    wording::one_line,
};

/// The limit on the comments that are read, as measured by [`cost`].
const MAX_COMMENT_BYTES: usize = 4 << 20;

/// The limit on the metadata that is written, which leaves room for a name and an author beside the comments.
/// Anything more is dropped, because format detection would give up before it reached the cells.
pub(super) const MAX_WRITTEN_BYTES: usize = MAX_COMMENT_BYTES + (1 << 20);

/// Returns whether some of the pattern's metadata would be lost by writing it and reading it back.
pub(super) fn are_too_long(pattern: &Pattern) -> bool {
    let comments: usize = pattern.comments.iter().map(|text| cost(text)).sum();
    let fields: usize = pattern.name.iter().chain(&pattern.author).map(|text| cost(text)).sum();
    comments > MAX_COMMENT_BYTES || comments + fields > MAX_WRITTEN_BYTES
}

/// Returns how much a line counts towards the limit on comments: the memory needed to store it.
pub(super) fn cost(text: &str) -> usize {
    text.len() + size_of::<String>()
}

/// The prefix that disguises each line of an embedded rule file as a comment. RLE does not need it, because
/// the rule file can follow the final `!`.
const RULE_PREFIX: &str = "#@ ";

/// Collects everything about a pattern but its cells, while the pattern is read.
#[derive(Default)]
pub(super) struct Notes {
    pub pattern: Pattern,
    /// The number of the latest line that belonged to an embedded rule file.
    last_rule_line: Option<usize>,
    highest_state: u32,
    /// The first line of prose that came after cells.
    interruption: Option<usize>,
    /// The first line after the end of the pattern that looks like more cells.
    another_pattern: Option<usize>,
    /// The first comment that looks like cells.
    cells_in_comment: Option<usize>,
    /// The first rule that the text mentions, even in a comment. If another rule is used, the user is told.
    first_rule: Option<Rule>,
    /// The topics that [`Self::notice_once`] has already reported.
    topics: Vec<&'static str>,
    /// The total [`cost`] of the comments so far.
    bytes: usize,
    is_past_fence: bool,
}

/// Splits a `#` line into its tag and text: `#N Glider` becomes `("N", "Glider")`.
pub(super) fn tagged(line: &Line) -> Option<(&str, &str)> {
    let rest = line.text.strip_prefix('#').filter(|_| !line.is_continuation)?;
    Some(rest.split_once(char::is_whitespace).unwrap_or((rest, "")))
}

impl Notes {
    /// Sets the rule from its notation or name. A name may refer to a rule file, which can be embedded
    /// further down, so it is recorded in `pending_rule` and resolved once the whole text has been read.
    pub fn set_rule(&mut self, text: &str, line: &Line) -> Result<(), Cause> {
        (self.pattern.rule, self.pattern.pending_rule) = match Rule::from_notation(text) {
            Ok(rule) => (rule, None),
            Err(error) if error.could_name_file() => {
                let (name, grid) = text.split_once(':').unwrap_or((text, ""));
                let wanted =
                    PendingRule { name: name.trim().to_owned(), line: line.number, ..PendingRule::default() };
                let grid = Grid::parse(grid).map_err(|cause| Cause::Field(format!("{grid:.60}"), cause))?;
                // Until then, use the built-in rule of that name, or a placeholder that allows every state.
                let unknown = Rule { family: Family::Generations(Table::BARREN, 256), grid };
                (text.parse().unwrap_or(unknown), Some(wanted.into()))
            }
            Err(_) => (text.parse()?, None),
        };
        self.first_rule.get_or_insert(self.pattern.rule);
        // The rule may come after the cells, whose states must then be checked again.
        if self.highest_state >= self.state_count().into() {
            return Err(Cause::State(self.highest_state, self.state_count()));
        }
        Ok(())
    }

    pub fn notice(&mut self, sentence: String) {
        self.pattern.notices.push(sentence);
    }

    /// Adds a notice, unless there is already one on this `topic`.
    pub fn notice_once(&mut self, topic: &'static str, sentence: String) {
        if !self.topics.contains(&topic) {
            self.topics.push(topic);
            self.notice(sentence);
        }
    }

    /// Applies a `key = value` setting from a header or from JSON.
    pub fn apply_setting(&mut self, key: &str, value: &str, line: &Line) -> Result<(), Cause> {
        match &key.to_ascii_lowercase()[..] {
            "rule" | "rules" => self.set_rule(value, line)?,
            "name" => self.pattern.name = Some(value.to_owned()),
            "width" | "height" | "w" | "h" | "rows" | "columns" | "cols" => {}
            _ => {
                let key = format!("{key:.40}");
                self.notice_once(
                    "keys",
                    format!("Unknown keys, such as {key:?} on line {}, were ignored.", line.number),
                )
            }
        }
        Ok(())
    }

    /// Handles a comment line: sets the rule if the line is like `#r23/36` or `#RULE B36/S23`, and otherwise
    /// keeps it as a comment.
    pub fn add_rule_or_comment(&mut self, line: &Line) -> Result<(), Cause> {
        let tag = ["#rule", "#r"].into_iter().find(|tag| line.begins(tag) && !line.is_continuation);
        let text = tag.map_or("", |tag| line.text[tag.len()..].trim_start_matches([' ', '=', ':']));
        let has_counts =
            text.trim_start_matches(['B', 'b', 'S', 's']).starts_with(|c: char| c.is_ascii_digit());
        if (has_counts && text.contains('/') && !text.contains(' ')) || text.parse::<Rule>().is_ok() {
            return self.set_rule(text, line);
        }
        self.add_comment(line);
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Cause> {
        let number = text.trim().replace(',', "").parse();
        self.pattern.generation = number.map_err(|_| Cause::Setting(format!("{text:.60}")))?;
        Ok(())
    }

    /// Validates a cell's `state` against the rule, and returns the state to store. If a History or Super
    /// rule cannot run the state, the cell is kept as plain alive or dead.
    #[inline]
    pub fn check_state(&mut self, state: u32) -> Result<u8, Cause> {
        let (family, is_unresolved) = (&self.pattern.rule.family, self.pattern.pending_rule.is_some());
        if state <= self.highest_state {
            Ok(state as u8)
        } else if state < if is_unresolved { self.state_count() } else { family.runnable_states() }.into() {
            self.highest_state = state;
            Ok(state as u8)
        } else if family.has_marks() {
            self.notice_once("marks", rule_files::MARKS_DROPPED.to_owned());
            Ok((state % 2) as u8)
        } else {
            Err(Cause::State(state, self.state_count()))
        }
    }

    /// Returns the rule's number of states, or the maximum if its rule file has not been resolved yet.
    pub fn state_count(&self) -> u16 {
        if self.pattern.pending_rule.is_some() { 256 } else { self.pattern.rule.family.state_count() }
    }

    /// If `line` belongs to an embedded rule file that the pattern needs, stores it and returns `true`.
    fn add_rule_file_line(&mut self, line: &Line) -> bool {
        let Some(wanted) = &mut self.pattern.pending_rule else { return false };
        let text = line.text.strip_prefix(RULE_PREFIX).unwrap_or(&line.text);
        let belongs = !wanted.inside.is_empty() || text.starts_with("@RULE");
        if belongs {
            wanted.inside.push((line.number, text));
            self.last_rule_line = Some(line.number);
        }
        belongs
    }

    /// Stores a line as the name, the author or a comment, according to its tag.
    pub fn add_comment(&mut self, line: &Line) {
        let is_for_rule = line.text.starts_with(RULE_PREFIX) || self.last_rule_line == Some(line.number);
        if is_for_rule && self.add_rule_file_line(line) {
            return;
        }
        if self.cells_in_comment.is_none() && line.text.len() > 1 && look::could_be_cells(&line.text) {
            self.cells_in_comment = Some(line.number);
        }
        let Pattern { name, author, comments, .. } = &mut self.pattern;
        if let Some(last) = comments.last_mut().filter(|_| line.is_continuation) {
            self.bytes += line.text.len();
            return last.extend((self.bytes <= MAX_COMMENT_BYTES).then_some(&line.text[..]));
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
            // A line that comes in pieces is too long for a name, so it is kept as a comment.
            if field.is_none() && !line.is_cut && value.is_some_and(|value| !value.is_empty()) {
                *field = value.map(str::to_owned);
                return;
            }
        }
        // The tag is not counted, so that the same comments fit the limit in a format with longer tags.
        self.bytes += cost(text);
        if self.bytes > MAX_COMMENT_BYTES {
            return;
        }
        let labelled =
            text.split_once([':', '=']).filter(|(label, _)| label.trim().eq_ignore_ascii_case("rule"));
        self.first_rule = self.first_rule.or_else(|| labelled?.1.parse().ok());
        comments.push(text.to_owned());
    }

    /// Stores a line of prose that follows cells. [`Self::expect_more_cells`] fails from then on.
    pub fn add_interruption(&mut self, line: &Line) {
        self.interruption.get_or_insert(line.number);
        self.add_comment(line);
    }

    /// Fails if prose has interrupted the cells, since that line was probably a damaged row.
    pub fn expect_more_cells(&self) -> Result<(), Cause> {
        let cause = "this line is not cells, yet cells follow it; start the cells on a line of their own, with no text among them";
        self.interruption.map_or(Ok(()), |line| Err(Cause::Earlier(line, cause)))
    }

    /// Returns whether `line` or an earlier line was a [fence](Line::is_fence), which ends the pattern.
    #[inline]
    pub fn is_past_fence(&mut self, line: &Line) -> bool {
        self.is_past_fence |= line.is_fence();
        self.is_past_fence
    }

    /// Handles a line after the end of the pattern. Such lines are kept as comments, until one of them looks
    /// like the start of another pattern.
    pub fn add_trailing(&mut self, line: &Line, is_another_pattern: bool) {
        if is_another_pattern || (!line.is_comment && look::could_be_cells(&line.text)) {
            self.another_pattern.get_or_insert(line.number);
        }
        if self.another_pattern.is_none() && !line.is_fence() {
            self.add_comment(line);
        }
    }

    /// Completes the pattern with its `cells`, and adds notices about anything suspicious in the text.
    pub fn with_cells(mut self, cells: CellSet) -> Pattern {
        let rule = self.pattern.rule;
        if let Some(wanted) = &mut self.pattern.pending_rule {
            wanted.highest_state = self.highest_state;
            self.first_rule.take_if(|_| rule.table() == Table::BARREN);
        }
        let says = |applies: bool, sentence: &str| applies.then(|| sentence.to_owned());
        let about = |line: Option<usize>, rest: &str| line.map(|line| format!("Line {line} {rest}"));
        let notices = [
            says(self.bytes > MAX_COMMENT_BYTES, "Comments past the limit of 4 MiB were left out."),
            about(self.interruption, "is not cells, so the pattern ends above it."),
            self.another_pattern.map(more_cells_notice),
            about(
                self.cells_in_comment.filter(|_| cells.population() == 0),
                "looks like cells, but was read as a comment.",
            ),
            (self.first_rule.filter(|first| first.table() != rule.table()))
                .map(|first| format!("The text also names the rule {first}, but {rule} was taken.")),
        ];
        self.pattern.notices.extend(notices.into_iter().flatten());
        Pattern { cells, ..self.pattern }
    }
}

pub(super) fn more_cells_notice(line: usize) -> String {
    format!("Line {line} looks like more cells, but only the first pattern was read.")
}

/// Writes the name, the author and the comments, each on one line after the given prefix. Line breaks in them
/// are replaced, so that no text can be mistaken for cells.
pub(super) fn write(
    pattern: &Pattern,
    [name, author, comment]: [&str; 3],
    output: &mut impl Write,
) -> io::Result<()> {
    let fields = [(name, &pattern.name), (author, &pattern.author)];
    let fields = fields.into_iter().filter_map(|(prefix, text)| Some((prefix, one_line(text.as_ref()?))));
    let comments = pattern.comments.iter().map(|text| (comment, text.replace(['\r', '\n'], " ")));
    let mut bytes = 0;
    let fitting = fields.chain(comments).take_while(|(_, text)| {
        bytes += cost(text);
        bytes <= MAX_WRITTEN_BYTES
    });
    for (prefix, text) in fitting {
        writeln!(output, "{}", format!("{prefix} {text}").trim_end())?;
    }
    Ok(())
}

/// Embeds the pattern's rule file, unless it is built in, in lines that other programs treat as comments.
pub(super) fn write_rule_file(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    let mut lines = pattern.rule.own_file().into_iter().flat_map(|file| file.text.lines());
    lines.try_for_each(|line| writeln!(output, "{RULE_PREFIX}{line}"))
}
