//! Every square that HashLife has met, with what it becomes, within a memory cap.

use hashbrown::HashMap;

use super::table::{PLACES_TAKEN, Table};
use crate::{
    life::{
        LimitError,
        limit::Memory,
        quadtree::{EMPTY, Leaf, NodeId, Quadtree, Quarters},
    },
    platform::Pages,
};

/// Set in the id of a leaf, so that equal quarters are always of equal level.
pub(super) const LEAF: NodeId = 1 << 31;
/// The most squares that are computed side by side.
pub(super) const BATCH: usize = 64;

/// More would seldom find work.
pub(super) const MAX_THREADS: usize = 4;

/// What may be added after a check for room: a batch from each thread, and the padding round the deepest tree.
const SLACK: usize = MAX_THREADS * (5 * BATCH + PLACES_TAKEN) + 1000;

/// A branch is its four quarters and then its [`RESULT`].
type Branches = Table<4, 5>;
type Leaves = Table<8, 8>;

/// Which word of a branch is its middle half, after as many generations as a quarter of its side.
pub(super) const RESULT: usize = 4;

const BYTES_PER_BRANCH: usize = Branches::ITEM_BYTES + size_of::<u64>();
/// With the room that a hash map keeps free, and needs while it grows.
const BYTES_PER_SHORT_RESULT: usize = 48;

/// The id of the leaf at a place in their table.
#[inline]
pub(super) fn leaf_id(place: u32) -> NodeId {
    if place == 0 { EMPTY } else { place | LEAF }
}

pub(super) struct Store {
    pub branches: Branches,
    pub leaves: Leaves,
    /// Results after fewer generations than the full number, by branch and power of two. They are all
    /// kept, so going back to an earlier speed finds its work still there.
    pub short_results: HashMap<(NodeId, u32), NodeId>,
    /// For each branch, one more than its population, or zero if it has not been counted. Those that do not fit are in `crowded`.
    pub populations: Pages<u64>,
    pub crowded: HashMap<NodeId, u128>,
    /// Where leaves hold states: the bits of which any makes a cell count.
    pub counted_bits: Option<u8>,
    pub memory: Memory,
}

/// How many of each thing there may be before the next look at memory.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub branches: usize,
    pub leaves: usize,
    pub short_results: usize,
}

impl Store {
    pub fn new(counted_bits: Option<u8>, memory: Memory) -> Result<Self, LimitError> {
        let with_room_for = |most: usize| {
            let (branches, mut populations) = (Table::new(most)?, Pages::reserve(most)?);
            populations.commit(branches.capacity())?;
            Some(Self {
                branches,
                leaves: Table::new(most)?,
                short_results: HashMap::new(),
                populations,
                crowded: HashMap::new(),
                counted_bits,
                memory,
            })
        };
        // Some systems will not even set aside addresses beyond the memory that they have.
        let most = (memory.cap() / BYTES_PER_BRANCH).min(1 << 29);
        (0..8).find_map(|halvings| with_room_for((most >> halvings) + 4 * SLACK)).ok_or(memory.exceeded())
    }

    pub fn bytes(&self) -> usize {
        self.branches.count() * BYTES_PER_BRANCH
            + self.leaves.count() * size_of::<Leaf>()
            + self.short_results.len() * BYTES_PER_SHORT_RESULT
            + self.branches.index_bytes()
            + self.leaves.index_bytes()
    }

    /// Grows what is full, if the cap allows. `None` means that garbage must be collected first.
    pub fn room(&mut self) -> Option<Room> {
        fn grow<const KEY: usize, const WORDS: usize>(
            table: &mut Table<KEY, WORDS>,
            free: usize,
        ) -> Option<()> {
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
            short_results: self.short_results.len() + share(BYTES_PER_SHORT_RESULT),
        };
        let is_roomy = self.free() > self.memory.free() / 64;
        (is_roomy && room.branches > self.branches.count() && room.leaves > self.leaves.count())
            .then_some(room)
    }

    fn free(&self) -> usize {
        self.memory.free().saturating_sub(self.bytes())
    }

    /// There must be room.
    pub fn join(&mut self, quarters: Quarters) -> NodeId {
        self.branches.view().find(&quarters)
    }

    /// There must be room.
    pub fn intern(&mut self, leaf: Leaf) -> NodeId {
        leaf_id(self.leaves.view().find(&bytemuck::cast(leaf)))
    }

    /// Counts the cells of `id` and of everything in it, for [`Self::population`] to give.
    pub fn count(&mut self, id: NodeId) -> u128 {
        if id == EMPTY || id & LEAF != 0 || self.populations[id as usize] > 0 {
            return self.population(id);
        }
        let total =
            self.quarters(id).into_iter().fold(0, |total, quarter| self.count(quarter).saturating_add(total));
        self.populations[id as usize] = total.saturating_add(1).min(u64::MAX.into()) as u64;
        if self.populations[id as usize] == u64::MAX {
            self.crowded.insert(id, total);
        }
        total
    }

    #[inline]
    pub fn population(&self, id: NodeId) -> u128 {
        if let Some(bits) = self.counted_bits.filter(|_| id & LEAF != 0) {
            return self.leaf(id).iter().filter(|&&state| state as u8 & bits != 0).count() as u128;
        }
        if id & LEAF != 0 {
            return bytemuck::cast::<_, [u64; 4]>(self.leaf(id))
                .map(u64::count_ones)
                .iter()
                .sum::<u32>()
                .into();
        }
        match self.populations[id as usize] {
            u64::MAX => self.crowded[&id],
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
