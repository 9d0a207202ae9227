//! Rebuilding a set's tree round another corner, without visiting each of its cells.

use std::array;

use hashbrown::HashMap;

use super::{CellSet, Nodes};
use crate::life::{
    Cell, LimitError,
    limit::Memory,
    quadtree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, Leaf, NodeId, Placed, Quadtree, Quarters},
};

/// A node, its entries in the tables below while they grow, and those of the writer that wants it.
const BYTES_A_NODE: usize = 450;

impl CellSet {
    /// The same cells as a tree in which no two nodes are equal, and in which `middle` is the top
    /// left cell of the root's south-east quarter.
    pub fn centred_on(&self, middle: Cell, memory: Memory) -> Result<Self, LimitError> {
        self.aligned(middle, self.level_round(middle)?, memory)
    }

    /// The level of the smallest tree round `middle` that holds every cell.
    pub(super) fn level_round(&self, middle: Cell) -> Result<u32, LimitError> {
        let corners =
            self.bounds()?.into_iter().flat_map(|bounds| [bounds.top_left(), bounds.bottom_right()]);
        let reach = corners.map(|cell| cell.x.abs_diff(middle.x).max(cell.y.abs_diff(middle.y))).max();
        Ok(reach.unwrap_or(0).max(16).ilog2() + 2)
    }

    pub(super) fn aligned(&self, middle: Cell, level: u32, memory: Memory) -> Result<Self, LimitError> {
        let [left, top] = [middle.x, middle.y].map(|at| i128::from(at) - (1 << (level - 1)));
        let root = self.root;
        let offset = (left - root.left, top - root.top);
        let mut aligner = Aligner {
            source: self,
            offset,
            nodes: Nodes::default(),
            leaves: HashMap::new(),
            branches: HashMap::new(),
            windows: HashMap::new(),
            memory: memory.less(self.nodes.bytes()),
        };
        // Start from squares as large as either tree, of which at most one holds anything.
        let mut height = level.max(root.level);
        let mut around = array::from_fn(|index| {
            let place = ((offset.0 >> height) + index as i128 % 2, (offset.1 >> height) + index as i128 / 2);
            if place == (0, 0) { root.id } else { EMPTY }
        });
        while height > level {
            around = aligner.around_quarter(around, height, 0);
            height -= 1;
        }
        let id = aligner.window(around, level)?;
        Ok(Self::new(aligner.nodes, Placed { id, level, left, top }))
    }
}

struct Aligner<'a> {
    source: &'a CellSet,
    /// From the old corner to the new one.
    offset: (i128, i128),
    nodes: Nodes,
    leaves: HashMap<Leaf, NodeId>,
    branches: HashMap<(u32, Quarters), NodeId>,
    windows: HashMap<(u32, Quarters), NodeId>,
    memory: Memory,
}

impl Aligner<'_> {
    /// The new node that straddles the four old nodes `around` it, all of `level`.
    fn window(&mut self, around: Quarters, level: u32) -> Result<NodeId, LimitError> {
        if around == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        if let Some(&id) = self.windows.get(&(level, around)) {
            return Ok(id);
        }
        self.memory.fits(self.windows.len(), BYTES_A_NODE)?;
        let id = if level == LEAF_LEVEL {
            let leaves = around.map(|id| self.source.nodes.leaf(id));
            let [right, down] =
                [self.offset.0, self.offset.1].map(|offset| offset.rem_euclid(LEAF_SIDE as i128) as usize);
            let leaf: Leaf = array::from_fn(|y| {
                let (west, row) = ((y + down) / LEAF_SIDE * 2, (y + down) % LEAF_SIDE);
                ((u32::from(leaves[west][row]) | u32::from(leaves[west + 1][row]) << LEAF_SIDE) >> right)
                    as u16
            });
            *self.leaves.entry(leaf).or_insert_with(|| self.nodes.add_leaf(leaf))
        } else {
            let mut quarters = [EMPTY; 4];
            for (index, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.window(self.around_quarter(around, level, index), level - 1)?;
            }
            *self.branches.entry((level, quarters)).or_insert_with(|| self.nodes.add_branch(quarters))
        };
        self.windows.insert((level, around), id);
        Ok(id)
    }

    /// The four old nodes, a level down, that one quarter of a window straddles.
    fn around_quarter(&self, around: Quarters, level: u32, quarter: usize) -> Quarters {
        // Above its root, the old tree goes on with everything in the north-west.
        let split = |id| {
            if level > self.source.root.level {
                [id, EMPTY, EMPTY, EMPTY]
            } else {
                self.source.nodes.quarters(id)
            }
        };
        let is_past_half = |offset: i128| (offset >> (level - 1) & 1) as usize;
        array::from_fn(|index| {
            let x = is_past_half(self.offset.0) + quarter % 2 + index % 2;
            let y = is_past_half(self.offset.1) + quarter / 2 + index / 2;
            split(around[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2]
        })
    }
}
