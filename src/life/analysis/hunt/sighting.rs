//! Seeing a find: where in its soup it appears, and how it moves.

use serde::{Deserialize, Serialize};

use super::{runner::Runner, soups::Recipe};
use crate::life::{
    Bounds, Engine, Pattern, Rule, Universe,
    analysis::{naming::Symmetries, object::Object, squares::PhasedRule},
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sighting {
    /// From which it is there for good.
    pub generation: u64,
    /// Where it is then.
    pub area: Bounds,
}

impl Sighting {
    /// Of one object with this `apgcode`, if the `soup` leaves any.
    pub fn of(recipe: &Recipe, soup: u64, apgcode: &str) -> Option<Self> {
        let (mut runner, start) = (Runner::new(recipe)?, recipe.soup(soup));
        runner.gliders = None;
        runner.settle(soup).ok()?;
        let (objects, rule) = (
            [8, 64, 512, 2048].into_iter().find_map(|window| runner.separate(window))?,
            PhasedRule::of(&start),
        );
        let symmetries = Symmetries::of(rule);
        let (object, places) =
            objects.kinds.iter().find(|(object, _)| symmetries.apgcode(object, rule) == apgcode)?;
        let cells_at = |time| object.at(time).map(|cell| cell.moved(places[0].x, places[0].y));

        let (mut universe, mut generation) = (Universe::from_pattern(&start, Engine::Tiles).ok()?, 0);
        for time in 0..runner.time() {
            if !cells_at(time).all(|cell| universe.contains(cell)) {
                generation = time + 1;
            }
            universe.advance(1).ok()?;
        }
        Some(Self { generation, area: Bounds::around(cells_at(generation))? })
    }
}

/// The object with this `apgcode` through one period, or as much of it as is worth watching.
pub(crate) fn phases_of(apgcode: &str, rule: Rule) -> Vec<Pattern> {
    const MAX_PHASES: u64 = 64;
    let Ok(first) = apgcode.parse().map(|pattern| Pattern { rule, ..pattern }) else { return Vec::new() };
    match Object::of(first.cells().collect(), 0, PhasedRule::of(&first), MAX_PHASES) {
        Some(object) => {
            object.phases.into_iter().filter_map(|cells| Pattern::from_cells(cells).ok()).collect()
        }
        None => vec![first],
    }
}
