//! The plane as sparse 64x64 tiles of bits, of which only the changing ones are computed.
//!
//! This is the tiled, bit-parallel method with change tracking that Golly's `QuickLife` and lifelib's
//! tiles also use. It is the fastest engine for large chaotic patterns. Unlike HashLife, it gains nothing
//! from repetition.
//!
//! # Layout
//!
//! A tile keeps two bitmaps, one for even generations and one for odd (its *parity*), and each step
//! overwrites the older. The odd bitmap covers a square one cell further down and right. With this *staggered
//! step*, a tile reads three neighbours instead of eight:
//!
//! ```text
//!   x = 0            63 64 65
//!       +--------------+-----     The even bitmap covers 0..=63, and the odd one 1..=64.
//!       | +--------------+
//!       | |            | | east   Forward (even to odd) reads 0..=65: the tile itself and two
//!       | |            | |        columns or rows of the east, south and south-east tiles.
//!       +-|------------+-|---
//!       | +--------------+        Back (odd to even) is the mirror image: west, north and
//!       |     south    |          north-west.
//! ```
//!
//! # Sleeping
//!
//! If everything that a tile reads is the same as two generations ago, then the bitmap that it would write is
//! already there, so the tile *sleeps*. That covers still lifes and period-2 oscillators, which are nearly
//! all that a soup leaves behind.
//!
//! # Invariants
//!
//! - A tile is awake if any cell that it reads differs from two generations ago, or was edited.
//! - A tile that does not exist is empty at both parities. It is created when a change reaches it.
//! - A step writes only bitmaps of the other parity. So a generation can be shared among threads or
//!   interrupted at a deadline, and the current generation can still be read.
//!
//! # Example
//!
//! A blinker is loaded in the middle of a tile, lying flat in the even bitmap. The first step writes it
//! upright in the odd bitmap, which was empty, so the tile stays awake. The second writes it flat in the even
//! bitmap, where it already was. Nothing changed, so the tile sleeps, and any further advance only sets the
//! parity.
//!
//! [`kernel`] steps one tile, [`share`] one thread's tiles, and [`schedule`] tracks which are awake.
//! [`planes`] adds more states, and [`edges`] bounded grids.

mod edges;
mod kernel;
mod planes;
mod schedule;
mod share;
mod tile_set;

use fearless_simd::dispatch;

