//! The recursion that gives a square's future from the futures of nine smaller, overlapping ones.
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
//! Nearly all the time goes to cache misses. So squares of one level go through these stages side by
//! side, in batches, and their misses overlap. When time or room runs out, the recursion just unwinds:
//! what it has learned is stored, and the next try finds it.

use std::array;

use hashbrown::HashMap;

use super::{
    base::Base,
    store::{BATCH, Branch, LEAF, Room, Store, UNKNOWN},
    table::{Item, View},
};
use crate::{
    life::{
        engine::has_passed,
        quadtree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, Leaf, NodeId, Quarters},
    },
    platform::{Instant, prefetch},
};

/// Look-ups between two looks at the clock: some tens of microseconds.
const WORK_BETWEEN_CHECKS: usize = 2048;

/// The level whose quarters are leaves.
const LOWEST: u32 = LEAF_LEVEL + 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Deadline,
    Room,
}

/// What one level of the recursion works with.
#[derive(Default)]
struct Lists {
    batch: Vec<NodeId>,
    wanted: Vec<Quarters>,
    found: Vec<NodeId>,
    nines: Vec<NodeId>,
}

/// One try at a step of `2^power` generations.
pub(super) struct Step<'a> {
    branches: View<'a, Branch>,
    leaves: View<'a, Leaf>,
    short_results: &'a mut HashMap<(NodeId, u32), NodeId>,
    base: &'a Base,
    power: u32,
    room: Room,
    deadline: Option<Instant>,
    work: usize,
    known_at_start: usize,
    /// Lists to use again, so that a batch allocates nothing.
    spare: Vec<Lists>,
    hashes: Vec<u64>,
    /// After a stop, the nodes that the recursion was in the middle of.
    pub pinned: Vec<NodeId>,
}

impl<'a> Step<'a> {
    pub fn new(
        store: &'a mut Store,
        base: &'a Base,
        power: u32,
        room: Room,
        deadline: Option<Instant>,
    ) -> Self {
        let Store { branches, leaves, short_results, .. } = store;
        Self {
            known_at_start: branches.count + short_results.len(),
            branches: branches.view(),
            leaves: leaves.view(),
            short_results,
            base,
            power,
            room,
            deadline,
            work: 0,
            spare: Vec::new(),
            hashes: Vec::new(),
            pinned: Vec::new(),
        }
    }

    /// What the middle of `square` becomes after the step.
    pub fn result(&mut self, square: NodeId, level: u32) -> Result<NodeId, Stop> {
        self.solve(&[square], level)?;
        Ok(self.known(square, level <= self.power + 2))
    }

    /// Makes the result of each square known: after the whole step, or as much as fits the level.
    fn solve(&mut self, squares: &[NodeId], level: u32) -> Result<(), Stop> {
        let is_full = level <= self.power + 2;
        let Some(first) = squares.iter().position(|&id| self.known(id, is_full) == UNKNOWN) else {
            return Ok(());
        };
        let mut lists = self.spare.pop().unwrap_or_default();
        let mut rest = squares[first..].iter();
        while rest.len() > 0 {
            lists.batch.clear();
            for &id in rest.by_ref() {
                if self.known(id, is_full) == UNKNOWN && !lists.batch.contains(&id) {
                    lists.batch.push(id);
                    for quarter in self.quarters(id) {
                        if level == LOWEST {
                            prefetch(self.leaf(quarter))
                        } else {
                            prefetch(&self.branches.items[quarter as usize])
                        }
                    }
                    if lists.batch.len() == BATCH {
                        break;
                    }
                }
            }
            let outcome = if level == LOWEST {
                self.compute_lowest(&mut lists)
            } else {
                self.compute(&mut lists, level)
            };
            if let Err(stop) = outcome {
                self.pinned.extend([squares, &lists.nines].concat());
                return Err(stop);
            }
            for (&id, &result) in lists.batch.iter().zip(&lists.found) {
                if is_full {
                    self.branches.items[id as usize].result = result;
                } else {
                    self.short_results.insert((id, self.power), result);
                }
            }
            lists.nines.clear();
        }
        self.spare.push(lists);
        Ok(())
    }

