//! Tic-tac-toe positions, from arguments or standard input.

use std::io::{self, BufRead};

use clap::{Args, ValueEnum};

use super::{Failure, STANDARD_INPUT};
use crate::tictactoe::{Level, Mark, Position, Rules};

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

#[derive(Clone, Copy, ValueEnum)]
enum MarkName {
    X,
    O,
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
    /// Who moved first [default: whoever has more marks, or else x]
    #[arg(long, value_enum, value_name = "MARK", ignore_case = true)]
    first: Option<MarkName>,
}

impl GameArguments {
    pub fn position(&self, text: &str) -> Result<Position, String> {
        let usual = Rules::implied_by(text).map_err(|error| error.to_string())?;
        let rules = Rules::new(usual.rows(), usual.columns(), self.k.unwrap_or(usual.k()))
            .map_err(|error| error.to_string())?;
        self.position_of(text, rules.with_misere(self.misere))
    }

    pub fn position_of(&self, text: &str, rules: Rules) -> Result<Position, String> {
        let parse = |first| Position::parse_with_first(text, rules, first);
        parse(self.first.map(|name| Mark::BOTH[name as usize])).map_err(|error| {
            let could_be_os = self.first.is_none() && parse(Some(Mark::O)).is_ok();
            format!("{error}{}", if could_be_os { "; if O moved first, add --first o" } else { "" })
        })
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
