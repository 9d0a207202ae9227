//! Stepping a few cells, kept as a sorted list, by a sweep over their 3x3 squares.

use crate::life::{
    Cell, Lattice, Pattern,
    rule::{Family, Table},
};

/// In a [`Square`], a dead cell.
pub(super) const DEAD: u32 = u32::MAX;

/// Something of each cell of a 3x3 square, in the order of the bits of the square's number.
pub(super) type Square = [u32; 9];

/// The number of `square`, with only the live cells that `counts` accepts.
pub(super) fn number_of(square: Square, counts: impl Fn(u32) -> bool) -> u16 {
    (0..9).map(|bit| u16::from(square[bit] != DEAD && counts(square[bit])) << bit).sum()
}

/// Visits each square that holds one of the sorted `live` cells, in the order of their centres, with the
/// indices of its cells. It is a three-way merge, with a cursor for each column of the square.
pub(super) fn for_each_square(live: &[Cell], mut visit: impl FnMut(Cell, Square)) {
    let mut cursors = [0; 3];
    let mut centre = Cell::new(i64::MIN, i64::MIN);
    loop {
        let first_centre = |column: usize| Some(live.get(cursors[column])?.moved(column as i64 - 1, -1));
        let Some(next) = (0..3).filter_map(first_centre).min() else { return };
        centre = next.max(centre.moved(0, 1));
        let mut square = [DEAD; 9];
        for (column, cursor) in cursors.iter_mut().enumerate() {
            let lowest = centre.moved(1 - column as i64, 1);
            for (index, cell) in (*cursor..).zip(&live[*cursor..]).take_while(|(_, cell)| **cell <= lowest) {
                let row = (lowest.y - cell.y) as usize;
                square[3 * row + column] = index as u32;
                *cursor += usize::from(row == 2);
            }
        }
        visit(centre, square);
    }
}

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

    pub fn lattice(self) -> Lattice {
        Family::Binary(self.tables[0]).lattice()
    }

    /// Every period is a multiple of this.
    pub fn phase_count(self) -> u64 {
        if self.tables[0] == self.tables[1] { 1 } else { 2 }
    }

    /// Under a rule whose background flashes, it is dead at even generations.
    pub fn has_dead_background(self, time: u64) -> bool {
        self.phase_count() == 1 || (time % 2 == 1) == self.starts_odd
    }

    /// The `cells` are sorted, and so are the next.
    pub fn next(self, cells: &[Cell], time: u64) -> Vec<Cell> {
        let (table, mut next) = (self.at(time), Vec::with_capacity(cells.len()));
        for_each_square(cells, |centre, square| {
            next.extend(table.is_alive_next(number_of(square, |_| true)).then_some(centre));
        });
        next
    }
}
