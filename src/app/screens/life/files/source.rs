//! Where a pattern comes from, and reading it from there.

use std::{
    error::Error,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;

use super::{
    collection::{Item, is_collection},
    purpose::is_backup,
    shared_view::SharedView,
    unsaved::DraftFile,
};
use crate::{
    app::screens::life::document::install_rule,
    life::{
        Pattern, Rule,
        format::{
            self,
            rule_files::{self, RuleSources, on_grid},
        },
        limit::Memory,
        rule::{Grid, RuleFile},
    },
    platform::{HAS_FILE_SYSTEM, files},
    progress::Progress,
    wording,
};

/// As a message, it asks for the pattern to be opened.
#[derive(Message, Clone, Debug)]
pub enum Source {
    File(PathBuf),
    StandardInput,
    /// What a second copy of the program read from its standard input, and has handed over.
    Piped(Arc<[u8]>),
    Draft(DraftFile),
    Pasted(String),
    Link(String, SharedView),
    /// From the library's folder, to be opened or else stamped.
    Listed {
        item: Item,
        is_stamp: bool,
    },
}

pub(super) enum Contents {
    Pattern(Box<Pattern>),
    /// From a rule file, with a sentence on whether that has been kept.
    Rule(Rule, String),
}

pub(super) type Loaded = Result<Contents, Box<dyn Error + Send + Sync>>;

impl Source {
    /// A folder or an archive is not opened, but shown in the library.
    pub(super) fn collection(&self) -> Option<&Path> {
        if let Self::File(path) = self
            && HAS_FILE_SYSTEM
            && is_collection(path)
        {
            Some(path)
        } else {
            None
        }
    }

    /// A backup is not opened, but imported.
    pub(super) fn backup(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(&**path).filter(|path| is_backup(path)) } else { None }
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::File(path) => wording::file_name(path),
            Self::StandardInput | Self::Piped(_) => "standard input".to_owned(),
            Self::Draft(file) => file.title.clone(),
            Self::Pasted(_) => "the pasted text".to_owned(),
            Self::Link(..) => "the link".to_owned(),
            Self::Listed { item, .. } => item.name().to_owned(),
        }
    }

    fn is_rule_file(&self) -> bool {
        match self {
            Self::File(path) => {
                let name = wording::file_name(path).to_ascii_lowercase();
                name.trim_end_matches(".txt").rsplit('.').next() == Some("rule")
            }
            Self::Pasted(text) => rule_files::is_rule_file(text),
            _ => false,
        }
    }

    pub(super) async fn load(
        self,
        mut rules: RuleSources,
        grid: Option<Grid>,
        progress: &Progress,
    ) -> Loaded {
        let is_rule_file = self.is_rule_file();
        if let Self::File(path) = &self
            && !is_rule_file
            && HAS_FILE_SYSTEM
        {
            rules = rules.beside(path);
        }
        let name = match self {
            Self::Pasted(_) => Some("Pasted pattern".to_owned()),
            Self::Link(..) => Some("Shared pattern".to_owned()),
            Self::Draft(_) => None,
            _ => Some(self.name()),
        };
        let (length, input): (u64, Box<dyn Read>) = match self {
            Self::File(path) | Self::Draft(DraftFile { path, .. }) => {
                let (file, length) = files::open(&path).map_err(|error| wording::io_error(&error))?;
                (length, Box::new(file))
            }
            // This keeps the code for archives out of the site.
            Self::Listed { .. } if !HAS_FILE_SYSTEM => return Err("a browser has no folders".into()),
            Self::Listed { item, .. } => item.open(&mut rules).map_err(|error| wording::io_error(&error))?,
            Self::StandardInput => (0, Box::new(io::stdin())),
            Self::Piped(bytes) => (bytes.len() as u64, Box::new(io::Cursor::new(bytes))),
            Self::Pasted(text) if text.trim().is_empty() => {
                return Err("there is no text on the clipboard".into());
            }
            Self::Pasted(text) | Self::Link(text, _) => (text.len() as u64, Box::new(io::Cursor::new(text))),
        };
        progress.set(0, length);
        if is_rule_file {
            return take_up_rule(rule_files::read(input)?, grid, rules);
        }
        let mut pattern =
            format::read_in_slices(Counted { input, progress }, &rules, Memory::default()).await?;
        pattern.name = pattern.name.or(name);
        Ok(Contents::Pattern(pattern.into()))
    }
}

/// Keeps `file` in the user's folder, which is the only one in `rules`.
fn take_up_rule(file: &'static RuleFile, grid: Option<Grid>, rules: RuleSources) -> Loaded {
    // A pattern that named it would get the other.
    if Rule::from_notation(&file.name).is_ok() {
        return Err(
            format!("{} is the name of a built-in rule; give it another after @RULE", file.name).into()
        );
    }
    let sentence = match rules.folders.first().map(|folder| install_rule(file, folder)) {
        Some(Ok(())) => format!("The rule is now {}. It is kept, for any pattern that names it.", file.name),
        Some(Err(error)) => {
            format!("The rule is now {}, but it could not be kept: {}.", file.name, wording::io_error(&error))
        }
        None => format!("The rule is now {}.", file.name),
    };
    Ok(Contents::Rule(
        RuleSources { at_hand: Some(file), ..rules }.rule(&on_grid(&file.name, grid))?,
        sentence,
    ))
}

/// Counts the bytes of the file as it is stored.
struct Counted<'a, R> {
    input: R,
    progress: &'a Progress,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.check()?;
        self.input.read(buffer).inspect(|&count| self.progress.add(count as u64))
    }
}
