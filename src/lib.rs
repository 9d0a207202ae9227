//! Conway's Game of Life and tic-tac-toe: the games behind the `ninefold` program, as a library.
//!
//! - [`life`] reads, edits, runs, identifies and writes patterns, and searches random soups.
//! - [`tictactoe`] knows the rules, solves positions and plays.
//! - [`duel`] is a game for two players on a Life board.
//!
//! None of them needs a window. Turn off the default feature `gui` to build them without Bevy:
//!
//! ```toml
//! ninefold = { path = "../ninefold", default-features = false }
//! ```
//!
//! Every call is synchronous. Slow work can be watched and cancelled through a [`Progress`].

#[cfg(feature = "gui")]
mod app;
mod bits;
mod count;
mod course;
pub mod duel;
mod launch;
pub mod life;
#[doc(hidden)]
mod online;
#[doc(hidden)]
mod platform;
mod progress;
#[doc(hidden)]
mod script;
pub mod tictactoe;
#[cfg(any(feature = "viewer", test))]
#[doc(hidden)]
pub mod viewer;
#[doc(hidden)]
mod wording;

pub use progress::Progress;

/// What the `ninefold` program needs besides the games. It is not part of the library, and may change at any
/// time.
#[doc(hidden)]
pub mod internal {
    pub use crate::tictactoe::solver::make_opening_book;

    pub mod launch {
        pub use crate::launch::{Opening, open};
    }

    pub mod count {
        pub use crate::count::parse;
    }

    pub mod online {
        pub use crate::online::*;
    }

    pub mod platform {
        pub use crate::platform::{HAS_COMMAND_LINE, Instant, as_utf8, desktop_data_folder, on_interrupt};

        pub mod files {
            pub use crate::platform::files::{replace, user_folders};
        }
    }

    pub mod script {
        pub use crate::script::*;
    }

    pub mod wording {
        pub use crate::wording::{capitalised, counted, file_name, grouped, io_error, one_line, warn};
    }
}

/// Runs the guide's code as documentation tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;
