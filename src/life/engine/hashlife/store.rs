//! Every square that HashLife has met, with its result, kept within a memory cap.

use hashbrown::HashMap;

use super::table::{InternTable, PLACES_PER_CLAIM};
use crate::{
    life::{
        LimitError,
        limit::Memory,
        quadtree::{EMPTY, Leaf, NodeId, Quadtree, Quarters},
    },
    platform::{Instant, Pages},
};

/// This bit is set in the id of a leaf, so that branches with equal quarters are always of equal level.
pub(super) const LEAF: NodeId = 1 << 31;
/// The most squares that are computed together. An estimate: more overlap their cache misses better, until
/// the buffers outgrow the cache.
pub(super) const BATCH: usize = 64;

/// An estimate of how many threads can find work. Nothing has been measured on more than two cores.
pub(super) const MAX_THREADS: usize = 4;

/// The nodes that may be added after a check for room: a batch from each thread, and the padding of the
/// deepest tree.
const SLACK: usize = MAX_THREADS * (5 * BATCH + PLACES_PER_CLAIM) + 1000;

/// A branch is its four quarters and then its [`RESULT`].
type Branches = InternTable<4, 5>;
type Leaves = InternTable<8, 8>;

/// The index of a branch's result: its middle, after as many generations as a quarter of its side.
pub(super) const RESULT: usize = 4;

const BYTES_PER_BRANCH: usize = Branches::ITEM_BYTES + size_of::<u64>();
/// An entry's size, with an allowance for the room that a hash map keeps free and needs while it grows.
const BYTES_PER_SHORT_RESULT: usize = 48;

/// Returns the id of the leaf at `place` in the table of leaves.
#[inline]
pub(super) fn leaf_id(place: u32) -> NodeId {
    if place == 0 { EMPTY } else { place | LEAF }
}

pub(super) struct Store {
    pub branches: Branches,
    pub leaves: Leaves,
    /// Results after fewer generations than the full number, by branch and power of two. Those of every power
    /// are kept, so returning to an earlier step size finds its work still there.
    pub short_results: HashMap<(NodeId, u32), NodeId>,
    /// For each branch, its population plus one, or zero if it has not been counted. `u64::MAX` means that it
    /// is in `huge_populations`.
    pub populations: Pages<u64>,
    pub huge_populations: HashMap<NodeId, u128>,
    /// If leaves hold states, a cell counts in the population when its state has any of these bits.
    pub counted_bits: Option<u8>,
    pub memory: Memory,
}

/// The counts that may be reached before memory must be checked again.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub branches: usize,
    pub leaves: usize,
    /// The two together. Memory does not limit that, but a trial may.
    pub nodes: usize,
    pub short_results: usize,
}

impl Store {
    pub fn new(counted_bits: Option<u8>, memory: Memory) -> Result<Self, LimitError> {
        let with_room_for = |max_nodes: usize| {
            let (branches, mut populations) = (InternTable::new(max_nodes)?, Pages::reserve(max_nodes)?);
            populations.commit(branches.capacity())?;
            Some(Self {
                branches,
                leaves: InternTable::new(max_nodes)?,
                short_results: HashMap::new(),
                populations,
                huge_populations: HashMap::new(),
                counted_bits,
                memory,
            })
        };
        // Some systems refuse to reserve more address space than they have memory, so try ever smaller
        // amounts.
        let max_nodes = (memory.cap() / BYTES_PER_BRANCH).min(1 << 29);
        (0..8)
            .find_map(|halvings| with_room_for((max_nodes >> halvings) + 4 * SLACK))
            .ok_or(memory.exceeded())
    }

    pub fn bytes(&self) -> usize {
        self.branches.count() * BYTES_PER_BRANCH
            + self.leaves.count() * size_of::<Leaf>()
            + self.short_results.len() * BYTES_PER_SHORT_RESULT
            + self.branches.index_bytes()
            + self.leaves.index_bytes()
    }

