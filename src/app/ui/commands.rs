//! Registering a feature's commands: their keys, their lines in the help, and their turn to be applied.

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_egui::egui::Key;

use super::{
    Gui,
    dialog::Dialog,
    keyboard::KeyPress,
    keys::{Binding, Bound, Chord},
};
use crate::app::{Phase, Screen};

/// `apply` runs in [`Phase::Apply`], after the systems that were registered before it. The keys work on
/// `screens`, or with none everywhere.
pub fn register<C: Bound, M>(
    app: &mut App,
    screens: &'static [Screen],
    apply: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    let mut shortcuts = app.world_mut().get_resource_or_init::<Shortcuts>();
    shortcuts.0.push((screens, C::BINDINGS.chunk_by(|a, b| a.does == b.does).map(help_row).collect()));
    let turn = shortcuts.0.len();
    app.configure_sets(Update, Turn(turn).after(Turn(turn - 1)).in_set(Phase::Apply));
    app.add_message::<C>();
    app.add_systems(Update, (translate::<C>(screens).in_set(Phase::Input), apply.in_set(Turn(turn))));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Turn(usize);

/// What a line of the help says, and the keys beside it.
pub type HelpRow = (&'static str, Vec<String>);

#[derive(Resource, Default)]
pub struct Shortcuts(Vec<(&'static [Screen], Vec<HelpRow>)>);

impl Shortcuts {
    pub fn of(&self, screen: Option<Screen>) -> Vec<&HelpRow> {
        let is_wanted =
            |screens: &[Screen]| screen.map_or(screens.is_empty(), |screen| screens.contains(&screen));
        self.0.iter().filter(|(screens, _)| is_wanted(screens)).flat_map(|(_, rows)| rows).collect()
    }
}

fn help_row<C>(group: &[Binding<C>]) -> HelpRow {
    let chords: Vec<Chord> = group.iter().flat_map(|binding| binding.chords).copied().collect();
    let caps = match chords[..] {
        [first @ Chord::Pad(_), .., Chord::Pad(last)] => vec![format!("{first} to {last}")],
        _ => chords.iter().map(Chord::to_string).collect(),
    };
    (group[0].does, caps)
}

/// Writes the command bound to each key that was pressed, unless egui has a use for the key.
fn translate<C: Bound>(
    screens: &'static [Screen],
) -> impl FnMut(MessageReader<KeyPress>, MessageWriter<C>, Res<Gui>, Query<(), With<Dialog>>, Res<State<Screen>>)
{
    move |mut presses, mut commands, gui, dialogs, current| {
        let is_listening = screens.is_empty() || (screens.contains(&current) && dialogs.is_empty());
        for press in presses.read().filter(|press| is_listening && !is_for_egui(press.chord, &gui)) {
            let binding = C::BINDINGS.iter().find(|binding| binding.chords.contains(&press.chord));
            commands.write_batch(
                binding.filter(|binding| binding.repeats || !press.is_repeat).map(|binding| binding.command),
            );
        }
    }
}

fn is_for_egui(chord: Chord, gui: &Gui) -> bool {
    let works_a_control = matches!(
        chord,
        Chord::Key(
            Key::Space | Key::Enter | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown
        )
    );
    (matches!(chord, Chord::Pad(_)) && gui.has_popup())
        || (gui.text_edit_focused() && chord.edits_text())
        || (works_a_control && gui.holds_something())
}
