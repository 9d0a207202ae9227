//! What files say about a pattern besides its cells, which each format spells in its own way.

use std::io::{self, Write};

use super::{Cause, Line, look, rule_files};
use crate::{
    life::{
        Pattern, Rule,
        cell_set::CellSet,
        rule::{Family, Grid, Table, Wanted},
    },
    wording::one_line,
};

/// The limit on comments, each counted by [`cost`].
const MAX_BYTES: usize = 4 << 20;

/// Leaves room for a name and an author beside the comments. Notes that were typed past this are not written, since
/// no reader would look so far for the cells below them.
pub(super) const MAX_WRITTEN_BYTES: usize = MAX_BYTES + (1 << 20);

/// Whether the pattern has more notes than would be kept when it is read back.
pub(super) fn are_too_long(pattern: &Pattern) -> bool {
    let comments: usize = pattern.comments.iter().map(|text| cost(text)).sum();
    let fields: usize = pattern.name.iter().chain(&pattern.author).map(|text| cost(text)).sum();
    comments > MAX_BYTES || comments + fields > MAX_WRITTEN_BYTES
}

/// What a line of `text` counts for against the limit on comments.
pub(super) fn cost(text: &str) -> usize {
    text.len() + size_of::<String>()
}

/// Begins each line of a rule file inside a format that has no end for one to come after.
const RULE_PREFIX: &str = "#@ ";

/// A pattern that lacks only its cells.
#[derive(Default)]
pub(super) struct Notes {
    pub pattern: Pattern,
    /// The number of the last line that was part of a rule file inside the text.
    last_rule_line: Option<usize>,
    highest_state: u32,
    /// The numbers of the first lines that were: prose after cells, more cells after the pattern's end,
    /// and a comment that looks like cells.
    interruption: Option<usize>,
    another_pattern: Option<usize>,
    cells_in_comment: Option<usize>,
    /// The first rule that the text gives, even in a comment.
    first_rule: Option<Rule>,
    /// What there is a notice about already.
    topics: Vec<&'static str>,
    bytes: usize,
}

/// The tag of a `#` line and the text after it, as in `#N Glider`.
pub(super) fn tagged(line: &Line) -> Option<(&str, &str)> {
    let rest = line.text.strip_prefix('#').filter(|_| !line.is_continuation)?;
    Some(rest.split_once(char::is_whitespace).unwrap_or((rest, "")))
}

impl Notes {
    pub fn set_rule(&mut self, text: &str, line: &Line) -> Result<(), Cause> {
        (self.pattern.rule, self.pattern.wanted_rule) = match Rule::from_notation(text) {
            Ok(rule) => (rule, None),
            Err(error) if error.could_name_file() => {
                let (name, grid) = text.split_once(':').unwrap_or((text, ""));
                let wanted = Wanted { name: name.trim().to_owned(), line: line.number, ..Wanted::default() };
                let grid = Grid::parse(grid).map_err(|cause| Cause::Field(format!("{grid:.60}"), cause))?;
                // A built-in rule of that name stands in until the file has been looked for.
                let unknown = Rule { family: Family::Generations(Table::BARREN, 256), grid };
                (text.parse().unwrap_or(unknown), Some(wanted.into()))
            }
            Err(_) => (text.parse()?, None),
        };
        self.first_rule.get_or_insert(self.pattern.rule);
        // The line may come after cells.
        if self.highest_state >= self.state_count().into() {
            return Err(Cause::State(self.highest_state, self.state_count()));
        }
        Ok(())
    }

    pub fn notice(&mut self, sentence: String) {
        self.pattern.notices.push(sentence);
    }

    pub fn notice_once(&mut self, topic: &'static str, sentence: String) {
        if !self.topics.contains(&topic) {
            self.topics.push(topic);
            self.notice(sentence);
        }
    }

