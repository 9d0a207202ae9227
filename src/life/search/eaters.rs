//! Finds which of the library's eaters can stop a stream of spaceships, and where each must go.
//!
//! Each eater in the library is shown with a ship on its way in. Turning that picture until its ship matches the
//! chosen one puts the eater on the right lane. It is then slid along the lane until a trial run shows that it takes some
//! ships and disturbs nothing else. It goes between two ships if it fits, and otherwise replaces those that are in its way.

use super::collisions::{MAX_DISTANCE, Placement, PlacementError, REACH, part_of};
use crate::{
    life::{
        Bounds, Cell, LimitError, Orientation, Pattern,
        analysis::{self, Motion},
        library::{self, Entry, KnownBehaviour},
    },
    progress::Progress,
};

/// How many of the ship's periods further on an eater is tried.
const SLIDES: i64 = 16;
/// The length of a trial run, which is enough for several ships of a usual gun. The eater may then be in the middle
/// of a meal, so it has some more generations in which to be seen whole.
const TRIAL: u128 = 300;
const RECOVERY: u128 = 120;
/// The most cells of the selection that are examined for a ship.
const MAX_SELECTED: usize = 2000;

/// A spaceship within a pattern.
struct Ship {
    cells: Pattern,
    motion: Motion,
}

/// Returns a place for each eater, either way round, that can take the leading ship in `area` and those that follow
/// it. The smallest come first.
pub(crate) fn find(
    pattern: &Pattern,
    area: Bounds,
    progress: &Progress,
) -> Result<Vec<Placement>, PlacementError> {
    // Nothing further away can reach the eater within a trial, at the speed of the usual ships.
    let near = pattern.unmarked().with_generation(0).cropped(area.grown(2 * MAX_DISTANCE))?;
    let ship = leading_ship(&near, area).ok_or(PlacementError::NoShip)?;
    let undisturbed = near.after(TRIAL)?;
    let eaters: Vec<_> =
        library::entries().filter(|entry| matches!(entry.claim, KnownBehaviour::Eater(..))).collect();
    progress.set(0, eaters.len() as u64);
    let mut found = Vec::<Placement>::new();
    for entry in eaters.into_iter().take_while(|_| !progress.is_cancelled()) {
        for first in on_the_lane(entry, &ship)? {
            let Some((cells, replaced)) = working_place(&first, &ship, &near, &undisturbed)? else {
                continue;
            };
            let [width, height] = cells.bounds().map_or([0; 2], |bounds| [bounds.width, bounds.height]);
            let note = if replaced.is_empty() { "" } else { ", in a ship’s place" };
            let detail = format!("{} cells, {width} × {height}{note}", cells.population());
            let (picture, title) = (first.union(&ship.cells)?, entry.name().to_owned());
            found.push(Placement { cells, replaced, picture, title, detail });
        }
        progress.add(1);
    }
    found.sort_by_key(|placement| placement.cells.population());
    Ok(found)
}

/// Slides an eater along the lane of `ship` from its `first` place. Returns it where it works, with the ships that it replaces.
/// `undisturbed` is `pattern` at the end of a trial.
fn working_place(
    first: &Pattern,
    ship: &Ship,
    pattern: &Pattern,
    undisturbed: &Pattern,
) -> Result<Option<(Pattern, Pattern)>, LimitError> {
    let mut places = Vec::new();
    for slide in 0..SLIDES {
        let eater = first.moved(slide * ship.motion.dx, slide * ship.motion.dy)?;
        places.extend(ships_in_the_way(&eater, ship, pattern).map(|ships| (eater, ships)));
    }
    places.sort_by_key(|(_, replaced)| replaced.population());
    for (eater, replaced) in places {
        let rest = pattern.difference(&replaced)?;
        let undisturbed = if replaced.is_empty() { undisturbed.clone() } else { rest.after(TRIAL)? };
        if eats(&eater, &rest, undisturbed)? {
            return Ok(Some((eater, replaced)));
        }
    }
    Ok(None)
}

