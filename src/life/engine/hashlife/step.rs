//! HashLife's recursion, which computes a square's result from those of nine smaller, overlapping squares.
//!
//! ```text
//!   the square's 4x4 grandchildren     their nine results     four squares of those, whose
//!   make nine squares                  tile the middle        results are the quarters of its own
//!     +--+--+--+--+
//!     |  0  1  2  |                      +--+--+--+
//!     +  3  4  5  +          ->          |0 |1 |2 |     ->      +--+--+
//!     |  6  7  8  |                      |3 |4 |5 |             |  |  |
//!     +--+--+--+--+                      |6 |7 |8 |             +--+--+
//! ```
//!
//! The time goes mostly to cache misses. So squares of one level go through these stages together, in
//! batches, and are prefetched so that their misses overlap (memory-level parallelism). When time or memory
//! runs out, the recursion just unwinds. What it has learned is stored, and the next attempt finds it.

use std::{
    array, hint, mem,
    sync::atomic::Ordering::{Acquire, Release},
    thread,
};

use hashbrown::HashMap;

use super::{
    base::BaseCase,
    sharing::{Sharing, Stop, StopOnDrop},
    store::{BATCH, LEAF, MAX_THREADS, RESULT, Room, Store, leaf_id},
    table::{TableView, UNKNOWN},
};
use crate::{
    life::{
        engine::{has_passed, pool::Pool},
        quadtree::{EMPTY, LEAF_LEVEL, Leaf, NodeId, Quarters},
    },
    platform::{Instant, prefetch},
};

/// Look-ups between two reads of the clock. An estimate, which trades their cost against overrunning a
/// deadline.
const WORK_BETWEEN_CHECKS: usize = 4096;

/// The level whose quarters are leaves.
const LOWEST: u32 = LEAF_LEVEL + 1;

/// A thread offers half of its squares to another only from this level up, and only if it has at least
/// [`MIN_SHARED_SQUARES`]. Both are estimates of when the work outweighs handing it over.
const LOWEST_SHARED: u32 = 8;
const MIN_SHARED_SQUARES: usize = 32;
/// With fewer branches than this in the store, a step uses one thread. On EPYC a second gains little below that,
/// and starting and ending it adds to the cost of a trial that fails.
const MIN_SHARED_BRANCHES: usize = 40_000;

/// The buffers for one level of the recursion. A batch uses the start of each.
struct Lists {
    /// The squares whose results are to be computed.
    unknown: [NodeId; 9 * BATCH],
    /// For each square of a batch, the nine smaller ones, the results of those, and the four made of the
    /// results.
    nines: [[NodeId; 9]; BATCH],
    results: [NodeId; 9 * BATCH],
    fours: [Quarters; BATCH],
    /// The quarters of the squares that are about to be looked up in the store.
    keys: [Quarters; 5 * BATCH],
}

impl Lists {
    const BLANK: Self = Self {
        unknown: [EMPTY; _],
        nines: [[EMPTY; _]; _],
        results: [EMPTY; _],
        fours: [[EMPTY; _]; _],
        keys: [[EMPTY; _]; _],
    };
}

/// One thread's part in one attempt at a step of `2^power` generations.
pub(super) struct Step<'a> {
    branches: TableView<'a, 4, 5>,
    leaves: TableView<'a, 8, 8>,
    /// `None` on helper threads, which work only at levels that have full results.
    short_results: Option<&'a mut HashMap<(NodeId, u32), NodeId>>,
    base: &'a BaseCase,
    sharing: &'a Sharing,
    power: u32,
    room: Room,
    deadline: Option<Instant>,
    work: usize,
    /// Whether this attempt has stored a new result.
    has_learned: bool,
    scratch: Box<Scratch>,
    /// After a stop, the nodes that the recursion was in the middle of.
    pinned: Vec<NodeId>,
}

/// Reusable buffers, so that a batch allocates nothing.
struct Scratch {
    lists: Vec<Box<Lists>>,
    /// Where each square may already be in the list of unknown ones, by the low bits of its id. This
    /// direct-mapped cache filters out most duplicates.
    listed_at: [u16; 1024],
    hashes: [u64; 5 * BATCH],
    leaves: [[u32; 8]; 4 * BATCH],
}

