//! The screens, and the order in which a frame's systems run.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, (Phase::Input, Phase::Apply, Phase::Present).chain());
    let exit =
        (ExitPhase::Edits, ExitPhase::Autosave, ExitPhase::Rest).chain().after(bevy::window::ExitSystems);
    app.configure_sets(Last, exit.run_if(on_message::<AppExit>));
}

/// The screen that the window is showing.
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
    /// Games with friends who are somewhere else.
    Friends,
}

/// The system sets of `Update`, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Turns key presses and gestures into commands.
    Input,
    /// Applies commands to resources.
    Apply,
    /// Updates entities to show the resources.
    Present,
}

/// The system sets that run when the program quits, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExitPhase {
    /// Finishes any edit or save of the pattern that is in progress.
    Edits,
    /// Stores the open patterns.
    Autosave,
    /// Completes all other writes.
    Rest,
}
