//! The cells of a text that can be read in two ways.

use super::{Cause, Notes};
use crate::life::{Cell, Pattern, cell_set::CellSetBuilder, limit::Memory, pattern::OtherReading};

pub(super) struct Readings {
    pub taken: CellSetBuilder,
    /// With the words that offer it. It is given up if it grows large.
    other: Option<(String, CellSetBuilder)>,
}

impl Readings {
    pub fn new(offer: Option<String>, memory: Memory) -> Self {
        let spare = if offer.is_some() { memory.free() / 8 } else { 0 };
        Self {
            taken: CellSetBuilder::new(memory.less(spare)),
            other: offer.map(|offer| (offer, CellSetBuilder::new(memory.less(memory.free() - spare)))),
        }
    }

    #[inline]
    pub fn add_other(&mut self, cell: Cell) {
        self.other.take_if(|(_, cells)| cells.add_run(cell, 1).is_err());
    }

    pub fn into_pattern(self, notes: Notes) -> Result<Pattern, Cause> {
        let other =
            self.other.and_then(|(offer, cells)| Some(OtherReading { offer, cells: cells.build().ok()? }));
        Ok(Pattern { other_reading: other.map(Box::new), ..notes.with_cells(self.taken.build()?) })
    }
}
