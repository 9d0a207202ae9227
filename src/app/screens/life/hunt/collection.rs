//! Everything that the player's hunts have found, stored in `hunt.json`.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::runtime::storage::{self, Folders, Persistent, Portable},
    life::{
        Rule,
        analysis::hunt::{Haul, Recipe, Symmetry},
    },
};

pub fn plugin(app: &mut App) {
    storage::persist_portable::<HuntCollection>(app);
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct HuntCollection {
    /// The symmetry that the player last chose for soups.
    pub symmetry: Symmetry,
    /// Each haul counts the first soups of its recipe's seed, with no gaps. There is one for each rule and
    /// symmetry that has been hunted, and imported backups may add more.
    hauls: Vec<(Recipe, Haul)>,
}

impl HuntCollection {
    /// Returns the hauls for `rule` and the chosen symmetry. A hunt adds to the first.
    pub fn of(&self, rule: Rule) -> impl Iterator<Item = &(Recipe, Haul)> {
        self.hauls.iter().filter(move |(recipe, _)| (recipe.rule, recipe.symmetry) == (rule, self.symmetry))
    }

    /// Adds the haul of the soups from `first_soup` on, unless an import has already brought in those soups.
    pub(super) fn add(&mut self, recipe: Recipe, first_soup: u64, haul: Haul) {
        match self.hauls.iter_mut().find(|(known, _)| *known == recipe) {
            Some((_, earlier)) if earlier.soups == first_soup => earlier.add(&haul),
            Some(_) => {}
            None => self.hauls.push((recipe, haul)),
        }
    }
}

impl Persistent for HuntCollection {
    type Stored = Self;
    const VERSION: u32 = 1;
    const WHAT: &str = "the hunt's finds";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("hunt.json")
    }

    fn store(&self) -> Self {
        self.clone()
    }

    fn restore(mut stored: Self) -> Option<Self> {
        stored.hauls.iter_mut().for_each(|(recipe, haul)| haul.canonicalise(recipe.rule));
        stored.hauls.iter().all(|(_, haul)| haul.soups <= Haul::MAX_SOUPS).then_some(stored)
    }
}

impl Portable for HuntCollection {
    fn merge(&mut self, imported: Self) {
        for (recipe, theirs) in imported.hauls {
            match self.hauls.iter_mut().find(|(known, _)| *known == recipe) {
                // The longer of two hauls from one seed has all the soups of the shorter.
                Some((_, ours)) if theirs.soups > ours.soups => *ours = theirs,
                Some(_) => {}
                None => self.hauls.push((recipe, theirs)),
            }
        }
    }
}
