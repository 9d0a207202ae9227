//! The graphical application, built on Bevy and egui: a menu, Life, tic-tac-toe, and the lessons,
//! challenges, puzzles and duel that go with them.
//!
//! Data flows one way. The mouse, keys and buttons write *commands*, which are Bevy messages with one enum
//! for each feature. Systems apply the commands to resources, and sprites and panels only display those
//! resources. [`Phase`] keeps these three steps in order.
//!
//! The folders are layers, and each uses only those above it:
//!
//! | Folder | Contents |
//! |---|---|
//! | [`runtime`] | The order of a frame, frame pacing, background jobs, storage and the window |
//! | [`ui`] | Widgets, dialogs, colours, responsive layout and the types that describe shortcuts |
//! | [`input`] | Keys and commands, pointer gestures, the clipboard and links |
//! | [`feedback`] | Notices, progress bars, sound, celebrations and achievements |
//! | [`drawing`] | The sprite board and the texture of cells |
//! | [`screens`] | One folder for each screen |

mod drawing;
mod feedback;
mod input;
mod instance;
mod runtime;
mod screens;
#[cfg(test)]
mod tests;
mod ui;

use std::sync::Arc;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

use self::{
    feedback::sound,
    instance::{InstanceClaim, LaunchRequest},
    runtime::{
        schedule::{ExitPhase, Phase},
        storage::Storage,
        task,
        window::{self, WindowError},
    },
    screens::{common::thinking, lessons, life, tictactoe},
};
pub use self::{
    runtime::schedule::Screen,
    screens::{life::PatternSource, tictactoe::Opponent},
};
use crate::{
    platform::{self, Folders},
    progress::Progress,
    wording,
};

/// The options that the window starts with, usually from the command line.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub screen: Screen,
    /// The pattern that Life opens instead of the glider gun.
    pub source: Option<PatternSource>,
    /// The tic-tac-toe opponent. `None` keeps the one from the last session.
    pub opponent: Option<Opponent>,
    /// Where settings and work are stored between sessions. With `None`, nothing is stored.
    pub folders: Option<Folders>,
}

/// Opens the window and runs the game until the window is closed.
///
/// If another copy of the program is already running, this passes `launch` to that copy and returns.
pub fn run(mut launch: Launch) -> Result<(), WindowError> {
    if platform::page::answer_if_worker(answer_request) {
        return Ok(());
    }
    let _lock = match launch.folders.as_ref().filter(|_| platform::HAS_FILE_SYSTEM) {
        Some(folders) => {
            let mut request =
                LaunchRequest { screen: launch.screen, source: launch.source, opponent: launch.opponent };
            let claim = instance::claim(&folders.data, &mut request);
            let claim = claim.map_err(|error| WindowError::AlreadyOpen(wording::io_error(&error)))?;
            let InstanceClaim::Sole(lock) = claim else {
                wording::warn("it is open already, and its window has taken over");
                return Ok(());
            };
            launch.source = request.source;
            lock
        }
        None => None,
    };
    window::run(|app| {
        add_game(app.init_resource::<sound::Speaker>().init_resource::<life::SystemDialog>(), launch);
        app.add_plugins(input::system_events::plugin);
    })
}

task::register_tasks![
    thinking::TakeTurn,
    thinking::FindUnbeatableSides,
    thinking::RateMoves,
    thinking::ExplainBestMove,
    thinking::GivePuzzleHint,
    thinking::AnswerPuzzleMove,
    thinking::SetDailyPuzzle,
    lessons::JudgeMarks,
    life::StudyPattern,
    life::ExportPicture,
    life::HuntSoups,
    life::OpenSoup,
    life::CutOutSource,
    life::SolverStep,
    life::FindPlacements,
];

/// Adds the whole game to `app`, except Bevy's own plugins, which differ between the real window and the
/// tests.
fn add_game(app: &mut App, Launch { screen, source, opponent, folders }: Launch) {
    app.insert_state(screen);
    app.insert_resource(Storage::new(folders));
    app.add_plugins((
        runtime::plugin,
        ui::plugin,
        input::plugin,
        feedback::plugin,
        drawing::plugin,
        screens::plugin,
        instance::plugin,
    ));
    app.insert_resource(life::FirstSource(source));
    if let Some(opponent) = opponent {
        app.world_mut().resource_mut::<tictactoe::TicTacToeSession>().challenge(opponent);
    }
    // Each system takes microseconds, which is less than the cost of handing it to another thread.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
