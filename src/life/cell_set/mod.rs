//! An immutable set of cells that costs nothing to copy: what files, engines and undo hand each other.
//!
//! It is a quadtree in which one node may stand in many places, so its size follows the pattern's
//! structure and not its population.

mod align;
mod builder;
mod edit;

use std::{array, sync::Arc};

use hashbrown::HashMap;

pub(crate) use self::builder::CellSetBuilder;
use super::{
    Bounds, Cell, LimitError,
    block::Block,
    limit::Memory,
    quadtree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, Leaf, NodeId, Placed, Quadtree, Quarters},
    raster::Raster,
};

/// Nodes in two arrays. A branch must be used at one level only.
#[derive(Clone, Debug)]
pub(crate) struct Nodes {
    leaves: Vec<Leaf>,
    branches: Vec<Quarters>,
}

impl Default for Nodes {
    fn default() -> Self {
        Self { leaves: vec![[0; LEAF_SIDE]], branches: vec![[EMPTY; 4]] }
    }
}

impl Quadtree for Nodes {
    fn quarters(&self, branch: NodeId) -> Quarters {
        self.branches[branch as usize]
    }

    fn leaf(&self, leaf: NodeId) -> Leaf {
        self.leaves[leaf as usize]
    }
}

impl Nodes {
    pub fn add_leaf(&mut self, leaf: Leaf) -> NodeId {
        if leaf == [0; LEAF_SIDE] {
            return EMPTY;
        }
        self.leaves.push(leaf);
        (self.leaves.len() - 1) as NodeId
    }

    pub fn add_branch(&mut self, quarters: Quarters) -> NodeId {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        self.branches.push(quarters);
        (self.branches.len() - 1) as NodeId
    }

    /// The node for the square of `rows` that starts at `x`, `y`.
    fn add_square(&mut self, rows: &[u64; Block::SIDE], x: usize, y: usize, side: usize) -> NodeId {
        if side == LEAF_SIDE {
            return self.add_leaf(array::from_fn(|row| (rows[y + row] >> x) as u16));
        }
        let half = side / 2;
        let quarters =
            array::from_fn(|index| self.add_square(rows, x + index % 2 * half, y + index / 2 * half, half));
        self.add_branch(quarters)
    }

    /// With what [`CellSet::sum`] needs for each branch while it works.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.leaves[..]) + 2 * size_of_val(&self.branches[..])
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CellSet {
    nodes: Arc<Nodes>,
    /// At least as large as a block. It may lie anywhere, so moving a set does not rebuild it.
    root: Placed,
    population: u128,
}

impl Default for CellSet {
    fn default() -> Self {
        Self::new(Nodes::default(), Placed { id: EMPTY, level: Block::LEVEL, left: 0, top: 0 })
    }
}

impl CellSet {
    /// The most that a set takes for each of its blocks, even while it is being put together.
    pub const BYTES_A_BLOCK: usize = 760;

    pub fn new(mut nodes: Nodes, mut root: Placed) -> Self {
        while root.level < Block::LEVEL {
            root = Placed {
                id: nodes.add_branch([root.id, EMPTY, EMPTY, EMPTY]),
                level: root.level + 1,
                ..root
            };
        }
        let mut set = Self { nodes: Arc::new(nodes), root, population: 0 };
        set.population = set.sum_over_leaves(|leaf| leaf.iter().map(|row| row.count_ones()).sum());
        set
    }

    /// The blocks must not overlap, and their corners must be whole blocks apart.
    pub fn from_blocks(blocks: impl IntoIterator<Item = Block>) -> Self {
        let mut nodes = Nodes::default();
        let planted =
            blocks.into_iter().map(|block| (block.corner, nodes.add_square(&block.rows, 0, 0, Block::SIDE)));
        let planted: Vec<(Cell, NodeId)> = planted.filter(|&(_, id)| id != EMPTY).collect();
        let Some(Bounds { x: left, y: top, .. }) = Bounds::around(planted.iter().map(|&(corner, _)| corner))
        else {
            return Self::default();
        };

        let place = |at: Cell| (at.x.abs_diff(left) >> Block::LEVEL, at.y.abs_diff(top) >> Block::LEVEL);
        let mut layer: Vec<_> = planted.into_iter().map(|(at, id)| (place(at), id)).collect();
        let mut level = Block::LEVEL;
        while layer.len() > 1 {
            let mut parents: HashMap<(u64, u64), Quarters> = HashMap::new();
            for ((x, y), id) in layer {
                parents.entry((x / 2, y / 2)).or_default()[(y % 2 * 2 + x % 2) as usize] = id;
            }
            layer = parents.into_iter().map(|(at, quarters)| (at, nodes.add_branch(quarters))).collect();
            level += 1;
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
        self.population
    }

    pub fn bounds(&self) -> Result<Option<Bounds>, LimitError> {
        self.nodes.bounds(self.root)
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
            &mut vec![0; self.nodes.branches.len()],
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

    /// Tells sets that share their nodes from those that do not.
    pub fn storage(&self) -> *const Nodes {
        Arc::as_ptr(&self.nodes)
    }

    /// A square no larger than a pixel is drawn as half full, whatever it holds.
    pub fn draw(&self, raster: &mut Raster) {
        let (view, mut pending) = (raster.view(), vec![self.root]);
        while let Some(node) = pending.pop() {
            if node.id == EMPTY || !node.overlaps(view) {
                continue;
            }
            if node.level <= raster.frame().shrink {
                raster.add(node.corner(), 1 << (2 * node.level - 1));
            } else if node.level == Block::LEVEL {
                raster.add_block(node.corner(), 1, || self.nodes.block(node).rows);
            } else {
                pending.extend(self.nodes.children(node));
            }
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
