//! A few cells that repeat when left alone.

use hashbrown::HashMap;

use super::Motion;
use crate::life::{Cell, Pattern, rule::Table};

/// The rule on the unbounded plane, from an even and an odd time. Time counts from the start of a study.
#[derive(Clone, Copy)]
pub(super) struct PhasedRule {
    pub tables: [Table; 2],
    starts_odd: bool,
}

impl PhasedRule {
    pub fn of(pattern: &Pattern) -> Self {
        Self { tables: pattern.phases(), starts_odd: pattern.generation % 2 == 1 }
    }

    pub fn at(self, time: u64) -> Table {
        self.tables[(time % 2) as usize]
    }

    /// Every period is a multiple of this.
    pub fn phase_count(self) -> u64 {
        if self.tables[0] == self.tables[1] { 1 } else { 2 }
    }

    /// Under a rule whose background flashes, it is dead at even generations.
    pub fn has_dead_background(self, time: u64) -> bool {
        self.phase_count() == 1 || (time % 2 == 1) == self.starts_odd
    }

    /// Sorted.
    pub fn next(self, cells: &[Cell], time: u64) -> Vec<Cell> {
        let mut squares = HashMap::<Cell, u16>::with_capacity(4 * cells.len());
        for cell in cells {
            // Squares are numbered from their last cell, and the first neighbour has this one last.
            for (bit, neighbour) in cell.around(1).enumerate() {
                *squares.entry(neighbour).or_default() |= 1 << bit;
            }
        }
        let table = self.at(time);
        let mut next: Vec<Cell> = squares
            .into_iter()
            .filter_map(|(cell, square)| table.is_alive_next(square).then_some(cell))
            .collect();
        next.sort_unstable();
        next
    }
}

pub(super) struct Object {
    /// One period, each phase sorted.
    pub phases: Vec<Vec<Cell>>,
    /// The time of the first phase.
    pub since: u64,
    pub motion: Motion,
}

impl Object {
    /// `None` unless the `cells` are back, perhaps elsewhere, within `longest_period`.
    pub fn of(mut cells: Vec<Cell>, since: u64, rule: PhasedRule, longest_period: u64) -> Option<Self> {
        cells.sort_unstable();
        let mut phases = vec![cells];
        for period in 1..=longest_period {
            let (first, next) = (&phases[0], rule.next(phases.last()?, since + period - 1));
            let (from, to) = (first.first()?, next.first()?);
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            if period % rule.phase_count() == 0
                && first.iter().map(|cell| cell.moved(dx, dy)).eq(next.iter().copied())
            {
                return Some(Self { phases, since, motion: Motion { period, dx, dy } });
            }
            // No known object swells so far, and an explosion would be slow to follow.
            if next.len() > 16 * first.len() + 1000 {
                return None;
            }
            phases.push(next);
        }
        None
    }

    /// The cells at any time, even one before the object came to be.
    pub fn at(&self, time: u64) -> impl ExactSizeIterator<Item = Cell> {
        let (elapsed, Motion { period, dx, dy }) = (time as i64 - self.since as i64, self.motion);
        let (laps, phase) = (elapsed.div_euclid(period as i64), elapsed.rem_euclid(period as i64));
        self.phases[phase as usize].iter().map(move |cell| cell.moved(laps * dx, laps * dy))
    }
}

/// Sorted, and with the first at the origin, so that equal shapes are equal.
pub(super) fn shape_of(cells: &[Cell]) -> Vec<Cell> {
    let first = cells.iter().min().copied().unwrap_or_default();
    let mut shape: Vec<Cell> = cells.iter().map(|cell| cell.moved(-first.x, -first.y)).collect();
    shape.sort_unstable();
    shape
}
