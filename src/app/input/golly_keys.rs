//! A preset keymap with Golly's keys, for the commands that both programs have.

use bevy_egui::egui::Key as K;

use super::shortcuts::Shortcuts;
use crate::app::ui::{
    Keymap,
    keys::Chord::{self, Ctrl, CtrlShift, Key, Shift},
};

const GOLLY: &[(&str, &[Chord])] = &[
    ("play-or-pause", &[Key(K::Enter)]),
    ("next-generation", &[Key(K::Space)]),
    ("faster", &[Key(K::Plus), Key(K::Equals)]),
    ("slower", &[Key(K::Minus)]),
    ("reset-to-the-start", &[Ctrl(K::R)]),
    ("zoom-in", &[Key(K::CloseBracket)]),
    ("zoom-out", &[Key(K::OpenBracket)]),
    ("follow", &[Key(K::T)]),
    ("draw", &[Key(K::F2), Key(K::D)]),
    ("select", &[Key(K::F4), Shift(K::A)]),
    ("pan-with-the-left-button", &[Key(K::F5), Key(K::H)]),
    ("select-all", &[Key(K::A), Ctrl(K::A)]),
    ("shrink-the-selection-to-fit", &[Key(K::S)]),
    ("random-fill", &[Ctrl(K::Num5), Ctrl(K::G)]),
    // Golly uses `>`, which is on this key.
    ("turn-clockwise", &[Key(K::Period)]),
    ("advance-what-is-in-hand", &[Ctrl(K::Space), Shift(K::N)]),
    ("advance-what-is-outside", &[Shift(K::Space)]),
    ("next-paste-mode", &[Shift(K::M), Key(K::M)]),
    ("paste", &[Key(K::V), Ctrl(K::V)]),
    ("undo", &[Key(K::Z), Ctrl(K::Z)]),
    ("redo", &[Shift(K::Z), CtrlShift(K::Z)]),
    ("clear", &[Ctrl(K::N), Key(K::C)]),
    // Golly lacks these commands, but the entries above have taken their usual keys.
    ("show-the-cursor-or-click-there", &[Shift(K::Enter)]),
    ("double-the-step", &[Ctrl(K::Period)]),
];

pub fn keymap(shortcuts: &Shortcuts) -> Keymap {
    let mut keymap = Keymap::default();
    for (id, chords) in GOLLY {
        shortcuts.bind(&mut keymap, id, chords);
    }
    keymap
}

#[cfg(test)]
pub fn ids() -> impl Iterator<Item = &'static str> {
    GOLLY.iter().map(|&(id, _)| id)
}
