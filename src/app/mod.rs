//! The window: a menu, two modes and what grows out of them, on Bevy.
//!
//! Mouse, keys and buttons write a feature's command messages, systems apply them to its
//! resources, and sprites and panels mirror those resources. [`Phase`] keeps the three in order.
//!
//! The folders are layers, and each uses only those before it: [`runtime`], [`ui`], [`input`], [`feedback`],
//! [`drawing`], [`screens`].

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
    instance::{Claim, Request},
    runtime::{
        schedule::{Exit, Phase},
        storage::Storage,
        task,
        window::{self, WindowError},
    },
    screens::{common::thinking, lessons, life, tictactoe},
};
pub use self::{
    runtime::schedule::Screen,
    screens::{life::Source, tictactoe::Opponent},
};
use crate::{
    platform::{self, Folders},
    progress::Progress,
    wording,
};

/// What the window opens on.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub screen: Screen,
    /// The pattern for Life, in place of the glider gun.
    pub source: Option<Source>,
    /// In place of the last one.
    pub opponent: Option<Opponent>,
    /// Where what outlasts the window is kept. Without them, nothing is.
    pub folders: Option<Folders>,
}

/// Runs the game until its window is closed. If it is running already, that window is given the launch instead.
pub fn run(mut launch: Launch) -> Result<(), WindowError> {
    if platform::page::answer_if_worker(answer_request) {
        return Ok(());
    }
    let _lock = match launch.folders.as_ref().filter(|_| platform::HAS_FILE_SYSTEM) {
        Some(folders) => {
            let mut request =
                Request { screen: launch.screen, source: launch.source, opponent: launch.opponent };
            let claim = instance::claim(&folders.data, &mut request);
            let claim = claim.map_err(|error| WindowError::AlreadyOpen(wording::io_error(&error)))?;
            let Claim::Sole(lock) = claim else {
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
    thinking::ChooseMove,
    thinking::FindUnbeatableSides,
    thinking::RateMoves,
    thinking::GiveHint,
    thinking::ReviewGame,
    thinking::AnswerPuzzleMove,
    thinking::SetDailyPuzzle,
    lessons::JudgeMarks,
    life::StudyPattern,
    life::ExportPicture,
    life::HuntSoups,
    life::OpenSoup,
];

/// Everything but Bevy's own plugins, which differ between the real window and the tests.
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
        app.world_mut().resource_mut::<tictactoe::Session>().set_opponent(opponent);
    }
    // Each system takes microseconds, which is less than handing it to another thread.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
