//! Cutting, joining and turning sets, in time that follows their structure and not their population.

use std::{array, hash::Hash};

use hashbrown::HashMap;

use super::{CellSet, Nodes};
use crate::bits::set_bits;
use crate::life::{
    Bounds, Cell, LimitError, Orientation,
    limit::Memory,
    quadtree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, Leaf, NodeId, Placed, Quadtree},
};

/// A node, and its entry in the table of those already made while that grows.
const BYTES_A_NODE: usize = 280;

impl CellSet {
    /// The cells that are inside `area`.
    pub fn cropped(&self, area: Bounds, memory: Memory) -> Result<Self, LimitError> {
        self.masked(area, true, memory)
    }

    /// The cells that are outside `area`.
    pub fn without_area(&self, area: Bounds, memory: Memory) -> Result<Self, LimitError> {
        self.masked(area, false, memory)
    }

    pub fn with(&self, other: &Self, memory: Memory) -> Result<Self, LimitError> {
        self.combined(other, |own, other| own | other, memory)
    }

    pub fn without(&self, other: &Self, memory: Memory) -> Result<Self, LimitError> {
        self.combined(other, |own, other| own & !other, memory)
    }

    /// Turned or flipped about the origin.
    pub fn reoriented(&self, orientation: Orientation, memory: Memory) -> Result<Self, LimitError> {
        let Placed { id, level, left, top } = self.root;
        let (left, top) = if orientation.swaps_axes { (top, left) } else { (left, top) };
        let start = |at: i128, is_negated: bool| if is_negated { 1 - at - (1 << level) } else { at };
        let (left, top) = (start(left, orientation.negates_x), start(top, orientation.negates_y));
        let place = |x: usize, y: usize, side: usize| {
            let last = side as i64 - 1;
            let to = orientation.within(Cell::new(x as i64, y as i64), Cell::new(last, last));
            (to.x as usize, to.y as usize)
        };
        let recipe = Recipe {
            is_empty: &|id| id == EMPTY,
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
        };
        recipe.make(id, Placed { id, level, left, top }, memory)
    }

    fn masked(&self, area: Bounds, keeps_inside: bool, memory: Memory) -> Result<Self, LimitError> {
        // Each node goes with the columns and the rows of the area that lie in it.
        let clip = |[from, to]: [i128; 2], start: i128, level: u32| {
            [from, to].map(|at| (at - start).clamp(0, 1 << level))
        };
        let part = |id, columns: [i128; 2], rows: [i128; 2]| {
            if columns[0] == columns[1] || rows[0] == rows[1] {
                (id, [0; 2], [0; 2])
            } else {
                (id, columns, rows)
            }
        };
        let recipe = Recipe {
            is_empty: &|(id, columns, _)| id == EMPTY || (keeps_inside && columns == [0; 2]),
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
                    part(self.nodes.quarters(id)[index], half(columns, index % 2), half(rows, index / 2))
                })
            },
        };
        let Placed { id, level, left, top } = self.root;
        let span = |start: i64, length: u64| [start.into(), i128::from(start) + i128::from(length)];
        let whole = part(
            id,
            clip(span(area.x, area.width), left, level),
            clip(span(area.y, area.height), top, level),
        );
        recipe.make(whole, self.root, memory.less(self.nodes.bytes()))
    }

    fn combined(&self, other: &Self, row: fn(u16, u16) -> u16, memory: Memory) -> Result<Self, LimitError> {
        let middle = self.bounds()?.or(other.bounds()?).map(Bounds::centre).unwrap_or_default();
        let level = self.level_round(middle)?.max(other.level_round(middle)?);
        let (own, other) = (self.aligned(middle, level, memory)?, other.aligned(middle, level, memory)?);
        let recipe = Recipe {
            is_empty: &|pair| pair == (EMPTY, EMPTY),
            leaf: &|(first, second)| {
                let (first, second) = (own.nodes.leaf(first), other.nodes.leaf(second));
                array::from_fn(|y| row(first[y], second[y]))
            },
            quarters: &|(first, second), _| {
                array::from_fn(|index| {
                    (own.nodes.quarters(first)[index], other.nodes.quarters(second)[index])
                })
            },
        };
        recipe.make(
            (own.root.id, other.root.id),
            own.root,
            memory.less(own.nodes.bytes() + other.nodes.bytes()),
        )
    }
}

/// How to make a new tree. A `Part` is all that decides one of its nodes, so equal parts are made once.
struct Recipe<'a, Part> {
    is_empty: &'a dyn Fn(Part) -> bool,
    leaf: &'a dyn Fn(Part) -> Leaf,
    /// Given the level of the part.
    quarters: &'a dyn Fn(Part, u32) -> [Part; 4],
}

impl<Part: Copy + Eq + Hash> Recipe<'_, Part> {
    /// The new root takes the place and level of `root`.
    fn make(&self, whole: Part, root: Placed, memory: Memory) -> Result<CellSet, LimitError> {
        let mut nodes = Nodes::default();
        let id = self.node(whole, root.level, &mut nodes, &mut HashMap::new(), memory)?;
        Ok(CellSet::new(nodes, Placed { id, ..root }))
    }

    fn node(
        &self,
        part: Part,
        level: u32,
        nodes: &mut Nodes,
        made: &mut HashMap<(Part, u32), NodeId>,
        memory: Memory,
    ) -> Result<NodeId, LimitError> {
        if (self.is_empty)(part) {
            return Ok(EMPTY);
        }
        if let Some(&id) = made.get(&(part, level)) {
            return Ok(id);
        }
        memory.fits(made.len(), BYTES_A_NODE)?;
        let id = if level == LEAF_LEVEL {
            nodes.add_leaf((self.leaf)(part))
        } else {
            let mut quarters = [EMPTY; 4];
            for (quarter, part) in quarters.iter_mut().zip((self.quarters)(part, level)) {
                *quarter = self.node(part, level - 1, nodes, made, memory)?;
            }
            nodes.add_branch(quarters)
        };
        made.insert((part, level), id);
        Ok(id)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn edits_agree_with_plain_sets() {
        let (mut rng, memory) = (Xoshiro256PlusPlus::seed_from_u64(1), Memory::default());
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
            assert_eq!(listed(set.with(&second, memory)), &own | &other);
            assert_eq!(listed(set.without(&second, memory)), &own - &other);
            for orientation in Orientation::all() {
                let expected = own.iter().map(|&cell| orientation.of(cell)).collect();
                assert_eq!(listed(set.reoriented(orientation, memory)), expected);
            }
        }
    }

    #[test]
    fn a_set_too_large_to_list_is_cut_and_joined() {
        let mut nodes = Nodes::default();
        let full = nodes.add_leaf([u16::MAX; LEAF_SIDE]);
        let id = (LEAF_LEVEL..40).fold(full, |id, _| nodes.add_branch([id; 4]));
        let set = CellSet::new(nodes, Placed { id, level: 40, left: 0, top: 0 });
        let (area, memory) =
            (Bounds { x: 7, y: 1001, width: 10_000_000_001, height: 333_333_333 }, Memory::default());
        let (inside, outside) = (set.cropped(area, memory).unwrap(), set.without_area(area, memory).unwrap());
        assert_eq!(inside.population(), 10_000_000_001 * 333_333_333);
        assert_eq!(outside.with(&inside, memory).unwrap().population(), 1 << 80);
    }
}
