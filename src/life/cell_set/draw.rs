//! Rasterises a [`CellSet`] in time that depends on the number of pixels, not on the number of cells.
//!
//! The descent stops at nodes that fit in one pixel, whose cached population sets the shade. A shared node
//! that is visible in several places is drawn once, and its pixels are copied to the other places.

use hashbrown::{HashMap, hash_map::Entry};

use super::{CellSet, Layers, Nodes};
use crate::{
    bits::set_bits,
    life::{
        Bounds, Cell,
        block::Block,
        quadtree::{EMPTY, LEAF_LEVEL, Leaf, NodeId, PlacedNode, Quadtree},
        raster::Raster,
    },
};

/// Copy a repeated node only if it is at least two to this power pixels wide. Smaller ones are estimated to
/// be as quick to redraw as to look up.
const MIN_COPIED_LEVEL: u32 = 4;

impl CellSet {
    /// Shades each pixel by the density of live cells. A node no larger than a pixel counts entirely towards
    /// the pixel that contains its top left corner.
    pub fn draw(&self, raster: &mut Raster) {
        let (shrink, PlacedNode { left, top, .. }) = (raster.frame().shrink, self.root);
        // A block that is not aligned with the pixels shares its edge pixels with its neighbours, so its
        // pixels cannot be copied.
        let can_copy = shrink >= LEAF_LEVEL || (left | top).trailing_zeros() >= shrink;
        let first_places = can_copy.then(HashMap::new);
        let mut painter = Painter { nodes: &self.nodes, view: raster.view(), shrink, raster, first_places };
        // A root may be centred on the origin, and then only its descendants are aligned with the pixels.
        if painter.is_drawn_as_block(self.root.level) {
            painter.draw(self.root);
        } else {
            self.nodes.children(self.root).for_each(|child| painter.draw(child));
        }
    }

    /// Sets each pixel to the lowest non-zero state in it (see [`Raster::add_state`]). For a node that is
    /// larger than a leaf but fits in a pixel, only one leaf is sampled.
    pub fn draw_states(&self, raster: &mut Raster) {
        let (view, shrink) = (raster.view(), raster.frame().shrink);
        let mut pending = vec![(self.root, self.layers)];
        while let Some((node, layers)) = pending.pop() {
            if node.id == EMPTY || !node.overlaps(view) {
                continue;
            }
            if node.level <= shrink {
                raster.add_state(visible_corner(node, view), self.nodes.sample(layers, node.level));
            } else if node.level == LEAF_LEVEL {
                let rows = self.nodes.leaf(node.id).into_iter().zip(self.nodes.states(layers));
                for (y, (occupied, states)) in (0..).zip(rows) {
                    set_bits(occupied.into())
                        .for_each(|x| raster.add_state(node.corner().moved(x as i64, y), states[x]));
                }
            } else {
                let quarters = self.nodes.split(layers).into_iter().filter(|quarter| quarter[0] != EMPTY);
                pending.extend(self.nodes.children(node).zip(quarters));
            }
        }
    }
}

/// Returns the top left cell of the part of `node` that is inside `view`.
fn visible_corner(node: PlacedNode, view: Bounds) -> Cell {
    Cell::new(node.left.max(view.x.into()) as i64, node.top.max(view.y.into()) as i64)
}

impl Nodes {
    /// Returns the lowest non-zero state in the first non-empty leaf of `square`.
    fn sample(&self, square: Layers, level: u32) -> u8 {
        let first =
            |square| self.split(square).into_iter().find(|quarter| quarter[0] != EMPTY).unwrap_or_default();
        let leaves = (LEAF_LEVEL..level).fold(square, |square, _| first(square));
        let (mut lowest, mut less_one) = (self.leaf(leaves[0]), 0);
        // From the highest bit down, narrow `lowest` to the cells that have the bit clear, if any do.
        for &plane in leaves[1..].iter().rev() {
            let plane = self.leaf(plane);
            let clear = std::array::from_fn(|y| lowest[y] & !plane[y]);
            (lowest, less_one) =
                if clear == Leaf::default() { (lowest, 2 * less_one + 1) } else { (clear, 2 * less_one) };
        }
        less_one + 1
    }
}

struct Painter<'a> {
    nodes: &'a Nodes,
    raster: &'a mut Raster,
    view: Bounds,
    shrink: u32,
    /// Where each node was first drawn. `None` if pixels cannot be copied.
    first_places: Option<HashMap<NodeId, Cell>>,
}

impl Painter<'_> {
    /// Draws the visible part of `node`.
    fn draw(&mut self, node: PlacedNode) {
        if !node.overlaps(self.view) {
            return;
        }
        if node.level <= self.shrink {
            self.draw_whole(node.id, node.level, visible_corner(node, self.view));
        } else if node.is_within(self.view) || self.is_drawn_as_block(node.level) {
            self.draw_whole(node.id, node.level, node.corner());
        } else {
            self.nodes.children(node).for_each(|child| self.draw(child));
        }
    }

    fn is_drawn_as_block(&self, level: u32) -> bool {
        level == Block::LEVEL && self.shrink < LEAF_LEVEL
    }

    /// Draws a node that needs no clipping, or that the raster clips itself.
    fn draw_whole(&mut self, id: NodeId, level: u32, corner: Cell) {
        if id == EMPTY {
            return;
        }
        if level <= self.shrink {
            return self.raster.add(corner, self.nodes.population(id, level));
        }
        if self.is_drawn_as_block(level) {
            let (left, top) = (corner.x.into(), corner.y.into());
            return self.raster.add_block(&self.nodes.block(PlacedNode { id, level, left, top }));
        }
        if level >= self.shrink + MIN_COPIED_LEVEL
            && let Some(first_places) = &mut self.first_places
        {
            match first_places.entry(id) {
                Entry::Occupied(first) => return self.raster.repeat(*first.get(), corner, level),
                Entry::Vacant(first) => _ = first.insert(corner),
            }
        }
        for (index, quarter) in (0..).zip(self.nodes.quarters(id)) {
            self.draw_whole(
                quarter,
                level - 1,
                corner.moved((index % 2) << (level - 1), (index / 2) << (level - 1)),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::raster::Frame;

    #[test]
    fn an_empty_set_that_fits_in_a_pixel_has_no_state() {
        let mut raster = Raster::new(Frame { shrink: 40, left: -1, top: -1, width: 2, height: 2 });
        CellSet::default().draw_states(&mut raster);
        assert_eq!(raster.into_shades(), [0; 4]);
    }
}
