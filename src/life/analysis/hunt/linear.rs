//! Naming the guns, puffers and other sources of linear growth in a soup, with apgsearch's `yl` codes.
//!
//! Such a code describes only a population. Its *gain* over `n` generations is how much it has grown in them. The period
//! `p` is the least for which the gain over `p` repeats every `p` generations, and `q` is the least interval at which that
//! gain repeats. The code is `yl{p}_{q}_{sum}_{hash}`, where `sum` adds up the gains over `q` that start in one
//! period, and `hash` is the MD5 of the like sums of their squares and their cubes, with `#` between them. Nearby
//! oscillators would change those figures, so each source is first cut out of its soup, and run alone.

use hashbrown::HashSet;

use crate::{
    life::{
        Bounds, Cell, Engine, Pattern, Rule, Universe,
        analysis::{
            object::Object,
            populations::Populations,
            separate::Groups,
            squares::PhasedRule,
            state_cell::{self, StateCell},
        },
        limit::Memory,
    },
    progress::Progress,
};

/// What repeats within this many generations is ash, and anything else is *active*.
const ASH_WINDOW: u64 = 4;
/// A source is looked for within this distance of active cells, and is whatever they touch within this many
/// generations. The longest period in Conway's soups is the 384 of a switch engine.
const SOURCE_REACH: i64 = 64;
const SOURCE_WINDOW: u64 = 400;
/// With more cells than this near the active ones, a soup is taken to be chaos.
const MAX_CELLS_NEAR_SOURCE: usize = 3000;
/// A source alone is first examined at this time, and then each time that has doubled, up to the last.
const FIRST_REVIEW: u64 = 1 << 11;
const LAST_REVIEW: u64 = 1 << 14;
const MAX_POPULATION: u128 = 50_000;

/// The sources that Conway's soups make most often.
const NAMES: [(&str, &str); 2] = [
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
];

/// A gun or a puffer that has been cut out of its soup.
pub(super) struct Source {
    pub code: String,
    /// Its cells, with what it has made in the last [`SOURCE_WINDOW`] generations.
    pub cells: Pattern,
}

/// Returns whether `apgcode` is a `yl` code, which holds no cells.
pub(crate) fn is_linear_growth(apgcode: &str) -> bool {
    apgcode.starts_with("yl")
}

pub(super) fn name_of(code: &str, rule: Rule) -> Option<&'static str> {
    NAMES.iter().find(|(known, _)| *known == code && rule == Rule::default()).map(|(_, name)| *name)
}

/// Returns each source of linear growth among the sorted `cells`, which are a soup at `time`, as it is after
/// [`SOURCE_WINDOW`] more generations. Returns `None` unless there is a source, and nothing else that is active goes on
/// growing.
pub(super) fn sources(cells: &[StateCell], time: u64, rule: Rule) -> Option<Vec<Source>> {
    let phased = PhasedRule::of(&Pattern::new(rule));
    let active_groups = |cells: &[StateCell], window: u64| {
        let groups = Groups::of(cells, time, window, phased, Memory::default(), &Progress::default()).ok()?;
        let is_active =
            |group: &&[StateCell]| Object::of(group.to_vec(), time + window, phased, window).is_none();
        Some(groups.iter().filter(is_active).map(<[_]>::to_vec).collect::<Vec<_>>())
    };
    let bounds_of = |group: &[StateCell]| Bounds::around(group.iter().map(|entry| entry.cell));
    let mut areas = Vec::<Bounds>::new();
    for mut area in active_groups(cells, ASH_WINDOW)?
        .iter()
        .filter_map(|group| Some(bounds_of(group)?.grown(SOURCE_REACH)))
    {
        while let Some(index) = areas.iter().position(|other| other.intersection(area).is_some()) {
            area = area.union(areas.swap_remove(index));
        }
        areas.push(area);
    }
    let mut sources = Vec::new();
    for area in areas {
        let near = whole_objects_in(cells, area);
        (near.len() <= MAX_CELLS_NEAR_SOURCE).then_some(())?;
        for group in active_groups(&near, SOURCE_WINDOW)? {
            let alone =
                state_cell::to_pattern(&group, rule).ok()?.with_generation((time + SOURCE_WINDOW).into());
            sources.extend(code_of(&alone)?.map(|code| Source { code, cells: alone }));
        }
    }
    (!sources.is_empty()).then_some(sources)
}

/// Returns the sorted `cells` that are in `area`, or joined to one that is. Half an object would explode.
fn whole_objects_in(cells: &[StateCell], area: Bounds) -> Vec<StateCell> {
    let mut outside: HashSet<Cell> = cells.iter().map(|entry| entry.cell).collect();
    let inside: Vec<Cell> = outside.extract_if(|&cell| area.contains(cell)).collect();
    Cell::flood_fill(inside, 2, |cell| outside.remove(&cell)).for_each(drop);
    cells.iter().filter(|entry| !outside.contains(&{ entry.cell })).copied().collect()
}

/// Runs `pattern`, and returns its code if it grows linearly, `Some(None)` if it stops growing, as the sparks behind
/// a puffer do, and `None` if it does neither.
#[expect(clippy::option_option, reason = "the outer one is for `?`")]
fn code_of(pattern: &Pattern) -> Option<Option<String>> {
    let mut universe = Universe::from_pattern(pattern, Engine::Tiles).ok()?.with_threads(Some(1));
    let mut populations = Populations(vec![universe.len() as i64]);
    loop {
        universe.advance(1).ok().filter(|()| universe.len() <= MAX_POPULATION)?;
        populations.0.push(universe.len() as i64);
        let time = populations.time();
        if time >= FIRST_REVIEW
            && time.is_power_of_two()
            && let Some(period) = populations.period(time / 2, 3.0)
        {
            return Some(spell(&populations, time - 3 * period, period));
        }
        (time < LAST_REVIEW).then_some(())?;
    }
}

/// Returns the code of a population that gains evenly in each `period` from `start` on, unless it gains nothing.
fn spell(populations: &Populations, start: u64, period: u64) -> Option<String> {
    let times = start..start + period;
    let gain_repeats = |&after: &u64| {
        times.clone().all(|time| populations.gain(time, period) == populations.gain(time + after, period))
    };
    let gain_period = (1..=period).find(gain_repeats)?;
    // apgsearch adds in 32 bits, which can overflow.
    let sum = |power: u32| {
        times.clone().fold(0_i32, |sum, time| {
            sum.wrapping_add((populations.gain(time, gain_period) as i32).wrapping_pow(power))
        })
    };
    let hash = md5::compute(format!("{}#{}", sum(2), sum(3)));
    (sum(1) != 0).then(|| format!("yl{period}_{gain_period}_{}_{hash:x}", sum(1)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::library;

    #[test]
    fn a_gun_has_the_code_that_catagolue_gives_it() {
        let mut cells = state_cell::list(&library::named("Gosper glider gun").after(2000).unwrap().cells);
        cells.sort_unstable();
        let found = sources(&cells, 2000, Rule::default()).unwrap();
        let codes: Vec<_> = found.iter().map(|source| &source.code).collect();
        assert_eq!(codes, ["yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03"]);
    }
}
