//! What is done only because of how egui and its libraries behave. Each entry says when it can go.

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

/// `bevy_egui` 0.42 writes new glyphs into the font atlas with no order against Bevy's asset events. When the
/// events go first, the GPU gets the atlas a frame after the text, which is drawn with a gap. Can go when it
/// orders the two.
fn upload_glyphs_in_their_own_frame(app: &mut App) {
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// `bevy_egui` 0.42 knows modifiers by their meaning, which can change while they are down: after Shift,
/// X11 calls Alt Meta. It would then wait for ever for one to come up. Can go when it knows them by place.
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

/// `bevy_egui` 0.42 takes a trackpad's physical pixels for points, and so scrolls twice as far on a Retina
/// screen. Can go when it converts them.
fn scroll_in_logical_pixels(mut wheels: MessageMutator<MouseWheel>, window: Single<&Window>) {
    for wheel in wheels.read().filter(|wheel| wheel.unit == MouseScrollUnit::Pixel) {
        (wheel.x, wheel.y) = (wheel.x / window.scale_factor(), wheel.y / window.scale_factor());
    }
}

/// `bevy_egui` 0.42 gives the focus to a hidden field to open a phone's keyboard, and then tells egui that it
/// has none, so no text cursor is shown. Can go when it does not.
fn stay_focused(mut input: Single<&mut EguiInput>) {
    input.focused = true;
}

/// `bevy_egui` 0.42 reports the modifier keys on every frame, and egui answers any event with a
/// request for another frame, so the window never rests. Can go when only changes are reported.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        _ => true,
    });
}

/// egui 0.36 panics at a click on a scroll bar that is shorter than its handle. Can go when it does not.
pub const MIN_SCROLL_BAR_LENGTH: f32 = 32.0;

/// egui's slider knows only drags, and misses a tap that is over within one frame. Can go when it
/// senses clicks.
pub fn tap_within_frame(ui: &egui::Ui) -> Option<egui::Pos2> {
    ui.input(|input| {
        let pointer = &input.pointer;
        pointer.interact_pos().filter(|_| pointer.primary_pressed() && pointer.primary_released())
    })
}
