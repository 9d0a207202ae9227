//! Mark-and-compact garbage collection for HashLife. Survivors slide down to close the gaps, keeping their
//! order.
//!
//! A collection takes many frames' time. Most of that goes to marking and to rebuilding the indexes, which leave
//! the nodes readable, and so can stop at a deadline and go on later. Only the sliding is done in one piece.

use super::{
    store::{LEAF, RESULT, Store},
    table::UNKNOWN,
};
use crate::{
    bits::set_bits,
    life::{
        LimitError,
        engine::has_passed,
        quadtree::{EMPTY, NodeId, Quadtree},
    },
    platform::Instant,
};

/// What a collection keeps besides the nodes that are in use.
struct Policy {
    /// The share of the branches, in twelfths and newest first, that are kept if they have a result.
    newest_twelfths: usize,
    keeps_results: bool,
    /// The policy is taken only if at most this many tenths of the nodes survive.
    max_tenths: usize,
}

/// Results that the root does not lead to may still be used, above all the newest. So each policy keeps less than
/// the one before, and the first that frees enough is taken. The fractions are estimates.
const POLICIES: [Policy; 4] = [
    Policy { newest_twelfths: 4, keeps_results: true, max_tenths: 6 },
    Policy { newest_twelfths: 1, keeps_results: true, max_tenths: 6 },
    Policy { newest_twelfths: 0, keeps_results: true, max_tenths: 6 },
    Policy { newest_twelfths: 0, keeps_results: false, max_tenths: 9 },
];

/// The nodes that are visited between two reads of the clock, in about a millisecond.
const VISITS_PER_SLICE: usize = 1 << 16;

/// A mark bit for each node of one kind. `before` counts the marks before each word, so a node's new place is
/// a rank query.
struct MarkBits {
    words: Vec<u64>,
    before: Vec<u32>,
}

impl MarkBits {
    fn new(count: usize) -> Self {
        let mut words = vec![0; count.div_ceil(64)];
        words[0] = 1;
        Self { words, before: Vec::new() }
    }

    fn contains(&self, place: usize) -> bool {
        self.words[place / 64] >> (place % 64) & 1 == 1
    }

    /// Fills in `before` once marking is over, and returns the number of marks.
    fn finish(&mut self) -> usize {
        let mut total = 0;
        self.before.reserve_exact(self.words.len());
        for word in &self.words {
            self.before.push(total);
            total += word.count_ones();
        }
        total as usize
    }

    /// Moves the marked items to their new places, and returns how many there are.
    fn compact<T: Copy>(&self, items: &mut [T], update: impl Fn(T) -> T) -> usize {
        let mut kept = 0;
        for (word, &marks) in self.words.iter().enumerate() {
            for bit in set_bits(marks) {
                items[kept] = update(items[64 * word + bit]);
                kept += 1;
            }
        }
        kept
    }

    fn new_place(&self, place: usize) -> u32 {
        self.before[place / 64] + (self.words[place / 64] & !(u64::MAX << (place % 64))).count_ones()
    }
}

struct Survivors {
    branches: MarkBits,
    leaves: MarkBits,
}

impl Survivors {
    fn none_of(store: &Store) -> Self {
        Self { branches: MarkBits::new(store.branches.count()), leaves: MarkBits::new(store.leaves.count()) }
    }

    /// Marks `id`, and returns whether it was marked already.
    fn mark(&mut self, id: NodeId) -> bool {
        let (marks, place) =
            (if id & LEAF == 0 { &mut self.branches } else { &mut self.leaves }, (id & !LEAF) as usize);
        let was_marked = marks.contains(place);
        marks.words[place / 64] |= 1 << (place % 64);
        was_marked
    }

    /// Returns the id that a node will have after compaction, or [`UNKNOWN`] if it does not survive.
    fn new_id(&self, id: NodeId) -> NodeId {
        let (marks, place) =
            (if id & LEAF == 0 { &self.branches } else { &self.leaves }, (id & !LEAF) as usize);
        if id != UNKNOWN && marks.contains(place) { marks.new_place(place) | id & LEAF } else { UNKNOWN }
    }
}

