//! Tiles of one byte for each cell, for the rules that bitwise logic does not suit.
//!
//! Each tile has one rectangle that is awake: all that is within reach of its last changes, or of its
//! neighbours'. That is copied out with its surroundings, computed, and written back once every tile is done.

mod plane;
mod sums;
mod worker;

use std::{
    mem,
    sync::atomic::{AtomicUsize, Ordering},
};

use fearless_simd::dispatch;
use hashbrown::HashMap;

use self::{
    plane::{MAX_SIDE, Plane},
    worker::Worker,
};
use super::{Engine, Stepper, has_passed, pool::Pool, vectors::Instructions};
use crate::{
    life::{
        Bounds, Cell, LimitError, Pattern,
        block::{Block, unpack},
        cell_set::CellSet,
        limit::Memory,
        rule::{Family, Grid},
    },
    platform::Instant,
};

/// Cells that a thread computes between two looks at the clock.
const WORK_BETWEEN_CHECKS: u64 = 1 << 19;
/// How many awake cells make it worth one more thread.
const CELLS_PER_THREAD: u64 = 1 << 15;

/// The cell, its next state, and its part of a snapshot.
const BYTES_PER_CELL: usize = 4;

pub(super) struct ByteTiles {
    plane: Plane,
    /// At least one.
    workers: Vec<Worker>,
    pool: Pool,
    grid: Option<Grid>,
    /// By the corner of its tile, each rectangle that this generation has still to take up.
    awake: HashMap<Cell, Bounds>,
    /// Those that it has taken up, of which the workers have the first `done`.
    pieces: Vec<Bounds>,
    done: usize,
    /// The parity of the generation, if the rule's background flashes so that two rules alternate.
    phase: Option<usize>,
    memory: Memory,
    instructions: Instructions,
}

impl ByteTiles {
    pub fn load(pattern: &Pattern, memory: Memory, instructions: Instructions) -> Result<Self, LimitError> {
        let family = pattern.rule.family;
        let worker = Worker::new(family, instructions.level).ok_or(LimitError::Engine)?;
        // A tile much wider than the reach spends little on reading its surroundings.
        let wide = (8 * worker.reach as usize).next_power_of_two().clamp(256, MAX_SIDE);
        let side = if let Family::Larger(_) = family { wide } else { Block::SIDE };
        let mut tiles = Self {
            plane: Plane::new(side, family.counted_bits()),
            workers: vec![worker],
            pool: Pool::default(),
            grid: pattern.rule.grid,
            awake: HashMap::new(),
            pieces: Vec::new(),
            done: 0,
            phase: family.has_flashing_background().then_some((pattern.generation % 2) as usize),
            memory,
            instructions,
        };
        memory.fits(pattern.cells.block_count(), BYTES_PER_CELL * Block::SIDE * Block::SIDE)?;
        let mut states = Vec::new();
        for block in pattern.cells.state_blocks() {
            for piece in block
                .occupied
                .bounds()
                .into_iter()
                .flat_map(|area| tiles.plane.pieces(area))
                .collect::<Vec<_>>()
            {
                let (corner, width) = (block.occupied.corner, piece.width as usize);
                states.clear();
                states.resize(width * piece.height as usize, 0);
                for (layer, rows) in block.layers().enumerate() {
                    for (row, states) in
                        rows[(piece.y - corner.y) as usize..].iter().zip(states.chunks_mut(width))
                    {
                        unpack(layer, row >> (piece.x - corner.x) & u64::MAX >> (64 - width), states);
                    }
                }
                tiles.edit(piece, &states)?;
            }
        }
        if let Some(grid) = pattern.rule.grid.map(Grid::bounds).filter(|_| family.fills_space()) {
            memory.fits(u128::from(grid.width) * u128::from(grid.height) / 64, 64 * BYTES_PER_CELL)?;
            tiles.wake(grid);
        }
        Ok(tiles)
    }

    fn check_room(&self, more_tiles: usize) -> Result<(), LimitError> {
        self.memory
            .fits(self.plane.tile_count() + more_tiles, BYTES_PER_CELL * self.plane.side * self.plane.side)
    }

    /// `piece` is within one tile.
    fn edit(&mut self, piece: Bounds, states: &[u8]) -> Result<(), LimitError> {
        self.check_room(1)?;
        // A generation that was cut short begins again.
        for piece in mem::take(&mut self.pieces) {
            self.wake(piece);
        }
        if let Some(changed) = self.plane.write(piece, states) {
            self.wake_readers_of(changed);
        }
        Ok(())
    }

    fn wake(&mut self, area: Bounds) {
        let Some(area) = self.grid.map_or(Some(area), |grid| grid.bounds().intersection(area)) else {
            return;
        };
        for piece in self.plane.pieces(area) {
            let awake = self.awake.entry(self.plane.corner_of(piece.top_left())).or_insert(piece);
            *awake = awake.union(piece);
        }
    }

