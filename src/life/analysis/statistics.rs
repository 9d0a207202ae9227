//! The standard statistics of a still life, oscillator or spaceship: heat, volatility, mod and so on.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Motion, state_cell};
use crate::life::{Bounds, Cell, Engine, Isometry, Lattice, Limits, Pattern, Universe};

/// No statistics are computed above this population in one generation, or above `MAX_WORK` summed over the
/// period. Both are estimates, which bound the time and memory.
const MAX_CELLS: u128 = 50_000;
const MAX_WORK: u128 = 2_000_000;

/// The cells of one generation, sorted, each with its state.
type PhaseCells = Vec<(Cell, u8)>;

/// A cell, the phase in which it takes a new state, and that state.
type CellChange = (Cell, u32, u8);

/// Measurements of a still life, oscillator or spaceship over one period. Its fields are the keys in the
/// output of `ninefold identify --json`.
///
/// ```
/// let blinker = "3o!".parse::<ninefold::life::Pattern>()?.identify()?.statistics.unwrap();
/// assert_eq!((blinker.heat, blinker.volatility), (4.0, Some(0.8)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statistics {
    /// The lowest population of any phase.
    pub min_population: u64,
    /// The highest population of any phase.
    pub max_population: u64,
    /// The mean population.
    pub mean_population: f64,
    /// The width of the box around all the phases. For a spaceship, the greatest width of any one phase.
    pub width: u64,
    /// The height, measured as the width is.
    pub height: u64,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The fraction of the cells that are ever alive that change. It is `None` for a spaceship.
    pub volatility: Option<f64>,
    /// The volatility, counting only the cells that take the whole period to repeat.
    pub strict_volatility: Option<f64>,
    /// The *mod*: the number of generations until the pattern repeats, perhaps rotated or reflected.
    #[serde(rename = "mod")]
    pub modulus: u64,
    /// For an oscillator, its cells grouped by their own periods, the shortest first.
    pub cell_periods: Option<Vec<CellsOfPeriod>>,
}

/// The cells of an oscillator that repeat with one period.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CellsOfPeriod {
    /// The period, which is 1 for the stator.
    pub period: u64,
    /// The cells, each as x and y.
    pub cells: Vec<(i64, i64)>,
}

impl Statistics {
    /// Measures `pattern`, which repeats with `motion` once it has run for `onset` generations. Returns
    /// `None` if it is too large, or cannot be measured under its rule.
    pub(super) fn of(pattern: &Pattern, onset: u128, motion: Motion, limits: &Limits) -> Option<Self> {
        let (memory, progress) = (limits.memory, &limits.stop_signal());
        // With a flashing background every other phase is stored inverted, and a grid's edge cuts through a
        // ship.
        if pattern.rule.family.has_flashing_background()
            || (motion.moves() && pattern.rule.grid.is_some())
            || u128::from(motion.period) > MAX_WORK
        {
            return None;
        }
        let mut universe =
            Universe::within(pattern, Engine::Auto, memory.divided_by(2)).ok()?.with_threads(limits.threads);
        universe.advance_watched(onset, progress).ok()?.then_some(())?;
        if universe.len() * u128::from(motion.period) > MAX_WORK {
            return None;
        }
        let (first, lattice) = (phase_of(&universe)?, pattern.rule.family.lattice());
        let (mut before, mut changes, mut work) = (first.clone(), Vec::new(), 0);
        let (mut populations, mut areas, mut modulus) = (Vec::new(), Vec::new(), motion.period);
        for time in 1..=motion.period {
            work += universe.len();
            memory.divided_by(4).fits(work, 2 * size_of::<CellChange>()).ok()?;
            universe.advance_watched(1, progress).ok().filter(|&is_done| is_done && work <= MAX_WORK)?;
            let now = phase_of(&universe)?;
            changes.extend(differences(&before, &now, (time % motion.period) as u32));
            populations.push(universe.len() as u64);
            areas.extend(universe.bounds());
            // Repeating a symmetry two, three, four or six times gives the identity, on squares or hexagons.
            if [2, 3, 4, 6].map(|order| order * time).contains(&motion.period)
                && is_congruent(&first, &now, lattice)
            {
                modulus = modulus.min(time);
            }
            before = now;
        }

        let heat = changes.len() as f64 / motion.period as f64;
        let periods = (!motion.moves()).then(|| cell_periods(&first, changes, motion.period));
        let share = |counts: &dyn Fn(u64) -> bool| {
            let groups = periods.as_ref()?;
            let size = |group: &CellsOfPeriod| group.cells.len();
            let counted = groups.iter().filter(|group| group.period > 1 && counts(group.period));
            Some(counted.map(size).sum::<usize>() as f64 / groups.iter().map(size).sum::<usize>() as f64)
        };
        let whole = areas.iter().copied().reduce(Bounds::union).filter(|_| !motion.moves());
        Some(Self {
            min_population: *populations.iter().min()?,
            max_population: *populations.iter().max()?,
            mean_population: populations.iter().sum::<u64>() as f64 / motion.period as f64,
            width: areas.iter().chain(&whole).map(|area| area.width).max()?,
            height: areas.iter().chain(&whole).map(|area| area.height).max()?,
            heat,
            volatility: share(&|_| true),
            strict_volatility: share(&|period| period == motion.period),
            modulus,
            cell_periods: periods.filter(|_| motion.period > 1),
        })
    }
}

