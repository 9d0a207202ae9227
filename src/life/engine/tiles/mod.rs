//! The plane as sparse 64x64 tiles of bits, of which only the changing ones are computed.
//!
//! A tile keeps its last two generations. If what it reads is the same as two generations ago,
//! the bitmap it would write is already there, so it *sleeps*. That covers still lifes and
//! blinkers alike, which is nearly all that a soup leaves behind.

mod arena;
mod edges;
mod kernel;
mod pool;
mod schedule;
mod share;
mod tile_set;

use fearless_simd::dispatch;

use self::{
    arena::{Arena, Place, TileId},
    kernel::Bitmap,
    pool::Pool,
    schedule::Schedule,
    share::Method,
    tile_set::TileSet,
};
use super::{Engine, Stepper, circuit::Circuit, has_passed, vectors::Instructions};
use crate::{
    life::{
        Bounds, COORDINATE_LIMIT, Cell, LimitError, Pattern, block::Block, cell_set::CellSet, limit::Memory,
        rule::Grid,
    },
    platform::Instant,
};

const SIDE: i64 = Block::SIDE as i64;

/// Tile steps between two looks at the clock: some tens of microseconds.
const WORK_BETWEEN_CHECKS: usize = 4096;

/// Below this many tiles, looking for ones to free is not worth the time.
const FIRST_SWEEP: usize = 256;

/// Two bitmaps, the tile's entries in the tables, and its part of a snapshot.
const BYTES_A_TILE: usize = 2 * size_of::<Bitmap>() + 150 + CellSet::BYTES_A_BLOCK;

pub(super) struct Tiles {
    arena: Arena,
    schedule: Schedule,
    /// Which of each tile's bitmaps is the current generation.
    parity: usize,
    /// The corner of tile (0, 0) at even parity, chosen so that loading needs no bit shifts.
    origin: Cell,
    /// Kept up to date for the current parity.
    census: [Census; 2],
    sweep_at: usize,
    /// For the step from each parity, unless the rule is Conway's.
    circuits: Option<[Circuit; 2]>,
    grid: Option<Grid>,
    memory: Memory,
    pool: Pool,
    instructions: Instructions,
}

/// The populations at one parity. Counting is put off until stepping stops.
#[derive(Default)]
struct Census {
    by_tile: Vec<u32>,
    total: u64,
    outdated: TileSet,
}

impl Census {
    #[inline]
    fn record(&mut self, tile: TileId, population: u32) {
        let old = std::mem::replace(&mut self.by_tile[tile as usize], population);
        self.total = self.total + u64::from(population) - u64::from(old);
    }
}

impl Tiles {
    pub fn load(pattern: &Pattern, memory: Memory) -> Result<Self, LimitError> {
        Self::load_for(pattern, memory, Instructions::best())
    }

    pub fn load_for(
        pattern: &Pattern,
        memory: Memory,
        instructions: Instructions,
    ) -> Result<Self, LimitError> {
        let (cells, phases) = (&pattern.cells, pattern.phases());
        memory.fits(cells.block_count(), BYTES_A_TILE)?;
        let corner = cells.root().corner();
        // The step back sees the plane upside down.
        let circuits = Circuit::unless_conway([phases[0], phases[1].turned_half_round()]);
        let mut tiles = Self {
            arena: Arena::with_room_for(2 * cells.block_count() as usize),
            schedule: Schedule::default(),
            parity: 0,
            origin: Cell::new(corner.x.rem_euclid(SIDE), corner.y.rem_euclid(SIDE)),
            census: Default::default(),
            sweep_at: FIRST_SWEEP,
            circuits,
            grid: pattern.rule.grid,
            pool: Pool::default(),
            memory,
            instructions,
        };
        for block in cells.blocks() {
            let tile = tiles.tile_at(tiles.locate(block.corner).0)?;
            *tiles.edit(tile) = Bitmap::from_rows(&block.rows);
        }
        tiles.recount();
        Ok(tiles)
    }

    pub fn set_memory(&mut self, memory: Memory) {
        self.memory = memory;
    }

    #[cfg(test)]
    pub fn in_use(&self) -> usize {
        self.arena.in_use()
    }

    #[cfg(test)]
    pub fn is_asleep(&self) -> bool {
        self.schedule.is_idle()
    }

    /// The tile that holds `cell` now, the row in it, and the bit in that row.
    fn locate(&self, cell: Cell) -> (Place, usize, u64) {
        let x = cell.x - self.origin.x - self.parity as i64;
        let y = cell.y - self.origin.y - self.parity as i64;
        let place = (x.div_euclid(SIDE), y.div_euclid(SIDE));
        (place, y.rem_euclid(SIDE) as usize, 1 << x.rem_euclid(SIDE))
    }

    fn corner(&self, (x, y): Place) -> Cell {
        let shift = self.parity as i64;
        Cell::new(self.origin.x + x * SIDE + shift, self.origin.y + y * SIDE + shift)
    }

    fn tile_at(&mut self, place: Place) -> Result<TileId, LimitError> {
        if let Some(tile) = self.arena.find(place) {
            return Ok(tile);
        }
        // The margin lets in every tile that touches one with a cell inside the limit.
        if place.0.abs().max(place.1.abs()) > COORDINATE_LIMIT / SIDE + 2 {
            return Err(LimitError::Coordinates);
        }
        self.memory.fits(self.arena.in_use() + 1, BYTES_A_TILE)?;
        let tile = self.arena.create(place);
        let slots = self.arena.slots();
        self.schedule.cover(slots);
        for census in &mut self.census {
            census.by_tile.resize(slots, 0);
            census.outdated.cover(slots);
        }
        Ok(tile)
    }

