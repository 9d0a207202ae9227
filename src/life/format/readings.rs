//! Collecting the cells of an ambiguous text under both of its readings, so that the window can offer the
//! other one.

use super::{Cause, Notes};
use crate::life::{Cell, Pattern, cell_set::CellSetBuilder, limit::Memory, pattern::OtherReading};

pub(super) struct Readings {
    /// The cells under the reading that was chosen.
    pub taken: CellSetBuilder,
    /// The label that offers the other reading, and its cells. It is abandoned if it outgrows its eighth of
    /// the memory.
    other: Option<(String, CellSetBuilder)>,
}

impl Readings {
    /// Collects a second reading only if there is an `offer` to label it with.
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
