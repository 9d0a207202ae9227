//! Opening the window for the command line, without exposing any of the app's types.

use std::path::PathBuf;

use crate::tictactoe::Level;

/// What the window opens on.
#[derive(Debug)]
pub enum Opening {
    /// The menu.
    Menu,
    /// Life, with the pattern in this file if there is one.
    Life(Option<PathBuf>),
    /// Life, with the pattern on standard input.
    LifeFromStandardInput,
    /// Tic-tac-toe, against the last opponent.
    TicTacToe,
    /// Tic-tac-toe for two people.
    TicTacToeForTwo,
    /// Tic-tac-toe against the computer.
    TicTacToeAgainst(Level),
}

/// Runs the window until it is closed. The error is one line for the user.
#[cfg(feature = "gui")]
pub fn open(opening: Opening) -> Result<(), String> {
    use crate::{
        app::{self, Launch, Opponent, PatternSource, Screen},
        platform::files,
        wording,
    };

    let life = |source| Launch { screen: Screen::Life, source, ..Launch::default() };
    let tictactoe = |opponent| Launch { screen: Screen::TicTacToe, opponent, ..Launch::default() };
    let launch = match opening {
        Opening::Menu => Launch::default(),
        Opening::Life(None) => life(None),
        // A mistyped file name or subcommand is best reported on the terminal. A fault inside the file is
        // shown in the window, which reads it in the background.
        Opening::Life(Some(path)) => {
            path.metadata().map_err(|error| format!("{}: {}", path.display(), wording::io_error(&error)))?;
            life(Some(PatternSource::File(path)))
        }
        Opening::LifeFromStandardInput => life(Some(PatternSource::StandardInput)),
        Opening::TicTacToe => tictactoe(None),
        Opening::TicTacToeForTwo => tictactoe(Some(Opponent::Human)),
        Opening::TicTacToeAgainst(level) => tictactoe(Some(Opponent::Computer(level))),
    };
    app::run(Launch { folders: files::user_folders(), ..launch }).map_err(|error| error.to_string())
}

/// Fails, because this build has no window.
#[cfg(not(feature = "gui"))]
pub fn open(_: Opening) -> Result<(), String> {
    Err("this build has no window; build it with the feature \"gui\", or see --help".to_owned())
}
