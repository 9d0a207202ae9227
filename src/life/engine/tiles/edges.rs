//! Bounded grids on tiles, by the ghost cell technique.
//!
//! Before a generation, the cells along each edge are copied to just outside the edge that it is joined to,
//! as *ghosts*. After the generation, everything outside the grid is wiped.

use fearless_simd::dispatch;

use super::{SIDE, Tiles};
use crate::{
    bits::set_bits,
    life::{Bounds, Cell, LimitError, block::Block, engine::arena::TileId, rule::Grid},
};

impl Tiles {
    pub(super) fn add_ghosts(&mut self, grid: Grid) -> Result<(), LimitError> {
        let (first, last) = (grid.bounds().top_left(), grid.bounds().bottom_right());
        let (width, height) = grid.size();
        let is_seen = |ghost: &Cell| grid.source_of(*ghost).is_some_and(|source| self.is_set_in(1, source));
        let mut ghosts: Vec<Cell> = grid.corner_ghosts().filter(is_seen).collect();

        for (tile, corner) in self.tiles_at_edges(grid.bounds()) {
            let bitmap = &self.arena.layers(self.parity, tile)[0];
            for (y, below) in [(first.y, -1), (last.y, 1)] {
                if height > 0 && (corner.y..corner.y + SIDE).contains(&y) {
                    let live = set_bits(bitmap.row((y - corner.y) as usize))
                        .map(|x| Cell::new(corner.x + x as i64, y));
                    ghosts.extend(live.filter_map(|cell| grid.ghost_of(cell, (0, below))));
                }
            }
            for (x, right) in [(first.x, -1), (last.x, 1)] {
                if width > 0 && (corner.x..corner.x + SIDE).contains(&x) {
                    let live = set_bits(
                        dispatch!(self.instructions.level, _simd => bitmap.column((x - corner.x) as usize)),
                    )
                    .map(|y| Cell::new(x, corner.y + y as i64));
                    ghosts.extend(live.filter_map(|cell| grid.ghost_of(cell, (right, 0))));
                }
            }
        }

        let mut recent = None;
        for ghost in ghosts {
            let (place, row, bit) = self.locate(ghost);
            let tile = match recent {
                Some((recent_place, tile)) if recent_place == place => tile,
                _ => self.tile_at(place)?,
            };
            recent = Some((place, tile));
            *self.edit(tile)[0].row_mut(row) |= bit;
        }
        Ok(())
    }

    pub(super) fn wipe_outside(&mut self, grid: Grid) {
        for (tile, corner) in self.tiles_at_edges(grid.bounds()) {
            let (columns, rows) = Block::part_within(corner, grid.bounds());
            for layer in 0..self.arena.depth {
                let bitmap = &self.arena.layers(self.parity, tile)[layer];
                if let Some(kept) =
                    dispatch!(self.instructions.level, _simd => bitmap.without_outside(columns, rows))
                {
                    self.edit(tile)[layer] = kept;
                }
            }
        }
    }

    /// Returns the tiles that touch or cross the outermost cells of `area`, with their corners.
    fn tiles_at_edges(&self, area: Bounds) -> Vec<(TileId, Cell)> {
        let last = area.bottom_right();
        let is_inside =
            |at: Cell| at.x > area.x && at.y > area.y && at.x + SIDE <= last.x && at.y + SIDE <= last.y;
        let corners = (0..).zip(&self.arena.places).map(|(tile, &place)| (tile, self.corner(place)));
        corners.filter(|&(_, corner)| !is_inside(corner)).collect()
    }
}
