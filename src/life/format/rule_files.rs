//! Finding and reading the file that a rule's name stands for.

use std::{
    fmt,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Cause, Line, Lines, ReadError,
    rule_store::{Folder, RuleStore},
};
use crate::{
    life::{
        Limits, Pattern, Rule, RuleError,
        limit::Memory,
        rule::{Grid, PendingRule, RuleFile, RuleLookup, RuleText},
    },
    platform::files,
    wording::io_error,
};

/// The extensions of the files that define a rule, in order of preference. The last two are Golly's older
/// formats, which keep their colours in a separate file.
pub(crate) const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];
pub(crate) const COLOURS_EXTENSION: &str = "colors";

/// The folders in which to look for Golly's `.rule`, `.table` and `.tree` files, in order. A rule that is
/// embedded in the pattern's own file comes before them all, and a built-in rule of the same name after.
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
    /// The folders that hold the pattern. Their sub-folders are not searched, since a pattern may be
    /// anywhere, such as in a home folder.
    pub(crate) beside: Vec<PathBuf>,
    /// The collection that the pattern was chosen from, which is searched next.
    pub(crate) collection: Option<Arc<dyn RuleStore>>,
    pub(crate) folders: Vec<PathBuf>,
}

impl fmt::Debug for RuleSources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuleSources")
            .field("beside", &self.beside)
            .field("folders", &self.folders)
            .finish_non_exhaustive()
    }
}

impl RuleSources {
    /// Creates a list with no folders, which finds only embedded and built-in rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `folder` and its sub-folders, to be searched after the others.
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
        self.beside.insert(0, pattern.with_file_name("."));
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
        let look_in = |store: &dyn RuleStore| read_from(store, name, memory);
        let found = (self.beside.iter().find_map(|folder| look_in(&Folder::shallow(folder))))
            .or_else(|| look_in(self.collection.as_deref()?))
            .or_else(|| self.folders.iter().find_map(|folder| look_in(&Folder::deep(folder))));
        found.unwrap_or_else(|| {
            let folders = self.beside.iter().chain(&self.folders);
            let mut clause = format!("there is no {name:.120}.rule inside the pattern");
            clause.extend(self.collection.as_ref().map(|_| " or in its collection"));
            clause
                .extend(folders.map(|folder| format!(" or in {}", folder.components().as_path().display())));
            RuleLookup::Missing(Some(clause))
        })
    }
}

/// Reads the rule called `name`, if `store` has a file for it. As in Golly, the file's name is what counts,
/// and not the name inside it.
fn read_from(store: &dyn RuleStore, name: &str, memory: Memory) -> Option<RuleLookup> {
    let (extension, (place, input)) = EXTENSIONS
        .into_iter()
        .find_map(|extension| Some((extension, store.open(&format!("{name}.{extension}"))?)))?;
    let text = input.map_err(|error| io_error(&error)).and_then(read_text);
    if text.as_ref().is_ok_and(RuleText::is_only_decoration) {
        return None;
    }
    let read = text.and_then(|mut text| {
        if !text.name().is_some_and(|own| own.eq_ignore_ascii_case(name)) {
            text.set_name(name);
        }
        if extension != EXTENSIONS[0] {
            add_colours(&mut text, store, name);
        }
        RuleFile::parse(&text, memory)
    });
    Some(read.map_or_else(|fault| RuleLookup::Faulty(format!("{place}: {fault}")), RuleLookup::Found))
}

/// Adds the colours that `store` has for the old rule file called `name`. The rule can run without them, so a
/// file that cannot be read is passed over.
fn add_colours(text: &mut RuleText, store: &dyn RuleStore, name: &str) {
    if let Some((_, Ok(input))) = store.open(&format!("{name}.{COLOURS_EXTENSION}"))
        && let Ok(colours) = read_text(input)
    {
        text.add_colours(&colours);
    }
}

/// Returns the text of the rule called `name` on `grid`, such as `WireWorld:T100,100`.
pub(crate) fn on_grid(name: &str, grid: Option<Grid>) -> String {
    grid.map_or_else(|| name.to_owned(), |grid| format!("{name}:{grid}"))
}

/// If `path` is named as a rule file is, returns the rule's name. A browser or an editor may have added
/// `.txt`.
#[cfg(feature = "gui")]
pub(crate) fn name_of(path: &Path) -> Option<String> {
    let name = crate::wording::file_name(path);
    let (stem, extension) = match name.rsplit_once('.')? {
        (rest, last) if last.eq_ignore_ascii_case("txt") => rest.rsplit_once('.')?,
        parts => parts,
    };
    EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension)).then(|| stem.to_owned())
}

/// Reads a rule file. The error is a clause that names the cause, and the line if there is one.
#[cfg(feature = "gui")]
pub(crate) fn read(input: impl Read) -> Result<&'static RuleFile, String> {
    RuleFile::parse(&read_text(Box::new(input))?, Memory::default())
}

/// Reads the rule file at `path` from `input`, as [`read`] does. A file with no `@RULE` line, such as an old
/// `.table`, is named after its path, and gets its colours from beside it.
#[cfg(feature = "gui")]
pub(crate) fn read_at(path: &Path, input: impl Read) -> Result<&'static RuleFile, String> {
    let mut text = read_text(Box::new(input))?;
    if let (None, Some(name)) = (text.name(), name_of(path)) {
        text.set_name(&name);
        add_colours(&mut text, &Folder::shallow(&path.with_file_name(".")), &name);
    }
    RuleFile::parse(&text, Memory::default())
}

fn read_text(input: Box<dyn Read + '_>) -> Result<RuleText, String> {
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
    Ok(text)
}

const TOO_LONG: &str = "the rule file is longer than the limit of 8 MiB";
pub(super) const MARKS_DROPPED: &str = "Marks that the rule cannot run were dropped.";
