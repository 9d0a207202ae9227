//! The plane as sparse 64x64 tiles of bits, of which only the changing ones are computed.
//!
//! A tile keeps its last two generations. If what it reads is the same as two generations ago,
//! the bitmap it would write is already there, so it *sleeps*. That covers still lifes and
//! blinkers alike, which is nearly all that a soup leaves behind.

mod edges;
mod kernel;
mod planes;
mod schedule;
mod share;
mod tile_set;

use fearless_simd::dispatch;

pub(super) use self::schedule::tiles_per_thread;
use self::{kernel::Bitmap, planes::Planes, schedule::Schedule, share::Method, tile_set::TileSet};
use super::{
    Activity, Engine, Stepper,
    arena::{Arena, Place, TileId},
    circuit::Circuit,
    has_passed,
    pool::Pool,
    vectors::Instructions,
};
use crate::{
    life::{
        Bounds, COORDINATE_LIMIT, Cell, LimitError, Pattern,
        block::{Block, StateBlock},
        cell_set::CellSet,
        limit::Memory,
        rule::Grid,
    },
    platform::Instant,
};

const SIDE: i64 = Block::SIDE as i64;

/// Tile steps between two looks at the clock: some tens of microseconds.
const WORK_BETWEEN_CHECKS: usize = 4096;

/// Below this many tiles, looking for ones to free is not worth the time.
const FIRST_SWEEP: usize = 256;

/// For each layer: two bitmaps, the tile's entries in the tables, and its part of a snapshot.
const BYTES_PER_TILE: usize = 2 * size_of::<Bitmap>() + 150 + CellSet::BYTES_PER_BLOCK;

pub(super) struct Tiles {
    arena: Arena<Bitmap>,
    schedule: Schedule,
    /// Which of each tile's bitmaps is the current generation.
    parity: usize,
    /// The corner of tile (0, 0) at even parity, chosen so that loading needs no bit shifts.
    origin: Cell,
    /// Kept up to date for the current parity.
    census: [TileCounts; 2],
    sweep_at: usize,
    /// For the step from each parity, unless the rule is Conway's.
    circuits: Option<[Circuit; 2]>,
    planes: Option<Planes>,
    /// How many of a tile's bitmaps have cells that count in the population.
    counted: usize,
    grid: Option<Grid>,
    memory: Memory,
    pool: Pool,
    instructions: Instructions,
}

/// The populations at one parity. Counting is put off until stepping stops.
#[derive(Default)]
struct TileCounts {
    by_tile: Vec<u32>,
    total: u64,
    outdated: TileSet,
}

impl TileCounts {
    #[inline]
    fn record(&mut self, tile: TileId, population: u32) {
        let old = std::mem::replace(&mut self.by_tile[tile as usize], population);
        self.total = self.total + u64::from(population) - u64::from(old);
    }
}

impl Tiles {
    pub fn can_run(pattern: &Pattern) -> bool {
        pattern.rule.family.is_binary() || Planes::of(pattern).is_some()
    }

    pub fn load(pattern: &Pattern, memory: Memory) -> Result<Self, LimitError> {
        Self::load_for(pattern, memory, Instructions::best())
    }

    pub fn load_for(
        pattern: &Pattern,
        memory: Memory,
        instructions: Instructions,
    ) -> Result<Self, LimitError> {
        let (cells, phases) = (&pattern.cells, pattern.phases());
        let planes = Planes::of(pattern);
        let depth = planes.map_or(1, Planes::depth);
        memory.fits(cells.block_count(), depth * BYTES_PER_TILE)?;
        let corner = cells.root().corner();
        // The step back sees the plane upside down.
        let tables = [phases[0], phases[1].turned_half_round()];
        let circuits =
            if planes.is_some() { Some(tables.map(Circuit::of)) } else { Circuit::unless_conway(tables) };
        let mut tiles = Self {
            arena: Arena::with_room_for(2 * cells.block_count() as usize, depth),
            schedule: Schedule::default(),
            parity: 0,
            origin: Cell::new(corner.x.rem_euclid(SIDE), corner.y.rem_euclid(SIDE)),
            census: Default::default(),
            sweep_at: FIRST_SWEEP,
            circuits,
            planes,
            counted: if pattern.rule.family.has_marks() { 1 } else { depth },
            grid: pattern.rule.grid,
            pool: Pool::default(),
            memory,
            instructions,
        };
        for mut block in cells.state_blocks() {
            let tile = tiles.tile_at(tiles.locate(block.occupied.corner).0)?;
            block.occupied.rows = planes.map_or(block.occupied.rows, |planes| planes.alive(&block));
            tiles
                .edit(tile)
                .iter_mut()
                .zip(block.layers())
                .for_each(|(bitmap, rows)| *bitmap = Bitmap::from_rows(rows));
        }
        tiles.recount();
        Ok(tiles)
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
        self.memory.fits(self.arena.in_use() + 1, self.arena.depth * BYTES_PER_TILE)?;
        let tile = self.arena.create(place);
        let slots = self.arena.slots();
        self.schedule.cover(slots);
        for census in &mut self.census {
            census.by_tile.resize(slots, 0);
            census.outdated.cover(slots);
        }
        Ok(tile)
    }

