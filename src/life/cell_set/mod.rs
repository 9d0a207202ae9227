//! [`CellSet`], an immutable set of cells that is cloned in constant time. Files, engines, edits, Undo and
//! the screen all exchange cells in this form, so none of them has to list a huge pattern cell by cell.
//!
//! # Data layout
//!
//! A set is a *persistent region quadtree with structural sharing*. A node of *level* `n` is a square of side
//! `2^n`. A leaf (level 4) is a 16x16 bitmap, and a branch holds the ids of its four quarters. A node does
//! not know its position, so one node can appear in many places, and the tree is really a directed acyclic
//! graph. Memory therefore depends on the number of distinct nodes, not on the population.
//!
//! ```text
//! CellSet
//!   root:   level, left, top       the size and position of the whole square
//!   layers: [id; 9]                a root node for each bit plane of the cells' states
//!   nodes:  Arc<Nodes> --+-- branches: [EMPTY, (nw ne sw se, population), ...]
//!                        +-- leaves:   [EMPTY, 16 rows of 16 bits, ...]
//! ```
//!
//! Layer 0 holds every cell whose state is not 0. Layers 1 to 8 hold the bits of `state - 1`, so they are
//! empty in a two-state pattern (see [`LAYERS`]). A method that does not mention states treats every cell in
//! layer 0 as live. A *block* is a 64x64 bitmap (level 6), the unit in which cells enter and leave a set.
//!
//! Unlike HashLife's nodes, these are not hash-consed: nothing looks for an equal node when one is added.
//! Sharing is inherited from the source (HashLife, a macrocell file or an earlier set), and edits preserve it
//! by memoising. Equal ids thus imply equal cells, but different ids do not imply different cells.
//!
//! # Invariants
//!
//! - A square without live cells is always [`EMPTY`], at every level.
//! - Nodes are only appended, and never changed, so sets can share them freely.
//! - Each branch is used at one level only, because it caches its population.
//! - All layers have the root's level and position, and each is a subset of layer 0.
//! - The root is at least as large as a block.
//!
//! # Example
//!
//! A solid 64x64 square (on the left) needs only three nodes. Erasing its top left cell (on the right) adds a
//! new node at each level on the path to that cell, and reuses the rest. This is *path copying*. The old root
//! remains valid, which is what makes Undo cheap.
//!
//! ```text
//! level 6    A = [B B B B]      A' = [B' B B B]
//! level 5    B = [C C C C]      B' = [C' C C C]
//! level 4    C = a full leaf    C' = a full leaf but for one cell
//! ```
//!
//! # Modules
//!
//! `nodes` stores the nodes, and `builder` makes a set from runs of cells. `edit` crops, combines and rotates
//! sets, using the memoised traversal in `rebuild`. `states` handles multi-state cells, and `draw`
//! rasterises.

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
    quadtree::{EMPTY, Extent, LEAF_LEVEL, Leaf, NodeId, PlacedNode, Quadtree},
};

/// An immutable set of cells, each with a state from 1 to 255.
#[derive(Clone, Debug)]
pub(crate) struct CellSet {
    nodes: Arc<Nodes>,
    /// The root of layer 0. It can be at any position, so moving a set does not rebuild the tree.
    root: PlacedNode,
    /// The root node of each layer. `layers[0]` equals `root.id`.
    layers: Layers,
    /// The cached bounding box, relative to the root's corner. `None` if the set is empty.
    extent: Option<Extent>,
}

impl Default for CellSet {
    fn default() -> Self {
        Self {
            nodes: Arc::default(),
            root: PlacedNode { id: EMPTY, level: Block::LEVEL, left: 0, top: 0 },
            layers: [EMPTY; LAYERS],
            extent: None,
        }
    }
}

impl CellSet {
    /// An upper estimate of the memory that a set needs for each block, including the peak while it is built.
    pub const BYTES_PER_BLOCK: usize = 760;

    /// Creates a two-state set from a tree in `nodes`.
    pub fn new(nodes: Nodes, root: PlacedNode) -> Self {
        Self::with_layers(nodes, root, array::from_fn(|layer| if layer == 0 { root.id } else { EMPTY }))
    }

