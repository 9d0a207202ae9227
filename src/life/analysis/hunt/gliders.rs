//! Removing escaping gliders from a soup early, under Conway's rule, so that they need not be stepped.
//!
//! Under that rule no pattern can advance along a diagonal faster than a glider does (the c/4 speed limit).
//! So a glider that is ahead of everything else, in its own direction, will never meet anything. How far
//! *ahead* a cell is means the sum of its coordinates, after mirroring so that the direction is down and to
//! the right.

use crate::life::{
    Cell,
    engine::{SmallTiles, Stepper},
};

pub(super) const APGCODE: &str = "xq4_153";
pub(super) const CELLS: usize = 5;

/// The four phases of a glider that moves down and right, as three rows of three bits with the top left
/// lowest.
const PHASES: [u16; 4] = [0b111_100_010, 0b010_110_101, 0b110_101_100, 0b011_110_001];
/// How far ahead of everything else a glider must be: 4 because cells that near can share a neighbour, and a
/// margin because a front does not advance evenly.
const LEAD: i64 = 8;
/// How far behind the foremost tile other tiles are still examined.
const DEPTH: i64 = 32;
/// How far ahead of a 16x16 tile's rearmost corner its foremost cell is.
const DIAGONAL: i64 = 30;
/// A front with more cells than this is not examined, since it is unlikely to be only gliders.
const MAX_CELLS: usize = 6 * CELLS;

/// Buffers that are reused from one search for gliders to the next.
#[derive(Default)]
pub(super) struct Gliders {
    /// The corner and population of each tile that has live cells.
    squares: Vec<(Cell, u16)>,
    /// The cells at the front, mirrored so that the front is at the bottom right.
    cells: Vec<Cell>,
}

impl Gliders {
    /// Removes the gliders that have escaped in any direction, and returns how many there were.
    pub fn remove_escaped(&mut self, tiles: &mut SmallTiles) -> usize {
        tiles.list_squares(&mut self.squares);
        let mut taken = 0;
        for (right, down) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let mirrored = |cell: Cell| Cell::new(cell.x * right, cell.y * down);
            let count = self.escaping(tiles, mirrored).unwrap_or(0);
            for &cell in &self.cells[..count] {
                tiles.remove(mirrored(cell));
            }
            taken += count / CELLS;
        }
        taken
    }

    /// Finds the gliders that have escaped in the direction that `mirrored` maps to down and right. Puts
    /// their cells first in `self.cells`, and returns how many cells that is.
    fn escaping(&mut self, tiles: &SmallTiles, mirrored: impl Fn(Cell) -> Cell) -> Option<usize> {
        let ahead = |cell: Cell| cell.x + cell.y;
        let rearmost =
            |corner: Cell| ahead(mirrored(corner)) + (ahead(mirrored(Cell::new(15, 15))) - DIAGONAL) / 2;
        let &(foremost, _) = self.squares.iter().max_by_key(|(corner, _)| rearmost(*corner))?;
        let front = rearmost(foremost);
        let near = || self.squares.iter().filter(|(corner, _)| rearmost(*corner) >= front - DEPTH);
        if !tiles.is_awake_at(foremost)
            || near().map(|&(_, population)| usize::from(population)).sum::<usize>() > MAX_CELLS
        {
            return None;
        }
        self.cells.clear();
        near()
            .for_each(|&(corner, _)| tiles.for_each_cell_of(corner, |cell| self.cells.push(mirrored(cell))));
        let (cells, mut count, mut rear) = (&mut self.cells, 0, i64::MAX);
        let unseen = front - DEPTH - 16 + DIAGONAL;
        loop {
            let first = cells[count..].iter().copied().max_by_key(|&cell| ahead(cell));
            if count > 0 && first.map_or(unseen, |cell| ahead(cell).max(unseen)) + LEAD <= rear {
                return Some(count);
            }
            // Nothing else may be within five cells of a glider's foremost cell, so the removed gliders keep
            // apart.
            let first = first?;
            let is_close = |cell: &Cell| (cell.x - first.x).abs().max((cell.y - first.y).abs()) <= 5;
            cells[count..].sort_unstable_by_key(|cell| !is_close(cell));
            let glider = cells.get(count..count + CELLS)?;
            if cells.iter().filter(|cell| is_close(cell)).count() != CELLS || !is_glider(glider) {
                return None;
            }
            rear = glider.iter().map(|&cell| ahead(cell)).fold(rear, i64::min);
            count += CELLS;
        }
    }
}

fn is_glider(cells: &[Cell]) -> bool {
    let corner =
        cells.iter().fold(cells[0], |corner, cell| Cell::new(corner.x.min(cell.x), corner.y.min(cell.y)));
    let bit = |cell: &Cell| match (cell.x - corner.x, cell.y - corner.y) {
        (x @ ..3, y @ ..3) => 1 << (3 * y + x),
        _ => 0,
    };
    PHASES.contains(&cells.iter().map(bit).sum())
}
