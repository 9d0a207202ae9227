//! Making a new tree from old ones, by memoised recursion that can pause.

use std::{array, hash::Hash};

use hashbrown::HashMap;

use super::{CellSet, Nodes};
use crate::{
    life::{
        LimitError,
        block::LAYERS,
        limit::Memory,
        quadtree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, Leaf, NodeId, Placed, Quadtree, Quarters},
    },
    progress::{Progress, yield_now},
};

/// A node, and its entry in the table of those already made while that grows.
const BYTES_PER_NODE: usize = 200;
const NODES_PER_SLICE: usize = 4096;

/// How to make a new tree. A `Part` is all that decides one of its nodes, so equal parts are made once.
pub(super) struct Recipe<'a, Part> {
    /// What the new nodes are added to.
    pub nodes: Nodes,
    /// The node for a part of some level, if it is empty or is among the `nodes` already.
    pub known: &'a dyn Fn(Part, u32) -> Option<NodeId>,
    pub leaf: &'a dyn Fn(Part) -> Leaf,
    /// Given the level of the part.
    pub quarters: &'a dyn Fn(Part, u32) -> [Part; 4],
    /// About how many nodes will be made.
    pub expected: usize,
}

/// A branch whose first `done` quarters have been made.
struct Unfinished<Part> {
    part: Part,
    parts: [Part; 4],
    quarters: Quarters,
    done: usize,
}

impl<Part: Copy + Eq + Hash> Recipe<'_, Part> {
    /// `wholes` has a part for each layer. The new root takes the place and level of `root`.
    pub async fn make(
        mut self,
        wholes: [Part; LAYERS],
        root: Placed,
        memory: Memory,
        progress: &Progress,
    ) -> Result<CellSet, LimitError> {
        let (mut made, mut stack) = (HashMap::new(), Vec::<Unfinished<Part>>::new());
        let (mut next_pause, memory) = (0, memory.less(self.nodes.bytes()));
        let (mut layers, mut layer) = ([EMPTY; LAYERS], 0);
        while let Some(&whole) = wholes.get(layer) {
            if made.len() >= next_pause {
                next_pause += NODES_PER_SLICE;
                memory.fits(made.len(), BYTES_PER_NODE)?;
                progress.set(made.len() as u64, self.expected as u64);
                yield_now().await;
            }
            let id = if let Some(Unfinished { part, quarters, .. }) = stack.pop_if(|branch| branch.done == 4)
            {
                let level = root.level - stack.len() as u32;
                *made.entry((part, level)).or_insert(self.nodes.add_branch(quarters, level))
            } else {
                let part = stack.last().map_or(whole, |branch| branch.parts[branch.done]);
                let level = root.level - stack.len() as u32;
                if let Some(id) = (self.known)(part, level).or_else(|| made.get(&(part, level)).copied()) {
                    id
                } else if level == LEAF_LEVEL {
                    *made.entry((part, level)).or_insert(self.nodes.add_leaf((self.leaf)(part)))
                } else {
                    let parts = (self.quarters)(part, level);
                    stack.push(Unfinished { part, parts, quarters: [EMPTY; 4], done: 0 });
                    continue;
                }
            };
            let Some(parent) = stack.last_mut() else {
                (layers[layer], layer) = (id, layer + 1);
                continue;
            };
            parent.quarters[parent.done] = id;
            parent.done += 1;
        }
        Ok(CellSet::with_layers(self.nodes, root, layers))
    }
}

/// A set as seen from a tree with another corner. Each node of that tree is a *window* that straddles
/// four of the set's own, of the same level.
pub(super) struct Windows<'a> {
    set: &'a CellSet,
    /// From the set's corner to the other.
    offset: (i128, i128),
}

impl<'a> Windows<'a> {
    /// Also gives the window of `root` itself, in each layer.
    pub fn new(set: &'a CellSet, root: Placed) -> (Self, [Quarters; LAYERS]) {
        let offset = (root.left - set.root.left, root.top - set.root.top);
        // Start from squares as large as either tree, of which at most one holds anything.
        let (windows, height) = (Self { set, offset }, root.level.max(set.root.level));
        let wholes = set.layers.map(|id| {
            let largest = array::from_fn(|index| {
                let place =
                    ((offset.0 >> height) + index as i128 % 2, (offset.1 >> height) + index as i128 / 2);
                if place == (0, 0) { id } else { EMPTY }
            });
            (root.level + 1..=height).rev().fold(largest, |window, level| windows.quarters(window, level)[0])
        });
        (windows, wholes)
    }

    /// Whether a window of `level` is just the first of its four nodes.
    pub fn are_aligned_at(&self, level: u32) -> bool {
        level <= self.set.root.level && (self.offset.0 | self.offset.1).trailing_zeros() >= level
    }

    pub fn leaf(&self, window: Quarters) -> Leaf {
        let leaves = window.map(|id| self.set.nodes.leaf(id));
        let [right, down] =
            [self.offset.0, self.offset.1].map(|offset| offset.rem_euclid(LEAF_SIDE as i128) as usize);
        array::from_fn(|y| {
            let (west, row) = ((y + down) / LEAF_SIDE * 2, (y + down) % LEAF_SIDE);
            ((u32::from(leaves[west][row]) | u32::from(leaves[west + 1][row]) << LEAF_SIDE) >> right) as u16
        })
    }

    pub fn quarters(&self, window: Quarters, level: u32) -> [Quarters; 4] {
        // Above its root, the set's tree goes on with everything in the north-west.
        let is_above_root = level > self.set.root.level;
        let split = window
            .map(|id| if is_above_root { [id, EMPTY, EMPTY, EMPTY] } else { self.set.nodes.quarters(id) });
        let [right, down] = [self.offset.0, self.offset.1].map(|offset| (offset >> (level - 1) & 1) as usize);
        array::from_fn(|quarter| {
            array::from_fn(|index| {
                let (x, y) = (right + quarter % 2 + index % 2, down + quarter / 2 + index / 2);
                split[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2]
            })
        })
    }
}
