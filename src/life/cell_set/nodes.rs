//! [`Nodes`], the append-only arena that stores a set's leaves and branches. An edited set starts from a
//! clone of the arena, which shares nearly all of its memory with the original.

use std::{array, mem, sync::Arc};

use crate::life::{
    block::{Block, LAYERS, pack, unpack},
    quadtree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, Leaf, NodeId, Quadtree, Quarters},
};

const CHUNK_LEN: usize = 512;

/// The nodes that describe one square: one for each [layer](LAYERS).
pub(crate) type Layers = [NodeId; LAYERS];

/// The state of each cell of a leaf, indexed as `[y][x]`.
pub(crate) type LeafStates = [[u8; LEAF_SIDE]; LEAF_SIDE];

/// An append-only persistent vector. A clone shares the full chunks, and copies only the last, partial one.
#[derive(Clone, Debug)]
struct ChunkedVec<T> {
    full: Vec<Arc<[T]>>,
    last: Vec<T>,
}

impl<T: Copy> ChunkedVec<T> {
    fn starting_with(first: T) -> Self {
        Self { full: Vec::new(), last: vec![first] }
    }

    fn len(&self) -> usize {
        self.full.len() * CHUNK_LEN + self.last.len()
    }

    #[inline]
    fn get(&self, id: NodeId) -> &T {
        &self.full.get(id as usize / CHUNK_LEN).map_or(&self.last[..], |chunk| chunk)[id as usize % CHUNK_LEN]
    }

    /// Returns the size of the chunks that are not in `seen`, and adds them to it. The search stops at the
    /// last shared chunk, because vectors that share a chunk also share all earlier ones.
    #[cfg(any(feature = "gui", test))]
    fn unshared_bytes(&self, seen: &mut hashbrown::HashSet<*const ()>) -> usize {
        let chunks = self.full.iter().rev().take_while(|chunk| seen.insert(chunk.as_ptr().cast())).count();
        (chunks * CHUNK_LEN + self.last.len()) * size_of::<T>()
    }

    fn push(&mut self, item: T) -> NodeId {
        if self.last.len() == CHUNK_LEN {
            self.full.push(mem::replace(&mut self.last, Vec::with_capacity(CHUNK_LEN)).into());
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

/// Leaves and branches are numbered separately, so a [`NodeId`] has meaning only with its level. In both
/// lists, index 0 is [`EMPTY`]. A branch caches its population, so it must be used at one level only.
#[derive(Clone, Debug)]
pub(crate) struct Nodes {
    leaves: ChunkedVec<Leaf>,
    branches: ChunkedVec<Branch>,
}

impl Default for Nodes {
    fn default() -> Self {
        Self {
            leaves: ChunkedVec::starting_with([0; LEAF_SIDE]),
            branches: ChunkedVec::starting_with(Branch { quarters: [EMPTY; 4], population: 0 }),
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

    /// Adds a branch of the given `level`, whose quarters are one level lower.
    pub fn add_branch(&mut self, quarters: Quarters, level: u32) -> NodeId {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let population =
            quarters.iter().map(|&id| self.population(id, level - 1)).fold(0, u128::saturating_add);
        self.branches.push(Branch { quarters, population })
    }

    /// Adds a leaf to each layer that `states` needs. The inverse of [`Self::states`].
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

    /// Adds a branch of the given `level` in each layer. The inverse of [`Self::split`].
    pub fn join(&mut self, quarters: [Layers; 4], level: u32) -> Layers {
        array::from_fn(|layer| self.add_branch(quarters.map(|quarter| quarter[layer]), level))
    }

    /// Returns the four quarters of a square, each with all its layers.
    pub fn split(&self, branches: Layers) -> [Layers; 4] {
        let quarters = branches.map(|id| self.quarters(id));
        array::from_fn(|index| quarters.map(|quarters| quarters[index]))
    }

    /// Adds the subtree for the square of `level` whose top left cell is at (`x`, `y`) in a block's `rows`.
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

    /// Returns the bytes that this arena does not share with those recorded in `seen`, and records it there.
    /// Summing this over several sets counts shared memory once.
    #[cfg(any(feature = "gui", test))]
    pub fn unshared_bytes(&self, seen: &mut hashbrown::HashSet<*const ()>) -> usize {
        let is_new = seen.insert(std::ptr::from_ref(self).cast());
        if is_new { self.leaves.unshared_bytes(seen) + self.branches.unshared_bytes(seen) } else { 0 }
    }
}