impl Scratch {
    fn new() -> Box<Self> {
        Box::new(Self { lists: Vec::new(), listed_at: [0; _], hashes: [0; _], leaves: [[0; _]; _] })
    }
}

impl<'a> Step<'a> {
    pub fn new(
        store: &'a mut Store,
        base: &'a BaseCase,
        sharing: &'a Sharing,
        power: u32,
        room: Room,
        deadline: Option<Instant>,
    ) -> Self {
        let Store { branches, leaves, short_results, .. } = store;
        Self {
            branches: branches.view(),
            leaves: leaves.view(),
            short_results: Some(short_results),
            base,
            sharing,
            power,
            room,
            deadline,
            work: 0,
            has_learned: false,
            scratch: Scratch::new(),
            pinned: Vec::new(),
        }
    }

    fn for_another_thread(&self) -> Self {
        Self {
            branches: self.branches.for_another_thread(),
            leaves: self.leaves.for_another_thread(),
            short_results: None,
            scratch: Scratch::new(),
            pinned: Vec::new(),
            ..*self
        }
    }

    /// Returns what the middle of `square` becomes. After a stop, `pinned` lists the nodes that a garbage
    /// collection should keep. The new nodes are added to `made`.
    pub fn result(
        self,
        square: NodeId,
        level: u32,
        pool: &mut Pool,
        pinned: &mut Vec<NodeId>,
        made: &mut u64,
    ) -> Result<NodeId, Stop> {
        let is_shared = self.is_full(LOWEST_SHARED) && self.branches.count() >= MIN_SHARED_BRANCHES;
        let threads = if is_shared { pool.size().min(MAX_THREADS) } else { 1 };
        let (mut helpers, mut first, mut outcome) = (Vec::new(), self, Err(Stop::Finished));
        helpers.resize_with(threads - 1, || first.for_another_thread());
        let sharing = first.sharing;
        pool.run_beside(
            &mut helpers,
            |helper| {
                let _guard = StopOnDrop(sharing);
                helper.help_until(u32::MAX, |_| false).ok();
            },
            || {
                let _guard = StopOnDrop(sharing);
                let mut result = [EMPTY];
                outcome = first.solve(&[square], level, &mut result).map(|()| result[0]);
            },
        );
        *made += helpers
            .iter()
            .chain([&first])
            .map(|step| (step.branches.added + step.leaves.added) as u64)
            .sum::<u64>();
        *pinned = helpers.iter().chain([&first]).flat_map(|step| &step.pinned).copied().collect();
        outcome
    }

    /// Computes the squares that other threads offer, at levels up to `highest`, until `is_over`.
    fn help_until(&mut self, highest: u32, mut is_over: impl FnMut(&Self) -> bool) -> Result<(), Stop> {
        let mut spins = 0_u32;
        while !is_over(self) {
            self.sharing.stop.get().map_or(Ok(()), |&stop| Err(stop))?;
            if let Some((squares, level)) = self.sharing.take(highest) {
                self.solve(&squares, level, &mut vec![EMPTY; squares.len()])?;
            }
            // Yield now and then, in case the thread being waited for has no core.
            spins = spins.wrapping_add(1);
            if spins.is_multiple_of(1024) { thread::yield_now() } else { hint::spin_loop() }
        }
        self.sharing.end_wait();
        Ok(())
    }

    /// Returns whether squares of `level` take their full `2^(level - 2)` generations in this step.
    fn is_full(&self, level: u32) -> bool {
        level <= self.power + 2
    }

    /// Writes the result of each square to `results`: after the whole step, or as much of it as the level
    /// allows.
    fn solve(&mut self, squares: &[NodeId], level: u32, results: &mut [NodeId]) -> Result<(), Stop> {
        if self.recall(squares, level, results) {
            return Ok(());
        }
        let mut lists = self.scratch.lists.pop().unwrap_or_else(|| Box::new(Lists::BLANK));
        // Which squares are new is unpredictable, so they are listed without a branch.
        let mut count = 0;
        for (&id, &result) in squares.iter().zip(&*results) {
            lists.unknown[count] = id;
            count += usize::from(result == UNKNOWN);
        }
        for at in 0..mem::take(&mut count) {
            let id = lists.unknown[at];
            lists.unknown[count] = id;
            let earlier =
                usize::from(mem::replace(&mut self.scratch.listed_at[id as usize % 1024], count as u16));
            #[expect(clippy::needless_bitwise_bool, reason = "`&&` would be a branch")]
            let is_repeat = (earlier < count) & (lists.unknown[earlier] == id);
            self.scratch.listed_at[id as usize % 1024] =
                hint::select_unpredictable(is_repeat, earlier, count) as u16;
            count += usize::from(!is_repeat);
        }
        self.compute_all(&mut lists, count, level).inspect_err(|_| self.pinned.extend(squares))?;
        self.scratch.lists.push(lists);
        self.recall(squares, level, results);
        Ok(())
    }

