//! The nodes of a set's tree. A changed copy shares nearly all of them with its original.

use std::{array, mem, sync::Arc};

use hashbrown::HashSet;

use crate::life::{
    block::{Block, LAYERS, pack, unpack},
    quadtree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, Leaf, NodeId, Quadtree, Quarters},
};

const CHUNK: usize = 512;

/// The node for one square in each [layer](LAYERS).
pub(crate) type Layers = [NodeId; LAYERS];

/// The cells of a leaf, by row.
pub(crate) type LeafStates = [[u8; LEAF_SIDE]; LEAF_SIDE];

/// A persistent vector that only grows: a copy shares the chunks that are full.
#[derive(Clone, Debug)]
struct Chunks<T> {
    full: Vec<Arc<[T]>>,
    last: Vec<T>,
}

impl<T: Copy> Chunks<T> {
    fn starting_with(first: T) -> Self {
        Self { full: Vec::new(), last: vec![first] }
    }

    fn len(&self) -> usize {
        self.full.len() * CHUNK + self.last.len()
    }

    #[inline]
    fn get(&self, id: NodeId) -> &T {
        &self.full.get(id as usize / CHUNK).map_or(&self.last[..], |chunk| chunk)[id as usize % CHUNK]
    }

    /// Two that share a chunk share all those before it.
    fn unshared_bytes(&self, seen: &mut HashSet<*const ()>) -> usize {
        let chunks = self.full.iter().rev().take_while(|chunk| seen.insert(chunk.as_ptr().cast())).count();
        (chunks * CHUNK + self.last.len()) * size_of::<T>()
    }

    fn push(&mut self, item: T) -> NodeId {
        if self.last.len() == CHUNK {
            self.full.push(mem::replace(&mut self.last, Vec::with_capacity(CHUNK)).into());
        }
        self.last.push(item);
        (self.len() - 1) as NodeId
    }
}

#[derive(Clone, Copy, Debug)]
struct Branch {
    quarters: Quarters,
    population: u128,
}

/// A branch must be used at one level only.
#[derive(Clone, Debug)]
pub(crate) struct Nodes {
    leaves: Chunks<Leaf>,
    branches: Chunks<Branch>,
}

impl Default for Nodes {
    fn default() -> Self {
        Self {
            leaves: Chunks::starting_with([0; LEAF_SIDE]),
            branches: Chunks::starting_with(Branch { quarters: [EMPTY; 4], population: 0 }),
        }
    }
}

impl Quadtree for Nodes {
    #[inline]
    fn quarters(&self, branch: NodeId) -> Quarters {
        self.branches.get(branch).quarters
    }

    #[inline]
    fn leaf(&self, leaf: NodeId) -> Leaf {
        *self.leaves.get(leaf)
    }
}

impl Nodes {
    pub fn add_leaf(&mut self, leaf: Leaf) -> NodeId {
        if leaf == [0; LEAF_SIDE] { EMPTY } else { self.leaves.push(leaf) }
    }

    /// `level` is the branch's own.
    pub fn add_branch(&mut self, quarters: Quarters, level: u32) -> NodeId {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let population =
            quarters.iter().map(|&id| self.population(id, level - 1)).fold(0, u128::saturating_add);
        self.branches.push(Branch { quarters, population })
    }

    pub fn add_states(&mut self, states: &LeafStates) -> Layers {
        let rows = states.map(|row| pack(&row));
        array::from_fn(|layer| self.add_leaf(rows.map(|row| row[layer] as u16)))
    }

    pub fn states(&self, leaves: Layers) -> LeafStates {
        let mut states = LeafStates::default();
        for (layer, id) in leaves.into_iter().enumerate().filter(|&(_, id)| id != EMPTY) {
            states.iter_mut().zip(self.leaf(id)).for_each(|(row, bits)| unpack(layer, bits.into(), row));
        }
        states
    }

    /// `level` is that of the whole.
    pub fn join(&mut self, quarters: [Layers; 4], level: u32) -> Layers {
        array::from_fn(|layer| self.add_branch(quarters.map(|quarter| quarter[layer]), level))
    }

    pub fn split(&self, branches: Layers) -> [Layers; 4] {
        let quarters = branches.map(|id| self.quarters(id));
        array::from_fn(|index| quarters.map(|quarters| quarters[index]))
    }

    /// The node for the square of `rows` that starts at `x`, `y`.
    pub(super) fn add_square(&mut self, rows: &[u64; Block::SIDE], x: usize, y: usize, level: u32) -> NodeId {
        if level == LEAF_LEVEL {
            return self.add_leaf(array::from_fn(|row| (rows[y + row] >> x) as u16));
        }
        let half = 1 << (level - 1);
        let quarters = array::from_fn(|index| {
            self.add_square(rows, x + index % 2 * half, y + index / 2 * half, level - 1)
        });
        self.add_branch(quarters, level)
    }

    #[inline]
    pub(super) fn population(&self, id: NodeId, level: u32) -> u128 {
        match (id, level) {
            (EMPTY, _) => 0,
            (_, LEAF_LEVEL) => {
                bytemuck::cast::<_, [u64; 4]>(self.leaf(id)).map(u64::count_ones).iter().sum::<u32>().into()
            }
            _ => self.branches.get(id).population,
        }
    }

    pub(super) fn branch_count(&self) -> usize {
        self.branches.len()
    }

    pub(super) fn count(&self) -> usize {
        self.leaves.len() + self.branches.len()
    }

    pub fn bytes(&self) -> usize {
        self.leaves.len() * size_of::<Leaf>() + self.branches.len() * size_of::<Branch>()
    }

    /// The bytes that are not shared with any nodes in `seen`, to which these are added.
    pub fn unshared_bytes(&self, seen: &mut HashSet<*const ()>) -> usize {
        let is_new = seen.insert(std::ptr::from_ref(self).cast());
        if is_new { self.leaves.unshared_bytes(seen) + self.branches.unshared_bytes(seen) } else { 0 }
    }
}
