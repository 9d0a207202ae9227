//! Reads and changes single cells. A node never changes, so an edit builds a new path to the root (*path copying*).

use super::{HashLife, collect::Collection};
use crate::life::{
    Bounds, Cell, LimitError,
    quadtree::{LEAF_LEVEL, LEAF_SIDE, NodeId, Quadtree, quarter_at},
};

impl HashLife {
    pub(super) fn is_alive(&self, cell: Cell) -> bool {
        self.offset_of(cell).is_some_and(|(x, y)| {
            let levels = (LEAF_LEVEL + 1..=self.level).rev();
            let leaf = levels.fold(self.root, |id, level| self.store.quarters(id)[quarter_at(level, x, y)]);
            let (row, bits) = self.place_in_leaf(x, y);
            self.store.leaf(leaf)[row] & self.store.counted_bits.map_or(bits, u16::from) != 0
        })
    }

    /// Makes `cell` alive or dead, and returns whether that changed it.
    pub(super) fn set(&mut self, cell: Cell, is_alive: bool) -> Result<bool, LimitError> {
        if self.is_alive(cell) == is_alive {
            return Ok(false);
        }
        self.make_room()?;
        let (x, y) = loop {
            if let Some(offset) = self.offset_of(cell) {
                break offset;
            }
            (self.root, self.level) = (self.padded(self.root), self.level + 1);
        };
        self.root = self.with_cell(self.root, self.level, x, y, is_alive);
        self.store.count(self.root);
        Ok(true)
    }

    /// Returns a copy of `id` in which the cell at offset `x`, `y` is set.
    fn with_cell(&mut self, id: NodeId, level: u32, x: i128, y: i128, is_alive: bool) -> NodeId {
        if level == LEAF_LEVEL {
            let (mut leaf, (row, bits)) = (self.store.leaf(id), self.place_in_leaf(x, y));
            leaf[row] = leaf[row] & !bits | u16::from(is_alive) << bits.trailing_zeros();
            return self.store.intern(leaf);
        }
        let (mut quarters, index) = (self.store.quarters(id), quarter_at(level, x, y));
        quarters[index] = self.with_cell(quarters[index], level - 1, x, y, is_alive);
        self.store.join(quarters)
    }

    /// Returns the offset of `cell` from the root's corner, or `None` if it is outside the root.
    fn offset_of(&self, cell: Cell) -> Option<(i128, i128)> {
        let root = self.centred(self.root, self.level - self.scale);
        let offset = |at: i64, start: i128| (i128::from(at) - start) << self.scale;
        root.overlaps(Bounds::spanning(cell, cell))
            .then(|| (offset(cell.x, root.left), offset(cell.y, root.top)))
    }

    /// Returns the row of a leaf that holds the cell at an offset, and a mask of the cell's bits in that row.
    fn place_in_leaf(&self, x: i128, y: i128) -> (usize, u16) {
        let (x, y) = (x as usize % LEAF_SIDE, y as usize % LEAF_SIDE);
        if self.scale == 0 { (y, 1 << x) } else { (y + (x >> self.scale), u16::MAX) }
    }

    /// Ensures room for a few new nodes at each level, collecting garbage if necessary.
    fn make_room(&mut self) -> Result<(), LimitError> {
        self.collection = None;
        if self.store.room().is_none() {
            Collection::new(&self.store, self.root, &[], 0).run(&mut self.store, &mut self.root, None)?;
        }
        Ok(())
    }
}
