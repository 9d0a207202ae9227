//! The options that `run`, `identify` and `census` share, and reading their pattern from a file or standard
//! input.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use clap::Args;
use ninefold::life::{Limits, Pattern, ReadError, RuleSources};

use super::{Failure, STANDARD_INPUT};

/// Returns what a message calls `path`.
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
    pub fn limits(&self) -> Limits {
        self.max_memory.map_or_else(Limits::new, |megabytes| Limits::new().with_megabytes(megabytes as usize))
    }

    pub fn refusal(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::about(name_of(&self.file), cause)
    }

    /// Reads the pattern, applies `--rule`, and prints any notices to standard error.
    pub fn read(&self) -> Result<Pattern, Failure> {
        if let Some(folder) = self.rules.iter().find(|folder| !folder.is_dir()) {
            return Err(Failure::about(folder.display(), "there is no such folder"));
        }
        let mut rules =
            self.rules.iter().fold(RuleSources::new(), RuleSources::with_folder).with_user_folder();
        if self.file != *STANDARD_INPUT {
            rules = rules.beside(&self.file);
        }
        // The rule is parsed first, so that a mistake in it is reported before a long read.
        let rule = self.rule.as_deref().map(|text| rules.rule_within(text, &self.limits())).transpose();
        let rule = rule.map_err(|error| Failure::about("--rule", error))?;
        let mut pattern = self.read_file(&rules).map_err(|error| self.refusal(error))?;
        if let Some(rule) = rule {
            pattern = pattern.with_rule_within(rule, &self.limits()).map_err(|error| self.refusal(error))?;
        }
        for notice in pattern.notices() {
            super::warn(format_args!("{}: {notice}", name_of(&self.file)));
        }
        Ok(pattern)
    }

    fn read_file(&self, rules: &RuleSources) -> Result<Pattern, ReadError> {
        if self.file == *STANDARD_INPUT {
            Pattern::read_within(io::stdin().lock(), rules, &self.limits())
        } else {
            Pattern::read_within(File::open(&self.file)?, rules, &self.limits())
        }
    }
}
