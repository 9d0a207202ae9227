//! Gosper's HashLife: the plane as a hash-consed quadtree, in which each node memoises its own future.
//!
//! Equal squares are stored once, and what a square becomes is computed once. A pattern that repeats itself
//! in space or time can thus be advanced by any power of two generations, at a cost that depends on how many
//! distinct squares occur. Chaos has few repeats, and there HashLife is slower than tiles and needs far more
//! memory.
//!
//! # Layout
//!
//! A node of *level* `n` is a square of side `2^n`. A leaf (level 4) is a 16x16 bitmap, and a branch is the
//! ids of its four quarters and of its *result*.
//!
//! ```text
//!   +---------------+
//!   |  nw   |   ne  |     branch = [nw, ne, sw, se, result]
//!   |   +-------+   |
//!   |---| result|---|     The result is the middle square of half the side, 2^(n-2) generations
//!   |   +-------+   |     later. Influence travels one cell per generation, so nothing outside
//!   |  sw   |   se  |     the node can affect it.
//!   +---------------+
//! ```
//!
//! A step that is shorter than a node's full `2^(n-2)` generations gives a *short result*, kept in a separate
//! map.
//!
//! # Invariants
//!
//! - Two nodes of one level have the same id exactly when they have the same cells, and id 0 is the empty
//!   square of every level.
//! - A node's cells never change, so a stored result is always valid. An edit builds a new path to the root.
//! - The root keeps the centre that it was loaded with, and is replaced only when a step is complete. An interrupted step
//!   loses little, since the results that it found are stored.
//!
//! # Example
//!
//! To advance a 64x64 root (level 6) by 16 generations, it is padded with empty space to level 8, so that its
//! result has room for the cells to spread. Levels 8 and 7 could go further than 16 generations, so they only
//! split themselves into overlapping level 6 squares, whose full step is 16. Each of those is cut into nine
//! overlapping 32x32 squares, which the base case runs for 8 generations. Their results are regrouped into
//! four squares, which are run for 8 more. Any square that has been seen before, such as empty space or a
//! second copy of a block, costs one look-up. The result is trimmed and becomes the root.
//!
//! [`step`] has that recursion, [`base`] its base case, and [`sharing`] its threads. [`store`] and [`table`]
//! hold the nodes, [`collect`] frees them, [`convert`] and [`edit`] get cells in and out, and [`states`] adds rules
//! with more than two states.

mod base;
mod collect;
mod convert;
mod edit;
mod sharing;
mod states;
mod step;
mod store;
mod table;

use std::{array, ops::RangeInclusive, time::Duration};

use self::{
    base::BaseCase,
    collect::Collection,
    sharing::{Sharing, Stop},
    step::Step,
    store::{MAX_THREADS, Store},
    table::PLACES_PER_CLAIM,
};
use super::{
    Engine, Stepper, circuit::Circuit, has_passed, lookup::Lookup, pool::Pool, vectors::InstructionSet,
};
use crate::{
    life::{
        Bounds, Cell, LimitError, Pattern, Rule,
        block::Block,
        cell_set::CellSet,
        limit::Memory,
        quadtree::{EMPTY, NodeId, PlacedNode, Quadtree},
    },
    platform::Instant,
    progress,
};

/// A root whose centre is further than this from the origin is rebuilt around the origin when it is loaded.
const MAX_CENTRE: i128 = 1 << 60;
/// A root of these levels may hold cells beyond the coordinate limit, and a trimmed root of a higher level must.
const LEVELS_AT_LIMIT: RangeInclusive<u32> = 63..=64;

/// The first step is at most two to this power generations. An estimate: steps soon double, so it matters
/// little.
const FIRST_POWER: u32 = 4;

/// HashLife is thrashing, and stops, once a single step has needed this many garbage collections, provided
/// that the whole request would need [`THRASHING_IN_REQUEST`] at that rate. Both are estimates, which trade
/// waiting a long time against giving up on a run that would have finished.
const THRASHING_IN_STEP: u128 = 150;
const THRASHING_IN_REQUEST: u128 = 2000;

pub(super) struct HashLife {
    store: Store,
    base: BaseCase,
    pool: Pool,
    root: NodeId,
    level: u32,
    centre: [i128; 2],
    /// The level of one cell: 0 with two states, and otherwise [`states::SCALE`].
    scale: u32,
    /// The next step is at most two to this power. Doubling it step by step shows progress, and costs little
    /// more than one long step.
    max_power: u32,
    max_step: Option<Duration>,
    /// The time spent so far on the step in progress.
    time_on_step: Duration,
    /// A garbage collection that a deadline has interrupted.
    collection: Option<Collection>,
    thrashing: Thrashing,
    nodes_made: u64,
    /// See [`Stepper::pause_at`].
    pause_at: Option<u64>,
}

