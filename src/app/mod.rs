//! The window: a menu and two modes, on Bevy.
//!
//! Mouse, keys and buttons write a mode's command messages, systems apply them to its
//! resources, and sprites and panels mirror those resources. [`Phase`] keeps the three in order.

mod art;
mod cells;
mod help;
mod job;
mod life;
mod menu;
mod pace;
mod screen;
mod settings;
#[cfg(unix)]
mod signals;
mod storage;
#[cfg(test)]
mod tests;
mod tictactoe;
mod ui;
mod window;
mod workarounds;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

pub use self::{life::Source, screen::Screen, storage::Folders, tictactoe::Opponent, window::run};

/// What the window opens on.
#[derive(Resource, Clone, Debug, Default)]
pub struct Launch {
    pub screen: Screen,
    /// The pattern for Life, in place of the glider gun.
    pub source: Option<Source>,
    /// In place of the last one.
    pub opponent: Option<Opponent>,
    /// Where what outlasts the window is kept. Without them, nothing is.
    pub folders: Option<Folders>,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Turns what happened into commands.
    Input,
    /// Changes resources as the commands say.
    Apply,
    /// Makes entities show the resources.
    Present,
}

/// Everything but Bevy's own plugins, which differ between the real window and the tests.
fn add_game(app: &mut App, launch: Launch) {
    app.configure_sets(Update, (Phase::Input, Phase::Apply, Phase::Present).chain());
    app.insert_state(launch.screen).insert_resource(launch);
    app.add_plugins((
        ui::plugin,
        storage::plugin,
        workarounds::plugin,
        pace::plugin,
        screen::plugin,
        settings::plugin,
        art::plugin,
        cells::plugin,
        menu::plugin,
        life::plugin,
        tictactoe::plugin,
        help::plugin,
    ));
    // Each system takes microseconds, which is less than handing it to another thread.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
