//! The keys that the player has changed.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui;
use serde::{Deserialize, Serialize};

use super::{
    Device, Gui,
    keys::{Chord, HasShortcuts},
};
use crate::app::Phase;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, share_with_widgets.in_set(Phase::Present).run_if(resource_changed::<Keymap>));
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Keymap {
    /// By what they do. Commands that say the same on several screens have the same keys on all.
    pub keys: BTreeMap<String, Vec<Chord>>,
}

impl Keymap {
    pub fn chords<'a>(&'a self, does: &str, usual: &'a [Chord]) -> impl Iterator<Item = Chord> + use<'a> {
        self.keys
            .get(does)
            .map_or(usual, Vec::as_slice)
            .iter()
            .copied()
            .filter(|chord| chord.reaches_program())
    }
}

/// The key to name for `command`, if it has one and the player has a keyboard.
pub fn key_for(gui: &egui::Context, command: impl HasShortcuts) -> Option<String> {
    let binding = command.binding().filter(|_| !Device::of(gui).is_touched)?;
    let keymap = gui.data(|data| data.get_temp::<Arc<Keymap>>(egui::Id::NULL)).unwrap_or_default();
    keymap.chords(binding.does, binding.chords).next().map(|chord| chord.to_string())
}

fn share_with_widgets(keymap: Res<Keymap>, gui: Res<Gui>) {
    gui.data_mut(|data| data.insert_temp(egui::Id::NULL, Arc::new(keymap.clone())));
}
