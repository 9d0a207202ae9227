//! The plane as sparse 16x16 tiles of bits, for patterns whose activity is scattered, such as gliders and
//! ash.
//!
//! The method is that of the large [tiles](super::tiles), at a finer grain: tiled, bit-parallel stepping with
//! change tracking. A tile has a bitmap for each parity, the odd one offset by a cell (a *staggered step*),
//! so it reads only three neighbours. It sleeps while all that it reads is the same as two generations ago.
//!
//! A cell costs more here, but far fewer are computed: a glider wakes 256 cells at a time instead of 4096. In
//! a crowded soup the large tiles are faster, and take less memory.
//!
//! # Layout
//!
//! A tile is one 256-bit vector, with a row in each 16-bit lane. The awake tiles are a *worklist* instead of
//! a bit set, so sleeping tiles cost almost nothing.
//!
//! ```text
//!   lane 0   row 0      bit x is column x       list   [5, 9]              step these tiles,
//!   lane 1   row 1                                        |
//!     :                                         flags  0 0 0 0 0 1 1 0 ..  flag all that they wake,
//!   lane 15  row 15                                       |
//!                                               list   [5, 6]              and list the flags
//! ```
//!
//! # Invariants
//!
//! - A tile is listed or requested if any cell that it reads differs from two generations ago, or was edited.
//! - Between generations every flag is clear.
//! - A generation is never interrupted: the deadline is checked only between them.
//!
//! # Example
//!
//! In the diagram, tiles 5 and 9 are awake at an even generation, and tile 6 is east of tile 5. Tile 9's
//! result equals what its odd bitmap held already, so it sets no flag and falls asleep. Tile 5's differs at
//! row 3 of column 15, so it flags itself. The step back from tile 6 reads that column, so tile 6 is flagged
//! too. If tile 6 did not exist, it would be *requested*, and created before the next step.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

mod awake;
mod kernel;
mod threads;

use std::{array, mem};

use fearless_simd::{dispatch, prelude::*};
use hashbrown::{HashMap, HashSet};

pub(super) use self::threads::max_threads;
use self::{
    awake::Awake,
    kernel::{Generation, SmallBitmap},
    threads::Threads,
};
use super::{
    Activity, Stepper,
    arena::{Arena, FIRST_SWEEP, Place, TileId, current_and_next, neighbour},
    circuit::Circuit,
    has_passed,
    vectors::InstructionSet,
};
use crate::{
    life::{
        Bounds, COORDINATE_LIMIT, Cell, LimitError, Pattern, Rule,
        block::Block,
        cell_set::CellSet,
        limit::Memory,
        quadtree::{LEAF_SIDE, Leaf},
    },
    platform::Instant,
};

const SIDE: i64 = LEAF_SIDE as i64;
/// Tiles stepped between two reads of the clock. An estimate, which trades their cost against overrunning a
/// deadline.
const WORK_BETWEEN_CHECKS: u64 = 8192;
/// The memory for a tile: two bitmaps, and an estimate of its bookkeeping.
const BYTES_PER_TILE: usize = 2 * size_of::<SmallBitmap>() + 130;

pub(crate) struct SmallTiles {
    arena: Arena<SmallBitmap>,
    /// Which of each tile's two bitmaps is the current generation.
    parity: usize,
    /// The corner of tile (0, 0) at even parity.
    origin: Cell,
    awake: Awake,
    /// The tiles edited in this generation. An edited bitmap does not follow from the one before, so these
    /// stay awake for a second step, which overwrites it.
    edited: Vec<TileId>,
    counts: [TileCounts; 2],
    /// The number of tiles at which empty ones are next freed.
    sweep_at: usize,
    /// The circuit for the step from each parity. `None` for Conway's rule.
    circuits: Option<[Circuit; 2]>,
    memory: Memory,
    instructions: InstructionSet,
    threads: Threads,
    /// The number of tiles stepped, plus one for each generation: a measure of work that does not depend on
    /// the clock.
    pub work: u64,
}

/// The populations of the tiles at one parity. They are counted lazily, when stepping stops.
#[derive(Default)]
struct TileCounts {
    by_tile: Vec<u16>,
    total: u64,
    /// The tiles to count again. Once this is as long as the arena it stops growing, and all tiles are
    /// counted.
    outdated: Vec<TileId>,
}

impl SmallTiles {
    pub fn can_run(rule: Rule) -> bool {
        rule.family.is_binary() && rule.grid.is_none()
    }

