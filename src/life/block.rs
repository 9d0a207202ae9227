//! The unit in which cells move between files, engines and the screen.

use super::{Bounds, Cell};
use crate::bits::set_bits;

/// A 64x64 bitmap: bit `x` of `rows[y]` is the cell `x` to the right of `corner` and `y` below it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub corner: Cell,
    pub rows: [u64; Block::SIDE],
}

impl Block {
    pub const SIDE: usize = 64;
    /// The side is two to this power.
    pub const LEVEL: u32 = 6;

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.corner.y..)
            .zip(self.rows)
            .flat_map(move |(y, row)| set_bits(row).map(move |x| Cell::new(self.corner.x + x as i64, y)))
    }

    /// The start and length of each run of live cells in row `y`.
    pub fn runs(&self, y: usize) -> impl Iterator<Item = (Cell, u64)> {
        let row = self.rows[y];
        let (starts, ends) = (set_bits(row & !(row << 1)), set_bits(row & !(row >> 1)));
        starts.zip(ends).map(move |(start, end)| {
            (Cell::new(self.corner.x + start as i64, self.corner.y + y as i64), (end - start + 1) as u64)
        })
    }

    /// The columns and the rows of a block at `corner` that are inside `area`, as one bit for each.
    pub fn part_within(corner: Cell, area: Bounds) -> (u64, u64) {
        let below = |end: i128| ((1_u128 << end.clamp(0, 64)) - 1) as u64;
        let span = |from: i64, start: i64, length: u64| {
            let first = i128::from(start) - i128::from(from);
            below(first + i128::from(length)) & !below(first)
        };
        (span(corner.x, area.x, area.width), span(corner.y, area.y, area.height))
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let top = self.rows.iter().position(|&row| row != 0)?;
        let bottom = self.rows.iter().rposition(|&row| row != 0)?;
        let columns = self.rows.iter().fold(0, |columns, row| columns | row);
        let at = |x: u32, y: usize| Cell::new(self.corner.x + i64::from(x), self.corner.y + y as i64);
        Some(Bounds::spanning(at(columns.trailing_zeros(), top), at(columns.ilog2(), bottom)))
    }
}
