//! Keyboard shortcuts. One table for each kind of command binds the keys, names them in tooltips
//! and lists them in the help.

use std::fmt;

use bevy::{
    input::keyboard::{self, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::{egui::Key, helpers};

use super::Gui;
use crate::app::{Phase, Screen, screen::Dialog};

pub fn plugin(app: &mut App) {
    app.add_message::<KeyPress>();
    app.add_systems(Update, read_keyboard.before(Phase::Input));
}

/// A kind of command that has shortcuts.
pub trait Bound: Message + Copy + PartialEq {
    /// Neighbouring entries that say the same are one line of the help.
    const BINDINGS: &'static [Binding<Self>];
    const WORKS_IN_DIALOGS: bool = false;

    /// The command whose key does what this one does.
    fn by_key(self) -> Self {
        self
    }

    fn binding(self) -> Option<&'static Binding<Self>> {
        Self::BINDINGS.iter().find(|binding| binding.command == self.by_key())
    }
}

pub struct Binding<C> {
    pub chords: &'static [Chord],
    pub command: C,
    pub does: &'static str,
    repeats: bool,
}

impl<C: Copy> Binding<C> {
    pub const fn new(chords: &'static [Chord], command: C, does: &'static str) -> Self {
        Self { chords, command, does, repeats: false }
    }

    /// Holding the key down gives the command again and again.
    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }
}

/// A key and what is held with it. `Ctrl` stands for `Cmd` too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chord {
    /// Shift is ignored, since keyboards differ in which symbols need it.
    Key(Key),
    Ctrl(Key),
    CtrlShift(Key),
    /// A digit on the number pad, whether Num Lock is on or off.
    Pad(u8),
}

impl Chord {
    fn edits_text(self) -> bool {
        match self {
            Self::Key(key) => !matches!(key, Key::Escape | Key::F1),
            Self::Ctrl(key) | Self::CtrlShift(key) => {
                matches!(key, Key::A | Key::C | Key::V | Key::X | Key::Y | Key::Z)
            }
            Self::Pad(_) => true,
        }
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |key: Key| match key {
            Key::Escape => "Esc",
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            _ => key.symbol_or_name(),
        };
        let ctrl = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        match *self {
            Self::Key(key) => f.write_str(name(key)),
            Self::Ctrl(key) => write!(f, "{ctrl}+{}", name(key)),
            Self::CtrlShift(key) => write!(f, "{ctrl}+Shift+{}", name(key)),
            Self::Pad(digit) => write!(f, "Pad {digit}"),
        }
    }
}

#[derive(Message)]
pub struct KeyPress {
    chord: Chord,
    is_repeat: bool,
}

impl KeyPress {
    /// The key, if `Ctrl` was held with it.
    pub fn with_ctrl(&self) -> Option<Key> {
        match self.chord {
            Chord::Ctrl(key) | Chord::CtrlShift(key) => Some(key),
            Chord::Key(_) | Chord::Pad(_) => None,
        }
    }
}

/// Followed event by event, because a quick chord can be over within one frame.
#[derive(Default)]
struct Held {
    ctrl: bool,
    shift: bool,
    alt: bool,
}

fn read_keyboard(
    mut events: MessageReader<WindowEvent>,
    mut presses: MessageWriter<KeyPress>,
    mut held: Local<Held>,
) {
    for event in events.read() {
        match event {
            WindowEvent::WindowFocused(_) => *held = Held::default(),
            WindowEvent::KeyboardInput(input) => {
                let is_down = input.state.is_pressed();
                match input.logical_key {
                    keyboard::Key::Control | keyboard::Key::Super => held.ctrl = is_down,
                    keyboard::Key::Shift => held.shift = is_down,
                    keyboard::Key::Alt => held.alt = is_down,
                    _ if is_down && !held.alt => {
                        presses.write_batch(
                            chord(input, &held).map(|chord| KeyPress { chord, is_repeat: input.repeat }),
                        );
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

fn chord(input: &KeyboardInput, held: &Held) -> Option<Chord> {
    use KeyCode::{Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9};
    let pad = [Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9];
    if let Some(index) = pad.iter().position(|&code| code == input.key_code) {
        return Some(Chord::Pad(index as u8 + 1));
    }
    // The key's place stands in on layouts that have no such symbol.
    let key = helpers::bevy_to_egui_key(&input.logical_key)
        .or_else(|| helpers::bevy_to_egui_physical_key(&input.key_code))?;
    Some(match (held.ctrl, held.shift) {
        (false, _) => Chord::Key(key),
        (true, false) => Chord::Ctrl(key),
        (true, true) => Chord::CtrlShift(key),
    })
}

/// Writes the command bound to each key that was pressed, unless egui has a use for the key.
pub fn translate<C: Bound>(
    mut presses: MessageReader<KeyPress>,
    mut commands: MessageWriter<C>,
    gui: Res<Gui>,
    dialog: Res<Dialog>,
) {
    for press in presses.read() {
        let works_a_control = matches!(
            press.chord,
            Chord::Key(
                Key::Space | Key::Enter | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown
            )
        );
        let is_for_list = matches!(press.chord, Chord::Pad(_)) && gui.has_popup();
        // The browser takes all keys, to search by and to back out of its own questions.
        let is_for_dialog = *dialog == Dialog::Browser || (*dialog != Dialog::None && !C::WORKS_IN_DIALOGS);
        if is_for_dialog
            || is_for_list
            || (gui.text_edit_focused() && press.chord.edits_text())
            || (works_a_control && gui.holds_something())
        {
            continue;
        }
        let binding = C::BINDINGS.iter().find(|binding| binding.chords.contains(&press.chord));
        if let Some(binding) = binding.filter(|binding| binding.repeats || !press.is_repeat) {
            commands.write(binding.command);
        }
    }
}

/// Like [`translate`], for a mode's keys. Those pressed on other screens are passed over, not kept.
pub fn translate_on<C: Bound>(
    screen: Screen,
) -> impl FnMut(MessageReader<KeyPress>, MessageWriter<C>, Res<Gui>, Res<Dialog>, Res<State<Screen>>) {
    move |mut presses, commands, gui, dialog, current| {
        if *current == screen {
            translate(presses, commands, gui, dialog);
        } else {
            presses.clear();
        }
    }
}