    /// The tile's current bitmaps, to be changed.
    fn edit(&mut self, tile: TileId) -> &mut [Bitmap] {
        self.census[self.parity].outdated.insert(tile);
        self.schedule.note_edit(tile, &self.arena, self.parity);
        &mut self.arena.bitmaps[self.parity][tile as usize * self.arena.depth..][..self.arena.depth]
    }

    /// Whether any of the first so many `layers` has `cell`.
    fn is_set_in(&self, layers: usize, cell: Cell) -> bool {
        let (place, row, bit) = self.locate(cell);
        let has_cell = |tile| {
            self.arena.layers(self.parity, tile)[..layers].iter().any(|bitmap| bitmap.row(row) & bit != 0)
        };
        self.arena.find(place).is_some_and(has_cell)
    }

    /// To state 0 or 1.
    fn set(&mut self, tile: TileId, (_, row, bit): (Place, usize, u64), is_alive: bool) {
        let layers = self.edit(tile);
        for bitmap in &mut *layers {
            *bitmap.row_mut(row) &= !bit;
        }
        *layers[0].row_mut(row) |= bit * u64::from(is_alive);
        let population = Bitmap::union(&self.arena.layers(self.parity, tile)[..self.counted]).population();
        self.census[self.parity].record(tile, population);
    }

    /// The corner and the bitmaps of each tile that has any population, or with `marks`, may have those.
    fn occupied(&self, marks: bool) -> impl Iterator<Item = (Cell, &[Bitmap])> {
        let populations = (0..).zip(&self.census[self.parity].by_tile);
        let tiles = populations.filter(move |&(_, &population)| population > 0 || marks);
        tiles.map(|(tile, _)| {
            (self.corner(self.arena.places[tile as usize]), self.arena.layers(self.parity, tile))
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
        let method =
            Method { parity: self.parity, circuit, planes: self.planes, instructions: self.instructions };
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

    fn recount(&mut self) {
        let census = &mut self.census[self.parity];
        let mut outdated = std::mem::take(&mut census.outdated);
        dispatch!(self.instructions.level, _simd => {
            for tile in outdated.iter() {
                census.record(tile, Bitmap::union(&self.arena.layers(self.parity, tile)[..self.counted]).population());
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
        self.arena.slots() * self.arena.depth * (BYTES_PER_TILE - CellSet::BYTES_PER_BLOCK)
    }

    fn set_memory(&mut self, memory: Memory) {
        self.memory = memory;
    }

    fn set_threads(&mut self, threads: Option<usize>) {
        self.pool.threads = threads;
    }

    fn contains(&self, cell: Cell) -> bool {
        self.is_set_in(self.counted, cell)
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        if self.contains(cell) {
            return Ok(false);
        }
        let tile = self.tile_at(self.locate(cell).0)?;
        self.set(tile, self.locate(cell), true);
        Ok(true)
    }

    fn remove(&mut self, cell: Cell) -> bool {
        let tile = self.arena.find(self.locate(cell).0).filter(|_| self.contains(cell));
        tile.map(|tile| self.set(tile, self.locate(cell), false)).is_some()
    }

    fn population(&self) -> u128 {
        self.census[self.parity].total.into()
    }

    fn bounds(&self) -> Option<Bounds> {
        // Only the outermost tiles can hold an outermost cell.
        let corners = Bounds::around(self.occupied(false).map(|(corner, ..)| corner))?;
        let (first, last) = (corners.top_left(), corners.bottom_right());
        self.occupied(false)
            .filter(|(at, ..)| at.x == first.x || at.x == last.x || at.y == first.y || at.y == last.y)
            .filter_map(|(corner, layers)| {
                Block { corner, rows: Bitmap::union(&layers[..self.counted]).rows() }.bounds()
            })
            .reduce(Bounds::union)
    }

    fn snapshot(&self) -> CellSet {
        CellSet::from_blocks(self.occupied(self.counted < self.arena.depth).map(|(corner, layers)| {
            StateBlock {
                occupied: Block { corner, rows: Bitmap::union(layers).rows() },
                planes: layers[1..].iter().map(Bitmap::rows).collect(),
            }
        }))
    }

    /// Runs two of the `remaining` generations, and sees how much of a sample of the awake tiles changes.
    fn measure_activity(&mut self, remaining: &mut u128) -> Result<Option<Activity>, LimitError> {
        const SAMPLES: usize = 64;
        let awake: Vec<TileId> = self.schedule.awake_tiles().collect();
        if awake.is_empty() || *remaining < 2 {
            return Ok(None);
        }
        let sample = awake.iter().step_by(awake.len().div_ceil(SAMPLES));
        let before: Vec<_> = sample.map(|&tile| (tile, self.arena.layers(self.parity, tile)[0])).collect();
        let mut left = 2;
        let result = self.advance(&mut left, None);
        *remaining -= 2 - left;
        result?;
        let changed =
            before.iter().map(|(tile, old)| old.changed_squares(&self.arena.layers(self.parity, *tile)[0]));
        let changed = changed.sum::<usize>() * awake.len() / before.len();
        // Small tiles next to a change are awake too, which is estimated to add a quarter.
        Ok(Some(Activity { large: awake.len(), small: changed * 5 / 4 }))
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        let result = self.run(remaining, deadline);
        self.recount();
        result
    }
}