pub(super) use self::schedule::tiles_per_thread;
use self::{kernel::Bitmap, planes::BitPlanes, schedule::Schedule, share::StepConfig, tile_set::TileSet};
use super::{
    Activity, Stepper,
    arena::{Arena, FIRST_SWEEP, Place, TileId},
    circuit::Circuit,
    has_passed,
    pool::Pool,
    vectors::InstructionSet,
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

/// Tiles stepped between two reads of the clock. An estimate, which trades their cost against overrunning a
/// deadline.
const WORK_BETWEEN_CHECKS: usize = 4096;

/// The memory for each layer of a tile: two bitmaps, an estimate of its bookkeeping, and its part of a
/// snapshot.
const BYTES_PER_TILE: usize = 2 * size_of::<Bitmap>() + 150 + CellSet::BYTES_PER_BLOCK;

pub(super) struct Tiles {
    arena: Arena<Bitmap>,
    schedule: Schedule,
    /// Which of each tile's bitmaps is the current generation.
    parity: usize,
    /// The corner of tile (0, 0) at even parity, chosen so that loading needs no bit shifts.
    origin: Cell,
    /// The populations at each parity. Only the current parity's are up to date, and only outside `advance`.
    counts: [TileCounts; 2],
    /// The number of tiles at which empty ones are next freed.
    sweep_at: usize,
    /// The circuit for the step from each parity. `None` for Conway's rule.
    circuits: Option<[Circuit; 2]>,
    planes: Option<BitPlanes>,
    /// How many of a tile's layers, from the first, hold cells that count in the population.
    counted: usize,
    grid: Option<Grid>,
    memory: Memory,
    pool: Pool,
    instructions: InstructionSet,
}

/// The populations of the tiles at one parity. They are counted lazily, when stepping stops.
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
        pattern.rule.family.is_binary() || BitPlanes::of(pattern).is_some()
    }

    pub fn load(pattern: &Pattern, memory: Memory, instructions: InstructionSet) -> Result<Self, LimitError> {
        let (cells, phases) = (&pattern.cells, pattern.phases());
        let planes = BitPlanes::of(pattern);
        let depth = planes.map_or(1, BitPlanes::depth);
        memory.fits(cells.block_count(), depth * BYTES_PER_TILE)?;
        let corner = cells.root().corner();
        // The step back sees each 3x3 square turned half round, so its table is turned too.
        let tables = [phases[0], phases[1].rotated_180()];
        let circuits =
            if planes.is_some() { Some(tables.map(Circuit::of)) } else { Circuit::unless_conway(tables) };
        let mut tiles = Self {
            arena: Arena::with_room_for(2 * cells.block_count() as usize, depth),
            schedule: Schedule::default(),
            parity: 0,
            origin: Cell::new(corner.x.rem_euclid(SIDE), corner.y.rem_euclid(SIDE)),
            counts: Default::default(),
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

    /// Returns the place of the tile that holds `cell` at this parity, the row in it, and the cell's bit in
    /// that row.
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

    /// Returns the tile at `place`, creating it if necessary.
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
        for counts in &mut self.counts {
            counts.by_tile.resize(slots, 0);
            counts.outdated.cover(slots);
        }
        Ok(tile)
    }

    /// Wakes the tile and its readers, and returns its current bitmaps for editing.
    fn edit(&mut self, tile: TileId) -> &mut [Bitmap] {
        self.counts[self.parity].outdated.insert(tile);
        self.schedule.note_edit(tile, &self.arena, self.parity);
        &mut self.arena.bitmaps[self.parity][tile as usize * self.arena.depth..][..self.arena.depth]
    }

    /// Returns whether `cell` is set in any of the first `layers` layers.
    fn is_set_in(&self, layers: usize, cell: Cell) -> bool {
        let (place, row, bit) = self.locate(cell);
        let has_cell = |tile| {
            self.arena.layers(self.parity, tile)[..layers].iter().any(|bitmap| bitmap.row(row) & bit != 0)
        };
        self.arena.find(place).is_some_and(has_cell)
    }

    /// Sets a cell, as given by [`Self::locate`], to state 0 or 1.
    fn set(&mut self, tile: TileId, (_, row, bit): (Place, usize, u64), is_alive: bool) {
        let layers = self.edit(tile);
        for bitmap in &mut *layers {
            *bitmap.row_mut(row) &= !bit;
        }
        *layers[0].row_mut(row) |= bit * u64::from(is_alive);
        let population = Bitmap::union(&self.arena.layers(self.parity, tile)[..self.counted]).population();
        self.counts[self.parity].record(tile, population);
    }

    /// Returns the corner and bitmaps of each populated tile. With `marks` it returns every tile, since marks
    /// do not count in the population.
    fn occupied(&self, marks: bool) -> impl Iterator<Item = (Cell, &[Bitmap])> {
        let populations = (0..).zip(&self.counts[self.parity].by_tile);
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
                // Callers must never see the ghost cells, so a generation on a grid is not interrupted.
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

    /// Continues the current generation for about `budget` tiles, and returns how much work was done.
    fn work(&mut self, remaining: &mut u128, budget: usize) -> Result<usize, LimitError> {
        self.prepare()?;
        if self.schedule.is_idle() {
            // With every tile asleep, the two bitmaps alternate for ever.
            self.parity ^= (std::mem::take(remaining) % 2) as usize;
            return Ok(0);
        }
        let circuit = self.circuits.as_ref().map(|circuits| &circuits[self.parity]);
        let config =
            StepConfig { parity: self.parity, circuit, planes: self.planes, instructions: self.instructions };
        let mut work = 0;
        while work < budget && !self.schedule.is_generation_complete() {
            work += self.schedule.work(&mut self.arena, config, budget, &mut self.pool);
        }
        if self.schedule.is_generation_complete() {
            self.parity ^= 1;
            self.schedule.begin_generation(&mut self.counts[self.parity].outdated);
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
            // Geometric growth between sweeps makes their amortised cost constant for each new tile.
            self.sweep_at = FIRST_SWEEP.max(self.arena.in_use() * 5 / 4);
        }
        Ok(())
    }

    fn recount(&mut self) {
        let counts = &mut self.counts[self.parity];
        let mut outdated = std::mem::take(&mut counts.outdated);
        dispatch!(self.instructions.level, _simd => {
            for tile in outdated.iter() {
                let layers = &self.arena.layers(self.parity, tile)[..self.counted];
                counts.record(tile, Bitmap::union(layers).population());
            }
        });
        outdated.clear();
        counts.outdated = outdated;
    }
}

impl Stepper for Tiles {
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
        self.counts[self.parity].total.into()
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