    /// The tile's current bitmap, to be changed.
    fn edit(&mut self, tile: TileId) -> &mut Bitmap {
        self.census[self.parity].outdated.insert(tile);
        self.schedule.note_edit(tile, &self.arena, self.parity);
        &mut self.arena.bitmaps[self.parity][tile as usize]
    }

    fn blocks(&self) -> impl Iterator<Item = Block> {
        self.occupied().map(|(corner, _, bitmap)| Block { corner, rows: bitmap.rows() })
    }

    /// The corner, population and bitmap of each tile that holds a live cell.
    fn occupied(&self) -> impl Iterator<Item = (Cell, u32, &Bitmap)> {
        let populations = self.census[self.parity].by_tile.iter().enumerate();
        populations.filter(|&(_, &population)| population > 0).map(|(tile, &population)| {
            let bitmap = &self.arena.bitmaps[self.parity][tile];
            (self.corner(self.arena.places[tile]), population, bitmap)
        })
    }

    fn run(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        let mut work = 0;
        while *remaining > 0 {
            work += match self.grid {
                None => self.work(remaining, WORK_BETWEEN_CHECKS)?,
                // Ghosts must never be seen, so here a generation is not interrupted.
                Some(grid) => {
                    let result = self.add_ghosts(grid).and_then(|()| self.work(remaining, usize::MAX));
                    self.wipe_outside(grid);
                    result?
                }
            };
            if work >= WORK_BETWEEN_CHECKS {
                work = 0;
                if has_passed(deadline) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Goes on with the current generation for about `budget` tiles, and tells how much work it did.
    fn work(&mut self, remaining: &mut u128, budget: usize) -> Result<usize, LimitError> {
        self.prepare()?;
        if self.schedule.is_idle() {
            // With every tile asleep, the two bitmaps alternate for ever.
            self.parity ^= (std::mem::take(remaining) % 2) as usize;
            return Ok(0);
        }
        let circuit = self.circuits.as_ref().map(|circuits| &circuits[self.parity]);
        let method = Method { parity: self.parity, circuit, instructions: self.instructions };
        let mut work = 0;
        while work < budget && !self.schedule.is_generation_complete() {
            work += self.schedule.work(&mut self.arena, method, budget, &mut self.pool);
        }
        if self.schedule.is_generation_complete() {
            self.parity ^= 1;
            self.schedule.begin_generation(&mut self.census[self.parity].outdated);
            *remaining -= 1;
        }
        Ok(work)
    }

    /// Creates the tiles that this generation needs, and now and then frees those it does not.
    fn prepare(&mut self) -> Result<(), LimitError> {
        while let Some(place) = self.schedule.next_request() {
            let tile = self.tile_at(place)?;
            self.schedule.answer_request(tile);
        }
        if self.arena.in_use() >= self.sweep_at {
            self.arena.sweep(|tile| self.schedule.is_awake(tile));
            // Waiting for a share of growth makes the sweeps cost a constant for each new tile.
            self.sweep_at = FIRST_SWEEP.max(self.arena.in_use() * 5 / 4);
        }
        Ok(())
    }

    fn recount_one(&mut self, tile: TileId) {
        self.census[self.parity].record(tile, self.arena.bitmaps[self.parity][tile as usize].population());
    }

    fn recount(&mut self) {
        let (census, bitmaps) = (&mut self.census[self.parity], &self.arena.bitmaps[self.parity]);
        let mut outdated = std::mem::take(&mut census.outdated);
        dispatch!(self.instructions.level, _simd => {
            for tile in outdated.iter() {
                census.record(tile, bitmaps[tile as usize].population());
            }
        });
        outdated.clear();
        census.outdated = outdated;
    }
}

impl Stepper for Tiles {
    fn engine(&self) -> Engine {
        Engine::Tiles
    }

    fn bytes(&self) -> usize {
        self.arena.slots() * (BYTES_A_TILE - CellSet::BYTES_A_BLOCK)
    }

    fn set_threads(&mut self, threads: Option<usize>) {
        self.pool.threads = threads;
    }

    fn contains(&self, cell: Cell) -> bool {
        let (place, row, bit) = self.locate(cell);
        let bitmaps = &self.arena.bitmaps[self.parity];
        self.arena.find(place).is_some_and(|tile| bitmaps[tile as usize].row(row) & bit != 0)
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        if self.contains(cell) {
            return Ok(false);
        }
        let (place, row, bit) = self.locate(cell);
        let tile = self.tile_at(place)?;
        *self.edit(tile).row_mut(row) |= bit;
        self.recount_one(tile);
        Ok(true)
    }

    fn remove(&mut self, cell: Cell) -> bool {
        let (place, row, bit) = self.locate(cell);
        let Some(tile) = self.arena.find(place).filter(|_| self.contains(cell)) else {
            return false;
        };
        *self.edit(tile).row_mut(row) &= !bit;
        self.recount_one(tile);
        true
    }

    fn population(&self) -> u128 {
        self.census[self.parity].total.into()
    }

    fn bounds(&self) -> Option<Bounds> {
        // Only the outermost tiles can hold an outermost cell.
        let corners = Bounds::around(self.occupied().map(|(corner, ..)| corner))?;
        let (first, last) = (corners.top_left(), corners.bottom_right());
        self.occupied()
            .filter(|(at, ..)| at.x == first.x || at.x == last.x || at.y == first.y || at.y == last.y)
            .filter_map(|(corner, _, bitmap)| Block { corner, rows: bitmap.rows() }.bounds())
            .reduce(Bounds::union)
    }

    fn snapshot(&self) -> CellSet {
        CellSet::from_blocks(self.blocks())
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        let result = self.run(remaining, deadline);
        self.recount();
        result
    }
}
