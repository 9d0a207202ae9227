//! Life patterns, from files or standard input.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{Failure, STANDARD_INPUT};
use crate::{
    life::{
        Pattern, ReadError,
        format::{self, rule_files::RuleSources},
        limit::Memory,
    },
    platform::files,
};

/// What to call `path` in a message.
fn name_of(path: &Path) -> String {
    if path == STANDARD_INPUT { "standard input".to_owned() } else { path.display().to_string() }
}

/// The options that say which pattern to work on.
#[derive(Args)]
pub struct PatternArguments {
    /// A pattern file, or - for standard input
    file: PathBuf,
    /// Use this rule and not the file's, such as B36/S23, seeds, 345/2/4, wireworld or B3/S23:T100,100
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// A folder to look in for .rule files, after the pattern's own; it may be given more than once
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    /// The most memory to use, in megabytes [default: a quarter of the machine's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: Option<u32>,
}

impl PatternArguments {
    pub fn memory(&self) -> Memory {
        self.max_memory.map_or_else(Memory::default, |cap| Memory::megabytes(cap as usize))
    }

    pub fn refusal(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::about(name_of(&self.file), cause)
    }

    /// Also prints any notices.
    pub fn read(&self) -> Result<Pattern, Failure> {
        if let Some(folder) = self.rules.iter().find(|folder| !folder.is_dir()) {
            return Err(Failure::about(folder.display(), "there is no such folder"));
        }
        let users = files::user_folders().map(|folders| RuleSources::user_folder(&folders.data));
        let mut rules =
            RuleSources { at_hand: None, folders: self.rules.iter().cloned().chain(users).collect() };
        if self.file != *STANDARD_INPUT {
            rules = rules.beside(&self.file);
        }
        // A mistake in the rule is found before the reading, which may be long.
        let rule = self.rule.as_deref().map(|text| rules.rule_within(text, self.memory())).transpose();
        let rule = rule.map_err(|error| Failure::about("--rule", error))?;
        let mut pattern = self.read_file(&rules).map_err(|error| self.refusal(error))?;
        if let Some(rule) = rule {
            pattern = pattern.with_rule_within(rule, self.memory()).map_err(|error| self.refusal(error))?;
        }
        for notice in pattern.notices() {
            super::warn(format_args!("{}: {notice}", name_of(&self.file)));
        }
        Ok(pattern)
    }

    fn read_file(&self, rules: &RuleSources) -> Result<Pattern, ReadError> {
        if self.file == *STANDARD_INPUT {
            format::read(io::stdin().lock(), rules, self.memory())
        } else {
            format::read(File::open(&self.file)?, rules, self.memory())
        }
    }
}