    /// Grows any table that is full, if the cap allows. Returns `None` if garbage must be collected first.
    pub fn room(&mut self) -> Option<Room> {
        fn grow<const KEY: usize, const WORDS: usize>(
            table: &mut InternTable<KEY, WORDS>,
            free: usize,
        ) -> Option<()> {
            table.commit_ahead()?;
            if table.count() + 2 * SLACK <= table.capacity() {
                return Some(());
            }
            // Small indexes grow faster, since each growth is a pass over every item.
            let factor = if table.index_bytes() < (1 << 23).min(free / 16) { 4 } else { 2 };
            (factor * table.index_bytes() < free).then(|| table.grow(factor))?
        }
        let free = self.free();
        grow(&mut self.branches, free)?;
        self.populations.commit(self.branches.capacity())?;
        let free = self.free();
        grow(&mut self.leaves, free)?;

        let share = |bytes: usize| self.free() / 4 / bytes;
        let within =
            |count: usize, share: usize, capacity: usize| (count + share).min(capacity.saturating_sub(SLACK));
        let room = Room {
            branches: within(self.branches.count(), share(BYTES_PER_BRANCH), self.branches.capacity()),
            leaves: within(self.leaves.count(), share(size_of::<Leaf>()), self.leaves.capacity()),
            nodes: usize::MAX,
            short_results: self.short_results.len() + share(BYTES_PER_SHORT_RESULT),
        };
        let is_roomy = self.free() > self.memory.free() / 64;
        (is_roomy && room.branches > self.branches.count() && room.leaves > self.leaves.count())
            .then_some(room)
    }

    /// Goes on with any index that growth or a collection has emptied. Returns false if the deadline came first.
    /// Otherwise the next node to be added would wait for all of that work.
    pub fn index_until(&mut self, deadline: Option<Instant>) -> bool {
        self.branches.index_until(deadline) && self.leaves.index_until(deadline)
    }

    fn free(&self) -> usize {
        self.memory.free().saturating_sub(self.bytes())
    }

    /// Returns the branch with these `quarters`, adding it if it is new. Check [`Self::room`] first.
    pub fn join(&mut self, quarters: Quarters) -> NodeId {
        self.branches.view().find(&quarters)
    }

    /// Returns the id of `leaf`, adding it if it is new. Check [`Self::room`] first.
    pub fn intern(&mut self, leaf: Leaf) -> NodeId {
        leaf_id(self.leaves.view().find(&bytemuck::cast(leaf)))
    }

    /// Counts the cells of `id` and of every node in it, so that [`Self::population`] can look them up.
    pub fn count(&mut self, id: NodeId) -> u128 {
        if id == EMPTY || id & LEAF != 0 || self.populations[id as usize] > 0 {
            return self.population(id);
        }
        let total =
            self.quarters(id).into_iter().fold(0, |total, quarter| self.count(quarter).saturating_add(total));
        self.populations[id as usize] = total.saturating_add(1).min(u64::MAX.into()) as u64;
        if self.populations[id as usize] == u64::MAX {
            self.huge_populations.insert(id, total);
        }
        total
    }

    #[inline]
    pub fn population(&self, id: NodeId) -> u128 {
        if let Some(bits) = self.counted_bits.filter(|_| id & LEAF != 0) {
            return self.leaf(id).iter().filter(|&&state| state as u8 & bits != 0).count() as u128;
        }
        if id & LEAF != 0 {
            let words: [u64; 4] = bytemuck::cast(self.leaf(id));
            return words.map(u64::count_ones).iter().sum::<u32>().into();
        }
        match self.populations[id as usize] {
            u64::MAX => self.huge_populations[&id],
            one_more => one_more.saturating_sub(1).into(),
        }
    }
}

impl Quadtree for Store {
    #[inline]
    fn quarters(&self, branch: NodeId) -> Quarters {
        let [quarters @ .., _] = self.branches.items[branch as usize];
        quarters
    }

    #[inline]
    fn leaf(&self, leaf: NodeId) -> Leaf {
        bytemuck::cast(self.leaves.items[(leaf & !LEAF) as usize])
    }
}
