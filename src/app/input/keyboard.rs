//! Turns the window's keyboard events into [`KeyPress`] messages, in the order in which they were typed.

use std::collections::VecDeque;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::{EguiInput, egui, helpers};

use crate::app::{
    Phase,
    runtime::pace::FramePacer,
    ui::{Gui, Stage, keys::Chord},
};

pub fn plugin(app: &mut App) {
    app.add_message::<KeyPress>().init_resource::<KeysOnHold>();
    app.add_systems(Update, read_keyboard.in_set(ReadKeyboard).before(Phase::Input));
    app.add_systems(Update, drop_text_of_chords.in_set(Phase::Input));
}

/// The system set that writes [`KeyPress`] messages. It runs before [`Phase::Input`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReadKeyboard;

/// Set while a command is waiting for a job. Key presses are then queued, so that later shortcuts do not
/// overtake that command. `Esc` still gets through, and discards the presses before it.
#[derive(Resource, Default)]
pub struct KeysOnHold(pub bool);

#[derive(Message)]
pub struct KeyPress {
    pub chord: Chord,
    pub is_repeat: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Modifier {
    Ctrl,
    Shift,
    Alt,
}

impl Modifier {
    fn of(key: &Key) -> Option<Self> {
        match key {
            Key::Control | Key::Super => Some(Self::Ctrl),
            Key::Shift => Some(Self::Shift),
            Key::Alt | Key::Meta => Some(Self::Alt),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Keyboard {
    /// The modifiers that are down. They are tracked event by event, because a quick chord can begin and end
    /// within one frame, and by physical key, because a key's meaning can change while it is down.
    held: HashMap<KeyCode, Modifier>,
    /// The presses that have not been written as messages yet.
    waiting: VecDeque<KeyPress>,
}

impl Keyboard {
    fn record(&mut self, input: &KeyboardInput) {
        if !input.state.is_pressed() {
            self.held.remove(&input.key_code);
        } else if let Some(modifier) = Modifier::of(&input.logical_key) {
            self.held.insert(input.key_code, modifier);
        } else if let Some(chord) = chord(input, &self.held) {
            self.waiting.push_back(KeyPress { chord, is_repeat: input.repeat });
        }
    }
}

/// Queues this frame's key presses, and writes as many from the queue as can be handled in order.
fn read_keyboard(
    mut events: MessageReader<WindowEvent>,
    mut presses: MessageWriter<KeyPress>,
    mut keyboard: Local<Keyboard>,
    mut pace: ResMut<FramePacer>,
    gui: Res<Gui>,
    stage: Res<Stage>,
    on_hold: Res<KeysOnHold>,
) {
    for event in events.read() {
        match event {
            WindowEvent::WindowFocused(_) => keyboard.held.clear(),
            WindowEvent::KeyboardInput(input) => keyboard.record(input),
            _ => {}
        }
    }
    let waiting = &mut keyboard.waiting;
    if !stage.is_laid_out() {
        if !waiting.is_empty() {
            pace.request_frames();
        }
        return;
    }
    if on_hold.0 {
        let Some(place) = waiting.iter().position(|press| press.chord == Chord::Key(egui::Key::Escape))
        else {
            return;
        };
        waiting.drain(..place);
    }
    // Release only one distinct shortcut per frame. Each command type has its own system, so within a frame
    // the commands would run in the order of those systems, not in the order typed. Keys that are meant for
    // egui are not delayed, or they could arrive after their field had closed and trigger commands.
    let first = waiting.front().map(|press| press.chord);
    let is_typing = gui.has_dialog() || gui.has_popup() || gui.text_edit_focused();
    let is_typed = |chord: Chord| is_typing || (gui.has_popup_or_focus() && chord.operates_widget());
    let count =
        waiting.iter().take_while(|press| is_typed(press.chord) || Some(press.chord) == first).count();
    presses.write_batch(waiting.drain(..count));
    if count > 0 {
        pace.request_frames();
    }
}

/// Removes the text that a `Ctrl` chord would otherwise type. `bevy_egui` 0.42 reads the modifiers only at
/// the end of a frame, so a quick `Ctrl+O` in a slow frame also types an "o" into the dialog that it opens.
/// Remove this when `bevy_egui` tracks modifiers event by event.
fn drop_text_of_chords(mut presses: MessageReader<KeyPress>, mut input: Single<&mut EguiInput>) {
    for press in presses.read() {
        let (Chord::Ctrl(key) | Chord::CtrlShift(key)) = press.chord else { continue };
        let names_key = |text: &str| egui::Key::from_name(text) == Some(key);
        let is_its_text = |event: &egui::Event| matches!(event, egui::Event::Text(text) if names_key(text));
        if let Some(place) = input.events.iter().position(is_its_text) {
            input.events.remove(place);
        }
    }
}

fn chord(input: &KeyboardInput, held: &HashMap<KeyCode, Modifier>) -> Option<Chord> {
    use KeyCode::{Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9};
    let is_held = |modifier| held.values().any(|&other| other == modifier);
    // `Alt` is not part of any shortcut, but many macOS layouts need Option to type the brackets.
    if is_held(Modifier::Alt)
        && !matches!(&input.logical_key, Key::Character(symbol) if symbol == "[" || symbol == "]")
    {
        return None;
    }
    let pad = [Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9];
    if let Some(index) = pad.iter().position(|&code| code == input.key_code) {
        return Some(Chord::Pad(index as u8 + 1));
    }
    // Fall back to the key's physical position, for layouts whose symbols egui does not know, such as
    // Cyrillic.
    let key = helpers::bevy_to_egui_key(&input.logical_key)
        .or_else(|| helpers::bevy_to_egui_physical_key(&input.key_code))?;
    let counts_shift = (egui::Key::A..=egui::Key::Z).contains(&key)
        || matches!(key, egui::Key::Space | egui::Key::Enter | egui::Key::Delete);
    Some(match (is_held(Modifier::Ctrl), is_held(Modifier::Shift)) {
        (false, true) if counts_shift => Chord::Shift(key),
        (false, _) => Chord::Key(key),
        (true, false) => Chord::Ctrl(key),
        (true, true) => Chord::CtrlShift(key),
    })
}