fn phase_of(universe: &Universe) -> Option<PhaseCells> {
    let cells = Some(universe.to_pattern().cells).filter(|cells| cells.population() <= MAX_CELLS)?;
    let mut phase: PhaseCells =
        state_cell::list(&cells).iter().map(|entry| (entry.cell, entry.state)).collect();
    phase.sort_unstable();
    Some(phase)
}

/// Returns the cells whose state differs between two phases, each with its new state.
fn differences<'a>(
    before: &'a PhaseCells,
    now: &'a PhaseCells,
    time: u32,
) -> impl Iterator<Item = CellChange> + use<'a> {
    let new = now.iter().filter(|entry| before.binary_search(entry).is_err());
    let dead = before.iter().filter(|(cell, _)| now.binary_search_by_key(cell, |entry| entry.0).is_err());
    new.map(move |&(cell, state)| (cell, time, state)).chain(dead.map(move |&(cell, _)| (cell, time, 0)))
}

/// Returns whether one phase is a rotation or reflection of the other, in any position.
fn is_congruent(first: &PhaseCells, other: &PhaseCells, lattice: Lattice) -> bool {
    let shape = |phase: &PhaseCells, transform: Isometry| {
        let mut turned: PhaseCells = phase.iter().map(|&(cell, state)| (transform.of(cell), state)).collect();
        turned.sort_unstable();
        let offset = |cell: Cell| (cell.x.wrapping_sub(turned[0].0.x), cell.y.wrapping_sub(turned[0].0.y));
        turned.iter().map(|&(cell, state)| (offset(cell), state)).collect::<Vec<_>>()
    };
    let wanted = shape(first, Isometry::IDENTITY);
    first.len() == other.len() && lattice.symmetries().any(|transform| shape(other, transform) == wanted)
}

/// Groups the cells by their own periods: the least shift in time that maps a cell's changes onto themselves.
fn cell_periods(first: &PhaseCells, mut changes: Vec<CellChange>, period: u64) -> Vec<CellsOfPeriod> {
    changes.sort_unstable();
    let divisors: Vec<u64> = (2..=period).filter(|&divisor| period.is_multiple_of(divisor)).collect();
    let mut periods: BTreeMap<Cell, u64> = first.iter().map(|&(cell, _)| (cell, 1)).collect();
    for own in changes.chunk_by(|a, b| a.0 == b.0) {
        let repeats = |&shift: &u64| {
            own.iter().all(|&(cell, time, state)| {
                own.binary_search(&(cell, ((u64::from(time) + shift) % period) as u32, state)).is_ok()
            })
        };
        periods.insert(own[0].0, divisors.iter().copied().find(repeats).unwrap_or(period));
    }
    let mut groups = BTreeMap::<u64, Vec<_>>::new();
    for (cell, period) in periods {
        groups.entry(period).or_default().push((cell.x, cell.y));
    }
    groups.into_iter().map(|(period, cells)| CellsOfPeriod { period, cells }).collect()
}
