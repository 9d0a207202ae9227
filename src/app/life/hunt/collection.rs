//! All that the player's hunts have found.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::storage::{self, Folders, Kept},
    life::{
        Rule,
        analysis::hunt::{Haul, Recipe, Symmetry},
    },
};

pub fn plugin(app: &mut App) {
    storage::keep::<Collection>(app);
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Collection {
    /// The one last chosen.
    pub symmetry: Symmetry,
    /// One for each rule and symmetry, of its seed's first so many soups.
    hauls: Vec<(Recipe, Haul)>,
}

impl Collection {
    /// With the chosen symmetry.
    pub fn of(&self, rule: Rule) -> Option<&(Recipe, Haul)> {
        self.hauls.iter().find(|(recipe, _)| (recipe.rule, recipe.symmetry) == (rule, self.symmetry))
    }

    pub(super) fn add(&mut self, recipe: Recipe, haul: Haul) {
        match self.hauls.iter_mut().find(|(known, _)| *known == recipe) {
            Some((_, earlier)) => earlier.add(&haul),
            None => self.hauls.push((recipe, haul)),
        }
    }
}

impl Kept for Collection {
    type Stored = Self;
    const VERSION: u32 = 1;
    const WHAT: &str = "the hunt's finds";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("hunt.json")
    }

    fn store(&self) -> Self {
        self.clone()
    }

    fn restore(stored: Self) -> Option<Self> {
        stored.hauls.iter().all(|(_, haul)| haul.soups <= Haul::MOST_SOUPS).then_some(stored)
    }
}
