//! The plane as 16x16 tiles of bits, for patterns in which little changes in any one place.
//!
//! They sleep as the large [tiles](super::tiles) do. Each cell costs about twice as much here, but a glider
//! wakes a fifth as many. The awake tiles are a list, so that sleeping ones cost next to nothing.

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
    kernel::{Generation, Square},
    threads::Threads,
};
use super::{
    Activity, Engine, Stepper,
    arena::{Arena, Place, TileId, current_and_next, neighbour},
    circuit::Circuit,
    has_passed,
    vectors::Instructions,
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
/// Tile steps between two looks at the clock: some tens of microseconds.
const WORK_BETWEEN_CHECKS: u64 = 8192;
/// Below this many tiles, looking for ones to free is not worth the time.
const FIRST_SWEEP: usize = 256;
/// Two squares, and the tile's entries in the tables and lists.
const BYTES_PER_TILE: usize = 2 * size_of::<Square>() + 130;

pub(crate) struct SmallTiles {
    arena: Arena<Square>,
    /// Which of each tile's squares is the current generation.
    parity: usize,
    /// The corner of tile (0, 0) at even parity.
    origin: Cell,
    awake: Awake,
    /// An edited square does not follow from the one before, so it must be overwritten in its turn.
    edited: Vec<TileId>,
    census: [TileCounts; 2],
    sweep_at: usize,
    /// For the step from each parity, unless the rule is Conway's.
    circuits: Option<[Circuit; 2]>,
    memory: Memory,
    instructions: Instructions,
    threads: Threads,
    /// How many tiles have been computed in all.
    pub work: u64,
}

/// The populations at one parity. Counting is put off until stepping stops.
#[derive(Default)]
struct TileCounts {
    by_tile: Vec<u16>,
    total: u64,
    /// Once it is as long as there are tiles, it stands for them all.
    outdated: Vec<TileId>,
}

impl SmallTiles {
    pub fn can_run(rule: Rule) -> bool {
        rule.family.is_binary() && rule.grid.is_none()
    }

    pub fn load(pattern: &Pattern, memory: Memory) -> Result<Self, LimitError> {
        Self::load_for(pattern, memory, Instructions::best())
    }

    pub(super) fn load_for(
        pattern: &Pattern,
        memory: Memory,
        instructions: Instructions,
    ) -> Result<Self, LimitError> {
        // A snapshot takes this much for a moment.
        memory.fits(pattern.cells.block_count(), BYTES_PER_TILE + CellSet::BYTES_PER_BLOCK)?;
        let (corner, phases) = (pattern.cells.root().corner(), pattern.phases());
        let mut tiles = Self {
            arena: Arena::with_room_for(0, 1),
            parity: 0,
            origin: Cell::new(corner.x.rem_euclid(SIDE), corner.y.rem_euclid(SIDE)),
            awake: Awake::default(),
            edited: Vec::new(),
            census: Default::default(),
            sweep_at: FIRST_SWEEP,
            // The step back sees the plane upside down.
            circuits: Circuit::unless_conway([phases[0], phases[1].turned_half_round()]),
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

    /// Starts again with no cells at an even generation. The tiles stay, unless they are many.
    pub fn clear(&mut self) {
        for (squares, census) in self.arena.bitmaps.iter_mut().zip(&mut self.census) {
            squares.fill(Square::default());
            census.by_tile.fill(0);
            census.outdated.clear();
            census.total = 0;
        }
        (self.parity, self.work) = (0, 0);
        self.awake.clear();
        self.edited.clear();
        if self.arena.slots() > FIRST_SWEEP {
            (self.arena, self.census, self.sweep_at) =
                (Arena::with_room_for(FIRST_SWEEP, 1), Default::default(), FIRST_SWEEP);
        }
    }

    /// Brings `cells` to life. Their `corner` is whole tiles from the origin.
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

    /// Whether every cell will be as it is two generations on, for ever.
    pub fn is_asleep(&self) -> bool {
        self.awake.tiles().is_empty() && self.awake.woken.requests.is_empty() && self.edited.is_empty()
    }

    /// Calls `visit` with each live cell of this generation or, `is_last`, of the one before.
    #[inline]
    pub fn for_each_cell(&self, is_last: bool, mut visit: impl FnMut(Cell)) {
        for (corner, square) in self.occupied(self.parity ^ usize::from(is_last)) {
            square.for_each_cell(corner, &mut visit);
        }
    }

    /// Each square that has a live cell now: its corner and its population.
    pub fn list_squares(&self, squares: &mut Vec<(Cell, u16)>) {
        let origin = self.origin.moved(self.parity as i64, self.parity as i64);
        let tiles = (0..).zip(&self.census[self.parity].by_tile).filter(|&(_, &population)| population > 0);
        squares.clear();
        squares.extend(tiles.map(|(tile, &population)| {
            let (x, y) = self.arena.places[tile as usize];
            (origin.moved(x * SIDE, y * SIDE), population)
        }));
    }

    pub fn is_awake_at(&self, cell: Cell) -> bool {
        self.arena.find(self.locate(cell).0).is_some_and(|tile| self.awake.tiles().contains(&tile))
    }

    pub fn for_each_cell_of(&self, corner: Cell, visit: impl FnMut(Cell)) {
        if let Some(tile) = self.arena.find(self.locate(corner).0) {
            self.arena.bitmaps[self.parity][tile as usize].for_each_cell(corner, visit);
        }
    }

    /// Each square that has a live cell, with its corner.
    fn occupied(&self, parity: usize) -> impl Iterator<Item = (Cell, &Square)> {
        let squares = self.arena.places.iter().zip(&self.arena.bitmaps[parity]);
        let origin = self.origin.moved(parity as i64, parity as i64);
        squares
            .filter(|(_, square)| **square != Square::default())
            .map(move |((x, y), square)| (origin.moved(x * SIDE, y * SIDE), square))
    }

    /// The tile that holds `cell` now, and that cell alone in it.
    fn locate(&self, cell: Cell) -> (Place, usize, u16) {
        let (x, y) =
            (cell.x - self.origin.x - self.parity as i64, cell.y - self.origin.y - self.parity as i64);
        ((x.div_euclid(SIDE), y.div_euclid(SIDE)), y.rem_euclid(SIDE) as usize, 1 << x.rem_euclid(SIDE))
    }

    fn tile_at(&mut self, place: Place) -> Result<TileId, LimitError> {
        if let Some(tile) = self.arena.find(place) {
            return Ok(tile);
        }
        if place.0.abs().max(place.1.abs()) > COORDINATE_LIMIT / SIDE + 2 {
            return Err(LimitError::Coordinates);
        }
        self.memory.fits(self.arena.in_use() + 1, BYTES_PER_TILE + CellSet::BYTES_PER_BLOCK / 4)?;
        let tile = self.arena.create(place);
        self.census.iter_mut().for_each(|census| census.by_tile.resize(self.arena.slots(), 0));
        Ok(tile)
    }

    /// Changes the `cells` of `tile`, and wakes all that reads them.
    fn flip(&mut self, tile: TileId, cells: Leaf) {
        let square = &mut self.arena.bitmaps[self.parity][tile as usize];
        *square = Square(array::from_fn(|y| square.0[y] ^ cells[y]));
        self.census[self.parity].record(tile, square);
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
            // Waiting for a share of growth makes the sweeps cost a constant for each new tile. With a smaller share, the
            // gaps in a stream of gliders are freed and made again for ever.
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
        let outdated = &mut self.census[1 - parity].outdated;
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
        let (census, squares) = (&mut self.census[self.parity], &self.arena.bitmaps[self.parity]);
        let mut outdated = mem::take(&mut census.outdated);
        dispatch!(self.instructions.level, _simd => {
            if outdated.len() < squares.len() {
                for &tile in &outdated {
                    census.record(tile, &squares[tile as usize]);
                }
            } else {
                (0..).zip(squares).for_each(|(tile, square)| census.record(tile, square));
            }
        });
        outdated.clear();
        census.outdated = outdated;
    }
}

impl TileCounts {
    #[inline(always)]
    fn record(&mut self, tile: TileId, square: &Square) {
        // The absent tile is computed now and then, and has no entry until there is another.
        let Some(old) = self.by_tile.get_mut(tile as usize) else { return };
        let population = square.population();
        self.total = self.total + u64::from(population) - u64::from(mem::replace(old, population as u16));
    }
}

impl Stepper for SmallTiles {
    fn engine(&self) -> Engine {
        Engine::Tiles
    }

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
        self.census[self.parity].total.into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let of_square = |(corner, Square(rows)): (Cell, &Square)| {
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
