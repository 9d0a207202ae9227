//! Drawing a tree. A node that is in view many times is drawn once, and then copied.

use hashbrown::{HashMap, hash_map::Entry};

use super::store::Store;
use crate::life::{
    Bounds, Cell,
    block::Block,
    quadtree::{LEAF_LEVEL, NodeId, Placed, Quadtree},
    raster::Raster,
};

/// A square of fewer pixels than two to this power across is as quickly drawn again as looked up.
const WORTH_COPYING: u32 = 3;

pub(super) fn draw(store: &Store, root: Placed, raster: &mut Raster) {
    let mut painter = Painter { store, view: raster.view(), raster, first_places: HashMap::new() };
    // The root straddles the origin, and only what is below it lines up with the pixels.
    if root.level == Block::LEVEL && painter.raster.frame().shrink < LEAF_LEVEL {
        painter.draw_block(root);
    } else {
        store.children(root).for_each(|child| painter.draw(child));
    }
}

struct Painter<'a> {
    store: &'a Store,
    raster: &'a mut Raster,
    view: Bounds,
    first_places: HashMap<NodeId, Cell>,
}

impl Painter<'_> {
    fn draw(&mut self, node: Placed) {
        let shrink = self.raster.frame().shrink;
        if !node.overlaps(self.view) {
            return;
        }
        if node.level <= shrink {
            return self.raster.add(node.corner(), self.store.population(node.id));
        }
        if node.level >= shrink + WORTH_COPYING && node.is_within(self.view) {
            match self.first_places.entry(node.id) {
                Entry::Occupied(first) => return self.raster.repeat(*first.get(), node.corner(), node.level),
                Entry::Vacant(first) => _ = first.insert(node.corner()),
            }
        }
        if node.level == Block::LEVEL && shrink < LEAF_LEVEL {
            self.draw_block(node);
        } else {
            self.store.children(node).for_each(|child| self.draw(child));
        }
    }

    fn draw_block(&mut self, node: Placed) {
        let population = self.store.population(node.id) as u32;
        self.raster.add_block(node.corner(), population, || self.store.block(node).rows);
    }
}
