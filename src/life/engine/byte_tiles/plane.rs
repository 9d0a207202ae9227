//! Storage for the byte tiles: a hash map of square tiles, read and written a rectangle at a time.

use hashbrown::HashMap;

use crate::life::{
    Bounds, Cell,
    block::{Block, StateBlock, pack},
    cell_set::CellSet,
};

/// The longest side that a tile can have.
pub(super) const MAX_SIDE: usize = 1024;

struct Tile {
    states: Box<[u8]>,
    /// How many of the states are not 0.
    occupied: usize,
}

pub(super) struct BytePlane {
    /// The side of a tile: a power of two, and at least that of a block.
    pub side: usize,
    /// The tiles by their corners. No tile is empty.
    tiles: HashMap<Cell, Tile>,
    /// See [`Family::counted_bits`](crate::life::rule::Family::counted_bits).
    pub counted_bits: u8,
    pub population: u64,
}

impl BytePlane {
    pub fn new(side: usize, counted_bits: u8) -> Self {
        Self { side, tiles: HashMap::new(), counted_bits, population: 0 }
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn corner_of(&self, cell: Cell) -> Cell {
        Cell::new(cell.x & -(self.side as i64), cell.y & -(self.side as i64))
    }

    /// Cuts `area` along the edges of the tiles.
    pub fn pieces(&self, area: Bounds) -> impl Iterator<Item = Bounds> + use<> {
        let (first, last, side) = (self.corner_of(area.top_left()), area.bottom_right(), self.side);
        let corners = (first.y..=last.y)
            .step_by(side)
            .flat_map(move |y| (first.x..=last.x).step_by(side).map(move |x| (x, y)));
        corners.filter_map(move |(x, y)| {
            area.intersection(Bounds { x, y, width: side as u64, height: side as u64 })
        })
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y as usize & (self.side - 1)) * self.side + (cell.x as usize & (self.side - 1))
    }

    pub fn state(&self, cell: Cell) -> u8 {
        self.tiles.get(&self.corner_of(cell)).map_or(0, |tile| tile.states[self.index(cell)])
    }

    /// Copies `area` to the start of `window`, whose rows are `stride` apart. Where there is no tile,
    /// `window` is left as it is.
    pub fn read(&self, area: Bounds, window: &mut [u8], stride: usize) {
        for piece in self.pieces(area) {
            let Some(tile) = self.tiles.get(&self.corner_of(piece.top_left())) else { continue };
            let (start, width) =
                ((piece.y - area.y) as usize * stride + (piece.x - area.x) as usize, piece.width as usize);
            let rows = window[start..]
                .chunks_mut(stride)
                .zip(tile.states[self.index(piece.top_left())..].chunks(self.side));
            rows.take(piece.height as usize)
                .for_each(|(to, from)| to[..width].copy_from_slice(&from[..width]));
        }
    }

    /// Sets the states of `piece`, which must be within one tile. Returns the bounds of the cells that
    /// changed.
    #[expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]
    #[inline(always)]
    pub fn write(&mut self, piece: Bounds, states: &[u8]) -> Option<Bounds> {
        let (corner, start, width) =
            (self.corner_of(piece.top_left()), self.index(piece.top_left()), piece.width as usize);
        if !self.tiles.contains_key(&corner) && states.iter().fold(0, |any, state| any | state) == 0 {
            return None;
        }
        let tile = self
            .tiles
            .entry(corner)
            .or_insert_with(|| Tile { states: vec![0; self.side * self.side].into(), occupied: 0 });
        let (mut rows, mut columns) = (None, [0_u8; MAX_SIDE]);
        for (y, (old, new)) in
            (0..).zip(tile.states[start..].chunks_mut(self.side).zip(states.chunks_exact(width)))
        {
            let (mut difference, mut occupied, mut counted) = (0, 0_i16, 0_i16);
            for ((old, &new), column) in old.iter_mut().zip(new).zip(&mut columns) {
                (difference, *column) = (difference | (*old ^ new), *column | (*old ^ new));
                occupied += i16::from(new != 0) - i16::from(*old != 0);
                counted += i16::from(new & self.counted_bits != 0) - i16::from(*old & self.counted_bits != 0);
                *old = new;
            }
            if difference != 0 {
                rows = Some((rows.map_or(y, |(top, _)| top), y));
                tile.occupied = tile.occupied.wrapping_add_signed(occupied.into());
                self.population = self.population.wrapping_add_signed(counted.into());
            }
        }
        if tile.occupied == 0 {
            self.tiles.remove(&corner);
        }
        let ((top, bottom), columns) = (rows?, &columns[..width]);
        let (left, right) =
            (columns.iter().position(|&any| any != 0)?, columns.iter().rposition(|&any| any != 0)?);
        Some(Bounds::spanning(
            piece.top_left().moved(left as i64, top),
            piece.top_left().moved(right as i64, bottom),
        ))
    }

    pub fn to_cell_set(&self) -> CellSet {
        let across = self.side / Block::SIDE;
        CellSet::from_blocks(self.tiles.iter().flat_map(|(&corner, tile)| {
            (0..across * across).map(move |index| {
                let (left, top) = (index % across * Block::SIDE, index / across * Block::SIDE);
                let mut block = StateBlock::empty(corner.moved(left as i64, top as i64));
                for y in 0..Block::SIDE {
                    let words = pack(&tile.states[(top + y) * self.side + left..][..Block::SIDE]);
                    for (layer, word) in words.into_iter().enumerate().filter(|&(_, word)| word != 0) {
                        block.layer_mut(layer)[y] = word;
                    }
                }
                block
            })
        }))
    }
}
