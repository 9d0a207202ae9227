//! What is done only because of how a dependency behaves. Each entry says when it can go.

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::window::WindowError;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// `bevy_egui` 0.42 reports the modifier keys on every frame, and egui answers any event with a
/// request for another frame, so the window never rests. Can go when only changes are reported.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        _ => true,
    });
}

/// Bevy 0.19 panics when it finds no display or no graphics adapter, and the message is all that
/// tells the causes apart. Can go when its plugins return errors.
pub fn explain_startup_panic(message: String) -> WindowError {
    if message.contains("Unable to find a GPU") {
        WindowError::NoGraphicsDriver
    } else if message.contains("libxkbcommon") {
        WindowError::NoKeyboardLibrary
    } else if message.contains("Failed to build event loop") && !message.contains("LibraryOpenError") {
        WindowError::NoDisplay
    } else {
        WindowError::Other(message)
    }
}