/// The record of garbage collections during one step, which shows whether the step is getting anywhere.
#[derive(Default)]
struct Thrashing {
    collections: u128,
    last_kept: usize,
    /// The consecutive collections that kept the same number of branches: a sign of no progress.
    fruitless: u32,
}

impl Thrashing {
    /// Records a collection that kept `kept` branches, in a request that has `steps` steps of this length left.
    /// Returns whether to give up.
    fn is_hopeless_after(&mut self, kept: usize, steps: u128) -> bool {
        self.collections += 1;
        self.fruitless =
            if std::mem::replace(&mut self.last_kept, kept) == kept { self.fruitless + 1 } else { 0 };
        self.fruitless > 8 || self.collections >= THRASHING_IN_STEP.max(THRASHING_IN_REQUEST / steps)
    }
}

impl HashLife {
    /// A node does not know its position or generation, so grids' edges and alternating rules are ruled out.
    pub fn can_run(rule: Rule) -> bool {
        rule.grid.is_none() && Lookup::of(rule.family).is_some()
    }

    pub fn load(pattern: &Pattern, memory: Memory, instructions: InstructionSet) -> Result<Self, LimitError> {
        if !Self::can_run(pattern.rule) {
            return Err(LimitError::Engine);
        }
        let family = pattern.rule.family;
        let lookup = Lookup::of(family).filter(|_| !family.is_binary());
        let scale = lookup.map_or(0, |_| states::SCALE);
        // The pattern's own tree is used if it can be, since rebuilding that can take far longer than the run.
        let centre_of = |root: PlacedNode| [root.left, root.top].map(|at| at + (1 << (root.level - 1)));
        let own = pattern.cells.root();
        let cells = if own.level < *LEVELS_AT_LIMIT.start()
            && centre_of(own).iter().all(|at| at.abs() <= MAX_CENTRE)
        {
            pattern.cells.clone()
        } else {
            progress::unwatched(async |progress| {
                pattern.cells.centred_on(Cell::default(), memory, progress).await
            })?
        };
        let mut life = Self {
            store: Store::new(lookup.map(|_| family.counted_bits()), for_store(memory))?,
            base: match lookup {
                Some(lookup) => BaseCase::States(lookup),
                None if let Some([circuit]) = Circuit::unless_conway([pattern.phases()[0]]) => {
                    BaseCase::Circuit(instructions.level, circuit)
                }
                None => BaseCase::Conway(instructions.level),
            },
            pool: Pool::default(),
            root: EMPTY,
            level: cells.root().level + scale,
            centre: centre_of(cells.root()),
            scale,
            max_power: FIRST_POWER,
            max_step: None,
            time_on_step: Duration::ZERO,
            collection: None,
            thrashing: Thrashing::default(),
            nodes_made: 0,
            pause_at: None,
        };
        life.root = life.import_cells(&cells)?;
        life.store.count(life.root);
        Ok(life)
    }

    fn centred(&self, id: NodeId, level: u32) -> PlacedNode {
        let [left, top] = self.centre.map(|at| at - (1 << (level - 1)));
        PlacedNode { id, level, left, top }
    }

    /// Returns the square of twice the side that has `id` in its middle.
    fn padded(&mut self, id: NodeId) -> NodeId {
        let quarters = self.store.quarters(id);
        let corner =
            |index: usize| array::from_fn(|place| if place == 3 - index { quarters[index] } else { EMPTY });
        let corners = array::from_fn(|index| self.store.join(corner(index)));
        self.store.join(corners)
    }

    /// Returns the smallest square with the same centre that holds all the cells of `id`, and its level.
    fn trimmed(&mut self, mut id: NodeId, mut level: u32) -> (NodeId, u32) {
        while level > Block::LEVEL + self.scale {
            let corners = self.store.quarters(id).map(|quarter| self.store.quarters(quarter));
            if (0..4).any(|index| (0..4).any(|place| place != 3 - index && corners[index][place] != EMPTY)) {
                break;
            }
            (id, level) = (self.store.join(array::from_fn(|index| corners[index][3 - index])), level - 1);
        }
        (id, level)
    }

