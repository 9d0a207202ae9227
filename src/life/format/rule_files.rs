//! Finding a rule's file by its name.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use super::{Cause, Line, Lines, ReadError};
use crate::{
    life::{
        Pattern, Rule, RuleError,
        rule::{Grid, RuleFile, Search, Wanted, file::MOST_BYTES},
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

    /// Reads a notation, or else the name of a file. Either may have a grid.
    pub fn rule(&self, text: &str) -> Result<Rule, RuleError> {
        Rule::find(text, |name| self.search(name, &[]))
    }

    /// Gives `pattern` the rule that its file has named.
    pub(super) fn settle(&self, pattern: &mut Pattern) -> Result<(), ReadError> {
        let Some(wanted) = pattern.wanted_rule.take() else { return Ok(()) };
        let Wanted { name, line, highest_state, inside, is_inside_too_long } = *wanted;
        if is_inside_too_long {
            return Err(Cause::Malformed(TOO_LONG).into());
        }
        let text = on_grid(&name, pattern.rule.grid);
        pattern.rule = Rule::find(&text, |name| self.search(name, &inside))
            .map_err(|error| Cause::from(error).at(line))?;
        let states = pattern.rule.family.state_count();
        if highest_state >= states.into() { Err(Cause::State(highest_state, states).into()) } else { Ok(()) }
    }

    fn search(&self, name: &str, inside: &[(usize, String)]) -> Search {
        let is_named = |file: &RuleFile| file.name.eq_ignore_ascii_case(name);
        match (!inside.is_empty()).then(|| parse(inside)) {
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
        let read = files::open(&path).map_err(|error| io_error(&error)).and_then(|(file, _)| read(file));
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
    let mut text = Lines::new(input).map_err(|error| error.to_string())?;
    let (mut line, mut lines, mut bytes) = (Line::default(), Vec::new(), 0);
    while text.next(&mut line).map_err(|error| error.to_string())? {
        if !line.is_fence() && !gather(&mut lines, &mut bytes, &line, &line.text) {
            return Err(TOO_LONG.to_owned());
        }
    }
    parse(&lines)
}

const TOO_LONG: &str = "the rule file is longer than the limit of 8 MiB";

/// Adds the `text` of `line` to `lines`, and tells whether their `bytes` are still within the limit.
pub(super) fn gather(lines: &mut Vec<(usize, String)>, bytes: &mut usize, line: &Line, text: &str) -> bool {
    *bytes += text.len() + 1;
    match lines.last_mut() {
        _ if *bytes > MOST_BYTES => return false,
        Some((_, last)) if line.is_continuation => last.push_str(text),
        _ => lines.push((line.number, text.to_owned())),
    }
    true
}

fn parse(lines: &[(usize, String)]) -> Result<&'static RuleFile, String> {
    let lines: Vec<_> = lines.iter().map(|(number, text)| (*number, text.as_str())).collect();
    RuleFile::parse(&lines).map_err(|fault| fault.to_string())
}