    pub fn load(pattern: &Pattern, memory: Memory) -> Result<Self, LimitError> {
        Self::load_for(pattern, memory, InstructionSet::best())
    }

    pub(super) fn load_for(
        pattern: &Pattern,
        memory: Memory,
        instructions: InstructionSet,
    ) -> Result<Self, LimitError> {
        // Leave room for a snapshot too.
        memory.fits(pattern.cells.block_count(), BYTES_PER_TILE + CellSet::BYTES_PER_BLOCK)?;
        let (corner, phases) = (pattern.cells.root().corner(), pattern.phases());
        let mut tiles = Self {
            arena: Arena::with_room_for(0, 1),
            parity: 0,
            origin: Cell::new(corner.x.rem_euclid(SIDE), corner.y.rem_euclid(SIDE)),
            awake: Awake::default(),
            edited: Vec::new(),
            counts: Default::default(),
            sweep_at: FIRST_SWEEP,
            // The step back sees each 3x3 square turned half round, so its table is turned too.
            circuits: Circuit::unless_conway([phases[0], phases[1].rotated_180()]),
            memory,
            instructions,
            threads: Threads::default(),
            work: 0,
        };
        for Block { corner, rows } in pattern.cells.blocks() {
            for (x, y) in (0..16).map(|index| (index % 4 * LEAF_SIDE, index / 4 * LEAF_SIDE)) {
                tiles.add(
                    corner.moved(x as i64, y as i64),
                    array::from_fn(|row| (rows[y + row] >> x) as u16),
                )?;
            }
        }
        tiles.recount();
        Ok(tiles)
    }

    /// Removes every cell, and goes back to even parity. The tiles are kept for reuse, unless there are many.
    pub fn clear(&mut self) {
        for (squares, counts) in self.arena.bitmaps.iter_mut().zip(&mut self.counts) {
            squares.fill(SmallBitmap::default());
            counts.by_tile.fill(0);
            counts.outdated.clear();
            counts.total = 0;
        }
        (self.parity, self.work) = (0, 0);
        self.awake.clear();
        self.edited.clear();
        if self.arena.slots() > FIRST_SWEEP {
            (self.arena, self.counts, self.sweep_at) =
                (Arena::with_room_for(FIRST_SWEEP, 1), Default::default(), FIRST_SWEEP);
        }
    }

    /// Brings `cells` to life. `corner` must be the corner of a tile. The population is updated at once.
    pub fn add(&mut self, corner: Cell, cells: Leaf) -> Result<(), LimitError> {
        if cells != Leaf::default() {
            let tile = self.tile_at(self.locate(corner).0)?;
            self.flip(
                tile,
                array::from_fn(|y| cells[y] & !self.arena.bitmaps[self.parity][tile as usize].0[y]),
            );
        }
        Ok(())
    }

    /// Returns whether no tile is awake, which means that the whole pattern has a period of one or two.
    pub fn is_asleep(&self) -> bool {
        self.awake.tiles().is_empty() && self.awake.woken.requests.is_empty() && self.edited.is_empty()
    }

    /// Calls `visit` with each live cell of the current generation, or of the one before if `is_previous`.
    #[inline]
    pub fn for_each_cell(&self, is_previous: bool, mut visit: impl FnMut(Cell)) {
        for (corner, square) in self.occupied(self.parity ^ usize::from(is_previous)) {
            square.for_each_cell(corner, &mut visit);
        }
    }

    /// Fills `squares` with the corner and population of each tile that has a live cell.
    pub fn list_squares(&self, squares: &mut Vec<(Cell, u16)>) {
        let origin = self.origin.moved(self.parity as i64, self.parity as i64);
        let tiles = (0..).zip(&self.counts[self.parity].by_tile).filter(|&(_, &population)| population > 0);
        squares.clear();
        squares.extend(tiles.map(|(tile, &population)| {
            let (x, y) = self.arena.places[tile as usize];
            (origin.moved(x * SIDE, y * SIDE), population)
        }));
    }

    pub fn is_awake_at(&self, cell: Cell) -> bool {
        self.arena.find(self.locate(cell).0).is_some_and(|tile| self.awake.tiles().contains(&tile))
    }

    /// Calls `visit` with each live cell of the tile whose corner is `corner`.
    pub fn for_each_cell_of(&self, corner: Cell, visit: impl FnMut(Cell)) {
        if let Some(tile) = self.arena.find(self.locate(corner).0) {
            self.arena.bitmaps[self.parity][tile as usize].for_each_cell(corner, visit);
        }
    }

