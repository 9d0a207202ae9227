//! Registering a feature's commands: their keys, their lines in the help, and their turn to be applied.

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

/// `apply` runs in [`Phase::Apply`], after the systems that were registered before it. The keys work on
/// `screens`, or with none everywhere.
pub fn register<C: HasShortcuts, M>(
    app: &mut App,
    screens: &'static [Screen],
    apply: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    app.world_mut().get_resource_or_init::<Shortcuts>().add::<C>(screens);
    let mut last = app.world_mut().get_resource_or_init::<Turn>();
    last.0 += 1;
    let turn = last.0;
    app.configure_sets(Update, Turn(turn).after(Turn(turn - 1)).in_set(Phase::Apply));
    app.add_message::<C>();
    if screens.len() > 1 {
        drop_on_change_of_screen::<C>(app);
    }
    app.add_systems(Update, (translate::<C>(screens).in_set(Phase::Input), apply.in_set(Turn(turn))));
}

/// For messages that several screens read. One that the last screen left unread would act on the next.
pub fn drop_on_change_of_screen<M: Message>(app: &mut App) {
    let clear = |mut messages: ResMut<Messages<M>>| messages.clear();
    app.add_systems(Update, clear.before(Phase::Input).run_if(state_changed::<Screen>));
}

/// As a resource, the last that was given out.
#[derive(SystemSet, Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Turn(usize);

/// Writes the command bound to each key that was pressed, unless egui has a use for the key.
fn translate<C: HasShortcuts>(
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
            let binding = C::bindings()
                .find(|binding| keymap.chords(binding.id, binding.chords).any(|chord| chord == press.chord));
            commands.write_batch(
                binding.filter(|binding| binding.repeats || !press.is_repeat).map(|binding| binding.command),
            );
        }
    }
}

fn is_for_egui(chord: Chord, gui: &Gui) -> bool {
    (matches!(chord, Chord::Pad(_)) && gui.has_popup())
        || (gui.text_edit_focused() && chord.edits_text())
        || (chord.works_a_control() && gui.holds_something())
}
