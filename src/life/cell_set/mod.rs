//! An immutable set of cells that costs nothing to copy: what files, engines and undo hand each other.
//!
//! It is a quadtree in which one node may stand in many places, so its size follows the pattern's
//! structure and not its population. Cells with more than two states have a tree for each [layer](LAYERS), all
//! in one place and of one size. What does not mention states is about the cells whose state is not 0.

mod builder;
mod draw;
mod edit;
mod nodes;
mod rebuild;
mod states;

use std::{array, sync::Arc};

pub(crate) use self::{
    builder::CellSetBuilder,
    nodes::{Layers, LeafStates, Nodes},
};
use super::{
    Bounds, Cell, LimitError,
    block::{Block, LAYERS, StateBlock},
    limit::Memory,
    quadtree::{EMPTY, Extent, LEAF_LEVEL, Leaf, NodeId, Placed, Quadtree},
};

#[derive(Clone, Debug)]
pub(crate) struct CellSet {
    nodes: Arc<Nodes>,
    /// At least as large as a block. It may lie anywhere, so moving a set does not rebuild it.
    root: Placed,
    /// The first is the root's own.
    layers: Layers,
    extent: Option<Extent>,
}

impl Default for CellSet {
    fn default() -> Self {
        Self {
            nodes: Arc::default(),
            root: Placed { id: EMPTY, level: Block::LEVEL, left: 0, top: 0 },
            layers: [EMPTY; LAYERS],
            extent: None,
        }
    }
}

impl CellSet {
    /// The most that a set takes for each of its blocks, even while it is being put together.
    pub const BYTES_PER_BLOCK: usize = 760;

    pub fn new(nodes: Nodes, root: Placed) -> Self {
        Self::with_layers(nodes, root, array::from_fn(|layer| if layer == 0 { root.id } else { EMPTY }))
    }

    /// The `layers` take the place and level of `root`.
    pub fn with_layers(mut nodes: Nodes, mut root: Placed, mut layers: Layers) -> Self {
        if layers[0] == EMPTY {
            nodes = Nodes::default();
        }
        while root.level < Block::LEVEL {
            root.level += 1;
            layers = layers.map(|id| nodes.add_branch([id, EMPTY, EMPTY, EMPTY], root.level));
        }
        root.id = layers[0];
        Self { extent: nodes.extent(root), nodes: Arc::new(nodes), root, layers }
    }

    /// The blocks must not overlap, and their corners must be whole blocks apart.
    pub fn from_blocks(blocks: impl IntoIterator<Item: Into<StateBlock>>) -> Self {
        let (mut nodes, mut planted) = (Nodes::default(), Vec::new());
        for block in blocks.into_iter().map(Into::into) {
            for (layer, rows) in (0_u8..).zip(block.layers()) {
                let id = nodes.add_square(rows, 0, 0, Block::LEVEL);
                planted.extend((id != EMPTY).then_some((block.occupied.corner, layer, id)));
            }
        }
        let Some(corners) = Bounds::around(planted.iter().map(|&(corner, ..)| corner)) else {
            return Self::default();
        };

        // In Morton order, the four quarters of each branch lie side by side.
        let Bounds { x: left, y: top, width, height } = corners;
        let place =
            |at: Cell| morton_code(at.x.abs_diff(left) >> Block::LEVEL, at.y.abs_diff(top) >> Block::LEVEL);
        let mut squares: Vec<_> = planted.into_iter().map(|(at, layer, id)| (layer, place(at), id)).collect();
        squares.sort_unstable();
        let top_level = ((width.max(height) - 1) | 63).ilog2() + 1;
        for level in Block::LEVEL + 1..=top_level {
            let parents = squares.chunk_by(|a, b| (a.0, a.1 / 4) == (b.0, b.1 / 4)).map(|children| {
                let mut quarters = [EMPTY; 4];
                for &(_, place, id) in children {
                    quarters[(place % 4) as usize] = id;
                }
                (children[0].0, children[0].1 / 4, nodes.add_branch(quarters, level))
            });
            squares = parents.collect();
        }
        let mut layers = [EMPTY; LAYERS];
        for (layer, _, id) in squares {
            layers[usize::from(layer)] = id;
        }
        Self::with_layers(
            nodes,
            Placed { id: EMPTY, level: top_level, left: left.into(), top: top.into() },
            layers,
        )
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

    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// Whether one is a copy of the other. Sets that were made apart are not, even with the same cells.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.nodes, &other.nodes) && (self.root, self.layers) == (other.root, other.layers)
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

    /// Calls `visit` with the start, length and state of each run of cells, in reading order.
    pub fn for_each_run<E>(&self, visit: &mut impl FnMut(Cell, u64, u8) -> Result<(), E>) -> Result<(), E> {
        // A strip is the nodes of one level that lie side by side, from left to right.
        let mut strips = vec![vec![self.root]];
        while let Some(strip) = strips.pop() {
            let Some(&Placed { level, top, .. }) = strip.first() else { continue };
            if level > Block::LEVEL {
                let children = strip.into_iter().flat_map(|node| self.nodes.children(node));
                strips.extend(<[_; 2]>::from(children.partition(|child| child.top != top)));
                continue;
            }
            let blocks: Vec<_> =
                strip.into_iter().map(|node| self.with_states(&self.nodes.block(node))).collect();
            for y in 0..Block::SIDE {
                let mut runs = blocks.iter().flat_map(|block| block.runs(y)).peekable();
                while let Some((start, mut length, state)) = runs.next() {
                    while let Some((_, more, _)) =
                        runs.next_if(|next| (next.0.x.abs_diff(start.x), next.2) == (length, state))
                    {
                        length += more;
                    }
                    visit(start, length, state)?;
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