    /// Computes and stores the results of the first `count` unknown squares, sharing them with any idle
    /// thread.
    fn compute_all(&mut self, lists: &mut Lists, count: usize, level: u32) -> Result<(), Stop> {
        let (mut first, mut end) = (0, count);
        while first < end {
            let half = first.midpoint(end);
            if end - first >= MIN_SHARED_SQUARES
                && level >= LOWEST_SHARED
                && self.is_full(level)
                && self.sharing.offer(&lists.unknown[half..end], level)
            {
                end = half;
            }
            let (batch, mut found) = (first..end.min(first + BATCH), [EMPTY; BATCH]);
            let found = &mut found[..batch.len()];
            if level == LOWEST {
                self.compute_lowest(&lists.unknown[batch.clone()], found)?;
            } else {
                self.compute(lists, first, level, found)?;
            }
            first = batch.end;
            self.remember(&lists.unknown[batch], level, found);
        }
        if end == count {
            return Ok(());
        }
        let mut given = lists.unknown[end..count].iter().peekable();
        self.help_until(level, |step| {
            while given.next_if(|&&id| step.full_result(id) != UNKNOWN).is_some() {}
            given.peek().is_none()
        })
    }

    #[inline]
    fn full_result(&self, id: NodeId) -> NodeId {
        self.branches.items[id as usize][RESULT].load(Acquire)
    }

    /// Writes each stored result to `results`, or else [`UNKNOWN`]. Returns whether all were stored.
    #[inline]
    fn recall(&self, squares: &[NodeId], level: u32, results: &mut [NodeId]) -> bool {
        let (pairs, items, mut are_known) = (squares.iter().zip(results), self.branches.items, true);
        if let Some(short_results) = self.short_results.as_ref().filter(|_| !self.is_full(level)) {
            for (&id, result) in pairs {
                let stored = || short_results.get(&(id, self.power)).copied().unwrap_or(UNKNOWN);
                *result = if id == EMPTY { EMPTY } else { stored() };
                are_known &= *result != UNKNOWN;
            }
        } else {
            for (&id, result) in pairs {
                *result = items[id as usize][RESULT].load(Acquire);
                are_known &= *result != UNKNOWN;
            }
        }
        are_known
    }

    fn remember(&mut self, squares: &[NodeId], level: u32, results: &[NodeId]) {
        self.has_learned = true;
        let (pairs, is_full) = (squares.iter().zip(results), self.is_full(level));
        match &mut self.short_results {
            Some(short_results) if !is_full => {
                short_results.extend(pairs.map(|(&id, &result)| ((id, self.power), result)))
            }
            _ => pairs
                .for_each(|(&id, &result)| self.branches.items[id as usize][RESULT].store(result, Release)),
        }
    }

