//! The options that `run`, `identify` and `census` share, and reading their pattern from a file or standard
//! input.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use clap::Args;
use ninefold::{
    internal::wording::{counted, one_line},
    life::{Limits, Pattern, ReadError, RuleSources},
};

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
    /// Which pattern to take from a text that has several, by its number or its name [default: the first]
    #[arg(long = "pattern", value_name = "N|NAME")]
    choice: Option<String>,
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
        let mut pattern = self.choose(self.read_file(&rules).map_err(|error| self.refusal(error))?)?;
        if let Some(rule) = rule {
            pattern = pattern.with_rule_within(rule, &self.limits()).map_err(|error| self.refusal(error))?;
        }
        for notice in pattern.notices() {
            super::warn(format_args!("{}: {notice}", name_of(&self.file)));
        }
        Ok(pattern)
    }

    fn read_file(&self, rules: &RuleSources) -> Result<Vec<Result<Pattern, ReadError>>, ReadError> {
        Ok(if self.file == *STANDARD_INPUT {
            Pattern::read_all(io::stdin().lock(), rules, &self.limits())
        } else {
            Pattern::read_all(File::open(&self.file)?, rules, &self.limits())
        })
    }

    /// Returns the pattern that `--pattern` asks for, or else the first, with a notice that names the others.
    fn choose(&self, mut patterns: Vec<Result<Pattern, ReadError>>) -> Result<Pattern, Failure> {
        let describe = |(number, pattern): (usize, &Result<Pattern, ReadError>)| match pattern {
            Ok(pattern) if let Some(name) = pattern.name() => format!("{number} \"{:.60}\"", one_line(name)),
            Ok(pattern) => format!("{number} ({})", counted(pattern.population() as u64, "cell")),
            Err(_) => format!("{number} (unreadable)"),
        };
        let list = (1..).zip(&patterns).map(describe).collect::<Vec<_>>().join(", ");
        let index = match &self.choice {
            _ if matches!(patterns[..], [Err(_)]) => 0,
            Some(choice) => {
                let is_named = |pattern: &Result<Pattern, ReadError>| {
                    pattern.iter().filter_map(Pattern::name).any(|name| name.eq_ignore_ascii_case(choice))
                };
                let numbered = (0..patterns.len()).find(|index| choice.parse() == Ok(index + 1));
                let index = numbered.or_else(|| patterns.iter().position(is_named));
                index
                    .ok_or_else(|| self.refusal(format_args!("it has no pattern {choice:?}, only {list}")))?
            }
            None if patterns.len() > 1 && patterns[0].is_ok() => {
                let (name, count) = (name_of(&self.file), patterns.len());
                super::warn(format_args!(
                    "{name}: It has {count} patterns, and only the first was read. Choose with --pattern: {list}."
                ));
                0
            }
            None => 0,
        };
        patterns.swap_remove(index).map_err(|error| self.refusal(error))
    }
}
