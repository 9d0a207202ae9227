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

#[cfg(feature = "gui")]
pub use self::launch::{life, menu, tictactoe};
#[cfg(not(feature = "gui"))]
pub use self::refusal::{life, menu, tictactoe};

#[cfg(feature = "gui")]
mod launch {
    use super::{Failure, LifeArguments, OpponentName, TicTacToeArguments};
    use crate::{
        app::{self, Launch, Opponent, Screen, Source},
        cli::STANDARD_INPUT,
        platform::files,
        tictactoe::Level,
        wording,
    };

    pub fn menu() -> Result<(), Failure> {
        open(Launch::default())
    }

    pub fn life(arguments: LifeArguments) -> Result<(), Failure> {
        let source = match arguments.file {
            Some(path) if path == *STANDARD_INPUT => Some(Source::StandardInput),
            // A mistyped file name or subcommand is best reported on the terminal. A fault inside the file is
            // shown in the window, which reads it in the background.
            Some(path) => {
                path.metadata().map_err(|error| Failure::about(path.display(), wording::io_error(&error)))?;
                Some(Source::File(path))
            }
            None => None,
        };
        open(Launch { screen: Screen::Life, source, ..Launch::default() })
    }

    pub fn tictactoe(arguments: &TicTacToeArguments) -> Result<(), Failure> {
        let opponent = arguments.opponent.map(|name| match name {
            OpponentName::Human => Opponent::Human,
            OpponentName::Easy => Opponent::Computer(Level::Easy),
            OpponentName::Medium => Opponent::Computer(Level::Medium),
            OpponentName::Hard => Opponent::Computer(Level::Hard),
            OpponentName::Best => Opponent::Computer(Level::Best),
        });
        open(Launch { screen: Screen::TicTacToe, opponent, ..Launch::default() })
    }

    fn open(launch: Launch) -> Result<(), Failure> {
        app::run(Launch { folders: files::user_folders(), ..launch })
            .map_err(|error| Failure::Refused(error.to_string()))
    }
}

#[cfg(not(feature = "gui"))]
mod refusal {
    use super::{Failure, LifeArguments, TicTacToeArguments};

    pub fn menu() -> Result<(), Failure> {
        Err(Failure::Refused(
            "this build has no window; build it with the feature \"gui\", or see --help".to_owned(),
        ))
    }

    pub fn life(_: LifeArguments) -> Result<(), Failure> {
        menu()
    }

    pub fn tictactoe(_: &TicTacToeArguments) -> Result<(), Failure> {
        menu()
    }
}
