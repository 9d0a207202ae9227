//! Mark-and-compact garbage collection. What is kept slides down to close the gaps, in its old order.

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

/// One bit for each node of a kind, and for each word of them, how many come before it.
struct Marks {
    words: Vec<u64>,
    before: Vec<u32>,
}

impl Marks {
    fn new(count: usize) -> Self {
        let mut words = vec![0; count.div_ceil(64)];
        words[0] = 1;
        Self { words, before: Vec::new() }
    }

    fn contains(&self, place: usize) -> bool {
        self.words[place / 64] >> (place % 64) & 1 == 1
    }

    /// Gives the number of marks.
    fn close(&mut self) -> usize {
        let mut total = 0;
        self.before = self
            .words
            .iter()
            .map(|word| {
                total += word.count_ones();
                total - word.count_ones()
            })
            .collect();
        total as usize
    }

    /// Moves the marked items to their new places, and gives their number.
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
    branches: Marks,
    leaves: Marks,
}

impl Survivors {
    fn of(store: &Store, roots: impl Iterator<Item = NodeId>, keeps_results: bool) -> Self {
        let mut survivors =
            Self { branches: Marks::new(store.branches.count()), leaves: Marks::new(store.leaves.count()) };
        let mut pending: Vec<NodeId> = roots.collect();
        while let Some(id) = pending.pop() {
            if id == UNKNOWN || survivors.was_marked_before(id) {
                continue;
            }
            if id & LEAF == 0 {
                pending.extend(store.quarters(id));
                pending.extend(keeps_results.then(|| store.branches.items[id as usize][RESULT]));
            }
        }
        survivors
    }

    /// Marks `id`, and tells whether it was marked already.
    fn was_marked_before(&mut self, id: NodeId) -> bool {
        let (marks, place) =
            (if id & LEAF == 0 { &mut self.branches } else { &mut self.leaves }, (id & !LEAF) as usize);
        let was_marked = marks.contains(place);
        marks.words[place / 64] |= 1 << (place % 64);
        was_marked
    }

    /// [`UNKNOWN`] for a node that does not survive.
    fn new_id(&self, id: NodeId) -> NodeId {
        let (marks, place) =
            (if id & LEAF == 0 { &self.branches } else { &self.leaves }, (id & !LEAF) as usize);
        if id != UNKNOWN && marks.contains(place) { marks.new_place(place) | id & LEAF } else { UNKNOWN }
    }
}

impl Store {
    /// Frees all but `root`, the `pinned` nodes of a step in progress with their results after
    /// `2^power` generations, and if that frees enough, what all of those become. Updates `root`.
    pub fn collect(&mut self, root: &mut NodeId, pinned: &[NodeId], power: u32) -> Result<(), LimitError> {
        let results = pinned.iter().filter(|&&id| id & LEAF == 0).flat_map(|&id| {
            [
                self.branches.items[id as usize][RESULT],
                self.short_results.get(&(id, power)).copied().unwrap_or(EMPTY),
            ]
        });
        let roots: Vec<NodeId> = pinned.iter().copied().chain(results).chain([*root]).collect();
        let nodes = self.branches.count() + self.leaves.count();
        // Futures that the pattern does not lead to are still of use, and the newest most likely so.
        let newest =
            |part: usize| self.branches.count() - self.branches.count() / part..self.branches.count();
        let choices = [(newest(3), true, 6), (newest(12), true, 6), (0..0, true, 6), (0..0, false, 9)];
        let survivors = choices.into_iter().find_map(|(recent, keeps_results, tenths)| {
            let recent = recent.filter(|&place| self.branches.items[place][RESULT] != UNKNOWN);
            let roots = roots.iter().copied().chain(recent.map(|place| place as NodeId));
            let mut survivors = Survivors::of(self, roots, keeps_results);
            let kept = survivors.branches.close() + survivors.leaves.close();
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
        self.crowded.clear();
        self.count(root);
        Some(())
    }
}
