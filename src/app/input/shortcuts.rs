//! Every command that has a name, whatever its type.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::app::{
    Screen,
    ui::{
        keymap::Keymap,
        keys::{Binding, Chord, HasShortcuts},
    },
};

pub struct Shortcut {
    pub does: &'static str,
    /// With none, it works everywhere.
    screens: &'static [Screen],
    usual: Vec<Chord>,
    /// Writes the command. One whose keys are fixed has none.
    pub send: Option<Box<dyn Fn(&mut Commands) + Send + Sync>>,
}

impl Shortcut {
    /// Several bindings that say the same, such as the arrow keys, are one shortcut.
    fn new<C: HasShortcuts>(screens: &'static [Screen], group: &[&Binding<C>]) -> Self {
        let Binding { does, command, is_fixed, .. } = *group[0];
        let send = Box::new(move |commands: &mut Commands| _ = commands.write_message(command));
        Self {
            does,
            screens,
            usual: group.iter().flat_map(|binding| binding.chords).copied().collect(),
            send: (group.len() == 1 && !is_fixed).then_some(send),
        }
    }

    pub fn key_names(&self, keymap: &Keymap) -> Vec<String> {
        match self.usual[..] {
            [first @ Chord::Pad(_), .., Chord::Pad(last)] => vec![format!("{first} to {last}")],
            _ => keymap.chords(self.does, &self.usual).map(|chord| chord.to_string()).collect(),
        }
    }

    fn shares_screen_with(&self, other: &Self) -> bool {
        self.screens.is_empty()
            || other.screens.is_empty()
            || self.screens.iter().any(|screen| other.screens.contains(screen))
    }
}

#[derive(Resource, Default)]
pub struct Shortcuts(Vec<Shortcut>);

impl Shortcuts {
    pub fn add<C: HasShortcuts>(&mut self, screens: &'static [Screen]) {
        let bindings: Vec<_> = C::bindings().collect();
        self.0.extend(bindings.chunk_by(|a, b| a.does == b.does).map(|group| Shortcut::new(screens, group)));
    }

    /// Those of `screen` alone, or with `None` those that work everywhere.
    pub fn of(&self, screen: Option<Screen>) -> impl Iterator<Item = &Shortcut> {
        self.0.iter().filter(move |shortcut| {
            screen.map_or(shortcut.screens.is_empty(), |screen| shortcut.screens.contains(&screen))
        })
    }

    /// The others that work on some screen where `does` does.
    fn rivals(&self, does: &str) -> impl Iterator<Item = &Shortcut> {
        self.0.iter().filter(move |other| {
            other.does != does && self.0.iter().any(|own| own.does == does && own.shares_screen_with(other))
        })
    }

    /// Whether `chord` can be given to `does`.
    pub fn is_free(&self, does: &str, chord: Chord) -> bool {
        let is_usual = self.0.iter().any(|own| own.does == does && own.usual.contains(&chord));
        let is_fixed = self.rivals(does).any(|other| other.send.is_none() && other.usual.contains(&chord));
        chord.reaches_program() && chord != Chord::Key(Key::Tab) && (is_usual || !is_fixed)
    }

    /// Gives `chords` to `does`, and tells which commands have lost one of them.
    pub fn bind(&self, keymap: &mut Keymap, does: &str, chords: &[Chord]) -> Vec<&'static str> {
        let mut losers = Vec::new();
        for other in self.rivals(does).filter(|other| other.send.is_some()) {
            let (lost, kept): (Vec<_>, _) =
                keymap.chords(other.does, &other.usual).partition(|chord| chords.contains(chord));
            if !lost.is_empty() {
                keymap.keys.insert(other.does.to_owned(), kept);
                losers.push(other.does);
            }
        }
        keymap.keys.insert(does.to_owned(), chords.to_vec());
        losers
    }
}