    /// A `key = value` of a header, or the like.
    pub fn setting(&mut self, key: &str, value: &str, line: &Line) -> Result<(), Cause> {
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

    /// Takes a comment, which may be the rule after a tag, as `#r23/36` and `#RULE B36/S23` are.
    pub fn rule_or_remark(&mut self, line: &Line) -> Result<(), Cause> {
        let tag = ["#rule", "#r"].into_iter().find(|tag| line.begins(tag) && !line.is_continuation);
        let text = tag.map_or("", |tag| line.text[tag.len()..].trim_start_matches([' ', '=', ':']));
        let has_counts =
            text.trim_start_matches(['B', 'b', 'S', 's']).starts_with(|c: char| c.is_ascii_digit());
        if (has_counts && text.contains('/') && !text.contains(' ')) || text.parse::<Rule>().is_ok() {
            return self.set_rule(text, line);
        }
        self.remark(line);
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Cause> {
        let number = text.trim().replace(',', "").parse();
        self.pattern.generation = number.map_err(|_| Cause::Setting(format!("{text:.60}")))?;
        Ok(())
    }

    /// Checks that the rule has the `state` that a cell is in. A mark that it lacks leaves the cell alive or dead.
    #[inline]
    pub fn state(&mut self, state: u32) -> Result<u8, Cause> {
        let (family, is_wanted) = (&self.pattern.rule.family, self.pattern.wanted_rule.is_some());
        if state <= self.highest_state {
            Ok(state as u8)
        } else if state < if is_wanted { self.state_count() } else { family.runnable_states() }.into() {
            self.highest_state = state;
            Ok(state as u8)
        } else if family.has_marks() {
            self.notice_once("marks", rule_files::MARKS_DROPPED.to_owned());
            Ok((state % 2) as u8)
        } else {
            Err(Cause::State(state, self.state_count()))
        }
    }

    /// Until its file has been looked for, a rule may have any number.
    pub fn state_count(&self) -> u16 {
        if self.pattern.wanted_rule.is_some() { 256 } else { self.pattern.rule.family.state_count() }
    }

    /// Keeps `line` if it belongs to a rule file that the pattern needs, and tells whether it does.
    fn takes_for_rule(&mut self, line: &Line) -> bool {
        let Some(wanted) = self.pattern.wanted_rule.as_mut().filter(|_| !line.is_fence()) else {
            return false;
        };
        let text = line.text.strip_prefix(RULE_PREFIX).unwrap_or(&line.text);
        let belongs = !wanted.inside.is_empty() || text.starts_with("@RULE");
        if belongs {
            wanted.inside.push((line.number, text));
            self.last_rule_line = Some(line.number);
        }
        belongs
    }

    /// Keeps a line that is meant for people: the name, the author, or a comment.
    pub fn remark(&mut self, line: &Line) {
        let is_for_rule = line.text.starts_with(RULE_PREFIX) || self.last_rule_line == Some(line.number);
        if is_for_rule && self.takes_for_rule(line) {
            return;
        }
        if self.cells_in_comment.is_none() && line.text.len() > 1 && look::could_be_cells(&line.text) {
            self.cells_in_comment = Some(line.number);
        }
        let Pattern { name, author, comments, .. } = &mut self.pattern;
        if let Some(last) = comments.last_mut().filter(|_| line.is_continuation) {
            self.bytes += line.text.len();
            return last.extend((self.bytes <= MAX_BYTES).then_some(&line.text[..]));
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
            // A line that comes in pieces is too long for a name, and is kept whole as a comment.
            if field.is_none() && !line.is_cut && value.is_some_and(|value| !value.is_empty()) {
                *field = value.map(str::to_owned);
                return;
            }
        }
        // The tag is not counted, so that comments that were kept still fit under another format's tags.
        self.bytes += cost(text);
        if self.bytes > MAX_BYTES {
            return;
        }
        let labelled =
            text.split_once([':', '=']).filter(|(label, _)| label.trim().eq_ignore_ascii_case("rule"));
        self.first_rule = self.first_rule.or_else(|| labelled?.1.parse().ok());
        comments.push(text.to_owned());
    }

    /// Keeps a line of prose that follows cells. It is a mistake if more cells follow it.
    pub fn interruption(&mut self, line: &Line) {
        self.interruption.get_or_insert(line.number);
        self.remark(line);
    }

    pub fn expect_more_cells(&self) -> Result<(), Cause> {
        let cause = "this line is not cells, yet cells follow it; start the cells on a line of their own, with no text among them";
        self.interruption.map_or(Ok(()), |line| Err(Cause::Earlier(line, cause)))
    }

    /// Keeps a line that comes after the pattern, until one shows that another pattern has begun.
    pub fn trailing(&mut self, line: &Line, is_another_pattern: bool) {
        if self.takes_for_rule(line) {
            return;
        }
        if is_another_pattern || (!line.is_comment && look::could_be_cells(&line.text)) {
            self.another_pattern.get_or_insert(line.number);
        }
        if self.another_pattern.is_none() && !line.is_fence() {
            self.remark(line);
        }
    }

    pub fn with_cells(mut self, cells: CellSet) -> Pattern {
        let rule = self.pattern.rule;
        if let Some(wanted) = &mut self.pattern.wanted_rule {
            wanted.highest_state = self.highest_state;
            self.first_rule.take_if(|_| rule.table() == Table::BARREN);
        }
        let says = |applies: bool, sentence: &str| applies.then(|| sentence.to_owned());
        let about = |line: Option<usize>, rest: &str| line.map(|line| format!("Line {line} {rest}"));
        let notices = [
            says(self.bytes > MAX_BYTES, "Comments past the limit of 4 MiB were left out."),
            about(self.interruption, "is not cells, so the pattern ends above it."),
            about(self.another_pattern, "looks like more cells, but only the first pattern was read."),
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

/// Writes the name, the author and each comment after its own prefix, and never on a line without one.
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

/// Writes the pattern's rule file, if it has one of its own, as lines that other programs take for comments.
pub(super) fn write_rule_file(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    let mut lines = pattern.rule.own_file().into_iter().flat_map(|file| file.text.lines());
    lines.try_for_each(|line| writeln!(output, "{RULE_PREFIX}{line}"))
}
