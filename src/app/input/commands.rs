//! Registers a feature's command type, which connects its keys and sets when it is applied.

use bevy::{ecs::system::ScheduleSystem, prelude::*};

use super::{keyboard::KeyPress, shortcuts::Shortcuts};
use crate::app::{
    Phase, Screen,
    ui::{
        Gui,
        dialog::Dialog,
        keymap::Keymap,
        keys::{Chord, HasShortcuts},
    },
};

/// Registers the command type `C`: adds it as a message, connects its keys, and lists it in the help and
/// the command list.
///
/// The keys work on `screens`, or everywhere if that is empty. `apply` is the system that reads the
/// commands. It runs in [`Phase::Apply`], after the systems of all earlier registrations.
pub fn register<C: HasShortcuts, M>(
    app: &mut App,
    screens: &'static [Screen],
    apply: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    app.world_mut().get_resource_or_init::<Shortcuts>().add::<C>(screens);
    let mut last = app.world_mut().get_resource_or_init::<ApplyOrder>();
    last.0 += 1;
    let order = last.0;
    app.configure_sets(Update, ApplyOrder(order).after(ApplyOrder(order - 1)).in_set(Phase::Apply));
    app.add_message::<C>();
    if screens.len() > 1 {
        drop_on_change_of_screen::<C>(app);
    }
    let read_keys = keys_to_commands::<C>(screens).in_set(Phase::Input);
    app.add_systems(Update, (read_keys, apply.in_set(ApplyOrder(order))));
}

/// Clears the messages of type `M` when the screen changes. Use this for messages that several screens
/// read, so that one which was meant for the old screen does not act on the new one.
pub fn drop_on_change_of_screen<M: Message>(app: &mut App) {
    let clear = |mut messages: ResMut<Messages<M>>| messages.clear();
    app.add_systems(Update, clear.before(Phase::Input).run_if(state_changed::<Screen>));
}

/// The system set of the nth registration. As a resource, it counts the registrations so far.
#[derive(SystemSet, Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct ApplyOrder(usize);

/// Returns a system that writes the command that is bound to each key press, unless egui needs the key.
/// While a dialog is open, only the commands that work everywhere get their keys.
fn keys_to_commands<C: HasShortcuts>(
    screens: &'static [Screen],
) -> impl FnMut(
    MessageReader<KeyPress>,
    MessageWriter<C>,
    Res<Gui>,
    Res<Keymap>,
    Query<(), With<Dialog>>,
    Res<State<Screen>>,
) {
    move |mut presses, mut commands, gui, keymap, dialogs, current| {
        let is_listening = screens.is_empty() || (screens.contains(&current) && dialogs.is_empty());
        for press in presses.read().filter(|press| is_listening && !is_for_egui(press.chord, &gui)) {
            let binding = keymap.binding_for::<C>(press.chord);
            commands.write_batch(
                binding.filter(|binding| binding.repeats || !press.is_repeat).map(|binding| binding.command),
            );
        }
    }
}

/// Returns whether a focused widget or an open list uses `chord`, which then must not trigger a command.
pub fn is_for_egui(chord: Chord, gui: &Gui) -> bool {
    (matches!(chord, Chord::Pad(_)) && gui.has_popup())
        || (gui.text_edit_focused() && chord.edits_text())
        || (chord.operates_widget() && gui.has_popup_or_focus())
}
