//! The types that describe keyboard shortcuts. Each command type has one table of [`Binding`]s, which
//! defines its keys, names them in tooltips, and fills the help and the command list.

use std::fmt;

use bevy::prelude::Message;
use bevy_egui::egui::Key;
use serde::{Deserialize, Serialize};

use crate::platform::{COMMAND_KEY, RECEIVES_ALL_KEYS};

/// A command type that can be triggered by keys, or from the command list. Register it with
/// `input::commands::register`.
pub trait HasShortcuts: Message + Copy + PartialEq {
    /// The table of shortcuts. Adjacent entries with the same id, such as the four arrow keys, share one
    /// line of the help, and their keys cannot be changed.
    const BINDINGS: &'static [Binding<Self>];

    /// Returns the command whose key is shown on a button for this one. Override it for a command that has
    /// no binding of its own, but that another command's key also performs.
    fn keyboard_equivalent(self) -> Self {
        self
    }

    fn binding(self) -> Option<&'static Binding<Self>> {
        Self::bindings().find(|binding| binding.command == self.keyboard_equivalent())
    }

    /// Returns the bindings of the commands that exist on this platform.
    fn bindings() -> impl Iterator<Item = &'static Binding<Self>> {
        Self::BINDINGS.iter().filter(|binding| binding.is_available)
    }
}

/// One row of a table of commands.
pub struct Binding<C> {
    /// The name under which `keys.json` stores a change of keys, so it must never change. Commands on
    /// different screens that share an id, such as `undo`, share their keys.
    pub id: &'static str,
    /// The default keys. There may be none.
    pub chords: &'static [Chord],
    pub command: C,
    /// What the player reads. It can be reworded freely.
    pub label: &'static str,
    pub repeats: bool,
    pub is_fixed: bool,
    is_available: bool,
}

impl<C: Copy> Binding<C> {
    pub const fn new(id: &'static str, chords: &'static [Chord], command: C, label: &'static str) -> Self {
        Self { id, chords, command, label, repeats: false, is_fixed: false, is_available: true }
    }

    /// Makes the command repeat while its key is held down.
    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Limits the command to platforms that have `capability`, such as `platform::HAS_FILE_SYSTEM`. Elsewhere
    /// it has no key, and is left out of the help and the list of commands.
    pub const fn only_if(self, capability: bool) -> Self {
        Self { is_available: capability, ..self }
    }

    /// Stops the player from changing the keys, and leaves the command out of the command list.
    pub const fn fixed(self) -> Self {
        Self { is_fixed: true, ..self }
    }
}

/// A key together with its modifiers. `Ctrl` also stands for `Cmd` on macOS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Chord {
    Key(Key),
    /// Only for letters, `Space`, `Enter` and `Delete`. Keyboard layouts differ in which digits and symbols
    /// need `Shift`, so other keys count as unshifted.
    Shift(Key),
    Ctrl(Key),
    CtrlShift(Key),
    /// A digit on the number pad, whether Num Lock is on or off.
    Pad(u8),
}

impl Chord {
    /// Returns whether a focused text field uses this chord, which then must not trigger a command.
    pub fn edits_text(self) -> bool {
        match self {
            Self::Key(key) | Self::Shift(key) => !matches!(key, Key::Escape | Key::F1),
            Self::Ctrl(key) | Self::CtrlShift(key) => {
                matches!(key, Key::A | Key::C | Key::V | Key::X | Key::Y | Key::Z)
            }
            Self::Pad(_) => true,
        }
    }

    /// Returns whether a focused button, slider or list uses this chord.
    pub fn operates_widget(self) -> bool {
        matches!(
            self,
            Self::Key(
                Key::Space | Key::Enter | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown
            ) | Self::Shift(Key::Space | Key::Enter)
        )
    }

    /// Returns whether the program receives this chord. A browser reserves some chords for its tabs and
    /// windows, and `assets/web/scripts/input.js` leaves it a few more.
    pub fn reaches_program(self) -> bool {
        let is_browsers = match self {
            Self::Ctrl(key) | Self::CtrlShift(key) => {
                matches!(key, Key::T | Key::W | Key::N | Key::L) || (Key::Num0..=Key::Num9).contains(&key)
            }
            Self::Key(key) | Self::Shift(key) => (Key::F2..=Key::F12).contains(&key),
            Self::Pad(_) => false,
        };
        RECEIVES_ALL_KEYS || !is_browsers
    }
}

/// The form in `keys.json`. Unlike the `Display` form, it is the same on every platform.
impl From<Chord> for String {
    fn from(chord: Chord) -> Self {
        match chord {
            Chord::Key(key) => key.name().to_owned(),
            Chord::Shift(key) => format!("Shift+{}", key.name()),
            Chord::Ctrl(key) => format!("Ctrl+{}", key.name()),
            Chord::CtrlShift(key) => format!("Ctrl+Shift+{}", key.name()),
            Chord::Pad(digit) => format!("Pad+{digit}"),
        }
    }
}

impl TryFrom<String> for Chord {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (held, name) = text.rsplit_once('+').unwrap_or(("", &text));
        let chord = match held {
            "" => Key::from_name(name).map(Self::Key),
            "Shift" => Key::from_name(name).map(Self::Shift),
            "Ctrl" => Key::from_name(name).map(Self::Ctrl),
            "Ctrl+Shift" => Key::from_name(name).map(Self::CtrlShift),
            "Pad" => name.parse().ok().map(Self::Pad),
            _ => None,
        };
        chord.ok_or("no such key")
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |key: Key| match key {
            Key::Escape => "Esc",
            Key::PageUp => "Page Up",
            Key::PageDown => "Page Down",
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            _ => key.symbol_or_name(),
        };
        match *self {
            Self::Key(key) => f.write_str(name(key)),
            Self::Shift(key) => write!(f, "Shift+{}", name(key)),
            Self::Ctrl(key) => write!(f, "{COMMAND_KEY}+{}", name(key)),
            Self::CtrlShift(key) => write!(f, "{COMMAND_KEY}+Shift+{}", name(key)),
            Self::Pad(digit) => write!(f, "Pad {digit}"),
        }
    }
}
