//! Taking escaping gliders off early, under Conway's rule.
//!
//! No pattern there can advance along a diagonal faster than a glider does. So a glider that is ahead of all
//! else, in its own direction, will never meet anything.

use crate::life::{
    Cell,
    engine::{SmallTiles, Stepper},
};

pub(super) const APGCODE: &str = "xq4_153";
pub(super) const CELLS: usize = 5;

/// Of one that goes down and right, in rows of three bits with the top left lowest.
const PHASES: [u16; 4] = [0b111_100_010, 0b010_110_101, 0b110_101_100, 0b011_110_001];
/// In the sum of the coordinates: four at which cells share a neighbour, and the rest for wobbling.
const LEAD: i64 = 8;
/// How far from the foremost square's corner others are looked at.
const DEPTH: i64 = 32;
/// The most that a cell is ahead of its square's corner.
const DIAGONAL: i64 = 30;
const MAX_CELLS: usize = 6 * CELLS;

#[derive(Default)]
pub(super) struct Gliders {
    /// Each that has cells, as its corner and its population.
    squares: Vec<(Cell, u16)>,
    /// Those at the front, mirrored so that it is at the bottom right.
    cells: Vec<Cell>,
}

impl Gliders {
    /// Gives how many it has taken.
    pub fn take_off(&mut self, tiles: &mut SmallTiles) -> usize {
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

    /// How many cells, which it puts first, are of gliders that have escaped this way.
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
            // A glider is all that is within five cells of its foremost, so those that are taken keep apart.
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