/// Returns the objects of `pattern` that share a neighbour with `eater`, or `None` unless they are other ships that move as
/// `ship` does.
fn ships_in_the_way(eater: &Pattern, ship: &Ship, pattern: &Pattern) -> Option<Pattern> {
    let mut ships = Pattern::new(pattern.rule);
    for cell in eater.cells().flat_map(|cell| cell.around(REACH)).filter(|&cell| pattern.contains(cell)) {
        if !ships.contains(cell) {
            let object = part_of(pattern, analysis::object_at(pattern, cell))?;
            (!ship.cells.contains(cell) && analysis::motion_of(&object) == Some(ship.motion)).then_some(())?;
            ships = ships.union(&object).ok()?;
        }
    }
    Some(ships)
}

/// Returns the spaceship in `area` that is furthest along its own way.
fn leading_ship(pattern: &Pattern, area: Bounds) -> Option<Ship> {
    let (mut ships, mut seen) = (Vec::new(), hashbrown::HashSet::new());
    for cell in pattern.cropped(area).ok()?.cells().take(MAX_SELECTED) {
        if !seen.contains(&cell) {
            let object = analysis::object_at(pattern, cell);
            seen.extend(object.iter().copied());
            let cells = part_of(pattern, object)?;
            let motion = analysis::motion_of(&cells).filter(|motion| motion.moves());
            ships.extend(motion.map(|motion| (cell, Ship { cells, motion })));
        }
    }
    let lead = |(Cell { x, y }, ship): &(Cell, Ship)| {
        i128::from(*x) * i128::from(ship.motion.dx) + i128::from(*y) * i128::from(ship.motion.dy)
    };
    ships.into_iter().max_by_key(lead).map(|(_, ship)| ship)
}

/// Returns the eater of `entry` in each place that its own picture gives it relative to `ship`.
fn on_the_lane(entry: &Entry, ship: &Ship) -> Result<Vec<Pattern>, LimitError> {
    let (whole, mut places) = (&entry.pattern, Vec::new());
    let Some(meal) = whole.bounds().and_then(|bounds| leading_ship(whole, bounds)) else { return Ok(places) };
    let eater = whole.difference(&meal.cells)?;
    for time in 0..meal.motion.period.into() {
        let (meal, eater) = (meal.cells.after(time)?, eater.after(time)?);
        for orientation in Orientation::all() {
            let turned = |part: &Pattern| {
                Ok::<_, LimitError>(Pattern {
                    rule: ship.cells.rule,
                    ..Pattern::from_cells(part.cells().map(|cell| orientation.of(cell)))?
                })
            };
            let meal = turned(&meal)?;
            let Some((from, to)) = meal.bounds().zip(ship.cells.bounds()) else { continue };
            let (right, down) = (to.x - from.x, to.y - from.y);
            if meal.moved(right, down)? == ship.cells {
                let place = turned(&eater)?.moved(right, down)?;
                places.extend((!places.contains(&place)).then_some(place));
            }
        }
    }
    Ok(places)
}

/// Returns whether, after a trial, `eater` is whole, and the rest is the `undisturbed` future of `pattern` less some
/// cells.
fn eats(eater: &Pattern, pattern: &Pattern, undisturbed: Pattern) -> Result<bool, LimitError> {
    let mut runs = [pattern.union(eater)?.after(TRIAL)?, eater.after(TRIAL)?, undisturbed];
    for _ in 0..RECOVERY {
        let [both, alone, without] = &runs;
        if alone.difference(both)?.is_empty() {
            let rest = both.difference(alone)?;
            if rest.population() < without.population() && rest.difference(without)?.is_empty() {
                return Ok(true);
            }
        }
        runs = [both.after(1)?, alone.after(1)?, without.after(1)?];
    }
    Ok(false)
}
