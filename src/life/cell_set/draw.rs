//! Drawing a set, in time that is bounded by the pixels and not by the cells. A node that is in view many
//! times is drawn once, and then copied.

use hashbrown::{HashMap, hash_map::Entry};

use super::{CellSet, Layers, Nodes};
use crate::{
    bits::set_bits,
    life::{
        Bounds, Cell,
        block::Block,
        quadtree::{EMPTY, LEAF_LEVEL, Leaf, NodeId, Placed, Quadtree},
        raster::Raster,
    },
};

/// A square of fewer pixels than two to this power across is as quickly drawn again as looked up.
const WORTH_COPYING: u32 = 4;

impl CellSet {
    /// A node that is no larger than a pixel goes whole to the pixel over its corner.
    pub fn draw(&self, raster: &mut Raster) {
        let (shrink, Placed { left, top, .. }) = (raster.frame().shrink, self.root);
        // A block that is off the pixel grid spills into pixels that its neighbours share.
        let can_copy = shrink >= LEAF_LEVEL || (left | top).trailing_zeros() >= shrink;
        let first_places = can_copy.then(HashMap::new);
        let mut painter = Painter { nodes: &self.nodes, view: raster.view(), shrink, raster, first_places };
        // HashLife's root straddles the origin, and only what is below it lines up with the pixels.
        if painter.is_drawn_as_block(self.root.level) {
            painter.draw(self.root);
        } else {
            self.nodes.children(self.root).for_each(|child| painter.draw(child));
        }
    }

    /// See [`Raster::add_state`]. A pixel that is larger than a leaf goes by only one of its leaves.
    pub fn draw_states(&self, raster: &mut Raster) {
        let (view, shrink) = (raster.view(), raster.frame().shrink);
        let mut pending = vec![(self.root, self.layers)];
        while let Some((node, layers)) = pending.pop() {
            if !node.overlaps(view) {
                continue;
            }
            if node.level <= shrink {
                let corner =
                    Cell::new(node.left.max(view.x.into()) as i64, node.top.max(view.y.into()) as i64);
                raster.add_state(corner, self.nodes.sample(layers, node.level));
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

impl Nodes {
    /// The lowest state but 0 in the first leaf of a square that is not empty.
    fn sample(&self, square: Layers, level: u32) -> u8 {
        let first =
            |square| self.split(square).into_iter().find(|quarter| quarter[0] != EMPTY).unwrap_or_default();
        let leaves = (LEAF_LEVEL..level).fold(square, |square, _| first(square));
        let (mut lowest, mut less_one) = (self.leaf(leaves[0]), 0);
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
    first_places: Option<HashMap<NodeId, Cell>>,
}

impl Painter<'_> {
    fn draw(&mut self, node: Placed) {
        if !node.overlaps(self.view) {
            return;
        }
        if node.level <= self.shrink {
            let corner = [(node.left, self.view.x), (node.top, self.view.y)]
                .map(|(at, edge)| at.max(edge.into()) as i64);
            self.draw_whole(node.id, node.level, Cell::new(corner[0], corner[1]));
        } else if node.is_within(self.view) || self.is_drawn_as_block(node.level) {
            self.draw_whole(node.id, node.level, node.corner());
        } else {
            self.nodes.children(node).for_each(|child| self.draw(child));
        }
    }

    fn is_drawn_as_block(&self, level: u32) -> bool {
        level == Block::LEVEL && self.shrink < LEAF_LEVEL
    }

    fn draw_whole(&mut self, id: NodeId, level: u32, corner: Cell) {
        if id == EMPTY {
            return;
        }
        if level <= self.shrink {
            return self.raster.add(corner, self.nodes.population(id, level));
        }
        if self.is_drawn_as_block(level) {
            let (left, top) = (corner.x.into(), corner.y.into());
            return self.raster.add_block(&self.nodes.block(Placed { id, level, left, top }));
        }
        if level >= self.shrink + WORTH_COPYING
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
