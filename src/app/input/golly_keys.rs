//! The keys that Golly has, for the commands that both programs have.

use bevy_egui::egui::Key as K;

use super::shortcuts::Shortcuts;
use crate::app::ui::{
    Keymap,
    keys::Chord::{self, Ctrl, CtrlShift, Key, Shift},
};

const GOLLY: &[(&str, &[Chord])] = &[
    ("Play or pause", &[Key(K::Enter)]),
    ("Next generation", &[Key(K::Space)]),
    ("Faster", &[Key(K::Plus), Key(K::Equals)]),
    ("Slower", &[Key(K::Minus)]),
    ("Reset to the start", &[Ctrl(K::R)]),
    ("Zoom in", &[Key(K::CloseBracket)]),
    ("Zoom out", &[Key(K::OpenBracket)]),
    ("Follow", &[Key(K::T)]),
    ("Draw", &[Key(K::F2), Key(K::D)]),
    ("Select", &[Key(K::F4), Shift(K::A)]),
    ("Pan with the left button", &[Key(K::F5), Key(K::H)]),
    ("Select all", &[Key(K::A), Ctrl(K::A)]),
    ("Shrink the selection to fit", &[Key(K::S)]),
    ("Random fill…", &[Ctrl(K::Num5), Ctrl(K::G)]),
    // The key that has > on it.
    ("Turn clockwise", &[Key(K::Period)]),
    ("Advance what is in hand", &[Ctrl(K::Space), Shift(K::N)]),
    ("Advance what is outside", &[Shift(K::Space)]),
    ("Next paste mode", &[Shift(K::M), Key(K::M)]),
    ("Paste", &[Key(K::V), Ctrl(K::V)]),
    ("Undo", &[Key(K::Z), Ctrl(K::Z)]),
    ("Redo", &[Shift(K::Z), CtrlShift(K::Z)]),
    ("Clear", &[Ctrl(K::N), Key(K::C)]),
    // Golly lacks these, and has taken their keys.
    ("Show the cursor, or click there", &[Shift(K::Enter)]),
    ("Double the step", &[Ctrl(K::Period)]),
];

pub fn keymap(shortcuts: &Shortcuts) -> Keymap {
    let mut keymap = Keymap::default();
    for (does, chords) in GOLLY {
        shortcuts.bind(&mut keymap, does, chords);
    }
    keymap
}

#[cfg(test)]
pub fn names() -> impl Iterator<Item = &'static str> {
    GOLLY.iter().map(|&(does, _)| does)
}
