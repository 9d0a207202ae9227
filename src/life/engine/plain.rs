//! The reference rules behind the engine interface.

use std::{collections::HashSet, time::Instant};

use super::{Stepper, has_passed};
use crate::life::{
    Bounds, Cell, LimitError, cell_set::CellSet, limit::BLOCK_LIMIT, raster::Raster, reference,
};

/// One for each block at worst, so a snapshot is always within the memory limit.
const MOST_CELLS: usize = BLOCK_LIMIT;

pub(super) struct Plain {
    live: HashSet<Cell>,
}

impl Plain {
    pub fn load(cells: &CellSet) -> Result<Self, LimitError> {
        if cells.population() > MOST_CELLS as u128 {
            return Err(LimitError::Memory);
        }
        Self::holding(cells.cells().collect())
    }

    fn holding(live: HashSet<Cell>) -> Result<Self, LimitError> {
        if live.len() > MOST_CELLS {
            Err(LimitError::Memory)
        } else if live.iter().all(|cell| cell.is_within_limit()) {
            Ok(Self { live })
        } else {
            Err(LimitError::Coordinates)
        }
    }
}

impl Stepper for Plain {
    fn contains(&self, cell: Cell) -> bool {
        self.live.contains(&cell)
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        if self.live.len() >= MOST_CELLS {
            return Err(LimitError::Memory);
        }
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
        CellSet::from_cells(self.live.iter().copied()).expect("the cells are kept within the limits")
    }

    #[expect(clippy::iter_over_hash_type, reason = "sums do not depend on order")]
    fn draw(&self, raster: &mut Raster) {
        for &cell in &self.live {
            raster.add(cell, 1);
        }
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        while *remaining > 0 {
            *self = Self::holding(reference::next_generation(&self.live))?;
            *remaining -= 1;
            if has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }
}
