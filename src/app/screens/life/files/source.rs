//! Where a pattern comes from, and reading it from there.

use std::{
    error::Error,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;

use super::{
    collection::{ListedFile, is_collection},
    purpose::{Picked, Purpose},
    shared_view::SharedView,
    unsaved::DraftFile,
};
use crate::{
    app::screens::life::document::install_rule,
    life::{
        Pattern, Rule,
        format::{
            self, Origin,
            rule_files::{self, RuleSources, on_grid},
        },
        limit::Memory,
        rule::{Grid, RuleFile},
    },
    platform::{HAS_FILE_SYSTEM, files},
    progress::Progress,
    wording,
};

/// Where a pattern comes from. As a message, it asks for the pattern to be opened.
#[derive(Message, Clone, Debug)]
pub enum PatternSource {
    File(PathBuf),
    StandardInput,
    /// What a second copy of the program read from its standard input, and has handed over.
    Piped(Arc<[u8]>),
    Draft(DraftFile),
    Pasted(String),
    Link(String, SharedView),
    /// A file in the user's folder, to be opened or, with `is_stamp`, floated over the pattern.
    Listed {
        item: ListedFile,
        is_stamp: bool,
    },
}

pub(super) enum Contents {
    Pattern(Box<Pattern>),
    /// The patterns of a text that has several, or for each the reason why it could not be read.
    Post(Vec<Result<Pattern, String>>),
    /// A rule from a rule file, with a sentence that says whether the file was installed.
    Rule(Rule, String),
}

pub(super) type Loaded = Result<Contents, Box<dyn Error + Send + Sync>>;

impl PatternSource {
    /// Returns the path if this is a folder or an archive, which is shown in the library and not opened.
    pub(super) fn collection(&self) -> Option<&Path> {
        let Self::File(path) = self else { return None };
        (HAS_FILE_SYSTEM && is_collection(path)).then_some(path)
    }

    /// If this is a backup, a haul or the record of a board game, returns the message that has it opened as one.
    pub(super) fn as_other_file(&self) -> Option<Picked> {
        let Self::File(path) = self else { return None };
        Some(Picked { purpose: Purpose::of_other_file(path)?, path: path.clone() })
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
            Self::File(path) => rule_files::name_of(path).is_some(),
            Self::Pasted(text) => format::is_rule_file(text),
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
        let path = if let Self::File(path) = &self { Some(path.clone()) } else { None };
        if let Some(path) = &path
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
        let origin = if matches!(self, Self::Draft(_)) { Origin::Stored } else { Origin::Outside };
        let (length, input): (u64, Box<dyn Read>) = match self {
            Self::File(path) | Self::Draft(DraftFile { path, .. }) => {
                let (file, length) = files::open(&path).map_err(|error| wording::io_error(&error))?;
                (length, Box::new(file))
            }
            // This constant guard lets the compiler leave the code for archives out of the web build.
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
            let file = match path {
                Some(path) => rule_files::read_at(&path, input),
                None => rule_files::read(input),
            };
            return adopt_rule(file?, grid, rules);
        }
        let post =
            format::read_post(&mut ProgressReader { input, progress }, &rules, Memory::default(), origin)
                .await;
        if post.len() == 1 {
            let mut pattern = format::first_of(post)?;
            pattern.name = pattern.name.or(name);
            return Ok(Contents::Pattern(pattern.into()));
        }
        let named = (1..).zip(post).map(|(number, posted)| {
            let mut pattern = posted.pattern.map_err(|error| error.to_string())?;
            pattern.name = pattern.name.or(name.as_ref().map(|name| format!("{name} {number}")));
            Ok(pattern)
        });
        Ok(Contents::Post(named.collect()))
    }
}

/// Installs `file` in the user's folder, which is the only folder in `rules`, and returns its rule on `grid`.
fn adopt_rule(file: &'static RuleFile, grid: Option<Grid>, rules: RuleSources) -> Loaded {
    // A pattern that named this rule would get the built-in one instead.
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
    let rule = RuleSources { preloaded: Some(file), ..rules }.rule(&on_grid(&file.name, grid))?;
    Ok(Contents::Rule(rule, sentence))
}

/// A reader that reports progress in the bytes of the file as stored, and fails once the job is cancelled.
struct ProgressReader<'a, R> {
    input: R,
    progress: &'a Progress,
}

impl<R: Read> Read for ProgressReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.check()?;
        self.input.read(buffer).inspect(|&count| self.progress.add(count as u64))
    }
}
