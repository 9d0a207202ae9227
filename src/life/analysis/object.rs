//! A few cells that repeat when left alone.

use hashbrown::{HashMap, hash_map::Entry};

use super::{Motion, squares::PhasedRule};
use crate::life::{Cell, LimitError, limit::Memory};

pub(super) struct Object {
    /// One period, each phase sorted.
    pub phases: Vec<Vec<Cell>>,
    /// The time of the first phase.
    pub since: u64,
    pub motion: Motion,
}

impl Object {
    /// `None` unless the `cells` are back, perhaps elsewhere, within `max_period`.
    pub fn of(cells: Vec<Cell>, since: u64, rule: PhasedRule, max_period: u64) -> Option<Self> {
        Self::within(cells, since, rule, max_period, &mut Memory::default()).ok()?
    }

    /// The same, taking what the object needs from `memory`.
    pub fn within(
        mut cells: Vec<Cell>,
        since: u64,
        rule: PhasedRule,
        max_period: u64,
        memory: &mut Memory,
    ) -> Result<Option<Self>, LimitError> {
        cells.sort_unstable();
        let Some(&from) = cells.first() else { return Ok(None) };
        let mut phases = vec![cells];
        let mut left = memory.less(2 * size_of::<Self>());
        for period in 1..=max_period {
            let (first, last) = (&phases[0], &phases[phases.len() - 1]);
            left = left.less((last.capacity() + 4) * size_of::<Cell>());
            left.fits(last.len(), 2 * size_of::<Cell>())?;
            let next = rule.next(last, since + period - 1);
            // No known object swells so far, and an explosion would be slow to follow.
            let Some(to) = next.first().filter(|_| next.len() <= 16 * first.len() + 1000) else { break };
            let (dx, dy) = (to.x - from.x, to.y - from.y);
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

    /// The cells at any time, even one before the object came to be.
    pub fn at(&self, time: u64) -> impl ExactSizeIterator<Item = Cell> {
        let (elapsed, Motion { period, dx, dy }) = (time as i64 - self.since as i64, self.motion);
        let (laps, phase) = (elapsed.div_euclid(period as i64), elapsed.rem_euclid(period as i64));
        self.phases[phase as usize].iter().map(move |cell| cell.moved(laps * dx, laps * dy))
    }
}

/// Many objects. Those of one shape share one [`Object`], which lies at the origin.
pub(super) struct Objects {
    /// Each with the places at which it stands.
    pub kinds: Vec<(Object, Vec<Cell>)>,
}

impl Objects {
    /// `None` unless each of the `groups` is an object.
    pub fn of<'a>(
        groups: impl Iterator<Item = &'a [Cell]>,
        since: u64,
        rule: PhasedRule,
        max_period: u64,
        mut memory: Memory,
    ) -> Result<Option<Self>, LimitError> {
        let (mut kinds, mut numbers) = (Vec::new(), HashMap::<Vec<Cell>, usize>::new());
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
            kinds[number].1.extend(group.iter().min());
        }
        Ok(Some(Self { kinds }))
    }

    pub fn at(&self, time: u64) -> impl Iterator<Item = Cell> {
        self.kinds.iter().flat_map(move |(object, places)| {
            places.iter().flat_map(move |place| object.at(time).map(|cell| cell.moved(place.x, place.y)))
        })
    }
}

/// Sorted, and with the first at the origin, so that equal shapes are equal.
pub(super) fn shape_of(cells: &[Cell]) -> Vec<Cell> {
    let first = cells.iter().min().copied().unwrap_or_default();
    let mut shape: Vec<Cell> = cells.iter().map(|cell| cell.moved(-first.x, -first.y)).collect();
    shape.sort_unstable();
    shape
}
