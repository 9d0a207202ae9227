//! HashLife for rules with more than two states.
//!
//! A leaf's sixteen rows then hold the states of 4x4 cells, in reading order. To the rest of HashLife, one
//! cell looks like a square of side four, and one generation like four generations: both are [`SCALE`] levels
//! up.

use std::array;

use hashbrown::HashMap;

use super::{HashLife, store::Store};
use crate::life::{
    LimitError,
    cell_set::{Layers, LeafStates, Nodes},
    engine::lookup::Lookup,
    quadtree::{EMPTY, LEAF_LEVEL, Leaf, NodeId, Quadtree},
};

pub(super) const SCALE: u32 = 2;

/// The number of cells along a leaf's side.
const SIDE: usize = 4;

/// Returns the middle of the square made of `quarters`, after `generations`, which is at most two.
#[inline]
pub(super) fn run(rule: &Lookup, quarters: [&Leaf; 4], generations: u32) -> Leaf {
    let whole: [u8; 64] =
        array::from_fn(|at| quarters[at / 32 * 2 + at / 4 % 2][at / 8 % 4 * SIDE + at % 4] as u8);
    let (mut inner, mut middle) = ([0; 36], [0; 16]);
    if generations == 2 {
        rule.step(&whole, 6, &mut inner);
    } else {
        inner = array::from_fn(|at| whole[(at / 6 + 1) * 8 + at % 6 + 1]);
    }
    if generations > 0 {
        rule.step(&inner, SIDE, &mut middle);
    } else {
        middle = array::from_fn(|at| inner[(at / SIDE + 1) * 6 + at % SIDE + 1]);
    }
    middle.map(u16::from)
}

impl HashLife {
    /// Copies a square of a pattern into the store. Here and in [`Self::export_states`], `level` is not
    /// scaled.
    pub(super) fn import_states(
        &mut self,
        nodes: &Nodes,
        square: Layers,
        level: u32,
        memo: &mut HashMap<(Layers, u32), NodeId>,
    ) -> Result<NodeId, LimitError> {
        if square[0] == EMPTY {
            return Ok(EMPTY);
        }
        if let Some(&known) = memo.get(&(square, level)) {
            return Ok(known);
        }
        self.store.room().ok_or(self.store.memory.exceeded())?;
        let id = if level == LEAF_LEVEL {
            self.store.add_states(&nodes.states(square), 0, 0, 16)
        } else {
            let mut quarters = [EMPTY; 4];
            for (id, quarter) in quarters.iter_mut().zip(nodes.split(square)) {
                *id = self.import_states(nodes, quarter, level - 1, memo)?;
            }
            self.store.join(quarters)
        };
        memo.insert((square, level), id);
        Ok(id)
    }

    pub(super) fn export_states(
        &self,
        id: NodeId,
        level: u32,
        nodes: &mut Nodes,
        memo: &mut HashMap<NodeId, Layers>,
    ) -> Layers {
        if id == EMPTY {
            return Layers::default();
        }
        if let Some(&known) = memo.get(&id) {
            return known;
        }
        let copy = if level == LEAF_LEVEL {
            let leaves = self
                .store
                .quarters(id)
                .map(|half| self.store.quarters(half).map(|leaf| self.store.leaf(leaf)));
            let state = |x: usize, y: usize| {
                leaves[y / 8 * 2 + x / 8][y / 4 % 2 * 2 + x / 4 % 2][y % 4 * SIDE + x % 4] as u8
            };
            nodes.add_states(&array::from_fn(|y| array::from_fn(|x| state(x, y))))
        } else {
            let quarters =
                self.store.quarters(id).map(|quarter| self.export_states(quarter, level - 1, nodes, memo));
            nodes.join(quarters, level)
        };
        memo.insert(id, copy);
        copy
    }
}

impl Store {
    /// Returns the node for the square of `states` whose corner is at `x`, `y`.
    fn add_states(&mut self, states: &LeafStates, x: usize, y: usize, side: usize) -> NodeId {
        if side == SIDE {
            return self.intern(array::from_fn(|at| states[y + at / SIDE][x + at % SIDE].into()));
        }
        let half = side / 2;
        let quarters =
            array::from_fn(|index| self.add_states(states, x + index % 2 * half, y + index / 2 * half, half));
        self.join(quarters)
    }
}
