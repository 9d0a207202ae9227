//! Every square that HashLife has met, with what it becomes, within a memory cap.

use bytemuck::{Pod, Zeroable};
use hashbrown::HashMap;

use super::table::{Item, Table, fold};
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
/// A result that has not been computed.
pub(super) const UNKNOWN: NodeId = NodeId::MAX;

/// The most squares that are computed side by side.
pub(super) const BATCH: usize = 64;

/// What may be added after a check for room: a batch, and the padding round the deepest tree.
const SLACK: usize = 5 * BATCH + 1000;

const BYTES_A_BRANCH: usize = size_of::<Branch>() + size_of::<u64>();
/// With the room that a hash map keeps free, and needs while it grows.
const BYTES_A_SHORT_RESULT: usize = 48;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Branch {
    pub quarters: Quarters,
    /// The middle half of the square, after as many generations as a quarter of its side.
    pub result: NodeId,
}

impl Branch {
    #[inline]
    pub fn of(quarters: Quarters) -> Self {
        Self { quarters, result: UNKNOWN }
    }
}

impl Item for Branch {
    #[inline]
    fn hash(&self) -> u64 {
        let [north, south] = bytemuck::cast(self.quarters);
        fold(north, south).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

impl Item for Leaf {
    #[inline]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = bytemuck::cast(*self);
        fold(fold(a, b), fold(c, d).rotate_left(23))
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

pub(super) struct Store {
    pub branches: Table<Branch>,
    pub leaves: Table<Leaf>,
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
        let most = (memory.cap() / BYTES_A_BRANCH).min(1 << 29);
        (0..8).find_map(|halvings| with_room_for((most >> halvings) + 4 * SLACK)).ok_or(memory.exceeded())
    }

    pub fn bytes(&self) -> usize {
        self.branches.count * BYTES_A_BRANCH
            + self.leaves.count * size_of::<Leaf>()
            + self.short_results.len() * BYTES_A_SHORT_RESULT
            + self.branches.index_bytes()
            + self.leaves.index_bytes()
    }

    /// Grows what is full, if the cap allows. `None` means that garbage must be collected first.
    pub fn room(&mut self) -> Option<Room> {
        fn grow<T: Item>(table: &mut Table<T>, free: usize) -> Option<()> {
            if table.count + 2 * SLACK <= table.capacity() {
                return Some(());
            }
            // Small indexes grow faster, since each growth is a pass over every item.
            let factor = if table.slots() < 1 << 22 && 16 * table.index_bytes() < free { 4 } else { 2 };
            let fits = factor * table.index_bytes() < free && table.slots() / 2 < table.items.reserved();
            fits.then(|| table.reindex(factor * table.slots()))?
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
            branches: within(self.branches.count, share(BYTES_A_BRANCH), self.branches.capacity()),
            leaves: within(self.leaves.count, share(size_of::<Leaf>()), self.leaves.capacity()),
            short_results: self.short_results.len() + share(BYTES_A_SHORT_RESULT),
        };
        let is_roomy = self.free() > self.memory.free() / 64;
        (is_roomy && room.branches > self.branches.count && room.leaves > self.leaves.count).then_some(room)
    }

    fn free(&self) -> usize {
        self.memory.free().saturating_sub(self.bytes())
    }

    /// There must be room.
    pub fn join(&mut self, quarters: Quarters) -> NodeId {
        let branch = Branch::of(quarters);
        if quarters == [EMPTY; 4] { EMPTY } else { self.branches.view().find(&branch, branch.hash()) }
    }

    /// There must be room.
    pub fn intern(&mut self, leaf: Leaf) -> NodeId {
        if leaf == Leaf::default() { EMPTY } else { self.leaves.view().find(&leaf, leaf.hash()) | LEAF }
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
        self.branches.items[branch as usize].quarters
    }

    #[inline]
    fn leaf(&self, leaf: NodeId) -> Leaf {
        self.leaves.items[(leaf & !LEAF) as usize]
    }
}
