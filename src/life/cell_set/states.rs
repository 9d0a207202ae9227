//! Reading and changing the states of the cells in a [`CellSet`], for rules with more than two states.

use hashbrown::HashMap;

use super::{CellSet, Layers, Nodes};
use crate::life::{
    Cell,
    block::{Block, LAYERS, StateBlock},
    quadtree::{EMPTY, LEAF_LEVEL, PlacedNode, Quadtree, quarter_at},
};

impl CellSet {
    /// Returns whether any cell has a state above 1.
    pub fn has_states(&self) -> bool {
        self.layers[1..] != [EMPTY; LAYERS - 1]
    }

    pub fn state(&self, cell: Cell) -> u8 {
        let is_set =
            |layer: &usize| self.nodes.contains(PlacedNode { id: self.layers[*layer], ..self.root }, cell);
        (0..LAYERS).filter(is_set).map(|layer| 1 << layer.saturating_sub(1)).sum()
    }

    /// Returns the non-empty blocks, with the states of their cells.
    pub fn state_blocks(&self) -> impl Iterator<Item = StateBlock> {
        self.blocks().map(|block| self.with_states(&block))
    }

    /// Attaches the state planes to one of this set's blocks.
    pub(super) fn with_states(&self, occupied: &Block) -> StateBlock {
        let mut block = StateBlock::from(*occupied);
        let (left, top) = (occupied.corner.x.into(), occupied.corner.y.into());
        for layer in (1..LAYERS).filter(|&layer| self.layers[layer] != EMPTY) {
            let id = (Block::LEVEL + 1..=self.root.level).rev().fold(self.layers[layer], |id, level| {
                self.nodes.quarters(id)[quarter_at(level, left - self.root.left, top - self.root.top)]
            });
            *block.layer_mut(layer) =
                self.nodes.block(PlacedNode { id, level: Block::LEVEL, left, top }).rows;
        }
        block
    }

    /// Returns the number of cells with an odd state, which are the live ones in History and Super rules.
    pub fn odd_population(&self) -> u128 {
        self.population() - self.nodes.population(self.layers[1], self.root.level)
    }

    /// Returns each non-zero state that occurs, in ascending order, with its number of cells.
    pub fn state_counts(&self) -> Vec<(u8, u128)> {
        // Descend level by level, counting how many times each distinct square occurs.
        let mut squares = HashMap::<Layers, u128>::from([(self.layers, 1)]);
        for _ in LEAF_LEVEL..self.root.level {
            for (square, places) in std::mem::take(&mut squares) {
                for quarter in self.nodes.split(square).into_iter().filter(|quarter| quarter[0] != EMPTY) {
                    *squares.entry(quarter).or_default() += places;
                }
            }
        }
        let mut counts = [0_u128; 256];
        for (leaves, places) in squares {
            for &state in self.nodes.states(leaves).as_flattened().iter().filter(|&&state| state > 0) {
                counts[usize::from(state)] += places;
            }
        }
        (0..=u8::MAX).zip(counts).filter(|&(_, count)| count > 0).collect()
    }

    /// Returns the same cells, all in `state`, in constant time.
    #[must_use]
    #[cfg(any(feature = "gui", test))]
    pub fn in_state(&self, state: u8) -> Self {
        if state == 0 || self.root.id == EMPTY {
            return Self::default();
        }
        let bits = crate::life::block::layer_bits(state);
        let layers = std::array::from_fn(|layer| self.root.id * u32::from(bits >> layer & 1));
        Self { layers, ..self.clone() }
    }

    /// Returns the set with each state masked by `bits`. Cells whose state becomes 0 are removed.
    #[must_use]
    pub fn counted(&self, bits: u8) -> Self {
        if bits == u8::MAX { self.clone() } else { self.mapped(|state| state & bits) }
    }

    /// Returns the set with `change` applied to each state. `change` must map 0 to 0 and 1 to 1, because
    /// empty squares and two-state sets are skipped.
    #[must_use]
    pub fn mapped(&self, change: impl Fn(u8) -> u8) -> Self {
        if !self.has_states() {
            return self.clone();
        }
        let mut mapper =
            StateMapper { old: &self.nodes, new: Nodes::default(), memo: HashMap::new(), change: &change };
        let layers = mapper.square(self.layers, self.root.level);
        Self::with_layers(mapper.new, self.root, layers)
    }
}

