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
    /// The version of the file that this was read from. Storage writes the current one.
    #[serde(skip_serializing)]
    version: u32,
}

impl HuntCollection {
    /// Returns the symmetries to offer under `rule`: its own, and any others that it has stored hauls for.
    pub fn symmetries(&self, rule: Rule) -> Vec<Symmetry> {
        let mut symmetries = Symmetry::of_rule(rule);
        for (recipe, _) in &self.hauls {
            if recipe.rule == rule && !symmetries.contains(&recipe.symmetry) {
                symmetries.push(recipe.symmetry);
            }
        }
        symmetries
    }

    /// Returns the chosen symmetry if it is on offer under `rule`, and otherwise no symmetry.
    pub fn symmetry_for(&self, rule: Rule) -> Symmetry {
        if self.symmetries(rule).contains(&self.symmetry) { self.symmetry } else { Symmetry::default() }
    }

    /// Returns the hauls for `rule` and its [symmetry](Self::symmetry_for). A hunt adds to the first.
    pub fn of(&self, rule: Rule) -> impl Iterator<Item = &(Recipe, Haul)> {
        let symmetry = self.symmetry_for(rule);
        self.hauls.iter().filter(move |(recipe, _)| (recipe.rule, recipe.symmetry) == (rule, symmetry))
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
    const VERSION: u32 = 2;
    const WHAT: &str = "the hunt's finds";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("hunt.json")
    }

    fn store(&self) -> Self {
        self.clone()
    }

    fn restore(mut stored: Self) -> Option<Self> {
        for (recipe, haul) in &mut stored.hauls {
            haul.canonicalise(recipe.rule);
            if stored.version == 1 {
                recipe.symmetry = recipe.symmetry.upgraded(recipe.rule);
            }
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hexagonal_haul_opens_with_the_symmetry_that_its_version_means() {
        let second = include_str!("../../../../../tests/samples/hunt-v2.json");
        let first = second.replace(r#""version": 2"#, r#""version": 1"#);
        for (json, symmetry) in [(second, "D2_x"), (first.as_str(), "D2_xo")] {
            let Ok(collection) = HuntCollection::parse(json.as_bytes()) else { panic!("it is refused") };
            let (recipe, haul) = &collection.hauls[0];
            assert_eq!((recipe.symmetry.to_string().as_str(), haul.soups), (symmetry, 10));
        }
    }
}
