//! Cropping, union, difference, rotation and shearing of [`CellSet`]s.
//!
//! Each operation returns a new set. Cropping, union and difference share the untouched nodes with the
//! original (path copying), so their cost depends on the nodes that change, not on the population.

use std::array;

use super::{
    CellSet, CellSetBuilder, Layers, Nodes,
    rebuild::{Rebuild, Windows},
};
use crate::{
    bits::set_bits,
    life::{
        Bounds, Cell, LimitError, Orientation,
        block::Block,
        limit::Memory,
        quadtree::{EMPTY, LEAF_SIDE, Leaf, PlacedNode, Quadtree, Quarters},
    },
    progress::{Progress, unwatched, yield_now},
};

impl CellSet {
    /// Returns the set of every cell in `area`, however large the area is.
    #[cfg(any(feature = "gui", test))]
    pub fn filling(area: Bounds) -> Result<Self, LimitError> {
        use crate::life::quadtree::LEAF_LEVEL;

        let (mut nodes, level) =
            (Nodes::default(), area.width.max(area.height).max(LEAF_SIDE as u64).ilog2() + 1);
        if level > 62 {
            return Err(LimitError::Coordinates);
        }
        let leaf = nodes.add_leaf([u16::MAX; LEAF_SIDE]);
        let id = (LEAF_LEVEL..level).fold(leaf, |id, level| nodes.add_branch([id; 4], level + 1));
        Self::new(nodes, PlacedNode { id, level, left: area.x.into(), top: area.y.into() })
            .cropped(area, Memory::default())
    }

    /// Returns the cells inside `area`. Only the nodes that cross its edge are rebuilt.
    pub fn cropped(&self, area: Bounds, memory: Memory) -> Result<Self, LimitError> {
        self.masked(area, true, memory)
    }

    /// Returns the cells outside `area`.
    pub fn without_area(&self, area: Bounds, memory: Memory) -> Result<Self, LimitError> {
        self.masked(area, false, memory)
    }

    /// Returns the union of two sets. A cell that is in both takes its state from `other`. The smaller set is
    /// merged into the larger, whose other nodes are reused.
    pub async fn with(&self, other: &Self, progress: &Progress) -> Result<Self, LimitError> {
        let own = &if self.has_states() { self.without(other, progress).await? } else { self.clone() };
        let (larger, smaller) =
            if own.population() < other.population() { (other, own) } else { (own, other) };
        let Some(bounds) = smaller.bounds()? else { return Ok(larger.clone()) };
        larger.covering(bounds).combined(smaller, |own, other| own | other, progress).await
    }

    /// Returns the cells that are not in `other`. Only the nodes that overlap cells of `other` are rebuilt.
    pub async fn without(&self, other: &Self, progress: &Progress) -> Result<Self, LimitError> {
        let mask = Self {
            layers: self.layers.map(|id| if id == EMPTY { id } else { other.root.id }),
            ..other.clone()
        };
        self.combined(&mask, |own, other| own & !other, progress).await
    }

    /// Returns what [`Self::without`] does, for a caller that does not yield.
    pub fn difference(&self, other: &Self) -> Result<Self, LimitError> {
        unwatched(async |progress| self.without(other, progress).await)
    }

    /// Returns the same cells in a realigned tree, in which `middle` is the top left cell of the root's
    /// south-east quarter. Macrocell files need this alignment.
    pub async fn centred_on(
        &self,
        middle: Cell,
        memory: Memory,
        progress: &Progress,
    ) -> Result<Self, LimitError> {
        let corners =
            self.bounds()?.into_iter().flat_map(|bounds| [bounds.top_left(), bounds.bottom_right()]);
        let reach = corners.map(|cell| cell.x.abs_diff(middle.x).max(cell.y.abs_diff(middle.y))).max();
        let level = reach.unwrap_or(0).max(16).ilog2() + 2;
        let [left, top] = [middle.x, middle.y].map(|at| i128::from(at) - (1 << (level - 1)));
        let root = PlacedNode { id: EMPTY, level, left, top };
        let (windows, root_keys) = Windows::new(self, root);
        let rebuild = Rebuild {
            nodes: Nodes::clone(&self.nodes),
            reuse: &|window: Quarters, level| {
                (window == [EMPTY; 4] || windows.are_aligned_at(level)).then_some(window[0])
            },
            leaf: &|window| windows.leaf(window),
            quarters: &|window, level| windows.quarters(window, level),
            expected_nodes: self.nodes.count(),
        };
        rebuild.run(root_keys, root, memory, progress).await
    }

