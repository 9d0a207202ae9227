//! The screens, and the order in which a frame's systems run.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, (Phase::Input, Phase::Apply, Phase::Present).chain());
    let exit = (Exit::Edits, Exit::Autosave, Exit::Rest).chain().after(bevy::window::ExitSystems);
    app.configure_sets(Last, exit.run_if(on_message::<AppExit>));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Screen {
    #[default]
    Menu,
    Life,
    TicTacToe,
    Learn,
    Challenges,
    Puzzles,
    Duel,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Turns what happened into commands.
    Input,
    /// Changes resources as the commands say.
    Apply,
    /// Makes entities show the resources.
    Present,
}

/// What is finished and written as the program ends.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exit {
    Edits,
    Autosave,
    Rest,
}
