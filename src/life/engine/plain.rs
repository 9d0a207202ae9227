//! The reference rules behind the engine interface.

use std::collections::HashSet;

use super::{Engine, Stepper, has_passed};
use crate::{
    life::{
        Bounds, Cell, LimitError, Pattern, Rule, block::Block, cell_set::CellSet, limit::Memory, reference,
    },
    platform::Instant,
};

/// A cell, and its share of the candidates for the next generation.
const BYTES_PER_CELL: usize = 600;

pub(super) struct Plain {
    live: HashSet<Cell>,
    memory: Memory,
}

impl Plain {
    pub fn load(pattern: &Pattern, memory: Memory) -> Result<Self, LimitError> {
        if pattern.rule != Rule::default() {
            return Err(LimitError::Engine);
        }
        memory.fits(pattern.population(), BYTES_PER_CELL)?;
        Self::holding(pattern.cells().collect(), memory)
    }

    fn holding(live: HashSet<Cell>, memory: Memory) -> Result<Self, LimitError> {
        memory.fits(live.len(), BYTES_PER_CELL)?;
        if live.iter().all(|cell| cell.is_within_limit()) {
            Ok(Self { live, memory })
        } else {
            Err(LimitError::Coordinates)
        }
    }
}

impl Stepper for Plain {
    fn engine(&self) -> Engine {
        Engine::Reference
    }

    fn bytes(&self) -> usize {
        self.live.capacity() * size_of::<Cell>()
    }

    fn contains(&self, cell: Cell) -> bool {
        self.live.contains(&cell)
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        self.memory.fits(self.live.len() + 1, BYTES_PER_CELL)?;
        Ok(self.live.insert(cell))
    }

    fn remove(&mut self, cell: Cell) -> bool {
        self.live.remove(&cell)
    }

    fn population(&self) -> u128 {
        self.live.len() as u128
    }

    fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.live.iter().copied())
    }

    fn snapshot(&self) -> CellSet {
        let corner_of = |cell: &Cell| Cell::new(cell.x & -64, cell.y & -64);
        let mut cells: Vec<Cell> = self.live.iter().copied().collect();
        cells.sort_unstable_by_key(corner_of);
        CellSet::from_blocks(cells.chunk_by(|a, b| corner_of(a) == corner_of(b)).map(|cells| {
            let mut block = Block { corner: corner_of(&cells[0]), rows: [0; Block::SIDE] };
            for cell in cells {
                block.rows[(cell.y & 63) as usize] |= 1 << (cell.x & 63);
            }
            block
        }))
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        while *remaining > 0 {
            *self = Self::holding(reference::next_generation(&self.live), self.memory)?;
            *remaining -= 1;
            if has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }
}
