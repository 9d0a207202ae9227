//! Locating a find: when and where an object appears in its soup, and what its phases look like.

use serde::{Deserialize, Serialize};

use super::{linear, runner::SoupRunner, soups::Recipe};
use crate::life::{
    Bounds, Engine, Pattern, Universe,
    analysis::{naming::Symmetries, squares::PhasedRule, state_cell},
};
#[cfg(any(feature = "gui", test))]
use crate::life::{
    Rule,
    analysis::{naming, object::Object},
};

/// When and where an object appears in a soup.
///
/// ```
/// use ninefold::life::hunt::{Recipe, Sighting};
///
/// let block = Sighting::of(&Recipe::new("ninefold"), 0, "xs4_33").unwrap();
/// assert_eq!((block.area.width, block.area.height), (2, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sighting {
    /// The generation from which the object is there for good. For a gun or a puffer, it is one in which that
    /// has long been at work.
    pub generation: u64,
    /// The object's bounds in that generation.
    pub area: Bounds,
}

impl Sighting {
    /// Locates one object with this `apgcode`, if the soup with the number `soup` leaves any.
    pub fn of(recipe: &Recipe, soup: u64, apgcode: &str) -> Option<Self> {
        if linear::is_linear_growth(apgcode) {
            let source = source_in_soup(recipe, soup, apgcode)?;
            return Some(Self { generation: source.generation as u64, area: source.bounds()? });
        }
        let (mut runner, start) = (SoupRunner::new(recipe)?, recipe.soup(soup));
        runner.keep_gliders();
        runner.settle(soup).ok()?;
        let objects = [8, 64, 512, 2048].into_iter().find_map(|window| runner.separate(window))?;
        let rule = PhasedRule::of(&start);
        let symmetries = Symmetries::of(rule);
        let (object, places) =
            objects.kinds.iter().find(|(object, _)| symmetries.apgcode(object, rule) == apgcode)?;
        let cells_at = |time| object.at(time).map(|cell| cell.moved(places[0].x, places[0].y));

        let (mut universe, mut generation) = (Universe::from_pattern(&start, Engine::Tiles).ok()?, 0);
        for time in 0..runner.time() {
            if !cells_at(time).all(|entry| universe.contains(entry.cell))
                || !state_cell::have_states_in(&universe, cells_at(time))
            {
                generation = time + 1;
            }
            universe.advance(1).ok()?;
        }
        Some(Self { generation, area: object.bounds_at(generation)?.moved(places[0].x, places[0].y) })
    }
}

/// Returns the gun or puffer with this `apgcode`, cut out of the soup with the number `soup`. Its code holds no cells, so
/// the soup has to be run again, which can take a second.
pub(crate) fn source_in_soup(recipe: &Recipe, soup: u64, apgcode: &str) -> Option<Pattern> {
    let mut runner = SoupRunner::new(recipe)?;
    runner.settle(soup).err()?;
    runner.sources_of_growth()?.into_iter().find(|source| source.code == apgcode).map(|source| source.cells)
}

/// Returns each phase of the object with this `apgcode` under `rule`, or only the first if its period is over
/// 64.
#[cfg(any(feature = "gui", test))]
pub(crate) fn phases_of(apgcode: &str, rule: Rule) -> Vec<Pattern> {
    const MAX_PHASES: u64 = 64;
    let phased = PhasedRule::of(&Pattern::new(rule));
    let Some(first) = naming::cells_of_code(apgcode, phased) else { return Vec::new() };
    let phases = Object::of(first.clone(), 0, phased, MAX_PHASES).map_or(vec![first], |object| object.phases);
    let to_pattern = |(generation, cells): (u128, Vec<_>)| {
        Some(Pattern { generation, ..state_cell::to_pattern(&cells, rule).ok()? })
    };
    (0..).zip(phases).filter_map(to_pattern).collect()
}