    fn wake_readers_of(&mut self, changed: Bounds) {
        let near = changed.grown(self.workers[0].reach);
        self.wake(near);
        for (_, joined) in self.grid.into_iter().flat_map(|grid| grid.joined_parts(near)) {
            // On a plain torus, the parts are all that sees the change. Other joins can turn a corner.
            self.wake(if self.grid.is_some_and(Grid::is_plain) { joined } else { joined.grown(1) });
        }
        for ghost in self.grid.filter(|grid| !grid.is_plain()).into_iter().flat_map(Grid::corner_ghosts) {
            self.wake(Bounds::spanning(ghost, ghost).grown(1));
        }
    }

    /// Computes some of the pieces.
    fn compute(&mut self) {
        let (max_threads, mut cells) = (self.pool.size() as u64, 0);
        let batch = self.pieces[self.done..].iter().take_while(|piece| {
            let more = cells + (piece.width + 2) * (piece.height + 2) + 256;
            mem::replace(&mut cells, more) < max_threads * WORK_BETWEEN_CHECKS
        });
        let batch = &self.pieces[self.done..][..batch.count()];
        let threads = max_threads.min(batch.len() as u64).min(cells / CELLS_PER_THREAD).max(1);
        while self.workers.len() < threads as usize {
            let mut another = self.workers[0].clone();
            another.forget();
            self.workers.push(another);
        }
        let (plane, grid, taken) = (&self.plane, self.grid, &AtomicUsize::new(0));
        let phase = self.phase.unwrap_or(0);
        let tasks = self.workers[..threads as usize].iter_mut().map(|worker| {
            move || {
                while let Some(&piece) = batch.get(taken.fetch_add(1, Ordering::Relaxed)) {
                    worker.compute(piece, plane, grid, phase);
                }
            }
        });
        self.pool.run(&mut tasks.collect::<Vec<_>>());
        self.done += batch.len();
    }

    fn begin_generation(&mut self) -> Result<(), LimitError> {
        self.check_room(self.awake.len() / 2)?;
        let is_within_limit =
            |piece: &Bounds| piece.top_left().is_within_limit() && piece.bottom_right().is_within_limit();
        if !self.awake.values().all(is_within_limit) {
            return Err(LimitError::Coordinates);
        }
        self.pieces.extend(self.awake.drain().map(|(_, piece)| piece));
        self.workers.iter_mut().for_each(Worker::forget);
        self.done = 0;
        Ok(())
    }

    fn end_generation(&mut self) {
        let mut changes = Vec::with_capacity(self.pieces.len());
        for worker in &self.workers {
            let mut results = &worker.results[..];
            for &piece in &worker.pieces {
                let states = results.split_off(..(piece.width * piece.height) as usize).unwrap_or_default();
                changes.extend(dispatch!(self.instructions.level, _simd => self.plane.write(piece, states)));
                // What one of two alternating rules left alone, the other may not.
                changes.extend(self.phase.and_then(|_| occupied_part(piece, states)));
            }
        }
        self.pieces.clear();
        self.pass(1);
        for changed in changes {
            self.wake_readers_of(changed);
        }
    }

    fn pass(&mut self, generations: u128) {
        self.phase = self.phase.map(|phase| phase ^ (generations % 2) as usize);
    }
}

/// The bounds of the cells of `piece` whose `states` are not 0.
fn occupied_part(piece: Bounds, states: &[u8]) -> Option<Bounds> {
    let rows = (piece.y..).zip(states.chunks(piece.width as usize));
    let ends = rows.flat_map(|(y, row)| {
        let ends = [row.iter().position(|&state| state != 0), row.iter().rposition(|&state| state != 0)];
        ends.into_iter().flatten().map(move |x| Cell::new(piece.x + x as i64, y))
    });
    Bounds::around(ends)
}

impl Stepper for ByteTiles {
    fn engine(&self) -> Engine {
        Engine::Tiles
    }

    fn bytes(&self) -> usize {
        let results: usize = self.workers.iter().map(|worker| worker.results.capacity()).sum();
        self.plane.tile_count() * self.plane.side * self.plane.side + results
    }

    fn set_threads(&mut self, threads: Option<usize>) {
        self.pool.threads = threads;
    }

    fn set_memory(&mut self, memory: Memory) {
        self.memory = memory;
    }

    fn contains(&self, cell: Cell) -> bool {
        self.plane.state(cell) & self.plane.counted_bits != 0
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        (!self.contains(cell))
            .then(|| self.edit(Bounds::spanning(cell, cell), &[1]))
            .transpose()
            .map(|done| done.is_some())
    }

    fn remove(&mut self, cell: Cell) -> bool {
        self.contains(cell) && self.edit(Bounds::spanning(cell, cell), &[0]).is_ok()
    }

    fn population(&self) -> u128 {
        self.plane.population.into()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.snapshot().counted(self.plane.counted_bits).bounds().ok()?
    }

    fn snapshot(&self) -> CellSet {
        self.plane.to_cell_set()
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        while *remaining > 0 {
            if self.pieces.is_empty() {
                self.begin_generation()?;
            }
            if self.pieces.is_empty() {
                // Nothing is awake, so nothing will ever change.
                self.pass(mem::take(remaining));
                break;
            }
            self.compute();
            if self.done == self.pieces.len() {
                self.end_generation();
                *remaining -= 1;
            }
            if has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }
}
