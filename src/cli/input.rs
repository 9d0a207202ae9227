//! Patterns and positions, from arguments or standard input.

use std::{
    fs::File,
    io::{self, BufRead},
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};

use super::Failure;
use crate::{
    life::{Pattern, ReadError, Rule, format, limit::Memory},
    tictactoe::{Level, Position, Rules},
};

pub const STANDARD_INPUT: &str = "-";

/// What to call `path` in a message.
pub fn name_of(path: &Path) -> String {
    if path == STANDARD_INPUT { "standard input".to_owned() } else { path.display().to_string() }
}

/// The options that say which pattern to work on.
#[derive(Args)]
pub struct PatternArguments {
    /// A pattern file, or - for standard input
    file: PathBuf,
    /// Use this rule and not the file's, such as B36/S23, seeds or B3/S23:T100,100
    #[arg(long, value_name = "R")]
    rule: Option<String>,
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
        // A mistake in the rule is found before the reading, which may be long.
        let rule = self.rule.as_deref().map(str::parse::<Rule>).transpose();
        let rule = rule.map_err(|error| Failure::about("--rule", error))?;
        let mut pattern = self.read_file().map_err(|error| self.refusal(error))?;
        if let Some(rule) = rule {
            pattern = pattern.with_rule_within(rule, self.memory()).map_err(|error| self.refusal(error))?;
        }
        for notice in pattern.notices() {
            super::warn(format_args!("{}: {notice}", name_of(&self.file)));
        }
        Ok(pattern)
    }

    fn read_file(&self) -> Result<Pattern, ReadError> {
        if self.file == *STANDARD_INPUT {
            format::read(io::stdin().lock(), self.memory())
        } else {
            format::read(File::open(&self.file)?, self.memory())
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LevelName {
    Easy,
    Medium,
    Hard,
    Best,
}

impl From<LevelName> for Level {
    fn from(name: LevelName) -> Self {
        match name {
            LevelName::Easy => Self::Easy,
            LevelName::Medium => Self::Medium,
            LevelName::Hard => Self::Hard,
            LevelName::Best => Self::Best,
        }
    }
}

/// The options that say which game a position is from.
#[derive(Args)]
pub struct GameArguments {
    /// How many marks in a row make a line [default: the shorter side, at most 5]
    #[arg(long)]
    k: Option<u8>,
    /// Making a line loses
    #[arg(long)]
    misere: bool,
}

impl GameArguments {
    pub fn position(&self, text: &str) -> Result<Position, String> {
        let usual = Rules::implied_by(text).map_err(|error| error.to_string())?;
        let rules = Rules::new(usual.rows(), usual.columns(), self.k.unwrap_or(usual.k()))
            .map_err(|error| error.to_string())?;
        Position::parse(text, rules.with_misere(self.misere)).map_err(|error| error.to_string())
    }
}

/// Why one position got no answer.
pub enum Unanswered {
    Refused(String),
    Failed(Failure),
}

impl From<String> for Unanswered {
    fn from(reason: String) -> Self {
        Self::Refused(reason)
    }
}

impl From<Failure> for Unanswered {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// Calls `answer` with `argument`, or if that is `-` with each line of standard input as it comes.
pub fn for_each_position(
    argument: &str,
    mut answer: impl FnMut(&str) -> Result<(), Unanswered>,
) -> Result<(), Failure> {
    let mut answer = |text: &str, place: &str| {
        answer(text).map_err(|unanswered| match unanswered {
            Unanswered::Refused(reason) => Failure::about(format!("{place}{text:.400}"), reason),
            Unanswered::Failed(failure) => failure,
        })
    };
    if argument != STANDARD_INPUT {
        return answer(argument, "");
    }
    for (number, line) in (1..).zip(io::stdin().lock().lines()) {
        let place = format!("standard input: line {number}");
        let line = line.map_err(|error| Failure::about(&place, error))?;
        let text = line.trim_start_matches('\u{feff}').trim();
        if !text.is_empty() {
            answer(text, &format!("{place}: "))?;
        }
    }
    Ok(())
}
