//! The plane as sparse tiles of one byte per cell, for the rules that bitwise logic does not suit.
//!
//! Those are Larger than Life ([`sums`]), and rule files and the higher states of History and Super
//! ([`lookup`](super::lookup)). A cell costs far more here than on tiles of bits, so changes are tracked more
//! finely, as *dirty rectangles*: each tile has at most one awake rectangle, called a *piece*.
//!
//! # Layout
//!
//! ```text
//!   plane (a hash map of tiles)          worker
//!   +-----------+-----------+
//!   |      . . .|. .        |    read    window    the piece and a margin of the rule's reach
//!   |      . p p|q .        |   ------>     |
//!   |      . p X|q .        |               v      the rule
//!   |      . p p|q .        |   <------  results   the next states of each piece, end to end
//!   |      . . .|. .        |    write
//!   +-----------+-----------+
//! ```
//!
//! There is only one copy of the plane. Threads take pieces from a common list and compute them into their
//! own results, which are written back when all are done. The write finds what changed, and wakes all within
//! reach.
//!
//! # Invariants
//!
//! - Every cell within the rule's reach of a cell that changed in the last generation is in some piece.
//! - The plane is not written during a generation, so it can be read after an interruption. An edit restarts
//!   the generation.
//! - No stored tile is empty.
//!
//! # Example
//!
//! In the diagram the reach is 1, and only `X`, in the last column of its tile, has changed. That wakes the
//! 3x3 square round it, which is cut at the tile's edge into the 2x3 piece `p` and the 1x3 piece `q`. `p` is
//! computed from a 4x5 window, and `q` from a 3x5 one. If neither changes, nothing is awake, and the pattern
//! is still for ever: unlike tiles of bits, these do not sleep through a period of two.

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
    plane::{BytePlane, MAX_SIDE},
    worker::Worker,
};
use super::{Stepper, has_passed, pool::Pool, vectors::InstructionSet};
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

/// Cells that a thread computes between two reads of the clock. An estimate, which trades the cost of
/// starting a batch against overrunning a deadline.
const WORK_BETWEEN_CHECKS: u64 = 1 << 19;
/// How many awake cells make one more thread worth using. An estimate.
const CELLS_PER_THREAD: u64 = 1 << 15;

/// An estimate of the memory for a cell: its state, its next state, and its part of a snapshot.
const BYTES_PER_CELL: usize = 4;

pub(super) struct ByteTiles {
    plane: BytePlane,
    /// One for each thread that has been used, and never empty.
    workers: Vec<Worker>,
    pool: Pool,
    grid: Option<Grid>,
    /// The pieces for the next generation to begin, by the corner of their tile.
    awake: HashMap<Cell, Bounds>,
    /// The pieces of the generation in progress, of which the first `done` have been computed.
    pieces: Vec<Bounds>,
    done: usize,
    /// The parity of the generation, if the rule's background flashes so that two rules alternate.
    phase: Option<usize>,
    memory: Memory,
    instructions: InstructionSet,
}