    /// Returns the set rotated or reflected about the origin.
    pub async fn reoriented(
        &self,
        orientation: Orientation,
        progress: &Progress,
    ) -> Result<Self, LimitError> {
        let PlacedNode { id, level, left, top } = self.root;
        let (left, top) = if orientation.swaps_axes { (top, left) } else { (left, top) };
        let start = |at: i128, is_negated: bool| if is_negated { 1 - at - (1 << level) } else { at };
        let (left, top) = (start(left, orientation.negates_x), start(top, orientation.negates_y));
        let place = |x: usize, y: usize, side: usize| {
            let last = side as i64 - 1;
            let to = orientation.within(Cell::new(x as i64, y as i64), Cell::new(last, last));
            (to.x as usize, to.y as usize)
        };
        let rebuild = Rebuild {
            nodes: Nodes::default(),
            reuse: &|id, _| (id == EMPTY).then_some(EMPTY),
            leaf: &|id| {
                let mut leaf = Leaf::default();
                for (y, row) in self.nodes.leaf(id).into_iter().enumerate() {
                    for (x, y) in set_bits(row.into()).map(|x| place(x, y, LEAF_SIDE)) {
                        leaf[y] |= 1 << x;
                    }
                }
                leaf
            },
            quarters: &|id, _| {
                let mut quarters = [EMPTY; 4];
                for (index, quarter) in self.nodes.quarters(id).into_iter().enumerate() {
                    let (x, y) = place(index % 2, index / 2, 2);
                    quarters[2 * y + x] = quarter;
                }
                quarters
            },
            expected_nodes: self.nodes.count(),
        };
        rebuild.run(self.layers, PlacedNode { id, level, left, top }, Memory::default(), progress).await
    }

    /// Returns the set with each cell moved to its `image`, which must be one-to-one. The tree is rebuilt
    /// from scratch, in time proportional to the population.
    pub async fn remapped(
        &self,
        image: &(dyn Fn(Cell) -> Cell + Sync),
        progress: &Progress,
    ) -> Result<Self, LimitError> {
        CellSetBuilder::check_room_for(self, Memory::default())?;
        let mut remapped = CellSetBuilder::new(Memory::default());
        progress.set(0, self.block_count() as u64);
        for block in self.state_blocks() {
            for (start, length, state) in (0..Block::SIDE).flat_map(|y| block.runs(y)) {
                (0..length as i64)
                    .try_for_each(|x| remapped.add_states(image(start.moved(x, 0)), 1, state))?;
            }
            progress.add(1);
            yield_now().await;
        }
        remapped.build()
    }

    /// Keeps the cells on one side of the edge of `area`, and drops the rest.
    fn masked(&self, area: Bounds, keeps_inside: bool, memory: Memory) -> Result<Self, LimitError> {
        if self.bounds().is_ok_and(|bounds| bounds.is_none_or(|bounds| area.union(bounds) == area)) {
            return Ok(if keeps_inside { self.clone() } else { Self::default() });
        }
        // A key is a node with the ranges of its columns and rows that are inside the area, measured from the
        // node's corner. Both ranges are `[0, 0]` if the node is entirely outside.
        let clip = |[from, to]: [i128; 2], start: i128, level: u32| {
            [from, to].map(|at| (at - start).clamp(0, 1 << level))
        };
        let key = |id, columns: [i128; 2], rows: [i128; 2]| {
            if columns[0] == columns[1] || rows[0] == rows[1] {
                (id, [0; 2], [0; 2])
            } else {
                (id, columns, rows)
            }
        };
        let rebuild = Rebuild {
            nodes: Nodes::clone(&self.nodes),
            reuse: &|(id, columns, rows), level| {
                let (is_inside, is_outside) = ([columns, rows] == [[0, 1 << level]; 2], columns == [0; 2]);
                let whole = if is_inside == keeps_inside { id } else { EMPTY };
                (id == EMPTY || is_inside || is_outside).then_some(whole)
            },
            expected_nodes: 0,
            leaf: &|(id, [from, to], rows): (_, [i128; 2], [i128; 2])| {
                let (leaf, columns) = (self.nodes.leaf(id), ((1_u32 << to) - (1 << from)) as u16);
                array::from_fn(|y| {
                    let inside = if (rows[0]..rows[1]).contains(&(y as i128)) { columns } else { 0 };
                    leaf[y] & if keeps_inside { inside } else { !inside }
                })
            },
            quarters: &|(id, columns, rows), level| {
                let half = |span, which: usize| clip(span, (which as i128) << (level - 1), level - 1);
                array::from_fn(|index| {
                    key(self.nodes.quarters(id)[index], half(columns, index % 2), half(rows, index / 2))
                })
            },
        };
        let PlacedNode { level, left, top, .. } = self.root;
        let span = |start: i64, length: u64| [start.into(), i128::from(start) + i128::from(length)];
        let (columns, rows) =
            (clip(span(area.x, area.width), left, level), clip(span(area.y, area.height), top, level));
        let root_keys = self.layers.map(|id| key(id, columns, rows));
        unwatched(async |progress| rebuild.run(root_keys, self.root, memory, progress).await)
    }

