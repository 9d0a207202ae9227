//! `ninefold`, `ninefold life` and `ninefold tictactoe`: opening the window.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use ninefold::{
    internal::launch::{self, Opening},
    tictactoe::Level,
};

use super::{Failure, STANDARD_INPUT};

#[derive(Args)]
pub struct LifeArguments {
    /// A pattern file to open, or - for standard input
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct TicTacToeArguments {
    /// Who to play against [default: the last opponent, or easy]
    #[arg(long, value_enum)]
    opponent: Option<OpponentName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum OpponentName {
    Human,
    Easy,
    Medium,
    Hard,
    Best,
}

pub fn menu() -> Result<(), Failure> {
    launch::open(Opening::Menu).map_err(Failure::Refused)
}

pub fn life(arguments: LifeArguments) -> Result<(), Failure> {
    let opening = match arguments.file {
        Some(path) if path == *STANDARD_INPUT => Opening::LifeFromStandardInput,
        file => Opening::Life(file),
    };
    launch::open(opening).map_err(Failure::Refused)
}

pub fn tictactoe(arguments: &TicTacToeArguments) -> Result<(), Failure> {
    let opening = match arguments.opponent {
        None => Opening::TicTacToe,
        Some(OpponentName::Human) => Opening::TicTacToeForTwo,
        Some(OpponentName::Easy) => Opening::TicTacToeAgainst(Level::Easy),
        Some(OpponentName::Medium) => Opening::TicTacToeAgainst(Level::Medium),
        Some(OpponentName::Hard) => Opening::TicTacToeAgainst(Level::Hard),
        Some(OpponentName::Best) => Opening::TicTacToeAgainst(Level::Best),
    };
    launch::open(opening).map_err(Failure::Refused)
}
