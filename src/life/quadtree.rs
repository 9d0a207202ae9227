//! Read-only queries on a quadtree of cells, shared by patterns and HashLife, which store their nodes
//! differently.
//!
//! A node of *level* `n` is a square of side `2^n`. Equal squares may be one node, so a small tree can hold a
//! vast population. No query may take time in proportion to the population, unless it lists the cells.

use std::iter;

use super::{Bounds, COORDINATE_LIMIT, Cell, LimitError, block::Block};

/// Identifies a node among those of its level.
pub(crate) type NodeId = u32;

/// The empty square of any level.
pub(crate) const EMPTY: NodeId = 0;

pub(crate) const LEAF_LEVEL: u32 = 4;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A 16x16 bitmap. As in a [`Block`], bit `x` of row `y` is the cell at `x`, `y`.
pub(crate) type Leaf = [u16; LEAF_SIDE];

/// The children of a branch: north-west, north-east, south-west and south-east.
pub(crate) type Quarters = [NodeId; 4];

/// `[[left, top], [right, bottom]]`: the outermost live columns and rows of a node, as offsets from its
/// corner.
pub(crate) type Extent = [[i128; 2]; 2];

/// A node at a place on the plane. Its edges can lie beyond the range of a [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlacedNode {
    pub id: NodeId,
    pub level: u32,
    pub left: i128,
    pub top: i128,
}

impl PlacedNode {
    /// Returns the top left cell. The result is meaningful only if that is within the range of a [`Cell`].
    pub fn corner(self) -> Cell {
        Cell::new(self.left as i64, self.top as i64)
    }

    pub fn bounds_of(self, [first, last]: Extent) -> Result<Bounds, LimitError> {
        let edge = |at: i128| {
            if at.abs() <= COORDINATE_LIMIT.into() { Ok(at as i64) } else { Err(LimitError::Coordinates) }
        };
        let corner = |[x, y]: [i128; 2]| Ok(Cell::new(edge(self.left + x)?, edge(self.top + y)?));
        Ok(Bounds::spanning(corner(first)?, corner(last)?))
    }

    pub fn overlaps(self, bounds: Bounds) -> bool {
        let (side, last) = (1 << self.level, bounds.bottom_right());
        self.left <= last.x.into()
            && self.top <= last.y.into()
            && self.left + side > bounds.x.into()
            && self.top + side > bounds.y.into()
    }

    pub fn is_within(self, bounds: Bounds) -> bool {
        let (reach, last) = ((1 << self.level) - 1, bounds.bottom_right());
        self.left >= bounds.x.into()
            && self.top >= bounds.y.into()
            && self.left + reach <= last.x.into()
            && self.top + reach <= last.y.into()
    }
}

/// Returns which quarter of a node of `level` holds the cell at offset `x`, `y` from the root's corner.
pub(crate) fn quarter_at(level: u32, x: i128, y: i128) -> usize {
    (2 * (y >> (level - 1) & 1) + (x >> (level - 1) & 1)) as usize
}

/// A store of nodes. It provides the first two methods, and gets the queries.
pub(crate) trait Quadtree {
    fn quarters(&self, branch: NodeId) -> Quarters;
    fn leaf(&self, leaf: NodeId) -> Leaf;

    /// Returns the quarters that are not empty.
    fn children(&self, node: PlacedNode) -> impl DoubleEndedIterator<Item = PlacedNode> + use<Self> {
        let (quarters, level) = (self.quarters(node.id), node.level - 1);
        (0..4).filter(move |&index| quarters[index] != EMPTY).map(move |index| PlacedNode {
            id: quarters[index],
            level,
            left: node.left + ((index as i128 % 2) << level),
            top: node.top + ((index as i128 / 2) << level),
        })
    }

    /// Returns the cells of `node`, which must be of level [`Block::LEVEL`].
    fn block(&self, node: PlacedNode) -> Block {
        let mut rows = [0; Block::SIDE];
        let leaves =
            self.children(PlacedNode { left: 0, top: 0, ..node }).flat_map(|half| self.children(half));
        for leaf in leaves {
            for (row, bits) in rows[leaf.top as usize..].iter_mut().zip(self.leaf(leaf.id)) {
                *row |= u64::from(bits) << leaf.left;
            }
        }
        Block { corner: node.corner(), rows }
    }

    /// Returns the blocks that have a live cell and overlap `area`, in Z-order.
    fn blocks(&self, root: PlacedNode, area: Bounds) -> impl Iterator<Item = Block> {
        let mut pending = vec![root];
        iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    node if node.id == EMPTY || !node.overlaps(area) => {}
                    node if node.level == Block::LEVEL => return Some(self.block(node)),
                    node => pending.extend(self.children(node).rev()),
                }
            }
        })
    }

    fn contains(&self, root: PlacedNode, cell: Cell) -> bool {
        let (x, y) = (i128::from(cell.x) - root.left, i128::from(cell.y) - root.top);
        root.overlaps(Bounds::spanning(cell, cell)) && {
            let levels = (LEAF_LEVEL + 1..=root.level).rev();
            let leaf = levels.fold(root.id, |id, level| self.quarters(id)[quarter_at(level, x, y)]);
            self.leaf(leaf)[y as usize % LEAF_SIDE] >> (x as usize % LEAF_SIDE) & 1 == 1
        }
    }

    fn bounds(&self, root: PlacedNode) -> Result<Option<Bounds>, LimitError> {
        self.extent(root).map(|extent| root.bounds_of(extent)).transpose()
    }

    fn extent(&self, root: PlacedNode) -> Option<Extent> {
        let corner = |is_far| [false, true].map(|is_vertical| self.outermost(root, is_vertical, is_far));
        (root.id != EMPTY).then(|| [corner(false), corner(true)])
    }

    /// Returns the offset of the first or last live column or row. It descends level by level, keeping only
    /// the distinct nodes that lie furthest in that direction.
    fn outermost(&self, root: PlacedNode, is_vertical: bool, is_far: bool) -> i128 {
        let halves = if is_vertical { [[0, 1], [2, 3]] } else { [[0, 2], [1, 3]] };
        let (mut front, mut offset) = (vec![root.id], 0);
        for level in (LEAF_LEVEL..root.level).rev() {
            for half in [usize::from(is_far), usize::from(!is_far)] {
                let children =
                    front.iter().flat_map(|&id| halves[half].map(|index| self.quarters(id)[index]));
                let mut next: Vec<NodeId> = children.filter(|&id| id != EMPTY).collect();
                if !next.is_empty() {
                    next.sort_unstable();
                    next.dedup();
                    (front, offset) = (next, offset + ((half as i128) << level));
                    break;
                }
            }
        }
        let rows = front.iter().flat_map(|&id| self.leaf(id).into_iter().enumerate());
        let occupied =
            rows.fold(0_u16, |all, (y, row)| all | if is_vertical { u16::from(row != 0) << y } else { row });
        let in_leaf = if is_far { occupied.checked_ilog2().unwrap_or(0) } else { occupied.trailing_zeros() };
        offset + i128::from(in_leaf)
    }
}
