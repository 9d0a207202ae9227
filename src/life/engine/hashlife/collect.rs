//! Mark-and-compact garbage collection for HashLife. Survivors slide down to close the gaps, keeping their
//! order.

use super::{
    store::{LEAF, RESULT, Store},
    table::UNKNOWN,
};
use crate::{
    bits::set_bits,
    life::{
        LimitError,
        quadtree::{EMPTY, NodeId, Quadtree},
    },
};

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
    fn of(store: &Store, roots: impl Iterator<Item = NodeId>, keeps_results: bool) -> Self {
        let mut survivors = Self {
            branches: MarkBits::new(store.branches.count()),
            leaves: MarkBits::new(store.leaves.count()),
        };
        let mut pending: Vec<NodeId> = roots.collect();
        while let Some(id) = pending.pop() {
            if id == UNKNOWN || survivors.mark(id) {
                continue;
            }
            if id & LEAF == 0 {
                pending.extend(store.quarters(id));
                pending.extend(keeps_results.then(|| store.branches.items[id as usize][RESULT]));
            }
        }
        survivors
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

impl Store {
    /// Collects garbage, and updates `root` to its new id.
    ///
    /// It always keeps `root`, the `pinned` nodes of a step in progress, and their results after `2^power`
    /// generations. It keeps other results too, as far as that still frees enough.
    pub fn collect(&mut self, root: &mut NodeId, pinned: &[NodeId], power: u32) -> Result<(), LimitError> {
        let results = pinned.iter().filter(|&&id| id & LEAF == 0).flat_map(|&id| {
            [
                self.branches.items[id as usize][RESULT],
                self.short_results.get(&(id, power)).copied().unwrap_or(EMPTY),
            ]
        });
        let roots: Vec<NodeId> = pinned.iter().copied().chain(results).chain([*root]).collect();
        let nodes = self.branches.count() + self.leaves.count();
        // Results that the root does not lead to may still be used, above all the newest. So each choice
        // keeps less than the one before, and the first that leaves at most so many tenths of the nodes is
        // taken. The fractions are estimates.
        let newest =
            |part: usize| self.branches.count() - self.branches.count() / part..self.branches.count();
        let choices = [(newest(3), true, 6), (newest(12), true, 6), (0..0, true, 6), (0..0, false, 9)];
        let survivors = choices.into_iter().find_map(|(recent, keeps_results, tenths)| {
            let recent = recent.filter(|&place| self.branches.items[place][RESULT] != UNKNOWN);
            let roots = roots.iter().copied().chain(recent.map(|place| place as NodeId));
            let mut survivors = Survivors::of(self, roots, keeps_results);
            let kept = survivors.branches.finish() + survivors.leaves.finish();
            (10 * kept <= tenths * nodes).then_some(survivors)
        });
        let survivors = survivors.ok_or(self.memory.exceeded())?;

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
