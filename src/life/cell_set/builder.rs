//! Making a [`CellSet`] from runs of live cells that come in any order.

use hashbrown::HashMap;

use super::CellSet;
use crate::life::{Bounds, Cell, LimitError, block::Block, limit::Memory};

/// A block, its entry in the index while that grows, and its part of the finished set.
const BYTES_A_BLOCK: usize = size_of::<Block>() + 90 + CellSet::BYTES_A_BLOCK;

pub(crate) struct CellSetBuilder {
    blocks: Vec<Block>,
    index_by_corner: HashMap<Cell, usize>,
    /// The block last written, which the next run most likely falls in too.
    recent: usize,
    memory: Memory,
}

impl CellSetBuilder {
    pub fn new(memory: Memory) -> Self {
        Self { blocks: Vec::new(), index_by_corner: HashMap::new(), recent: 0, memory }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Brings to life `length` cells, from `start` to the right.
    #[inline]
    pub fn add_run(&mut self, start: Cell, length: u64) -> Result<(), LimitError> {
        const SIDE: i64 = Block::SIDE as i64;
        let end = start.x.saturating_add_unsigned(length);
        if !start.is_within_limit() || !Cell::new(end - 1, start.y).is_within_limit() {
            return Err(LimitError::Coordinates);
        }
        if length > SIDE as u64 {
            self.memory.fits(length >> Block::LEVEL, BYTES_A_BLOCK)?;
        }
        let mut x = start.x;
        while x < end {
            let corner = Cell::new(x & -SIDE, start.y & -SIDE);
            let count = end.min(corner.x + SIDE) - x;
            let row = &mut self.block_at(corner)?.rows[(start.y - corner.y) as usize];
            *row |= u64::MAX >> (SIDE - count) << (x - corner.x);
            x += count;
        }
        Ok(())
    }

    #[inline]
    fn block_at(&mut self, corner: Cell) -> Result<&mut Block, LimitError> {
        if self.blocks.get(self.recent).is_none_or(|block| block.corner != corner) {
            if let Some(&index) = self.index_by_corner.get(&corner) {
                self.recent = index;
            } else {
                self.memory.fits(self.blocks.len() + 1, BYTES_A_BLOCK)?;
                self.recent = self.blocks.len();
                self.index_by_corner.insert(corner, self.recent);
                self.blocks.push(Block { corner, rows: [0; Block::SIDE] });
            }
        }
        Ok(&mut self.blocks[self.recent])
    }

    pub fn build(self) -> Result<CellSet, LimitError> {
        // Blocks that are far apart each need a long chain of branches above them.
        if let Some(Bounds { width, height, .. }) =
            Bounds::around(self.blocks.iter().map(|block| block.corner))
        {
            let side_if_packed = self.blocks.len().isqrt() as u64 * Block::SIDE as u64;
            let chain = (width.max(height) / side_if_packed).max(1).ilog2() as usize;
            self.memory.fits(self.blocks.len(), BYTES_A_BLOCK + 32 * chain)?;
        }
        Ok(CellSet::from_blocks(self.blocks))
    }
}