/// The memoised recursion behind [`CellSet::mapped`].
struct StateMapper<'a> {
    old: &'a Nodes,
    new: Nodes,
    memo: HashMap<(Layers, u32), Layers>,
    change: &'a dyn Fn(u8) -> u8,
}

impl StateMapper<'_> {
    fn square(&mut self, square: Layers, level: u32) -> Layers {
        if square[0] == EMPTY {
            return square;
        }
        if let Some(&known) = self.memo.get(&(square, level)) {
            return known;
        }
        let changed = if level == LEAF_LEVEL {
            self.new.add_states(&self.old.states(square).map(|row| row.map(self.change)))
        } else {
            let quarters = self.old.split(square).map(|quarter| self.square(quarter, level - 1));
            self.new.join(quarters, level)
        };
        self.memo.insert((square, level), changed);
        changed
    }
}

#[cfg(test)]
mod tests {
    use futures_lite::future::block_on;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::{
        life::{
            Bounds, Orientation,
            cell_set::CellSetBuilder,
            limit::Memory,
            raster::{Frame, Raster},
        },
        progress::Progress,
    };

    type States = HashMap<Cell, u8>;

    fn scattered(seed: u64, reach: i64) -> (States, CellSet) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut place = || rng.random_range(-reach..reach);
        let states: States =
            (0..400).map(|index| (Cell::new(place(), place()), (index % 255 + 1) as u8)).collect();
        let mut builder = CellSetBuilder::new(Memory::default());
        for (&cell, &state) in &states {
            builder.add_states(cell, 1, state).unwrap();
        }
        (states, builder.build().unwrap())
    }

    fn listed(set: &CellSet) -> States {
        set.cells().map(|cell| (cell, set.state(cell))).collect()
    }

    #[test]
    fn edits_keep_states() {
        let (memory, progress) = (Memory::default(), &Progress::default());
        for (seed, reach) in [(1, 12), (2, 40), (3, 300)] {
            let ((own, set), (other, second)) = (scattered(seed, 20), scattered(seed + 10, reach));
            let kept = |keeps: &dyn Fn(Cell) -> bool| {
                own.clone().into_iter().filter(|&(cell, _)| keeps(cell)).collect::<States>()
            };
            let area = Bounds { x: -9, y: -3, width: 20, height: 11 };
            assert_eq!(listed(&set.cropped(area, memory).unwrap()), kept(&|cell| area.contains(cell)));
            assert_eq!(
                listed(&block_on(set.without(&second, progress)).unwrap()),
                kept(&|cell| !other.contains_key(&cell))
            );
            assert_eq!(
                listed(&block_on(set.with(&second, progress)).unwrap()),
                own.clone().into_iter().chain(other).collect()
            );
            let turned =
                own.iter().map(|(&cell, &state)| (Orientation::TURN_CLOCKWISE.of(cell), state)).collect();
            assert_eq!(
                listed(&block_on(set.reoriented(Orientation::TURN_CLOCKWISE, progress)).unwrap()),
                turned
            );
        }
    }

    #[test]
    fn a_pixel_shows_the_lowest_state_under_it_or_when_it_is_large_one_of_them() {
        let (states, set) = scattered(4, 60);
        for shrink in 0..7 {
            let (first, side) = (-64 >> shrink, 128 >> shrink);
            let mut raster =
                Raster::new(Frame { shrink, left: first, top: first, width: side, height: side });
            set.draw_states(&mut raster);
            for (index, shown) in raster.into_shades().into_iter().enumerate() {
                let pixel = (first + (index % side) as i64, first + (index / side) as i64);
                let mut under = states
                    .iter()
                    .filter(|(cell, _)| (cell.x >> shrink, cell.y >> shrink) == pixel)
                    .map(|(_, &state)| state);
                let lowest = under.clone().min().unwrap_or(0);
                assert!(
                    shown == lowest || (shrink > LEAF_LEVEL && under.any(|state| state == shown)),
                    "shrink {shrink}"
                );
            }
        }
    }
}
