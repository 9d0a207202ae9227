//! The keys that the player has changed, stored in `keys.json`.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui;
use serde::{Deserialize, Serialize};

use super::{
    Device, Gui,
    keys::{Binding, Chord, HasShortcuts},
};
use crate::app::{
    Phase,
    runtime::storage::{self, Folders, Persistent, Portable},
};

pub fn plugin(app: &mut App) {
    storage::persist_portable::<Keymap>(app);
    app.add_systems(Update, share_with_widgets.in_set(Phase::Present).run_if(resource_changed::<Keymap>));
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Keymap {
    /// The keys of each command that the player has changed, by the command's id. Other commands keep their
    /// defaults.
    pub keys: BTreeMap<String, Vec<Chord>>,
}

impl Keymap {
    /// Returns the keys in effect for the command `id`, leaving out any that a browser keeps for itself.
    pub fn chords<'a>(&'a self, id: &str, default: &'a [Chord]) -> impl Iterator<Item = Chord> + use<'a> {
        let chords = self.keys.get(id).map_or(default, Vec::as_slice);
        chords.iter().copied().filter(|chord| chord.reaches_program())
    }

    /// Returns the binding of type `C` that `chord` triggers, if there is one.
    pub fn binding_for<C: HasShortcuts>(&self, chord: Chord) -> Option<&'static Binding<C>> {
        C::bindings().find(|binding| self.chords(binding.id, binding.chords).any(|own| own == chord))
    }
}

impl Persistent for Keymap {
    type Stored = Self;
    const VERSION: u32 = 2;
    const WHAT: &str = "the keys";

    fn path(folders: &Folders) -> PathBuf {
        folders.settings.join("keys.json")
    }

    fn store(&self) -> Self {
        self.clone()
    }

    fn restore(stored: Self) -> Option<Self> {
        Some(Self {
            keys: stored.keys.into_iter().map(|(name, chords)| (id_from_stored(&name), chords)).collect(),
        })
    }
}

/// Version 1 of `keys.json` names a command by the label that it had then, such as "Save as…". Its id is
/// that label in kebab case: `save-as`. An id from version 2 passes through unchanged.
fn id_from_stored(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

impl Portable for Keymap {
    /// Adopts the imported keys only if none have been changed here. Mixing two sets of changes could give
    /// one key to two commands.
    fn merge(&mut self, imported: Self) {
        if *self == Self::default() {
            *self = imported;
        }
    }
}

/// Returns the name of the first key for `command`, for a tooltip or a menu. Returns `None` if the command
/// has no key, or on a touch screen.
pub fn key_for(gui: &egui::Context, command: impl HasShortcuts) -> Option<String> {
    let binding = command.binding().filter(|_| !Device::of(gui).is_touched)?;
    let keymap = gui.data(|data| data.get_temp::<Arc<Keymap>>(egui::Id::NULL)).unwrap_or_default();
    keymap.chords(binding.id, binding.chords).next().map(|chord| chord.to_string())
}

/// Copies the keymap into egui's memory, where [`key_for`] can read it without access to Bevy's resources.
fn share_with_widgets(keymap: Res<Keymap>, gui: Res<Gui>) {
    gui.data_mut(|data| data.insert_temp(egui::Id::NULL, Arc::new(keymap.clone())));
}