    /// Creates a set from one tree for each layer. `root` supplies their position and level; its id is
    /// ignored.
    pub fn with_layers(mut nodes: Nodes, mut root: PlacedNode, mut layers: Layers) -> Self {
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

    /// Builds a set bottom-up from blocks, which must not overlap and must all lie on one 64x64 grid.
    pub fn from_blocks(blocks: impl IntoIterator<Item: Into<StateBlock>>) -> Self {
        let (mut nodes, mut block_nodes) = (Nodes::default(), Vec::new());
        for block in blocks.into_iter().map(Into::into) {
            for (layer, rows) in (0_u8..).zip(block.layers()) {
                let id = nodes.add_square(rows, 0, 0, Block::LEVEL);
                block_nodes.extend((id != EMPTY).then_some((block.occupied.corner, layer, id)));
            }
        }
        let Some(corners) = Bounds::around(block_nodes.iter().map(|&(corner, ..)| corner)) else {
            return Self::default();
        };

        // Sorting by Morton code (Z-order) makes the four quarters of each branch adjacent, so each level can
        // be built from the one below in a single pass.
        let Bounds { x: left, y: top, width, height } = corners;
        let place =
            |at: Cell| morton_code(at.x.abs_diff(left) >> Block::LEVEL, at.y.abs_diff(top) >> Block::LEVEL);
        let mut squares: Vec<_> =
            block_nodes.into_iter().map(|(at, layer, id)| (layer, place(at), id)).collect();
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
        let root = PlacedNode { id: EMPTY, level: top_level, left: left.into(), top: top.into() };
        Self::with_layers(nodes, root, layers)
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

    pub fn root(&self) -> PlacedNode {
        self.root
    }

    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// Returns whether one set is a clone of the other, in constant time. Sets that were built separately are
    /// not clones, even if they hold the same cells.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.nodes, &other.nodes) && (self.root, self.layers) == (other.root, other.layers)
    }

    pub fn population(&self) -> u128 {
        self.nodes.population(self.root.id, self.root.level)
    }

    /// Returns the bounding box, or `None` if the set is empty. Fails if a cell is beyond the coordinate
    /// limit.
    pub fn bounds(&self) -> Result<Option<Bounds>, LimitError> {
        self.extent.map(|extent| self.root.bounds_of(extent)).transpose()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.nodes.contains(self.root, cell)
    }

    /// Returns the number of blocks that [`Self::blocks`] would yield, without listing them.
    pub fn block_count(&self) -> u128 {
        self.sum(Block::LEVEL, &|_| 1)
    }

    /// Sums `measure` over the non-empty leaves, counting a shared leaf once for each place where it appears.
    pub fn sum_over_leaves(&self, measure: impl Fn(Leaf) -> u32) -> u128 {
        self.sum(LEAF_LEVEL, &|id| measure(self.nodes.leaf(id)))
    }

    /// Sums `measure` over the non-empty nodes of level `lowest`, memoising the total of each branch.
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
        let mut memo = vec![0; self.nodes.branch_count()];
        visit(&self.nodes, self.root.id, self.root.level - lowest, measure, &mut memo)
    }

    /// Returns the non-empty blocks. They are aligned with the root's corner, not with the origin.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.nodes.blocks(self.root, Bounds::EVERYWHERE)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.blocks().flat_map(Block::cells)
    }

    /// Returns the set translated by the given offset, in constant time.
    #[must_use]
    pub fn moved(&self, right: i128, down: i128) -> Self {
        Self {
            root: PlacedNode { left: self.root.left + right, top: self.root.top + down, ..self.root },
            ..self.clone()
        }
    }

    /// Calls `visit` with the start, length and state of each horizontal run of cells in one state, row by
    /// row from the top left.
    pub fn for_each_run<E>(&self, visit: &mut impl FnMut(Cell, u64, u8) -> Result<(), E>) -> Result<(), E> {
        // A strip is a row of nodes of one level, from left to right. It is split into its upper and lower
        // halves until its nodes are blocks.
        let mut strips = vec![vec![self.root]];
        while let Some(strip) = strips.pop() {
            let Some(&PlacedNode { level, top, .. }) = strip.first() else { continue };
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

/// Interleaves the bits of `x` and `y`, with those of `x` in the even positions.
fn morton_code(x: u64, y: u64) -> u128 {
    let spread = |word: u64| {
        [32, 16, 8, 4, 2, 1]
            .into_iter()
            .fold(u128::from(word), |bits, width| (bits | bits << width) & (u128::MAX / ((1 << width) + 1)))
    };
    spread(x) | spread(y) << 1
}
