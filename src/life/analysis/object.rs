//! An *object*: a group of cells that repeats when it is left alone, as a still life, oscillator or
//! spaceship.

use hashbrown::{HashMap, hash_map::Entry};

use super::{Motion, squares::PhasedRule, state_cell::StateCell};
use crate::life::{Bounds, Cell, LimitError, limit::Memory};

pub(super) struct Object {
    /// The cells of each generation of one period, each sorted.
    pub phases: Vec<Vec<StateCell>>,
    /// The time of the first phase.
    pub since: u64,
    pub motion: Motion,
}

impl Object {
    /// Runs `cells` alone from the time `since`. Returns `None` unless they repeat, perhaps translated,
    /// within `max_period`.
    pub fn of(cells: Vec<StateCell>, since: u64, rule: PhasedRule, max_period: u64) -> Option<Self> {
        Self::within(cells, since, rule, max_period, &mut Memory::default()).ok()?
    }

    /// Finds an object as [`Self::of`] does, and subtracts what it occupies from `memory`.
    pub fn within(
        mut cells: Vec<StateCell>,
        since: u64,
        rule: PhasedRule,
        max_period: u64,
        memory: &mut Memory,
    ) -> Result<Option<Self>, LimitError> {
        cells.sort_unstable();
        let Some(from) = cells.first().map(|first| first.cell) else { return Ok(None) };
        let mut phases = vec![cells];
        let mut left = memory.less(2 * size_of::<Self>());
        for period in 1..=max_period {
            let (first, last) = (&phases[0], &phases[phases.len() - 1]);
            left = left.less((last.capacity() + 4) * size_of::<StateCell>());
            left.fits(last.len(), 2 * size_of::<StateCell>())?;
            let next = rule.next(last, since + period - 1);
            // Give up on cells that swell this much: they are very unlikely to repeat, and are slow to
            // follow.
            let Some(to) = next.first().filter(|_| next.len() <= 16 * first.len() + 1000) else { break };
            let (dx, dy) = (to.cell.x - from.x, to.cell.y - from.y);
            if period % rule.phase_count() == 0
                && first.iter().map(|cell| cell.moved(dx, dy)).eq(next.iter().copied())
            {
                *memory = left;
                return Ok(Some(Self { phases, since, motion: Motion { period, dx, dy } }));
            }
            phases.push(next);
        }
        Ok(None)
    }

    /// Returns the cells at any time, extrapolating backwards for one before `since`.
    pub fn at(&self, time: u64) -> impl ExactSizeIterator<Item = StateCell> {
        let (elapsed, Motion { period, dx, dy }) = (time as i64 - self.since as i64, self.motion);
        let (laps, phase) = (elapsed.div_euclid(period as i64), elapsed.rem_euclid(period as i64));
        self.phases[phase as usize].iter().map(move |cell| cell.moved(laps * dx, laps * dy))
    }

    pub fn bounds_at(&self, time: u64) -> Option<Bounds> {
        Bounds::around(self.at(time).map(|entry| entry.cell))
    }
}

/// A set of objects. Those of the same shape share one [`Object`], which lies at the origin.
pub(super) struct Objects {
    /// Each distinct shape, with the offsets at which it occurs.
    pub kinds: Vec<(Object, Vec<Cell>)>,
}

impl Objects {
    /// Returns `None` unless each of the `groups` is an object.
    pub fn of<'a>(
        groups: impl Iterator<Item = &'a [StateCell]>,
        since: u64,
        rule: PhasedRule,
        max_period: u64,
        mut memory: Memory,
    ) -> Result<Option<Self>, LimitError> {
        let (mut kinds, mut numbers) = (Vec::new(), HashMap::<Vec<StateCell>, usize>::new());
        for group in groups {
            let number = match numbers.entry(shape_of(group)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let object = Object::within(new.key().clone(), since, rule, max_period, &mut memory)?;
                    let Some(object) = object else { return Ok(None) };
                    kinds.push((object, Vec::new()));
                    *new.insert(kinds.len() - 1)
                }
            };
            kinds[number].1.extend(group.iter().map(|entry| entry.cell).min());
        }
        Ok(Some(Self { kinds }))
    }

    pub fn at(&self, time: u64) -> impl Iterator<Item = StateCell> {
        self.kinds.iter().flat_map(move |(object, places)| {
            places.iter().flat_map(move |place| object.at(time).map(|cell| cell.moved(place.x, place.y)))
        })
    }
}

/// Returns the cells sorted, and translated so that the first is at the origin. Equal shapes then compare
/// equal.
pub(super) fn shape_of(cells: &[StateCell]) -> Vec<StateCell> {
    let first = cells.iter().map(|entry| entry.cell).min().unwrap_or_default();
    let mut shape: Vec<_> = cells.iter().map(|cell| cell.moved(-first.x, -first.y)).collect();
    shape.sort_unstable();
    shape
}