/// A collection that is still marking. No node may be added to the store until it is over or dropped.
pub(super) struct Collection {
    /// The nodes that every policy keeps.
    in_use: Vec<NodeId>,
    /// An index into [`POLICIES`].
    policy: usize,
    survivors: Survivors,
    /// The nodes that are known to survive, and have still to be visited.
    pending: Vec<NodeId>,
}

impl Collection {
    /// Begins a collection that keeps `root`, the `pinned` nodes of a step in progress, and their results after
    /// `2^power` generations. It keeps other results too, as far as that still frees enough.
    pub fn new(store: &Store, root: NodeId, pinned: &[NodeId], power: u32) -> Self {
        let results = pinned.iter().filter(|&&id| id & LEAF == 0).flat_map(|&id| {
            [
                store.branches.items[id as usize][RESULT],
                store.short_results.get(&(id, power)).copied().unwrap_or(EMPTY),
            ]
        });
        Self::with_policy(store, pinned.iter().copied().chain(results).chain([root]).collect(), 0)
    }

    fn with_policy(store: &Store, in_use: Vec<NodeId>, policy: usize) -> Self {
        let count = store.branches.count();
        let newest = count - count / 12 * POLICIES[policy].newest_twelfths..count;
        let newest = newest.filter(|&place| store.branches.items[place][RESULT] != UNKNOWN);
        let pending = in_use.iter().copied().chain(newest.map(|place| place as NodeId)).collect();
        Self { in_use, policy, survivors: Survivors::none_of(store), pending }
    }

    /// Goes on collecting, and at the end updates `root` to its new id. Returns what is left to do if the
    /// deadline came first.
    pub fn run(
        mut self,
        store: &mut Store,
        root: &mut NodeId,
        deadline: Option<Instant>,
    ) -> Result<Option<Self>, LimitError> {
        loop {
            if self.pending.is_empty() {
                let kept = self.survivors.branches.finish() + self.survivors.leaves.finish();
                if 10 * kept
                    <= POLICIES[self.policy].max_tenths * (store.branches.count() + store.leaves.count())
                {
                    return store.compact(&self.survivors, root).map(|()| None);
                }
                if self.policy + 1 == POLICIES.len() {
                    return Err(store.memory.exceeded());
                }
                self = Self::with_policy(store, self.in_use, self.policy + 1);
            }
            self.mark_slice(store);
            if has_passed(deadline) {
                return Ok(Some(self));
            }
        }
    }

    fn mark_slice(&mut self, store: &Store) {
        let keeps_results = POLICIES[self.policy].keeps_results;
        for _ in 0..VISITS_PER_SLICE {
            let Some(id) = self.pending.pop() else { return };
            if id != UNKNOWN && !self.survivors.mark(id) && id & LEAF == 0 {
                self.pending.extend(store.quarters(id));
                self.pending.extend(keeps_results.then(|| store.branches.items[id as usize][RESULT]));
            }
        }
    }
}

impl Store {
    /// Frees all but the `survivors`, and updates `root` to its new id.
    fn compact(&mut self, survivors: &Survivors, root: &mut NodeId) -> Result<(), LimitError> {
        let kept = [
            survivors
                .branches
                .compact(&mut self.branches.items, |branch| branch.map(|id| survivors.new_id(id))),
            survivors.leaves.compact(&mut self.leaves.items, |leaf| leaf),
        ];

        let short_results = std::mem::take(&mut self.short_results).into_iter();
        let moved = short_results
            .map(|((id, power), result)| ((survivors.new_id(id), power), survivors.new_id(result)));
        self.short_results = moved.filter(|&((id, _), result)| id != UNKNOWN && result != UNKNOWN).collect();
        *root = survivors.new_id(*root);
        self.reset_after_moving(*root, kept).ok_or(self.memory.exceeded())
    }

    fn reset_after_moving(&mut self, root: NodeId, [branches, leaves]: [usize; 2]) -> Option<()> {
        self.branches.truncate(branches)?;
        self.leaves.truncate(leaves)?;
        self.populations.clear()?;
        self.huge_populations.clear();
        self.count(root);
        Some(())
    }
}
