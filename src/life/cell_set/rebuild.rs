//! The traversal behind most edits: builds a new quadtree from existing ones by memoised recursion.
//!
//! The recursion uses an explicit stack, so that it can yield to the scheduler, report progress and be
//! cancelled part way through.

use std::{array, hash::Hash};

use hashbrown::HashMap;

use super::{CellSet, Nodes};
use crate::{
    life::{
        LimitError,
        block::LAYERS,
        limit::Memory,
        quadtree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, Leaf, NodeId, PlacedNode, Quadtree, Quarters},
    },
    progress::{Progress, yield_now},
};

/// The estimated peak memory for a new node and its entry in the memo table while the table is resized.
const BYTES_PER_NODE: usize = 200;
/// How many nodes are built between yields.
const NODES_PER_SLICE: usize = 4096;

/// Describes a tree to build. A `Key` holds everything that determines one new node, such as the old node
/// that it comes from, so the node for a repeated key is built only once.
pub(super) struct Rebuild<'a, Key> {
    /// The arena that receives the new nodes.
    pub nodes: Nodes,
    /// Given a key and its level, returns its node if that is known to be empty or already in `nodes`.
    pub reuse: &'a dyn Fn(Key, u32) -> Option<NodeId>,
    /// Computes the leaf for a key at the leaf level.
    pub leaf: &'a dyn Fn(Key) -> Leaf,
    /// Given the key and level of a branch, returns the keys of its quarters.
    pub quarters: &'a dyn Fn(Key, u32) -> [Key; 4],
    /// An estimate of how many nodes will be built, for the progress report.
    pub expected_nodes: usize,
}

/// A branch on the stack, whose first `done` quarters have been built.
struct PendingBranch<Key> {
    key: Key,
    keys: [Key; 4],
    quarters: Quarters,
    done: usize,
}

impl<Key: Copy + Eq + Hash> Rebuild<'_, Key> {
    /// Builds the set from the key of each layer's root. `root` supplies the position and level.
    pub async fn run(
        mut self,
        root_keys: [Key; LAYERS],
        root: PlacedNode,
        memory: Memory,
        progress: &Progress,
    ) -> Result<CellSet, LimitError> {
        let (mut memo, mut stack) = (HashMap::new(), Vec::<PendingBranch<Key>>::new());
        let (mut next_pause, memory) = (0, memory.less(self.nodes.bytes()));
        let (mut layers, mut layer) = ([EMPTY; LAYERS], 0);
        while let Some(&root_key) = root_keys.get(layer) {
            if memo.len() >= next_pause {
                next_pause += NODES_PER_SLICE;
                memory.fits(memo.len(), BYTES_PER_NODE)?;
                progress.set(memo.len() as u64, self.expected_nodes as u64);
                yield_now().await;
            }
            let id =
                if let Some(PendingBranch { key, quarters, .. }) = stack.pop_if(|branch| branch.done == 4) {
                    let level = root.level - stack.len() as u32;
                    *memo.entry((key, level)).or_insert(self.nodes.add_branch(quarters, level))
                } else {
                    let key = stack.last().map_or(root_key, |branch| branch.keys[branch.done]);
                    let level = root.level - stack.len() as u32;
                    if let Some(id) = (self.reuse)(key, level).or_else(|| memo.get(&(key, level)).copied()) {
                        id
                    } else if level == LEAF_LEVEL {
                        *memo.entry((key, level)).or_insert(self.nodes.add_leaf((self.leaf)(key)))
                    } else {
                        let keys = (self.quarters)(key, level);
                        stack.push(PendingBranch { key, keys, quarters: [EMPTY; 4], done: 0 });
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

/// A view of a set from another tree, whose corner is at a different position. This is how two trees that are
/// not aligned are combined.
///
/// A node of the other tree generally overlaps a 2x2 group of the set's nodes of the same level. That group
/// is called a *window*. The offset is the same for every node of a level, so the four ids determine the
/// node's cells and can serve as a memo key.
///
/// ```text
/// +---------+---------+
/// | nw      |      ne |
/// |    #####|#####    |
/// +---------+---------+    # is the other tree's node, which is as large as each of the four.
/// |    #####|#####    |
/// | sw      |      se |
/// +---------+---------+
/// ```
pub(super) struct Windows<'a> {
    set: &'a CellSet,
    /// The position of the other tree's corner, relative to the set's corner.
    offset: (i128, i128),
}

impl<'a> Windows<'a> {
    /// Returns the view of `set` from the tree at `root`, and the window under `root` in each layer.
    pub fn new(set: &'a CellSet, root: PlacedNode) -> (Self, [Quarters; LAYERS]) {
        let offset = (root.left - set.root.left, root.top - set.root.top);
        // Start at the level of the larger tree, where at most one node of the window is not empty, and
        // descend to the level of `root`.
        let (windows, height) = (Self { set, offset }, root.level.max(set.root.level));
        let root_keys = set.layers.map(|id| {
            let largest = array::from_fn(|index| {
                let place =
                    ((offset.0 >> height) + index as i128 % 2, (offset.1 >> height) + index as i128 / 2);
                if place == (0, 0) { id } else { EMPTY }
            });
            (root.level + 1..=height).rev().fold(largest, |window, level| windows.quarters(window, level)[0])
        });
        (windows, root_keys)
    }

    /// Returns whether the two trees' nodes coincide at `level`, so that a window's first node can be reused.
    pub fn are_aligned_at(&self, level: u32) -> bool {
        level <= self.set.root.level && (self.offset.0 | self.offset.1).trailing_zeros() >= level
    }

    /// Cuts the other tree's leaf out of a window of four leaves.
    pub fn leaf(&self, window: Quarters) -> Leaf {
        let leaves = window.map(|id| self.set.nodes.leaf(id));
        let [right, down] =
            [self.offset.0, self.offset.1].map(|offset| offset.rem_euclid(LEAF_SIDE as i128) as usize);
        array::from_fn(|y| {
            let (west, row) = ((y + down) / LEAF_SIDE * 2, (y + down) % LEAF_SIDE);
            ((u32::from(leaves[west][row]) | u32::from(leaves[west + 1][row]) << LEAF_SIDE) >> right) as u16
        })
    }

    /// Returns the windows under the four quarters of the node that `window` is under.
    pub fn quarters(&self, window: Quarters, level: u32) -> [Quarters; 4] {
        // Above its root, the set's tree is treated as padded with empty space to the south and east.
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
