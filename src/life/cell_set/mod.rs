//! An immutable set of cells that costs nothing to copy: what files, engines and undo hand each other.
//!
//! It is a quadtree in which one node may stand in many places, so its size follows the pattern's
//! structure and not its population.

mod builder;
mod draw;
mod edit;
mod nodes;
mod rebuild;

use std::sync::Arc;

pub(crate) use self::{builder::CellSetBuilder, nodes::Nodes};
use super::{
    Bounds, Cell, LimitError,
    block::Block,
    limit::Memory,
    quadtree::{EMPTY, Extent, LEAF_LEVEL, Leaf, NodeId, Placed, Quadtree},
};

#[derive(Clone, Debug)]
pub(crate) struct CellSet {
    nodes: Arc<Nodes>,
    /// At least as large as a block. It may lie anywhere, so moving a set does not rebuild it.
    root: Placed,
    extent: Option<Extent>,
}

impl Default for CellSet {
    fn default() -> Self {
        Self {
            nodes: Arc::default(),
            root: Placed { id: EMPTY, level: Block::LEVEL, left: 0, top: 0 },
            extent: None,
        }
    }
}

impl CellSet {
    /// The most that a set takes for each of its blocks, even while it is being put together.
    pub const BYTES_A_BLOCK: usize = 760;

    pub fn new(mut nodes: Nodes, mut root: Placed) -> Self {
        if root.id == EMPTY {
            nodes = Nodes::default();
        }
        while root.level < Block::LEVEL {
            root.level += 1;
            root.id = nodes.add_branch([root.id, EMPTY, EMPTY, EMPTY], root.level);
        }
        Self { extent: nodes.extent(root), nodes: Arc::new(nodes), root }
    }

    /// The blocks must not overlap, and their corners must be whole blocks apart.
    pub fn from_blocks(blocks: impl IntoIterator<Item = Block>) -> Self {
        let mut nodes = Nodes::default();
        let planted =
            blocks.into_iter().map(|block| (block.corner, nodes.add_square(&block.rows, 0, 0, Block::LEVEL)));
        let planted: Vec<(Cell, NodeId)> = planted.filter(|&(_, id)| id != EMPTY).collect();
        let Some(Bounds { x: left, y: top, .. }) = Bounds::around(planted.iter().map(|&(corner, _)| corner))
        else {
            return Self::default();
        };

        // In Morton order, the four quarters of each branch lie side by side.
        let place =
            |at: Cell| morton_code(at.x.abs_diff(left) >> Block::LEVEL, at.y.abs_diff(top) >> Block::LEVEL);
        let mut layer: Vec<_> = planted.into_iter().map(|(at, id)| (place(at), id)).collect();
        layer.sort_unstable_by_key(|&(place, _)| place);
        let mut level = Block::LEVEL;
        while layer.len() > 1 {
            level += 1;
            let parents = layer.chunk_by(|a, b| a.0 / 4 == b.0 / 4).map(|children| {
                let mut quarters = [EMPTY; 4];
                for &(place, id) in children {
                    quarters[(place % 4) as usize] = id;
                }
                (children[0].0 / 4, nodes.add_branch(quarters, level))
            });
            layer = parents.collect();
        }
        Self::new(nodes, Placed { id: layer[0].1, level, left: left.into(), top: top.into() })
    }

    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Result<Self, LimitError> {
        let mut builder = CellSetBuilder::new(Memory::default());
        for cell in cells {
            builder.add_run(cell, 1)?;
        }
        builder.build()
    }

    pub fn nodes(&self) -> &Nodes {
        &self.nodes
    }

    pub fn root(&self) -> Placed {
        self.root
    }

    pub fn population(&self) -> u128 {
        self.nodes.population(self.root.id, self.root.level)
    }

    pub fn bounds(&self) -> Result<Option<Bounds>, LimitError> {
        self.extent.map(|extent| self.root.bounds_of(extent)).transpose()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.nodes.contains(self.root, cell)
    }

    /// How many blocks [`Self::blocks`] gives.
    pub fn block_count(&self) -> u128 {
        self.sum(Block::LEVEL, &|_| 1)
    }

    /// Adds up `measure` for each place that a leaf stands in.
    pub fn sum_over_leaves(&self, measure: impl Fn(Leaf) -> u32) -> u128 {
        self.sum(LEAF_LEVEL, &|id| measure(self.nodes.leaf(id)))
    }

    fn sum(&self, lowest: u32, measure: &impl Fn(NodeId) -> u32) -> u128 {
        fn visit(
            nodes: &Nodes,
            id: NodeId,
            height: u32,
            measure: &impl Fn(NodeId) -> u32,
            memo: &mut [u128],
        ) -> u128 {
            if id == EMPTY || height == 0 {
                return if id == EMPTY { 0 } else { measure(id).into() };
            }
            if memo[id as usize] == 0 {
                let parts = nodes.quarters(id).map(|child| visit(nodes, child, height - 1, measure, memo));
                memo[id as usize] = parts.into_iter().fold(0, u128::saturating_add);
            }
            memo[id as usize]
        }
        visit(
            &self.nodes,
            self.root.id,
            self.root.level - lowest,
            measure,
            &mut vec![0; self.nodes.branch_count()],
        )
    }

    /// The blocks that hold a live cell. Their corners are whole blocks from the root's.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.nodes.blocks(self.root, Bounds::EVERYWHERE)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.blocks().flat_map(Block::cells)
    }

    #[must_use]
    pub fn moved(&self, right: i128, down: i128) -> Self {
        Self {
            root: Placed { left: self.root.left + right, top: self.root.top + down, ..self.root },
            ..self.clone()
        }
    }

    /// Calls `visit` with the start and length of each run of live cells, in reading order.
    pub fn for_each_run<E>(&self, visit: &mut impl FnMut(Cell, u64) -> Result<(), E>) -> Result<(), E> {
        // A strip is the nodes of one level that lie side by side, from left to right.
        let mut strips = vec![vec![self.root]];
        while let Some(strip) = strips.pop() {
            let Some(&Placed { level, top, .. }) = strip.first() else { continue };
            if level > Block::LEVEL {
                let children = strip.into_iter().flat_map(|node| self.nodes.children(node));
                strips.extend(<[_; 2]>::from(children.partition(|child| child.top != top)));
                continue;
            }
            let blocks: Vec<Block> = strip.into_iter().map(|node| self.nodes.block(node)).collect();
            for y in 0..Block::SIDE {
                let mut runs = blocks.iter().flat_map(|block| block.runs(y)).peekable();
                while let Some((start, mut length)) = runs.next() {
                    while let Some((_, more)) = runs.next_if(|(next, _)| next.x.abs_diff(start.x) == length) {
                        length += more;
                    }
                    visit(start, length)?;
                }
            }
        }
        Ok(())
    }
}

/// The bits of `x` and `y`, interleaved.
fn morton_code(x: u64, y: u64) -> u128 {
    let spread = |word: u64| {
        [32, 16, 8, 4, 2, 1]
            .into_iter()
            .fold(u128::from(word), |bits, width| (bits | bits << width) & (u128::MAX / ((1 << width) + 1)))
    };
    spread(x) | spread(y) << 1
}
