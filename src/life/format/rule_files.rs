//! Finding a rule's file by its name.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use super::{Cause, Line, Lines, ReadError};
use crate::{
    life::{
        Pattern, Rule, RuleError,
        limit::Memory,
        rule::{Grid, RuleFile, RuleText, Search, Wanted},
    },
    platform::files,
    wording::{file_name, io_error},
};

/// Where to look, in order. A rule that is inside the pattern comes before these, and a built-in one after.
#[derive(Clone, Default)]
pub(crate) struct RuleSources {
    /// One that has been read already.
    pub at_hand: Option<&'static RuleFile>,
    pub folders: Vec<PathBuf>,
}

impl RuleSources {
    /// The folder for rule files among those of the user's `data`.
    pub fn user_folder(data: &Path) -> PathBuf {
        data.join("rules")
    }

    /// The same, with the folder that holds `pattern` first.
    #[must_use]
    pub fn beside(mut self, pattern: &Path) -> Self {
        self.folders.insert(0, pattern.with_file_name("."));
        self
    }

    /// Reads a notation, or else the name of a file or of a built-in rule. Any may have a grid.
    pub fn rule(&self, text: &str) -> Result<Rule, RuleError> {
        self.rule_within(text, Memory::default())
    }

    pub fn rule_within(&self, text: &str, memory: Memory) -> Result<Rule, RuleError> {
        Rule::find(text, |name| self.search(name, &RuleText::default(), memory))
    }

    /// Gives `pattern` the rule that its file has named.
    pub(super) fn settle(&self, pattern: &mut Pattern, memory: Memory) -> Result<(), ReadError> {
        let Some(wanted) = pattern.wanted_rule.take() else { return Ok(()) };
        let Wanted { name, line, highest_state, is_in_capitals, inside } = *wanted;
        if inside.is_too_long() {
            return Err(Cause::Malformed(TOO_LONG).into());
        }
        let (text, memory) = (on_grid(&name, pattern.rule.grid), memory.less(pattern.cells.nodes().bytes()));
        pattern.rule = Rule::find(&text, |name| self.search(name, &inside, memory))
            .map_err(|error| Cause::from(error).at(line))?;
        let (family, states) = (pattern.rule.family, pattern.rule.family.runnable_states());
        if highest_state < states.into() {
            Ok(())
        } else if is_in_capitals && states == 2 {
            // `B` was read as state 2, and `O` as state 15.
            pattern.cells = pattern.cells.mapped(|state| state % 2);
            Ok(())
        } else if family.has_marks() {
            pattern.cells =
                pattern.cells.mapped(|state| if u16::from(state) < states { state } else { state % 2 });
            pattern.notices.push(MARKS_DROPPED.to_owned());
            Ok(())
        } else {
            Err(Cause::State(highest_state, states).into())
        }
    }

    fn search(&self, name: &str, inside: &RuleText, memory: Memory) -> Search {
        let is_named = |file: &RuleFile| file.name.eq_ignore_ascii_case(name);
        match (!inside.is_empty()).then(|| RuleFile::parse(inside, memory)) {
            Some(Err(fault)) => return Search::Faulty(format!("the pattern's own file, at {fault}")),
            Some(Ok(file)) if is_named(file) => return Search::Found(file),
            _ if let Some(file) = self.at_hand.filter(|file| is_named(file)) => return Search::Found(file),
            _ => {}
        }
        // The name is only ever compared with what a folder lists, so it cannot lead anywhere else.
        let wanted = format!("{name}.rule");
        let found = self.folders.iter().find_map(|folder| {
            let alike =
                files::list(folder).into_iter().filter(|path| file_name(path).eq_ignore_ascii_case(&wanted));
            alike.min_by_key(|path| (file_name(path) != wanted, path.clone()))
        });
        let Some(path) = found else {
            let shown = self
                .folders
                .iter()
                .map(|folder| format!(" or in {}", folder.components().as_path().display()));
            return Search::Missing(Some(format!(
                "there is no {wanted:.120} inside the pattern{}",
                shown.collect::<String>()
            )));
        };
        let read = files::open(&path)
            .map_err(|error| io_error(&error))
            .and_then(|(file, _)| read_within(file, memory));
        let path: PathBuf = path.components().collect();
        match read {
            Ok(file) if is_named(file) => Search::Found(file),
            Ok(file) => {
                Search::Faulty(format!("{}: its @RULE line names another, {}", path.display(), file.name))
            }
            Err(fault) => Search::Faulty(format!("{}: {fault}", path.display())),
        }
    }
}

/// The text of the rule called `name`.
pub(crate) fn on_grid(name: &str, grid: Option<Grid>) -> String {
    grid.map_or_else(|| name.to_owned(), |grid| format!("{name}:{grid}"))
}

/// Whether `text` begins as a rule file does, below any comments and a forum's markup.
pub(crate) fn is_rule_file(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.find(|line| !line.starts_with(['#', '`', '['])).is_some_and(|line| line.starts_with("@RULE"))
}

/// The error is a clause that names the cause, and the line if there is one.
pub(crate) fn read(input: impl Read) -> Result<&'static RuleFile, String> {
    read_within(input, Memory::default())
}

fn read_within(input: impl Read, memory: Memory) -> Result<&'static RuleFile, String> {
    let mut lines = Lines::new(input).map_err(|error| error.to_string())?;
    let (mut line, mut text) = (Line::default(), RuleText::default());
    while lines.next(&mut line).map_err(|error| error.to_string())? {
        if !line.is_fence() {
            text.push((line.number, &line.text));
        }
        if text.is_too_long() {
            return Err(TOO_LONG.to_owned());
        }
    }
    RuleFile::parse(&text, memory).map_err(|fault| fault.to_string())
}

const TOO_LONG: &str = "the rule file is longer than the limit of 8 MiB";
pub(super) const MARKS_DROPPED: &str = "Marks that the rule cannot run were dropped.";
