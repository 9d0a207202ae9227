//! Finding the engine of a pattern whose population grows evenly.
//!
//! What a gun or a puffer has left behind repeats by itself. Whatever does not is the engine, and it
//! is back, in place or further on, after each period.

use super::{
    Motion, Unknown, least_common_multiple,
    object::{Object, shape_of},
    run::{Run, cells_of},
    separate,
};
use crate::life::Cell;

/// Long enough for all the usual ships and debris to repeat in.
const WINDOW: u64 = 32;
const MOST_CELLS: u128 = 500_000;

/// `population_period` is the period of the changes in population.
pub(super) fn engine(run: &Run, population_period: u64) -> Result<Option<Motion>, Unknown> {
    if run.universe.len() > MOST_CELLS {
        return Ok(None);
    }
    let parts = aperiodic_at(run, run.time())?;
    // An engine that flips or turns gives the same populations two or four times in each period.
    for period in
        [1, 2, 4].map(|times| times * least_common_multiple(population_period, run.rule.phase_count()))
    {
        let later = aperiodic_at(run, run.time() + period)?;
        let later: Vec<(Vec<Cell>, Cell)> = later.iter().map(|part| (shape_of(part), part[0])).collect();
        let motion_of = |part: &Vec<Cell>| {
            let shape = shape_of(part);
            let alike = later.iter().filter(|(other, _)| *other == shape);
            let motions = alike.map(|(_, at)| Motion { period, dx: at.x - part[0].x, dy: at.y - part[0].y });
            let distance = |motion: &Motion| motion.dx.unsigned_abs().max(motion.dy.unsigned_abs());
            motions.min_by_key(distance).filter(|motion| distance(motion) <= period)
        };
        let Some(motions) = parts.iter().map(motion_of).collect::<Option<Vec<Motion>>>() else { continue };
        let moving: Vec<_> = parts.iter().zip(motions).filter(|(_, motion)| motion.moves()).collect();
        let Some(&(_, motion)) = moving.iter().max_by_key(|(part, _)| part.len()) else {
            return Ok((!parts.is_empty()).then_some(Motion { period, dx: 0, dy: 0 }));
        };
        let alongside = moving.iter().filter(|(_, other)| *other == motion).flat_map(|(part, _)| *part);
        return shortest(run, &alongside.copied().collect::<Vec<_>>(), motion).map(Some);
    }
    Ok(None)
}

/// The groups that do not repeat by themselves, a [`WINDOW`] after `time`.
fn aperiodic_at(run: &Run, time: u64) -> Result<Vec<Vec<Cell>>, Unknown> {
    let mut groups =
        separate::groups(&cells_of(&run.universe_at(time)?), time, WINDOW, run.rule, run.progress)?;
    groups.retain(|group| Object::of(group.clone(), time + WINDOW, run.rule, WINDOW).is_none());
    Ok(groups)
}

/// Oscillators in a puffer's trail can make the population's period a multiple of the engine's.
fn shortest(run: &Run, engine: &[Cell], motion: Motion) -> Result<Motion, Unknown> {
    let Motion { period, dx, dy } = motion;
    let divides = |&parts: &i64| {
        [(period / run.rule.phase_count()) as i64, dx, dy].iter().all(|whole| whole % parts == 0)
    };
    for parts in (2..=dx.abs().max(dy.abs())).rev().filter(divides) {
        let shorter = Motion { period: period / parts as u64, dx: dx / parts, dy: dy / parts };
        let universe = run.universe_at(run.time() + WINDOW + shorter.period)?;
        if engine.iter().all(|cell| universe.contains(cell.moved(shorter.dx, shorter.dy))) {
            return Ok(shorter);
        }
    }
    Ok(motion)
}