impl ByteTiles {
    pub fn load(pattern: &Pattern, memory: Memory, instructions: InstructionSet) -> Result<Self, LimitError> {
        let family = pattern.rule.family;
        let worker = Worker::new(family, instructions.level).ok_or(LimitError::Engine)?;
        // A tile much wider than the reach spends little on reading its margin. The factor is an estimate.
        let wide = (8 * worker.reach as usize).next_power_of_two().clamp(256, MAX_SIDE);
        let side = if let Family::Larger(_) = family { wide } else { Block::SIDE };
        let mut tiles = Self {
            plane: BytePlane::new(side, family.counted_bits()),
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
            let Some(area) = block.occupied.bounds() else { continue };
            for piece in tiles.plane.pieces(area) {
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

    /// Sets the states of `piece`, which must be within one tile.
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
            // On a plain torus, only the joined parts see the change. With other joins it can also be seen
            // round a corner.
            self.wake(if self.grid.is_some_and(Grid::is_plain) { joined } else { joined.grown(1) });
        }
        for ghost in self.grid.filter(|grid| !grid.is_plain()).into_iter().flat_map(Grid::corner_ghosts) {
            self.wake(Bounds::spanning(ghost, ghost).grown(1));
        }
    }

    /// Computes the next batch of pieces, which is about as many as there is time for between reads of the
    /// clock.
    fn compute(&mut self) {
        let (max_threads, mut cells) = (self.pool.size() as u64, 0);
        let effort = self.workers[0].effort();
        let batch = self.pieces[self.done..].iter().take_while(|piece| {
            let more = cells + effort * (piece.width + 2) * (piece.height + 2) + 256;
            mem::replace(&mut cells, more) < max_threads * WORK_BETWEEN_CHECKS
        });
        let batch = &self.pieces[self.done..][..batch.count()];
        let threads = max_threads.min(batch.len() as u64).min(cells / CELLS_PER_THREAD).max(1);
        while self.workers.len() < threads as usize {
            let mut another = self.workers[0].clone();
            another.clear();
            self.workers.push(another);
        }
        let (plane, grid, taken) = (&self.plane, self.grid, &AtomicUsize::new(0));
        let phase = self.phase.unwrap_or(0);
        self.pool.run(&mut self.workers[..threads as usize], |worker| {
            while let Some(&piece) = batch.get(taken.fetch_add(1, Ordering::Relaxed)) {
                worker.compute(piece, plane, grid, phase);
            }
        });
        self.done += batch.len();
    }

    fn begin_generation(&mut self) -> Result<(), LimitError> {
        self.check_room(self.awake.len() / 2)?;
        let is_within_limit =
            |piece: &Bounds| piece.top_left().is_within_limit() && piece.bottom_right().is_within_limit();
        if !self.awake.values().all(is_within_limit) {
            return Err(LimitError::Coordinates);
        }
        // A piece cannot be interrupted, so under a costly rule it is cut into bands.
        let max_cells = (MAX_SIDE * MAX_SIDE) as u64 / self.workers[0].effort();
        self.pieces.extend(self.awake.drain().flat_map(|(_, piece)| bands(piece, max_cells)));
        self.workers.iter_mut().for_each(Worker::clear);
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
                // When two rules alternate, a cell that one left unchanged may be changed by the other.
                changes.extend(self.phase.and_then(|_| occupied_part(piece, states)));
            }
        }
        self.pieces.clear();
        self.advance_phase(1);
        for changed in changes {
            self.wake_readers_of(changed);
        }
    }

    fn advance_phase(&mut self, generations: u128) {
        self.phase = self.phase.map(|phase| phase ^ (generations % 2) as usize);
    }
}

/// Cuts `piece` into horizontal bands of at most `max_cells` cells, or of one row.
fn bands(piece: Bounds, max_cells: u64) -> impl Iterator<Item = Bounds> {
    let rows = (max_cells / piece.width).max(1);
    let tops = (0..piece.height).step_by(rows as usize);
    tops.map(move |top| Bounds { y: piece.y + top as i64, height: rows.min(piece.height - top), ..piece })
}

/// Returns the bounds of the cells of `piece` whose `states` are not 0.
fn occupied_part(piece: Bounds, states: &[u8]) -> Option<Bounds> {
    let rows = (piece.y..).zip(states.chunks(piece.width as usize));
    let ends = rows.flat_map(|(y, row)| {
        let ends = [row.iter().position(|&state| state != 0), row.iter().rposition(|&state| state != 0)];
        ends.into_iter().flatten().map(move |x| Cell::new(piece.x + x as i64, y))
    });
    Bounds::around(ends)
}

impl Stepper for ByteTiles {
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
        Ok(!self.contains(cell) && self.edit(Bounds::spanning(cell, cell), &[1]).map(|()| true)?)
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
                self.advance_phase(mem::take(remaining));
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
