//! Keyboard shortcuts. One table for each kind of command binds the keys, names them in tooltips
//! and lists them in the help.

use std::fmt;

use bevy::prelude::Message;
use bevy_egui::egui::Key;

use crate::platform::COMMAND_KEY;

/// A kind of command that has shortcuts.
pub trait Bound: Message + Copy + PartialEq {
    /// Neighbouring entries that say the same are one line of the help.
    const BINDINGS: &'static [Binding<Self>];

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
    pub(super) repeats: bool,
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
    pub(super) fn edits_text(self) -> bool {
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
        match *self {
            Self::Key(key) => f.write_str(name(key)),
            Self::Ctrl(key) => write!(f, "{COMMAND_KEY}+{}", name(key)),
            Self::CtrlShift(key) => write!(f, "{COMMAND_KEY}+Shift+{}", name(key)),
            Self::Pad(digit) => write!(f, "Pad {digit}"),
        }
    }
}