    /// Advances by `2^power` generations, and returns false if the deadline or a pause came first. The request has
    /// `steps` steps of this length left.
    fn step(&mut self, power: u32, steps: u128, deadline: Option<Instant>) -> Result<bool, LimitError> {
        let (power, mut pinned) = (power + self.scale, Vec::new());
        loop {
            let Some(mut room) = self.collection.is_none().then(|| self.store.room()).flatten() else {
                let begin = || Collection::new(&self.store, self.root, &std::mem::take(&mut pinned), power);
                let collection = self.collection.take().unwrap_or_else(begin);
                self.collection = collection.run(&mut self.store, &mut self.root, deadline)?;
                if self.collection.is_some() {
                    return Ok(false);
                }
                if self.thrashing.is_hopeless_after(self.store.branches.count(), steps) {
                    self.thrashing = Thrashing::default();
                    return Err(self.store.memory.exceeded());
                }
                continue;
            };
            if !self.store.index_until(deadline) {
                return Ok(false);
            }
            let Some(allowed) = self.pause_at.unwrap_or(u64::MAX).checked_sub(self.nodes_made) else {
                return Ok(false);
            };
            // The result is the middle half, which must have room for the cells to spread into.
            let level = (self.level + 2).max(power + 3);
            let square = (self.level..level).fold(self.root, |id, _| self.padded(id));
            // Places that threads have claimed count against the room, so they are allowed for, or the step could stall.
            let claimed =
                self.store.branches.count() + self.store.leaves.count() + 2 * MAX_THREADS * PLACES_PER_CLAIM;
            room.nodes = claimed.saturating_add(allowed.try_into().unwrap_or(usize::MAX));
            let sharing = Sharing::default();
            let step = Step::new(&mut self.store, &self.base, &sharing, power, room, deadline);
            match step.result(square, level, &mut self.pool, &mut pinned, &mut self.nodes_made) {
                Err(Stop::Deadline) => return Ok(false),
                Err(_) => {}
                Ok(result) => {
                    let (root, level) = self.trimmed(result, level - 1);
                    if level - self.scale > *LEVELS_AT_LIMIT.end() {
                        return Err(LimitError::Coordinates);
                    }
                    if LEVELS_AT_LIMIT.contains(&(level - self.scale)) {
                        self.cells_of(root, level).bounds()?;
                    }
                    (self.root, self.level) = (root, level);
                    return Ok(true);
                }
            }
        }
    }

    fn run(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        while *remaining > 0 {
            let (power, start) = (self.next_step(*remaining).ilog2(), Instant::now());
            let is_complete = self.step(power, *remaining >> power, deadline)?;
            self.time_on_step += start.elapsed();
            let longest = self.max_step.unwrap_or(Duration::MAX);
            if is_complete {
                (*remaining, self.thrashing) = (*remaining - (1 << power), Thrashing::default());
                let time = std::mem::take(&mut self.time_on_step);
                self.max_power = match time {
                    _ if time < longest / 2 => self.max_power.max(power + 1).min(u128::BITS - 1),
                    _ if time < longest => self.max_power,
                    _ => power.saturating_sub(1),
                };
            } else if self.time_on_step / 4 > longest {
                // The step is far too long. The results of the shorter steps inside it are kept.
                (self.max_power, self.time_on_step) = (power.saturating_sub(2), Duration::ZERO);
                self.thrashing = Thrashing::default();
            }
            if self.pause_at.is_some() || has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }
}

/// Sets a tenth of the memory aside for snapshots. That is an estimate: most of the store is not in the root.
fn for_store(memory: Memory) -> Memory {
    memory.less(memory.free() / 10)
}

impl Stepper for HashLife {
    fn engine(&self) -> Engine {
        Engine::HashLife
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }

    fn set_memory(&mut self, memory: Memory) {
        self.store.memory = for_store(memory);
    }

    fn set_threads(&mut self, threads: Option<usize>) {
        self.pool.threads = threads;
    }

    fn set_max_step(&mut self, time: Option<Duration>) {
        self.max_step = time;
    }

    fn contains(&self, cell: Cell) -> bool {
        self.is_alive(cell)
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        self.set(cell, true)
    }

    fn remove(&mut self, cell: Cell) -> bool {
        // With the memory full of live nodes, even one cell fewer may not fit, and the cell stays.
        self.set(cell, false).unwrap_or(false)
    }

    fn population(&self) -> u128 {
        self.store.population(self.root)
    }

    fn bounds(&self) -> Option<Bounds> {
        match self.store.counted_bits {
            None => self.store.bounds(self.centred(self.root, self.level)).ok()?,
            Some(bits) => self.snapshot().counted(bits).bounds().ok()?,
        }
    }

    fn snapshot(&self) -> CellSet {
        self.cells_of(self.root, self.level)
    }

    fn next_step(&self, remaining: u128) -> u128 {
        1 << remaining.trailing_zeros().min(self.max_power)
    }

    fn nodes_made(&self) -> u64 {
        self.nodes_made
    }

    fn pause_at(&mut self, limit: u64) {
        self.pause_at = Some(limit);
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        let result = self.run(remaining, deadline);
        self.store.count(self.root);
        result
    }
}
