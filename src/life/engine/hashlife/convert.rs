//! Copies cells between a [`CellSet`] and HashLife's store. Both are quadtrees, so each distinct node is copied once.

use hashbrown::HashMap;

use super::{HashLife, store::LEAF};
use crate::life::{
    LimitError,
    cell_set::{CellSet, Nodes},
    quadtree::{EMPTY, LEAF_LEVEL, NodeId, Quadtree},
};

impl HashLife {
    /// Adds `cells` to the store, and returns their root.
    pub(super) fn import_cells(&mut self, cells: &CellSet) -> Result<NodeId, LimitError> {
        let root = cells.root();
        if self.scale == 0 {
            self.import(cells.nodes(), root.id, root.level, &mut HashMap::new())
        } else {
            self.import_states(cells.nodes(), cells.layers(), root.level, &mut HashMap::new())
        }
    }

    /// Returns the cells under `root`, which is of `level`.
    pub(super) fn cells_of(&self, root: NodeId, level: u32) -> CellSet {
        let (mut nodes, level) = (Nodes::default(), level - self.scale);
        if self.scale == 0 {
            let id = self.export(root, level, &mut nodes, &mut HashMap::new());
            CellSet::new(nodes, self.centred(id, level))
        } else {
            let layers = self.export_states(root, level, &mut nodes, &mut HashMap::new());
            CellSet::with_layers(nodes, self.centred(EMPTY, level), layers)
        }
    }

    /// Copies a node of a pattern into the store.
    fn import(
        &mut self,
        nodes: &Nodes,
        id: NodeId,
        level: u32,
        memo: &mut HashMap<NodeId, NodeId>,
    ) -> Result<NodeId, LimitError> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        if level == LEAF_LEVEL {
            return Ok(self.store.intern(nodes.leaf(id)));
        }
        if let Some(&known) = memo.get(&id) {
            return Ok(known);
        }
        self.store.room().ok_or(self.store.memory.exceeded())?;
        let mut quarters = nodes.quarters(id);
        for quarter in &mut quarters {
            *quarter = self.import(nodes, *quarter, level - 1, memo)?;
        }
        let joined = self.store.join(quarters);
        memo.insert(id, joined);
        Ok(joined)
    }

    /// Copies a node of the store into `nodes`.
    fn export(
        &self,
        id: NodeId,
        level: u32,
        nodes: &mut Nodes,
        memo: &mut HashMap<NodeId, NodeId>,
    ) -> NodeId {
        if id == EMPTY {
            return EMPTY;
        }
        if let Some(&known) = memo.get(&id) {
            return known;
        }
        let copy = if id & LEAF == 0 {
            let quarters =
                self.store.quarters(id).map(|quarter| self.export(quarter, level - 1, nodes, memo));
            nodes.add_branch(quarters, level)
        } else {
            nodes.add_leaf(self.store.leaf(id))
        };
        memo.insert(id, copy);
        copy
    }
}
