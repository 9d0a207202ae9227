//! An immutable set of cells that costs nothing to copy: what files and engines hand each other.
//!
//! It is a quadtree whose nodes are shared between copies and may be shared within one tree, so
//! its size follows the pattern's structure and not its population.

use std::{array, iter, sync::Arc};

use hashbrown::HashMap;

use super::{Cell, LimitError, block::Block, limit::BLOCK_LIMIT};

const LEAF_SIDE: usize = 16;

/// `None` is an empty square of any size.
type Tree = Option<Arc<Node>>;

#[derive(Debug)]
enum Node {
    /// Bit `x` of row `y`, as in a [`Block`].
    Leaf([u16; LEAF_SIDE]),
    /// The quarters are north-west, north-east, south-west and south-east.
    Branch { quarters: [Tree; 4], population: u128 },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CellSet {
    root: Tree,
    /// The root's side is two to this power, and at least a block's.
    level: u32,
    /// The root's top left cell. It may be anywhere, so moving a set does not rebuild it.
    corner: Cell,
}

impl CellSet {
    /// The blocks must not overlap, and their corners must be whole blocks apart.
    pub fn from_blocks(blocks: impl IntoIterator<Item = Block>) -> Self {
        let planted: Vec<(Cell, Arc<Node>)> = blocks
            .into_iter()
            .filter_map(|block| Some((block.corner, plant(&block.rows, 0, 0, Block::SIDE)?)))
            .collect();
        let Some(corner) =
            (planted.iter().map(|&(corner, _)| corner)).reduce(|a, b| Cell::new(a.x.min(b.x), a.y.min(b.y)))
        else {
            return Self::default();
        };

        let place =
            |at: Cell| (at.x.abs_diff(corner.x) >> Block::LEVEL, at.y.abs_diff(corner.y) >> Block::LEVEL);
        let mut layer: Vec<_> = planted.into_iter().map(|(at, node)| (place(at), Some(node))).collect();
        let mut level = Block::LEVEL;
        while layer.len() > 1 {
            let mut parents: HashMap<(u64, u64), [Tree; 4]> = HashMap::new();
            for ((x, y), tree) in layer {
                parents.entry((x / 2, y / 2)).or_default()[(y % 2 * 2 + x % 2) as usize] = tree;
            }
            layer = parents.into_iter().map(|(at, quarters)| (at, join(quarters))).collect();
            level += 1;
        }
        Self { root: layer.pop().and_then(|(_, root)| root), level, corner }
    }

    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Result<Self, LimitError> {
        let mut builder = CellSetBuilder::default();
        for cell in cells {
            builder.add_run(cell, 1)?;
        }
        Ok(builder.build())
    }

    pub fn population(&self) -> u128 {
        population(&self.root)
    }

    /// Every block has its corner a whole number of blocks from this cell.
    pub fn corner(&self) -> Cell {
        self.corner
    }

    /// The blocks that hold a live cell, with near ones mostly together.
    pub fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        let mut pending: Vec<_> =
            self.root.iter().map(|root| (Arc::clone(root), self.level, self.corner)).collect();
        iter::from_fn(move || {
            loop {
                let (node, level, corner) = pending.pop()?;
                match &*node {
                    Node::Branch { quarters, .. } if level > Block::LEVEL => {
                        let half = 1_u64 << (level - 1);
                        for (index, quarter) in (0..4).rev().zip(quarters.iter().rev()) {
                            let corner = Cell::new(
                                corner.x.wrapping_add_unsigned(index % 2 * half),
                                corner.y.wrapping_add_unsigned(index / 2 * half),
                            );
                            pending.extend(quarter.clone().map(|node| (node, level - 1, corner)));
                        }
                    }
                    node => {
                        let mut rows = [0; Block::SIDE];
                        flatten(node, &mut rows, 0, 0, Block::SIDE);
                        return Some(Block { corner, rows });
                    }
                }
            }
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.blocks().flat_map(Block::cells)
    }
}

fn population(tree: &Tree) -> u128 {
    match tree.as_deref() {
        None => 0,
        Some(Node::Leaf(rows)) => rows.iter().map(|row| row.count_ones()).sum::<u32>().into(),
        Some(Node::Branch { population, .. }) => *population,
    }
}

fn join(quarters: [Tree; 4]) -> Tree {
    let population = quarters.iter().map(population).sum();
    (population > 0).then(|| Arc::new(Node::Branch { quarters, population }))
}

/// The tree for the square of `rows` that starts at `x`, `y`.
fn plant(rows: &[u64; Block::SIDE], x: usize, y: usize, side: usize) -> Tree {
    if side == LEAF_SIDE {
        let leaf = array::from_fn(|row| (rows[y + row] >> x) as u16);
        return (leaf != [0; LEAF_SIDE]).then(|| Arc::new(Node::Leaf(leaf)));
    }
    let half = side / 2;
    join(array::from_fn(|index| plant(rows, x + index % 2 * half, y + index / 2 * half, half)))
}

/// The inverse of [`plant`].
fn flatten(node: &Node, rows: &mut [u64; Block::SIDE], x: usize, y: usize, side: usize) {
    match node {
        Node::Leaf(leaf) => {
            for (row, &bits) in rows[y..].iter_mut().zip(leaf) {
                *row |= u64::from(bits) << x;
            }
        }
        Node::Branch { quarters, .. } => {
            let half = side / 2;
            for (index, quarter) in quarters.iter().enumerate() {
                if let Some(node) = quarter {
                    flatten(node, rows, x + index % 2 * half, y + index / 2 * half, half);
                }
            }
        }
    }
}

/// Gathers runs of live cells, in any order, into a [`CellSet`].
#[derive(Default)]
pub(crate) struct CellSetBuilder {
    blocks: Vec<Block>,
    index_by_corner: HashMap<Cell, usize>,
    /// The block last written, which the next run most likely falls in too.
    recent: usize,
}

impl CellSetBuilder {
    /// Brings to life `length` cells, from `start` to the right.
    #[inline]
    pub fn add_run(&mut self, start: Cell, length: u64) -> Result<(), LimitError> {
        const SIDE: i64 = Block::SIDE as i64;
        let end = start.x.saturating_add_unsigned(length);
        if !start.is_within_limit() || !Cell::new(end - 1, start.y).is_within_limit() {
            return Err(LimitError::Coordinates);
        }
        if length >> Block::LEVEL > BLOCK_LIMIT as u64 {
            return Err(LimitError::Memory);
        }
        let mut x = start.x;
        while x < end {
            let corner = Cell::new(x & -SIDE, start.y & -SIDE);
            let count = end.min(corner.x + SIDE) - x;
            let row = &mut self.block_at(corner)?.rows[(start.y - corner.y) as usize];
            *row |= u64::MAX >> (SIDE - count) << (x - corner.x);
            x += count;
        }
        Ok(())
    }

    #[inline]
    fn block_at(&mut self, corner: Cell) -> Result<&mut Block, LimitError> {
        if self.blocks.get(self.recent).is_none_or(|block| block.corner != corner) {
            if let Some(&index) = self.index_by_corner.get(&corner) {
                self.recent = index;
            } else if self.blocks.len() < BLOCK_LIMIT {
                self.recent = self.blocks.len();
                self.index_by_corner.insert(corner, self.recent);
                self.blocks.push(Block { corner, rows: [0; Block::SIDE] });
            } else {
                return Err(LimitError::Memory);
            }
        }
        Ok(&mut self.blocks[self.recent])
    }

    pub fn build(self) -> CellSet {
        CellSet::from_blocks(self.blocks)
    }
}