    /// Returns the same cells, with the root doubled in size until it contains `area`.
    fn covering(&self, area: Bounds) -> Self {
        let (mut nodes, mut root, mut layers) = (Nodes::clone(&self.nodes), self.root, self.layers);
        for corner in [area.top_left(), area.bottom_right()] {
            while !root.overlaps(Bounds::spanning(corner, corner)) {
                let (grows_left, grows_up) = (root.left > corner.x.into(), root.top > corner.y.into());
                let mut quarters = [Layers::default(); 4];
                quarters[2 * usize::from(grows_up) + usize::from(grows_left)] = layers;
                layers = nodes.join(quarters, root.level + 1);
                root = PlacedNode {
                    id: layers[0],
                    level: root.level + 1,
                    left: root.left - (i128::from(grows_left) << root.level),
                    top: root.top - (i128::from(grows_up) << root.level),
                };
            }
        }
        if root == self.root { self.clone() } else { Self::with_layers(nodes, root, layers) }
    }

    /// Applies the bitwise operation `row` to each pair of corresponding rows, in each layer. Cells of
    /// `other` that lie outside this set's root are ignored.
    async fn combined(
        &self,
        other: &Self,
        row: fn(u16, u16) -> u16,
        progress: &Progress,
    ) -> Result<Self, LimitError> {
        let (windows, root_windows) = Windows::new(other, self.root);
        let rebuild = Rebuild {
            nodes: Nodes::clone(&self.nodes),
            reuse: &|(own, window), _| (window == [EMPTY; 4]).then_some(own),
            leaf: &|(own, window)| {
                let (own, other) = (self.nodes.leaf(own), windows.leaf(window));
                array::from_fn(|y| row(own[y], other[y]))
            },
            quarters: &|(own, window), level| {
                let (own, other) = (self.nodes.quarters(own), windows.quarters(window, level));
                array::from_fn(|index| (own[index], other[index]))
            },
            expected_nodes: other.nodes.count(),
        };
        let root_keys = array::from_fn(|layer| (self.layers[layer], root_windows[layer]));
        rebuild.run(root_keys, self.root, Memory::default(), progress).await
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use futures_lite::future::block_on;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn edits_agree_with_plain_sets() {
        let (mut rng, memory) = (Xoshiro256PlusPlus::seed_from_u64(1), Memory::default());
        let progress = &Progress::default();
        let listed = |set: Result<CellSet, LimitError>| set.unwrap().cells().collect::<HashSet<Cell>>();
        for round in 0..60 {
            let (far, reach) = ([0, -(1 << 61)][round % 2], [9, 70, 300][round % 3]);
            let mut cell =
                || Cell::new(far + rng.random_range(-reach..reach), rng.random_range(-reach..reach));
            let [own, other] =
                [round, 200].map(|count| (0..5 * count).map(|_| cell()).collect::<HashSet<_>>());
            let area = Bounds::around([cell(), cell()]).unwrap();
            let [set, second] = [&own, &other].map(|cells| CellSet::from_cells(cells.clone()).unwrap());

            let (inside, outside) = own.iter().partition(|&&cell| area.contains(cell));
            assert_eq!(
                (listed(set.cropped(area, memory)), listed(set.without_area(area, memory))),
                (inside, outside)
            );
            assert_eq!(listed(block_on(set.with(&second, progress))), &own | &other);
            assert_eq!(listed(block_on(set.without(&second, progress))), &own - &other);
            let centred = block_on(set.centred_on(area.centre(), memory, progress)).unwrap();
            assert_eq!(
                (centred.population(), centred.bounds()),
                (own.len() as u128, Ok(Bounds::around(own.clone())))
            );
            assert!(other.iter().all(|cell| centred.contains(*cell) == own.contains(cell)));
            assert_eq!(listed(block_on(centred.centred_on(area.centre(), memory, progress))), own);
            for orientation in Orientation::all() {
                let expected = own.iter().map(|&cell| orientation.of(cell)).collect();
                assert_eq!(listed(block_on(set.reoriented(orientation, progress))), expected);
            }
        }
    }

    #[test]
    fn a_set_too_large_to_list_is_cut_and_joined() {
        let set = CellSet::filling(Bounds { x: 0, y: 0, width: 1 << 40, height: 1 << 40 }).unwrap();
        let (area, memory) =
            (Bounds { x: 7, y: 1001, width: 10_000_000_001, height: 333_333_333 }, Memory::default());
        let (inside, outside) = (set.cropped(area, memory).unwrap(), set.without_area(area, memory).unwrap());
        assert_eq!(inside.population(), 10_000_000_001 * 333_333_333);
        assert_eq!(block_on(outside.with(&inside, &Progress::default())).unwrap().population(), 1 << 80);
    }

    #[test]
    fn a_small_change_to_a_large_set_adds_few_nodes() {
        let set =
            crate::life::Pattern::soup(1024, 1024, 0.5, &mut Xoshiro256PlusPlus::seed_from_u64(1)).cells;
        let dots = CellSet::from_cells([Cell::new(7, 7), Cell::new(-5000, 9)]).unwrap();
        let changed = block_on(set.with(&dots, &Progress::default())).unwrap();
        let seen = &mut hashbrown::HashSet::new();
        assert_eq!(set.nodes.unshared_bytes(seen), set.nodes.bytes());
        assert!(changed.nodes.unshared_bytes(seen) < set.nodes.bytes() / 4);
        assert!(changed.nodes.count() < set.nodes.count() + 50);
    }
}
