//! The options that say how a pattern is to be read, and reading one.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use clap::Args;
use ninefold::{
    internal::wording::{counted, one_line},
    life::{Limits, Pattern, ReadError, Rule, RuleSources},
};

use super::{Failure, STANDARD_INPUT};

#[derive(Args, Default)]
pub struct PatternArguments {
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
    /// Returns the default options, with more folders of rules.
    pub fn with_rules(folders: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { rules: folders.into_iter().collect(), ..Self::default() }
    }

    pub fn limits(&self) -> Limits {
        self.max_memory.map_or_else(Limits::new, |megabytes| Limits::new().with_megabytes(megabytes as usize))
    }

    pub fn has_choice(&self) -> bool {
        self.choice.is_some()
    }

    /// Checks the options, so that a mistake in them is reported once, and before a long read. A rule can be
    /// checked only if no pattern's folder could hold its file.
    pub fn check(&self, has_no_folders: bool) -> Result<(), Failure> {
        if let Some(folder) = self.rules.iter().find(|folder| !folder.is_dir()) {
            return Err(Failure::about(folder.display(), "there is no such folder"));
        }
        if has_no_folders { self.rule(&self.rule_sources()).map(drop) } else { Ok(()) }
    }

    fn rule_sources(&self) -> RuleSources {
        self.rules.iter().fold(RuleSources::new(), RuleSources::with_folder).with_user_folder()
    }

    fn rule(&self, sources: &RuleSources) -> Result<Option<Rule>, Failure> {
        let rule = self.rule.as_deref().map(|text| sources.rule_within(text, &self.limits())).transpose();
        rule.map_err(|error| Failure::about("--rule", error))
    }

    /// Reads a pattern from `input`, which is all or part of `file`, and applies `--rule`. Any notices go to
    /// standard error, under `name`.
    pub fn read(&self, input: impl Read, file: &Path, name: &str) -> Result<Pattern, Failure> {
        let sources =
            if file == STANDARD_INPUT { self.rule_sources() } else { self.rule_sources().beside(file) };
        let rule = self.rule(&sources)?;
        let mut pattern = self.choose(Pattern::read_all(input, &sources, &self.limits()), name)?;
        if let Some(rule) = rule {
            pattern = pattern.with_rule_within(rule, &self.limits()).map_err(Failure::refused)?;
        }
        for notice in pattern.notices() {
            super::warn(format_args!("{name}: {notice}"));
        }
        Ok(pattern)
    }

    /// Returns the pattern that `--pattern` asks for, or else the first, with a notice that names the others.
    fn choose(&self, mut patterns: Vec<Result<Pattern, ReadError>>, name: &str) -> Result<Pattern, Failure> {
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
                index.ok_or_else(|| {
                    Failure::refused(format_args!("it has no pattern {choice:?}, only {list}"))
                })?
            }
            None if patterns.len() > 1 && patterns[0].is_ok() => {
                let count = patterns.len();
                super::warn(format_args!(
                    "{name}: It has {count} patterns, and only the first was read. Choose with --pattern: {list}. --list takes each."
                ));
                0
            }
            None => 0,
        };
        patterns.swap_remove(index).map_err(Failure::refused)
    }
}
