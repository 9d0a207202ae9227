//! The last step of a study: finding when a recognised pattern became what it is, and its census and name.

use hashbrown::HashMap;

use super::{
    Findings, Motion, PatternKind, Unknown, census, least_common_multiple,
    naming::{self, Symmetries},
    object::{Object, Objects},
    populations,
    recurrence::SavedGeneration,
    run::Run,
    separate::{self, MAX_EFFORT},
    state_cell::{self, StateCell},
};
use crate::life::{Cell, LimitError, limit::Memory, rule::Grid};

/// Concludes for a pattern that has come apart into `objects`. It settled at the first time from which it is
/// exactly those objects on their courses. The populations give a lower bound, and the cells are checked from
/// there.
pub(super) fn objects(run: &mut Run, objects: &Objects) -> Result<Findings, Unknown> {
    let mut totals = HashMap::<u64, Vec<i64>>::new();
    for (object, places) in &objects.kinds {
        let period = object.motion.period;
        let totals = totals.entry(period).or_insert_with(|| vec![0; period as usize]);
        (0..).zip(totals).for_each(|(time, total)| *total += (places.len() * object.at(time).len()) as i64);
    }
    let population =
        |time: u64| totals.values().map(|totals| totals[time as usize % totals.len()]).sum::<i64>();
    let mut onset = populations::onset(run.time(), |time| run.populations.at(time) == population(time));
    let [mut universe] = run.rewind([onset])?;
    while !objects.at(onset).all(|entry| universe.contains(entry.cell))
        || !state_cell::have_states_in(&universe, objects.at(onset))
    {
        run.advance(&mut universe, 1)?;
        onset += 1;
    }

    let census = Ok(census::count(objects, run));
    let (first, first_places) = (objects.kinds[0].0.motion, &objects.kinds[0].1);
    let period = totals.keys().fold(1, |all, &period| least_common_multiple(all, period));
    let is_one_thing = (objects.kinds.len() == 1 && first_places.len() == 1)
        || (onset == 0
            && period < 1 << 40
            && objects.kinds.iter().all(|(other, _)| other.motion.has_velocity_of(first)));
    if !is_one_thing {
        return Ok(Findings::new(PatternKind::Settles, onset, None, census));
    }
    let laps = (period / first.period) as i64;
    let motion = Motion { period, dx: first.dx * laps, dy: first.dy * laps };
    let pattern = universe.to_pattern();
    drop(universe);
    periodic(run, state_cell::sorted(&pattern.cells, run.spare())?, onset, motion, census)
}

/// Concludes for a pattern that has repeated as a whole with `motion`.
pub(super) fn cycle(run: &mut Run, motion: Motion, wants_census: bool) -> Result<Findings, Unknown> {
    let period = motion.period;
    let mut onset = populations::onset(run.time() - period, |time| {
        run.populations.at(time) == run.populations.at(time + period)
    });
    let [mut universe, mut later] = run.rewind([onset, onset + period])?;
    while SavedGeneration::new(&universe.to_pattern().cells, 0)?.recurs_in(&later, period).is_none() {
        run.advance(&mut universe, 1)?;
        run.advance(&mut later, 1)?;
        onset += 1;
    }
    drop(later);
    let cells = state_cell::sorted(&universe.to_pattern().cells, run.spare().divided_by(2))?;
    drop(universe);
    let needs_census = wants_census || onset > 0;
    let census = if needs_census { census_of_cycle(run, &cells, onset, period)? } else { None };
    if onset > 0 && census.as_ref().is_some_and(|census| census.len() > 1 || census[0].count > 1) {
        return Ok(Findings::new(PatternKind::Settles, onset, None, census.ok_or(Unknown::Inseparable)));
    }
    periodic(run, cells, onset, motion, census.ok_or(Unknown::Inseparable))
}

/// Splits one generation of a cycle into objects and counts them. Returns `None` if it cannot be split.
fn census_of_cycle(
    run: &Run,
    cells: &[StateCell],
    time: u64,
    period: u64,
) -> Result<Option<Vec<census::Tally>>, Unknown> {
    // A cycle on a grid is long because gliders go round it, not because its objects are slow.
    let memory = run.spare().less(size_of_val(cells));
    let (cells, window) = match run.start.rule.grid {
        Some(grid) => (unrolled(cells, grid, memory)?, period.min(60)),
        None => (cells.to_vec(), period),
    };
    let window = separate::affordable(window, &cells);
    let objects = separate::objects(&cells, time, window, run.rule, memory, &run.progress)?;
    Ok(objects.map(|objects| census::count(&objects, run)))
}

/// Concludes for one periodic object, whose sorted `cells` are those at the time `onset`.
pub(super) fn periodic(
    run: &Run,
    cells: Vec<StateCell>,
    onset: u64,
    motion: Motion,
    census: Result<Vec<census::Tally>, Unknown>,
) -> Result<Findings, Unknown> {
    let (rule, mut memory) = (run.rule, run.spare());
    // A pattern on a grid is described as the same object would be on the plane, if it is one there.
    let whole = if motion.period.saturating_mul(cells.len() as u64) < MAX_EFFORT / 10 {
        let cells =
            if let Some(grid) = run.start.rule.grid { unrolled(&cells, grid, memory)? } else { cells };
        Object::within(cells, onset, rule, motion.period, &mut memory)?
    } else {
        None
    };
    let motion = whole.as_ref().map_or(motion, |whole| whole.motion);
    let apgcode = whole.map(|whole| Symmetries::of(rule).apgcode(&whole, rule));
    Ok(Findings {
        name: apgcode.as_deref().and_then(|apgcode| naming::name_of_code(apgcode, rule.lattice())),
        apgcode,
        ..Findings::new(motion.periodic_kind(), onset, Some(motion), census)
    })
}

/// Returns the cells, sorted, with each cluster that a torus's edge cuts through put together on one side.
fn unrolled(cells: &[StateCell], grid: Grid, memory: Memory) -> Result<Vec<StateCell>, LimitError> {
    memory.fits(cells.len(), 5 * size_of::<StateCell>())?;
    let mut unplaced: HashMap<Cell, u8> = cells.iter().map(|entry| (entry.cell, entry.state)).collect();
    let mut placed = Vec::new();
    for &seed in cells {
        let mut place = |cell: Cell| {
            let state = unplaced.remove(&grid.wrapped_if_torus(cell));
            state.map(|state| placed.push(StateCell { cell, state })).is_some()
        };
        if place(seed.cell) {
            Cell::flood_fill([seed.cell], 3, place).for_each(drop);
        }
    }
    placed.sort_unstable();
    Ok(placed)
}
