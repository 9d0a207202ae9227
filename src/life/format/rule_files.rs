//! Finding and reading the `.rule` file that a rule's name stands for.

use std::{
    fmt,
    io::Read,
    path::{Path, PathBuf},
};

use super::{Cause, Line, Lines, ReadError};
use crate::{
    life::{
        Limits, Pattern, Rule, RuleError,
        limit::Memory,
        rule::{Grid, PendingRule, RuleFile, RuleLookup, RuleText},
    },
    platform::files,
    wording::{file_name, io_error},
};

/// The folders in which to look for Golly's `.rule` files, in order. A rule that is embedded in the pattern's
/// own file comes before them all, and a built-in rule of the same name after.
///
/// ```no_run
/// use std::{fs::File, path::Path};
/// use ninefold::life::{Limits, Pattern, RuleSources};
///
/// let path = Path::new("loops/evoloop.rle");
/// let rules = RuleSources::new().beside(path).with_folder("golly/Rules");
/// let pattern = Pattern::read_within(File::open(path)?, &rules, &Limits::new())?;
/// assert_eq!(pattern.rule(), rules.rule("Evoloop")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct RuleSources {
    /// A rule file that has been read already, which comes before the folders.
    pub(crate) preloaded: Option<&'static RuleFile>,
    pub(crate) folders: Vec<PathBuf>,
}

impl fmt::Debug for RuleSources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuleSources").field("folders", &self.folders).finish_non_exhaustive()
    }
}

impl RuleSources {
    /// Creates a list with no folders, which finds only embedded and built-in rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `folder`, to be searched after the others.
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Adds the folder in which the `ninefold` program keeps the user's rules, to be searched after the
    /// others.
    pub fn with_user_folder(mut self) -> Self {
        self.folders.extend(files::user_folders().map(|folders| Self::user_folder(&folders.data)));
        self
    }

    /// Adds the folder that holds the file `pattern`, to be searched before the others.
    pub fn beside(mut self, pattern: &Path) -> Self {
        self.folders.insert(0, pattern.with_file_name("."));
        self
    }

    /// Parses a rule's notation, or else finds the file or the built-in rule of that name. A grid may follow.
    ///
    /// # Errors
    ///
    /// Fails if the text is neither a valid notation nor a known name, or if the rule's file is faulty.
    pub fn rule(&self, text: &str) -> Result<Rule, RuleError> {
        self.rule_within(text, &Limits::new())
    }

    /// Finds a rule as [`Self::rule`] does, within the memory that `limits` allows.
    ///
    /// # Errors
    ///
    /// Also fails if the rule's file needs more memory than that.
    pub fn rule_within(&self, text: &str, limits: &Limits) -> Result<Rule, RuleError> {
        Rule::find(text, |name| self.search(name, &RuleText::default(), limits.memory))
    }

    /// Returns the folder for rule files inside the user's `data` folder.
    pub(crate) fn user_folder(data: &Path) -> PathBuf {
        data.join("rules")
    }

    /// Finds the rule that the file of `pattern` named, and checks the pattern's states against it.
    pub(super) fn resolve_rule(&self, pattern: &mut Pattern, memory: Memory) -> Result<(), ReadError> {
        let Some(wanted) = pattern.pending_rule.take() else { return Ok(()) };
        let PendingRule { name, line, highest_state, is_in_capitals, inside } = *wanted;
        if inside.is_too_long() {
            return Err(Cause::Malformed(TOO_LONG).into());
        }
        let text = on_grid(&name, pattern.rule.grid);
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

    /// Looks for the rule file called `name`. `inside` is the rule text that is embedded in the pattern's
    /// file.
    fn search(&self, name: &str, inside: &RuleText, memory: Memory) -> RuleLookup {
        let is_named = |file: &RuleFile| file.name.eq_ignore_ascii_case(name);
        match (!inside.is_empty()).then(|| RuleFile::parse(inside, memory)) {
            Some(Err(fault)) => return RuleLookup::Faulty(format!("the pattern's own file, at {fault}")),
            Some(Ok(file)) if is_named(file) => return RuleLookup::Found(file),
            _ if let Some(file) = self.preloaded.filter(|file| is_named(file)) => {
                return RuleLookup::Found(file);
            }
            _ => {}
        }
        // The name is only ever compared with what a folder lists, so it cannot lead anywhere else.
        let wanted = format!("{name}.rule");
        let found = self.folders.iter().find_map(|folder| {
            let candidates =
                files::list(folder).into_iter().filter(|path| file_name(path).eq_ignore_ascii_case(&wanted));
            candidates.min_by_key(|path| (file_name(path) != wanted, path.clone()))
        });
        let Some(path) = found else {
            let folders = self.folders.iter().map(|folder| folder.components().as_path().display());
            let shown = folders.map(|folder| format!(" or in {folder}"));
            let clause = format!("there is no {wanted:.120} inside the pattern{}", shown.collect::<String>());
            return RuleLookup::Missing(Some(clause));
        };
        let read = files::open(&path)
            .map_err(|error| io_error(&error))
            .and_then(|(file, _)| read_within(file, memory));
        let path: PathBuf = path.components().collect();
        match read {
            Ok(file) if is_named(file) => RuleLookup::Found(file),
            Ok(file) => {
                RuleLookup::Faulty(format!("{}: its @RULE line names another, {}", path.display(), file.name))
            }
            Err(fault) => RuleLookup::Faulty(format!("{}: {fault}", path.display())),
        }
    }
}

/// Returns the text of the rule called `name` on `grid`, such as `WireWorld:T100,100`.
pub(crate) fn on_grid(name: &str, grid: Option<Grid>) -> String {
    grid.map_or_else(|| name.to_owned(), |grid| format!("{name}:{grid}"))
}

/// Returns whether `text` begins as a rule file does, after any comments and forum markup.
#[cfg(feature = "gui")]
pub(crate) fn is_rule_file(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.find(|line| !line.starts_with(['#', '`', '['])).is_some_and(|line| line.starts_with("@RULE"))
}

/// Reads a rule file. The error is a clause that names the cause, and the line if there is one.
#[cfg(feature = "gui")]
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
    RuleFile::parse(&text, memory)
}

const TOO_LONG: &str = "the rule file is longer than the limit of 8 MiB";
pub(super) const MARKS_DROPPED: &str = "Marks that the rule cannot run were dropped.";
