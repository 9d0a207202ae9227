//! `ninefold`, `ninefold life` and `ninefold tictactoe`: opening the window.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Failure;

#[derive(Args)]
pub struct LifeArguments {
    /// A pattern file to open, or - for standard input
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct TicTacToeArguments {
    /// Who to play against [default: the last opponent, or medium]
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

/// What the window opens on.
enum Opening {
    Menu,
    Life(Option<PathBuf>),
    TicTacToe(Option<OpponentName>),
}

pub fn menu() -> Result<(), Failure> {
    open(Opening::Menu)
}

pub fn life(arguments: LifeArguments) -> Result<(), Failure> {
    open(Opening::Life(arguments.file))
}

pub fn tictactoe(arguments: &TicTacToeArguments) -> Result<(), Failure> {
    open(Opening::TicTacToe(arguments.opponent))
}

#[cfg(feature = "gui")]
fn open(opening: Opening) -> Result<(), Failure> {
    use crate::{
        app::{self, Launch, Opponent, Screen, Source},
        platform::files,
        tictactoe::Level,
    };

    let launch = match opening {
        Opening::Menu => Launch::default(),
        Opening::Life(file) => {
            let source = match file {
                Some(path) if path == *super::STANDARD_INPUT => Some(Source::StandardInput),
                // A mistyped name or subcommand is best answered where it was typed. What is wrong
                // inside a file is shown in the window, which reads it in the background.
                Some(path) => {
                    let refuse = |error| Failure::about(path.display(), crate::wording::io_error(&error));
                    path.metadata().map_err(refuse)?;
                    Some(Source::File(path))
                }
                None => None,
            };
            Launch { screen: Screen::Life, source, ..Launch::default() }
        }
        Opening::TicTacToe(name) => {
            let opponent = name.map(|name| match name {
                OpponentName::Human => Opponent::Human,
                OpponentName::Easy => Opponent::Computer(Level::Easy),
                OpponentName::Medium => Opponent::Computer(Level::Medium),
                OpponentName::Hard => Opponent::Computer(Level::Hard),
                OpponentName::Best => Opponent::Computer(Level::Best),
            });
            Launch { screen: Screen::TicTacToe, opponent, ..Launch::default() }
        }
    };
    app::run(Launch { folders: files::user_folders(), ..launch })
        .map_err(|error| Failure::Refused(error.to_string()))
}

#[cfg(not(feature = "gui"))]
fn open(_: Opening) -> Result<(), Failure> {
    Err(Failure::Refused(
        "this build has no window; build it with the feature \"gui\", or see --help".to_owned(),
    ))
}
