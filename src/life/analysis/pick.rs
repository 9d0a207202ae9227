//! Quick questions about one small object. Their work is bounded, so the window can ask them within a frame.

use super::{
    Motion,
    naming::Symmetries,
    object::Object,
    squares::PhasedRule,
    state_cell::{self, StateCell},
};
use crate::life::{Cell, Pattern, Rule};

/// These three bounds are estimates, which trade the size and period of what is recognised against the delay.
const MAX_CELLS: usize = 2000;
const MAX_PERIOD: u64 = 64;
/// The limit on cells multiplied by generations.
const MAX_WORK: usize = 60_000;

/// Returns whether patterns under `rule` can be split into objects, and so have a census and apgcodes.
pub(crate) fn has_objects(rule: Rule) -> bool {
    rule.family.is_life_like() || PhasedRule::can_step(rule.family)
}

/// Returns the cluster of cells at or beside `cell`. Some objects have gaps in some phases, so this is
/// the tightest cluster that repeats by itself, or just the tightest if none does. It is empty if no live
/// cell is near, or if the cluster is too large to be one object.
pub(crate) fn object_at(pattern: &Pattern, cell: Cell) -> Vec<Cell> {
    let Some(seed) = [cell].into_iter().chain(cell.around(1)).find(|&cell| pattern.cells.contains(cell))
    else {
        return Vec::new();
    };
    let rule = PhasedRule::of(pattern);
    let repeats = |cells: &Vec<Cell>| {
        let states = cells.iter().map(|&cell| StateCell::in_set(&pattern.cells, cell));
        Object::of(states.collect(), 0, rule, MAX_PERIOD).is_some()
    };
    let mut clusters = [2, 3, 4, 6, 8].into_iter().map_while(|reach| cluster(pattern, seed, reach));
    let tightest = clusters.next().unwrap_or_default();
    if repeats(&tightest) { tightest } else { clusters.find(repeats).unwrap_or(tightest) }
}

/// Returns how `pattern` repeats on the unbounded plane, if it is small and its period is short.
pub(crate) fn motion_of(pattern: &Pattern) -> Option<Motion> {
    as_object(pattern, MAX_WORK).map(|object| object.motion)
}

/// Returns how `start` repeats, as [`motion_of`] does, but under any rule and for larger patterns. That can
/// take a second, so it yields after each generation.
#[cfg(feature = "gui")]
pub(crate) async fn search_motion(start: Pattern) -> Option<Motion> {
    use crate::life::{Engine, Universe, rule::Family};
    // These are estimates, which take in the usual ships and leave out what is slow to step.
    const MAX_POPULATION: u128 = 50_000;
    const MAX_GENERATIONS: u64 = 300;
    const MAX_REACH: i32 = 30;
    let is_wide =
        matches!(start.rule.family, Family::Larger(larger) if larger.neighbourhood.reach() > MAX_REACH);
    let (population, from) = (start.population(), start.bounds()?);
    let mut universe = (population <= MAX_POPULATION && !is_wide)
        .then(|| Universe::from_pattern(&start, Engine::Tiles))?
        .ok()?;
    for period in 1..=MAX_GENERATIONS {
        universe.advance(1).ok().filter(|()| universe.len() <= 4 * population + 100)?;
        if universe.len() == population {
            let to = universe.bounds()?;
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            if start.rule.family.is_invariant_under_shift(dx.into(), dy.into())
                && universe.to_pattern().unmarked() == start.unmarked().moved(dx, dy).ok()?
            {
                return Some(Motion { period, dx, dy });
            }
        }
        crate::progress::yield_now().await;
    }
    None
}

/// Returns the apgcode that `pattern` has on the unbounded plane, if it repeats. This is allowed twenty times
/// as much work as the other questions.
pub(crate) fn apgcode_of(pattern: &Pattern) -> Option<String> {
    let rule = PhasedRule::of(pattern);
    let code = Symmetries::of(rule).apgcode(&as_object(pattern, 20 * MAX_WORK)?, rule);
    code.starts_with('x').then_some(code)
}

fn as_object(pattern: &Pattern, max_work: usize) -> Option<Object> {
    let cells = (has_objects(pattern.rule) && pattern.population() <= MAX_CELLS as u128)
        .then(|| state_cell::list(&pattern.live()))?;
    // A few cells can grow into hundreds, so each generation is charged for at least 300.
    let max_period = max_work / cells.len().max(300);
    Object::of(cells, 0, PhasedRule::of(pattern), max_period as u64)
}

fn cluster(pattern: &Pattern, seed: Cell, reach: i64) -> Option<Vec<Cell>> {
    let cells: Vec<Cell> =
        Cell::connected(vec![seed], reach, |near| pattern.cells.contains(near)).take(MAX_CELLS + 1).collect();
    (cells.len() <= MAX_CELLS).then_some(cells)
}
