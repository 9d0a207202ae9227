//! Workarounds for problems in egui and `bevy_egui`. Each says when it can be removed.

use bevy::{
    asset::AssetEventSystems,
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::{MouseScrollUnit, MouseWheel},
    },
    platform::collections::HashMap,
    prelude::*,
};
use bevy_egui::{EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, egui};

use crate::platform::OWNS_WINDOW;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (drop_unchanged_modifiers, stay_focused.run_if(|| !OWNS_WINDOW))
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(First, (release_keys_as_pressed, scroll_in_logical_pixels));
    upload_glyphs_in_their_own_frame(app);
}

/// `bevy_egui` 0.42 adds new glyphs to the font atlas in no fixed order relative to Bevy's asset events. If
/// the events run first, the GPU gets the atlas a frame late, and text is drawn with letters missing.
/// Remove this when `bevy_egui` orders the two.
fn upload_glyphs_in_their_own_frame(app: &mut App) {
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// Gives each key's release the same logical key as its press. `bevy_egui` 0.42 tracks modifiers by logical
/// key, which can change while a key is down: after Shift, X11 reports Alt as Meta, and Alt would then be
/// stuck. Remove this when `bevy_egui` tracks physical keys.
fn release_keys_as_pressed(
    mut inputs: MessageMutator<KeyboardInput>,
    mut down: Local<HashMap<KeyCode, Key>>,
) {
    for input in inputs.read().filter(|input| !input.repeat) {
        if input.state.is_pressed() {
            down.insert(input.key_code, input.logical_key.clone());
        } else if let Some(key) = down.remove(&input.key_code) {
            input.logical_key = key;
        }
    }
}

/// `bevy_egui` 0.42 treats a trackpad's physical pixels as points, and so scrolls twice as far on a Retina
/// screen. Remove this when it converts them.
fn scroll_in_logical_pixels(mut wheels: MessageMutator<MouseWheel>, window: Single<&Window>) {
    for wheel in wheels.read().filter(|wheel| wheel.unit == MouseScrollUnit::Pixel) {
        (wheel.x, wheel.y) = (wheel.x / window.scale_factor(), wheel.y / window.scale_factor());
    }
}

/// To open a phone's keyboard, `bevy_egui` 0.42 focuses a hidden HTML field. It then tells egui that the
/// window has lost focus, so no text cursor is shown. Remove this when it no longer does.
fn stay_focused(mut input: Single<&mut EguiInput>) {
    input.focused = true;
}

/// `bevy_egui` 0.42 reports the modifier keys on every frame, and egui answers any event by requesting
/// another frame, so the window would never sleep. Remove this when only changes are reported.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        _ => true,
    });
}

/// egui 0.36 panics on a click in a scroll bar that is shorter than its handle. Remove this when that is
/// fixed.
pub const MIN_SCROLL_BAR_LENGTH: f32 = 32.0;

/// Returns the position of a tap that began and ended within this frame. egui's slider senses only drags,
/// and misses such a tap. Remove this when it senses clicks.
pub fn tap_within_frame(ui: &egui::Ui) -> Option<egui::Pos2> {
    ui.input(|input| {
        let pointer = &input.pointer;
        pointer.interact_pos().filter(|_| pointer.primary_pressed() && pointer.primary_released())
    })
}
