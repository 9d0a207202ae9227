//! A type-erased registry of every command that has a binding, for the help, the command list and changing
//! keys.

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
    pub id: String,
    pub label: String,
    /// The screens on which the command works. If this is empty, it works everywhere.
    screens: &'static [Screen],
    default_chords: Vec<Chord>,
    /// Writes the command. It is `None` for a shortcut whose keys cannot be changed, which is also left out
    /// of the command list.
    pub send: Option<Box<dyn Fn(&mut Commands) + Send + Sync>>,
}

impl Shortcut {
    /// Makes one shortcut from a `group` of bindings that share an id, such as the four arrow keys.
    fn new<C: HasShortcuts>(screens: &'static [Screen], group: &[&Binding<C>]) -> Self {
        let Binding { id, label, command, is_fixed, .. } = *group[0];
        let send = Box::new(move |commands: &mut Commands| _ = commands.write_message(command));
        Self {
            id: id.to_owned(),
            label: label.to_owned(),
            screens,
            default_chords: group.iter().flat_map(|binding| binding.chords).copied().collect(),
            send: (group.len() == 1 && !is_fixed).then_some(send),
        }
    }

    pub fn is_fixed(&self) -> bool {
        self.send.is_none()
    }

    pub fn key_names(&self, keymap: &Keymap) -> Vec<String> {
        match self.default_chords[..] {
            [first @ Chord::Pad(_), .., Chord::Pad(last)] => vec![format!("{first} to {last}")],
            _ => keymap.chords(&self.id, &self.default_chords).map(|chord| chord.to_string()).collect(),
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
        self.0.extend(bindings.chunk_by(|a, b| a.id == b.id).map(|group| Shortcut::new(screens, group)));
    }

    /// Replaces the shortcuts whose ids begin with `prefix`, for commands that are found while the program runs.
    /// Each is an id without the prefix, a label and a message. They have no keys until the player gives them some.
    pub fn replace_found<M: Message + Clone>(
        &mut self,
        prefix: &str,
        screens: &'static [Screen],
        found: impl Iterator<Item = (String, String, M)>,
    ) {
        self.0.retain(|shortcut| !shortcut.id.starts_with(prefix));
        self.0.extend(found.map(|(id, label, message)| Shortcut {
            id: format!("{prefix}{id}"),
            label,
            screens,
            default_chords: Vec::new(),
            send: Some(Box::new(move |commands| _ = commands.write_message(message.clone()))),
        }));
    }

    /// Returns the shortcuts that are specific to `screen`, or for `None` those that work everywhere.
    pub fn of(&self, screen: Option<Screen>) -> impl Iterator<Item = &Shortcut> {
        self.0.iter().filter(move |shortcut| {
            screen.map_or(shortcut.screens.is_empty(), |screen| shortcut.screens.contains(&screen))
        })
    }

    /// Returns the other shortcuts that share a screen with the command `id`, and so must not share a key
    /// with it.
    fn conflicting(&self, id: &str) -> impl Iterator<Item = &Shortcut> {
        self.0.iter().filter(move |other| {
            other.id != id && self.0.iter().any(|own| own.id == id && own.shares_screen_with(other))
        })
    }

    /// Returns whether `chord` may be bound to the command `id`. It may not if the browser, focus
    /// navigation or a fixed shortcut uses it.
    pub fn can_bind(&self, id: &str, chord: Chord) -> bool {
        let is_default = self.0.iter().any(|own| own.id == id && own.default_chords.contains(&chord));
        let is_fixed =
            self.conflicting(id).any(|other| other.is_fixed() && other.default_chords.contains(&chord));
        chord.reaches_program() && chord != Chord::Key(Key::Tab) && (is_default || !is_fixed)
    }

    /// Binds `chords` to the command `id`, taking them from any command that would conflict. Returns the
    /// labels of the commands that lost a key.
    pub fn bind(&self, keymap: &mut Keymap, id: &str, chords: &[Chord]) -> Vec<&str> {
        let mut displaced = Vec::new();
        for other in self.conflicting(id).filter(|other| !other.is_fixed()) {
            let (lost, kept): (Vec<_>, _) =
                keymap.chords(&other.id, &other.default_chords).partition(|chord| chords.contains(chord));
            if !lost.is_empty() {
                keymap.keys.insert(other.id.clone(), kept);
                displaced.push(&other.label[..]);
            }
        }
        keymap.keys.insert(id.to_owned(), chords.to_vec());
        displaced
    }
}