    /// Returns the corner and bitmap of each tile that has a live cell at `parity`.
    fn occupied(&self, parity: usize) -> impl Iterator<Item = (Cell, &SmallBitmap)> {
        let squares = self.arena.places.iter().zip(&self.arena.bitmaps[parity]);
        let origin = self.origin.moved(parity as i64, parity as i64);
        squares
            .filter(|(_, square)| **square != SmallBitmap::default())
            .map(move |((x, y), square)| (origin.moved(x * SIDE, y * SIDE), square))
    }

    /// Returns the place of the tile that holds `cell` at this parity, the row in it, and the cell's bit in
    /// that row.
    fn locate(&self, cell: Cell) -> (Place, usize, u16) {
        let (x, y) =
            (cell.x - self.origin.x - self.parity as i64, cell.y - self.origin.y - self.parity as i64);
        ((x.div_euclid(SIDE), y.div_euclid(SIDE)), y.rem_euclid(SIDE) as usize, 1 << x.rem_euclid(SIDE))
    }

    /// Returns the tile at `place`, creating it if necessary.
    fn tile_at(&mut self, place: Place) -> Result<TileId, LimitError> {
        if let Some(tile) = self.arena.find(place) {
            return Ok(tile);
        }
        if place.0.abs().max(place.1.abs()) > COORDINATE_LIMIT / SIDE + 2 {
            return Err(LimitError::Coordinates);
        }
        self.memory.fits(self.arena.in_use() + 1, BYTES_PER_TILE + CellSet::BYTES_PER_BLOCK / 4)?;
        let tile = self.arena.create(place);
        self.counts.iter_mut().for_each(|counts| counts.by_tile.resize(self.arena.slots(), 0));
        Ok(tile)
    }

    /// Inverts the `cells` of `tile`, and wakes every tile that reads them.
    fn flip(&mut self, tile: TileId, cells: Leaf) {
        let square = &mut self.arena.bitmaps[self.parity][tile as usize];
        *square = SmallBitmap(array::from_fn(|y| square.0[y] ^ cells[y]));
        self.counts[self.parity].record(tile, square);
        let (last_columns, last_rows) =
            if self.parity == 1 { (0b11 << 14, &cells[14..]) } else { (0b11, &cells[..2]) };
        let [all, beyond] = [&cells[..], last_rows].map(|rows| rows.iter().fold(0, |all, row| all | row));
        let margins = [all & last_columns, beyond, beyond & last_columns];
        self.awake.woken.requests.extend((0..3).filter(|&side| margins[side] != 0).map(|side| (tile, side)));
        if self.edited.last() != Some(&tile) {
            self.edited.push(tile);
        }
        self.awake.insert(tile);
    }

    fn flip_cell(&mut self, tile: TileId, row: usize, bit: u16) {
        self.flip(tile, array::from_fn(|y| if y == row { bit } else { 0 }));
    }

