//! The [`reference`](mod@reference) rules behind the engine interface: the naive algorithm, against which the
//! other engines are tested.
//!
//! The only state is a hash set of the live cells. A generation lists every neighbour of a live cell, counts
//! the live neighbours of each of those, and builds a new set. For a blinker:
//!
//! ```text
//!   live (3)      candidates (15)     next (3)
//!   . . . . .       ? ? ? ? ?        . . # . .
//!   . # # # .  ->   ? ? ? ? ?   ->   . . # . .
//!   . . . . .       ? ? ? ? ?        . . # . .
//! ```
//!
//! Every cell in the set is within the coordinate limit, and the set fits the memory cap. A generation that
//! would break either invariant is discarded, and the old set stays.

use std::collections::HashSet;

use super::{Engine, Stepper, has_passed};
use crate::{
    life::{
        Bounds, Cell, LimitError, Pattern, Rule, block::Block, cell_set::CellSet, limit::Memory, reference,
    },
    platform::Instant,
};

/// An estimate of the peak memory for a live cell, with its share of the next generation's candidates.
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
        Self::checked(pattern.cells().collect(), memory)
    }

    fn checked(live: HashSet<Cell>, memory: Memory) -> Result<Self, LimitError> {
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
            *self = Self::checked(reference::next_generation(&self.live), self.memory)?;
            *remaining -= 1;
            if has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }
}