    /// Fills `found` with the results of the unknown squares from `first` on.
    fn compute(
        &mut self,
        lists: &mut Lists,
        first: usize,
        level: u32,
        found: &mut [NodeId],
    ) -> Result<(), Stop> {
        let (Lists { unknown, nines, results, fours, keys }, count) = (lists, found.len());
        let (batch, nines, fours) = (&unknown[first..][..count], &mut nines[..count], &mut fours[..count]);
        let branches = &self.branches;
        for &id in batch {
            for quarter in branches.key(id) {
                prefetch(&branches.items[quarter as usize]);
            }
        }
        for (&id, keys) in batch.iter().zip(keys.as_chunks_mut().0) {
            let [nw, ne, sw, se] = branches.key(id);
            let (nw, ne, sw, se) = (branches.key(nw), branches.key(ne), branches.key(sw), branches.key(se));
            *keys = [
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ];
        }
        self.join_all(&keys[..5 * count], results)?;
        for ((&id, &[north, west, centre, east, south]), nine) in
            batch.iter().zip(results.as_chunks().0).zip(&mut *nines)
        {
            let [nw, ne, sw, se] = self.branches.key(id);
            *nine = [nw, north, ne, west, centre, east, sw, south, se];
        }
        self.solve(nines.as_flattened(), level - 1, results)?;

        let keys = &mut keys[..4 * count];
        for (r, keys) in results.as_chunks::<9>().0.iter().zip(keys.as_chunks_mut().0) {
            *keys = [
                [r[0], r[1], r[3], r[4]],
                [r[1], r[2], r[4], r[5]],
                [r[3], r[4], r[6], r[7]],
                [r[4], r[5], r[7], r[8]],
            ];
        }
        let outcome = if self.is_full(level) {
            self.join_all(keys, fours.as_flattened_mut())
                .and_then(|()| self.solve(fours.as_flattened(), level - 1, results))
        } else {
            // The nine results have taken the whole step, so all that is left is to cut out the middles.
            self.middles(keys, level, results)
        };
        outcome
            .and_then(|()| self.join_all(&results.as_chunks().0[..count], found))
            .inspect_err(|_| self.pinned.extend(nines.as_flattened()))
    }

    fn compute_lowest(&mut self, batch: &[NodeId], found: &mut [NodeId]) -> Result<(), Stop> {
        let mut squares = [[EMPTY; 4]; BATCH];
        for (square, &id) in squares.iter_mut().zip(batch) {
            *square = self.branches.key(id);
        }
        self.run_leaves(&squares[..batch.len()], 1 << self.power.min(3), found)
    }

    /// Writes to `found` the middle of each square of four leaves, after `generations`.
    fn run_leaves(
        &mut self,
        squares: &[Quarters],
        generations: u32,
        found: &mut [NodeId],
    ) -> Result<(), Stop> {
        self.check(8 * squares.len())?;
        for &id in squares.as_flattened() {
            prefetch(&self.leaves.items[(id & !LEAF) as usize]);
        }
        let Scratch { leaves, hashes, .. } = &mut *self.scratch;
        for (square, middle) in squares.iter().zip(&mut *leaves) {
            let quarters: [Leaf; 4] =
                array::from_fn(|at| bytemuck::cast(self.leaves.key(square[at] & !LEAF)));
            *middle = bytemuck::cast(self.base.run(quarters.each_ref(), generations));
        }
        self.leaves.find_all(&leaves[..squares.len()], found, hashes);
        found[..squares.len()].iter_mut().for_each(|place| *place = leaf_id(*place));
        Ok(())
    }

    fn middles(&mut self, squares: &mut [Quarters], level: u32, found: &mut [NodeId]) -> Result<(), Stop> {
        if level == LOWEST + 1 {
            return self.run_leaves(squares, 0, found);
        }
        for square in &mut *squares {
            for (index, id) in square.iter_mut().enumerate() {
                *id = self.branches.key(*id)[3 - index];
            }
        }
        self.join_all(squares, found)
    }

    /// Checks memory and the deadline. It must be called before anything that adds nodes.
    #[inline]
    fn check(&mut self, work: usize) -> Result<(), Stop> {
        let Room { branches, leaves, nodes, short_results } = self.room;
        if self.branches.count() > branches
            || self.leaves.count() > leaves
            || self.branches.count() + self.leaves.count() > nodes
            || self.short_results.as_ref().is_some_and(|results| results.len() > short_results)
        {
            self.sharing.stop.get_or_init(|| Stop::OutOfMemory);
        }
        self.work += work;
        // Retracing the last attempt can take all the time allowed, so do not stop before making progress.
        if self.work >= WORK_BETWEEN_CHECKS && self.has_learned {
            self.work = 0;
            if has_passed(self.deadline) {
                self.sharing.stop.get_or_init(|| Stop::Deadline);
            }
        }
        self.sharing.stop.get().map_or(Ok(()), |&stop| Err(stop))
    }

    /// Writes the id of each of the `squares` to `found`, adding those that are new.
    fn join_all(&mut self, squares: &[Quarters], found: &mut [NodeId]) -> Result<(), Stop> {
        self.check(squares.len()).map(|()| self.branches.find_all(squares, found, &mut self.scratch.hashes))
    }
}