    /// Leaves the results of the batch in `found`.
    fn compute(&mut self, lists: &mut Lists, level: u32) -> Result<(), Stop> {
        let Lists { batch, wanted, found, nines } = lists;
        wanted.clear();
        for &id in &*batch {
            let [nw, ne, sw, se] = self.quarters(id);
            let (nw, ne, sw, se) =
                (self.quarters(nw), self.quarters(ne), self.quarters(sw), self.quarters(se));
            wanted.extend([
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ]);
        }
        self.join_all(wanted, found)?;
        for (&id, &[north, west, centre, east, south]) in batch.iter().zip(found.as_chunks().0) {
            let [nw, ne, sw, se] = self.quarters(id);
            nines.extend([nw, north, ne, west, centre, east, sw, south, se]);
        }
        self.solve(nines, level - 1)?;

        wanted.clear();
        for nine in nines.as_chunks::<9>().0 {
            let mut r = *nine;
            for id in &mut r {
                *id = self.known(*id, level - 1 <= self.power + 2);
            }
            wanted.extend([
                [r[0], r[1], r[3], r[4]],
                [r[1], r[2], r[4], r[5]],
                [r[3], r[4], r[6], r[7]],
                [r[4], r[5], r[7], r[8]],
            ]);
        }
        if level <= self.power + 2 {
            self.join_all(wanted, found)?;
            self.solve(found, level - 1)?;
            for id in &mut *found {
                *id = self.known(*id, true);
            }
        } else {
            // The step is over already, and all that is left is to cut out the middles.
            self.middles(wanted, found, level)?;
        }

        wanted.clear();
        wanted.extend(found.as_chunks::<4>().0);
        self.join_all(wanted, found)
    }

    fn compute_lowest(&mut self, Lists { batch, found, .. }: &mut Lists) -> Result<(), Stop> {
        self.check(8 * batch.len())?;
        found.clear();
        // Each leaf is looked up only after the next has been computed, by when its slot has come.
        let mut previous = None;
        for &id in &*batch {
            let [nw, ne, sw, se] = self.quarters(id);
            let leaf = self
                .base
                .run([self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)], 1 << self.power.min(3));
            self.leaves.prefetch(leaf.hash());
            found.extend(previous.replace(leaf).map(|leaf| self.intern(leaf)));
        }
        found.extend(previous.map(|leaf| self.intern(leaf)));
        Ok(())
    }

    fn middles(&mut self, squares: &mut [Quarters], found: &mut Vec<NodeId>, level: u32) -> Result<(), Stop> {
        const HALF: usize = LEAF_SIDE / 2;
        if level > LOWEST + 1 {
            for square in &mut *squares {
                for (index, id) in square.iter_mut().enumerate() {
                    *id = self.quarters(*id)[3 - index];
                }
            }
            return self.join_all(squares, found);
        }
        self.check(squares.len())?;
        found.clear();
        for square in squares {
            let leaves = square.map(|id| self.leaf(id));
            if let Base::States(_) = self.base {
                found.push(self.intern(self.base.run(leaves, 0)));
                continue;
            }
            let row = |y: usize| {
                let (west, y) = ((y + HALF) / LEAF_SIDE * 2, (y + HALF) % LEAF_SIDE);
                leaves[west][y] >> HALF | leaves[west + 1][y] << HALF
            };
            found.push(self.intern(array::from_fn(row)));
        }
        Ok(())
    }

    /// Comes before anything that adds nodes.
    #[inline]
    fn check(&mut self, work: usize) -> Result<(), Stop> {
        let Room { branches, leaves, short_results } = self.room;
        if *self.branches.count > branches
            || *self.leaves.count > leaves
            || self.short_results.len() > short_results
        {
            return Err(Stop::Room);
        }
        self.work += work;
        // Finding the way back to where the last try stopped is work too, and must not use up this one.
        if self.work >= WORK_BETWEEN_CHECKS
            && *self.branches.count + self.short_results.len() > self.known_at_start
        {
            self.work = 0;
            if has_passed(self.deadline) {
                return Err(Stop::Deadline);
            }
        }
        Ok(())
    }

    /// Puts the id of each of the `squares` in `found`.
    fn join_all(&mut self, squares: &[Quarters], found: &mut Vec<NodeId>) -> Result<(), Stop> {
        self.check(squares.len())?;
        self.hashes.clear();
        self.hashes.extend(squares.iter().map(|&quarters| {
            let hash = Branch::of(quarters).hash();
            self.branches.prefetch(hash);
            hash
        }));
        for &hash in &self.hashes {
            self.branches.prefetch_item(hash);
        }
        found.clear();
        found.extend(squares.iter().zip(&self.hashes).map(|(&quarters, &hash)| {
            if quarters == [EMPTY; 4] { EMPTY } else { self.branches.find(&Branch::of(quarters), hash) }
        }));
        Ok(())
    }

    fn intern(&mut self, leaf: Leaf) -> NodeId {
        if leaf == Leaf::default() { EMPTY } else { self.leaves.find(&leaf, leaf.hash()) | LEAF }
    }

    #[inline]
    fn known(&self, id: NodeId, is_full: bool) -> NodeId {
        if is_full || id == EMPTY {
            self.branches.items[id as usize].result
        } else {
            self.short_results.get(&(id, self.power)).copied().unwrap_or(UNKNOWN)
        }
    }

    #[inline]
    fn quarters(&self, id: NodeId) -> Quarters {
        self.branches.items[id as usize].quarters
    }

    #[inline]
    fn leaf(&self, id: NodeId) -> &Leaf {
        &self.leaves.items[(id & !LEAF) as usize]
    }
}
