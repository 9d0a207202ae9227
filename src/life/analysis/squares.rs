//! A small stepper for a sorted list of cells, which visits every 3x3 square that holds one. For a few cells
//! it is cheaper than loading an engine, and it tells its caller which cells are in each square.

use super::state_cell::StateCell;
use crate::life::{
    Cell, Lattice, Pattern,
    rule::{Family, Table},
};

/// In a [`Neighbourhood`], a dead cell.
pub(super) const DEAD: u32 = u32::MAX;

/// A value for each cell of a 3x3 square, such as its index or its group. Entry `i` is the cell that is bit
/// `i` of the square's index in a rule [`Table`].
pub(super) type Neighbourhood = [u32; 9];

/// Returns the index of `square` in a rule table, treating as alive only the cells that `counts` accepts.
pub(super) fn number_of(square: Neighbourhood, counts: impl Fn(u32) -> bool) -> u16 {
    (0..9).map(|bit| u16::from(square[bit] != DEAD && counts(square[bit])) << bit).sum()
}

/// Visits each square that holds one of the sorted `cells`, in the order of their centres, passing the
/// indices of its cells. This is a three-way merge, with one cursor for each column of the square.
pub(super) fn for_each_square(cells: &[StateCell], mut visit: impl FnMut(Cell, Neighbourhood)) {
    let mut cursors = [0; 3];
    let mut centre = Cell::new(i64::MIN, i64::MIN);
    loop {
        let first_centre =
            |column: usize| Some(cells.get(cursors[column])?.cell.moved(column as i64 - 1, -1));
        let Some(next) = (0..3).filter_map(first_centre).min() else { return };
        centre = next.max(centre.moved(0, 1));
        let mut square = [DEAD; 9];
        for (column, cursor) in cursors.iter_mut().enumerate() {
            let lowest = centre.moved(1 - column as i64, 1);
            let waiting = (*cursor..).zip(cells[*cursor..].iter().map(|entry| entry.cell));
            for (index, cell) in waiting.take_while(|&(_, cell)| cell <= lowest) {
                let row = (lowest.y - cell.y) as usize;
                square[3 * row + column] = index as u32;
                *cursor += usize::from(row == 2);
            }
        }
        visit(centre, square);
    }
}

/// A two-state or Generations rule on the unbounded plane, as its tables for even and odd times. The two
/// differ only under a B0 rule whose background flashes. Time counts from the start of a study.
#[derive(Clone, Copy)]
pub(super) struct PhasedRule {
    pub tables: [Table; 2],
    /// The number of states, which is above 2 only under a Generations rule.
    pub states: u16,
    starts_odd: bool,
}

impl PhasedRule {
    /// Returns whether the rules of `family` can be stepped here, so that their objects can be separated.
    pub fn can_step(family: Family) -> bool {
        family.is_binary() || matches!(family, Family::Generations(table, _) if !table.has_b0())
    }

    pub fn of(pattern: &Pattern) -> Self {
        let states = if let Family::Generations(_, states) = pattern.rule.family { states } else { 2 };
        Self { tables: pattern.phases(), states, starts_odd: pattern.generation % 2 == 1 }
    }

    pub fn at(self, time: u64) -> Table {
        self.tables[(time % 2) as usize]
    }

    pub fn lattice(self) -> Lattice {
        Family::Binary(self.tables[0]).lattice()
    }

    /// Returns 2 if the tables alternate, and otherwise 1. Every period is a multiple of this.
    pub fn phase_count(self) -> u64 {
        if self.tables[0] == self.tables[1] { 1 } else { 2 }
    }

    /// Returns whether empty space is dead at `time`. A flashing background is dead at even generations.
    pub fn has_dead_background(self, time: u64) -> bool {
        self.phase_count() == 1 || (time % 2 == 1) == self.starts_odd
    }

    /// Returns the state after `time` of the centre of `square`, which holds indices into `cells`.
    #[inline]
    pub fn next_state(&self, cells: &[StateCell], square: Neighbourhood, time: u64) -> u8 {
        let state = |index: u32| if self.states == 2 { 1 } else { cells[index as usize].state };
        let own = if square[4] == DEAD { 0 } else { state(square[4]) };
        let table = &self.tables[(time % 2) as usize];
        if own <= 1 && table.is_alive_next(number_of(square, |index| state(index) == 1)) {
            1
        } else if own > 0 && u16::from(own) + 1 < self.states {
            own + 1
        } else {
            0
        }
    }

    /// Returns the generation after the sorted `cells`, also sorted.
    pub fn next(self, cells: &[StateCell], time: u64) -> Vec<StateCell> {
        let mut next = Vec::with_capacity(cells.len());
        for_each_square(cells, |cell, square| {
            let state = self.next_state(cells, square, time);
            next.extend((state > 0).then_some(StateCell { cell, state }));
        });
        next
    }
}
