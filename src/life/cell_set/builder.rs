//! Builds a [`CellSet`] from horizontal runs of cells, in any order and within a memory limit. The runs are
//! collected in 64x64 blocks, which become a quadtree at the end.

use hashbrown::HashMap;

use super::CellSet;
use crate::{
    bits::set_bits,
    life::{
        Bounds, Cell, LimitError,
        block::{Block, StateBlock, layer_bits},
        limit::Memory,
        quadtree::EMPTY,
    },
};

/// The estimated peak memory for one block: the block itself, its entry in the hash map while the map is
/// resized, and its share of the finished set.
const BYTES_PER_BLOCK: usize = size_of::<StateBlock>() + 90 + CellSet::BYTES_PER_BLOCK;

#[derive(Default)]
pub(crate) struct CellSetBuilder {
    blocks: Vec<StateBlock>,
    /// The total number of state planes in `blocks`. A plane needs about as much memory as a block.
    planes: usize,
    index_by_corner: HashMap<Cell, usize>,
    /// The index of the last block written. The next run is usually in the same block, which saves a lookup.
    recent: usize,
    memory: Memory,
}

impl CellSetBuilder {
    pub fn new(memory: Memory) -> Self {
        Self { memory, ..Self::default() }
    }

    /// Checks that a builder would have enough `memory` for a set with as many blocks and layers as `cells`.
    pub fn check_room_for(cells: &CellSet, memory: Memory) -> Result<(), LimitError> {
        let layers = cells.layers().into_iter().filter(|&id| id != EMPTY).count();
        memory.fits(cells.block_count().saturating_mul(layers as u128), BYTES_PER_BLOCK)
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Adds `length` cells in state 1, from `start` rightwards.
    #[inline]
    pub fn add_run(&mut self, start: Cell, length: u64) -> Result<(), LimitError> {
        self.add_states(start, length, 1)
    }

    /// Adds `length` cells in `state`, from `start` rightwards. The state must not be 0, and a cell must not
    /// be added in two different states, because their bits would be merged.
    #[inline]
    pub fn add_states(&mut self, start: Cell, length: u64, state: u8) -> Result<(), LimitError> {
        const SIDE: i64 = Block::SIDE as i64;
        let end = start.x.saturating_add_unsigned(length);
        if !start.is_within_limit() || !Cell::new(end - 1, start.y).is_within_limit() {
            return Err(LimitError::Coordinates);
        }
        if length > SIDE as u64 {
            self.memory.fits(length >> Block::LEVEL, BYTES_PER_BLOCK)?;
        }
        let mut x = start.x;
        while x < end {
            let corner = Cell::new(x & -SIDE, start.y & -SIDE);
            let count = end.min(corner.x + SIDE) - x;
            let (y, run) = ((start.y - corner.y) as usize, u64::MAX >> (SIDE - count) << (x - corner.x));
            self.block_at(corner)?.occupied.rows[y] |= run;
            for layer in set_bits((layer_bits(state) & !1).into()) {
                let block = &mut self.blocks[self.recent];
                self.planes += layer.saturating_sub(block.planes.len());
                block.layer_mut(layer)[y] |= run;
            }
            x += count;
        }
        Ok(())
    }

    /// Returns the block at `corner`, creating it if necessary, and points `self.recent` at it.
    #[inline]
    fn block_at(&mut self, corner: Cell) -> Result<&mut StateBlock, LimitError> {
        if self.blocks.get(self.recent).is_none_or(|block| block.occupied.corner != corner) {
            if let Some(&index) = self.index_by_corner.get(&corner) {
                self.recent = index;
            } else {
                self.memory.fits(self.blocks.len() + self.planes + 1, BYTES_PER_BLOCK)?;
                self.recent = self.blocks.len();
                self.index_by_corner.insert(corner, self.recent);
                self.blocks.push(StateBlock::empty(corner));
            }
        }
        Ok(&mut self.blocks[self.recent])
    }

    pub fn build(self) -> Result<CellSet, LimitError> {
        // In a sparse pattern, each block needs its own chain of branches above it.
        if let Some(Bounds { width, height, .. }) =
            Bounds::around(self.blocks.iter().map(|block| block.occupied.corner))
        {
            let side_if_packed = self.blocks.len().isqrt() as u64 * Block::SIDE as u64;
            let chain = (width.max(height) / side_if_packed).max(1).ilog2() as usize;
            self.memory.fits(self.blocks.len() + self.planes, BYTES_PER_BLOCK + 32 * chain)?;
        }
        Ok(CellSet::from_blocks(self.blocks))
    }
}