    /// Creates the tiles that this generation needs, and now and then frees those it does not.
    #[inline(never)]
    fn prepare(&mut self) -> Result<(), LimitError> {
        while let Some(&(tile, side)) = self.awake.woken.requests.last() {
            let reader = self.tile_at(neighbour(self.arena.places[tile as usize], 1 - self.parity, side))?;
            self.awake.woken.requests.pop();
            self.awake.insert(reader);
        }
        if self.arena.in_use() >= self.sweep_at {
            let awake: HashSet<_> = self.awake.tiles().iter().collect();
            self.arena.sweep(|tile| awake.contains(&tile));
            // Doubling between sweeps makes their amortised cost constant for each new tile. With a smaller
            // factor, the tiles in the gaps of a glider stream are freed and created again endlessly.
            self.sweep_at = FIRST_SWEEP.max(self.arena.in_use() * 2);
        }
        Ok(())
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        remaining: &mut u128,
        deadline: Option<Instant>,
    ) -> Result<(), LimitError> {
        let mut next_check = self.work + WORK_BETWEEN_CHECKS;
        while *remaining > 0 {
            if !self.awake.woken.requests.is_empty() {
                self.prepare()?;
            }
            if self.is_asleep() {
                self.parity ^= (mem::take(remaining) % 2) as usize;
                break;
            }
            self.step(simd);
            *remaining -= 1;
            if self.work >= next_check {
                next_check = self.work + WORK_BETWEEN_CHECKS;
                if has_passed(deadline) {
                    break;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S) {
        let (awake, links, parity) = (self.awake.tiles(), &self.arena.links[self.parity], self.parity);
        self.work += awake.len() as u64 + 1;
        let outdated = &mut self.counts[1 - parity].outdated;
        if outdated.len() < links.len() {
            outdated.extend_from_slice(awake);
        }
        let (current, next) = current_and_next(&mut self.arena.bitmaps, parity);
        let circuit = self.circuits.as_ref().map(|circuits| &circuits[parity]);
        let generation = Generation { level: self.instructions.level, parity, circuit, current, links };
        self.threads.run(&generation, next, &mut self.awake);
        self.awake.renew(simd, links);
        self.parity ^= 1;
        while let Some(tile) = self.edited.pop() {
            self.awake.insert(tile);
        }
    }

    fn recount(&mut self) {
        let (counts, squares) = (&mut self.counts[self.parity], &self.arena.bitmaps[self.parity]);
        let mut outdated = mem::take(&mut counts.outdated);
        dispatch!(self.instructions.level, _simd => {
            if outdated.len() < squares.len() {
                for &tile in &outdated {
                    counts.record(tile, &squares[tile as usize]);
                }
            } else {
                (0..).zip(squares).for_each(|(tile, square)| counts.record(tile, square));
            }
        });
        outdated.clear();
        counts.outdated = outdated;
    }
}

impl TileCounts {
    #[inline(always)]
    fn record(&mut self, tile: TileId, square: &SmallBitmap) {
        // The sentinel tile can be stepped too, and has no entry until a real tile exists.
        let Some(old) = self.by_tile.get_mut(tile as usize) else { return };
        let population = square.population();
        self.total = self.total + u64::from(population) - u64::from(mem::replace(old, population as u16));
    }
}

impl Stepper for SmallTiles {
    fn bytes(&self) -> usize {
        self.arena.slots() * BYTES_PER_TILE
    }

    fn set_memory(&mut self, memory: Memory) {
        self.memory = memory;
    }

    fn set_threads(&mut self, threads: Option<usize>) {
        self.threads.pool.threads = threads;
    }

    fn contains(&self, cell: Cell) -> bool {
        let (place, row, bit) = self.locate(cell);
        self.arena
            .find(place)
            .is_some_and(|tile| self.arena.bitmaps[self.parity][tile as usize].0[row] & bit != 0)
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        let ((place, row, bit), is_dead) = (self.locate(cell), !self.contains(cell));
        if is_dead {
            let tile = self.tile_at(place)?;
            self.flip_cell(tile, row, bit);
        }
        Ok(is_dead)
    }

    fn remove(&mut self, cell: Cell) -> bool {
        let (place, row, bit) = self.locate(cell);
        self.arena
            .find(place)
            .filter(|_| self.contains(cell))
            .map(|tile| self.flip_cell(tile, row, bit))
            .is_some()
    }

    fn population(&self) -> u128 {
        self.counts[self.parity].total.into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let of_square = |(corner, SmallBitmap(rows)): (Cell, &SmallBitmap)| {
            let columns = rows.iter().fold(0, |all, row| all | row);
            let (top, bottom) =
                (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
            Some(Bounds::spanning(
                corner.moved(columns.trailing_zeros().into(), top as i64),
                corner.moved(columns.ilog2().into(), bottom as i64),
            ))
        };
        self.occupied(self.parity).filter_map(of_square).reduce(Bounds::union)
    }

    fn snapshot(&self) -> CellSet {
        let (mut blocks, mut places) = (Vec::new(), HashMap::new());
        let origin = self.origin.moved(self.parity as i64, self.parity as i64);
        for (corner, square) in self.occupied(self.parity) {
            let (x, y) = ((corner.x - origin.x).rem_euclid(64), (corner.y - origin.y).rem_euclid(64));
            let place = *places.entry(corner.moved(-x, -y)).or_insert_with_key(|&corner| {
                blocks.push(Block { corner, rows: [0; Block::SIDE] });
                blocks.len() - 1
            });
            blocks[place].rows[y as usize..]
                .iter_mut()
                .zip(square.0)
                .for_each(|(row, cells)| *row |= u64::from(cells) << x);
        }
        CellSet::from_blocks(blocks)
    }

    fn measure_activity(&mut self, _remaining: &mut u128) -> Result<Option<Activity>, LimitError> {
        let places = self.awake.tiles().iter().map(|&tile| self.arena.places[tile as usize]);
        let large = places.map(|(x, y)| (x >> 2, y >> 2)).collect::<HashSet<_>>().len();
        Ok(Some(Activity { small: self.awake.tiles().len(), large }))
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        let result = dispatch!(self.instructions.level, simd => self.run(simd, remaining, deadline));
        self.recount();
        result
    }
}
