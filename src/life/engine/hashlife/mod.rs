//! HashLife: the plane as a quadtree in which equal squares are one node, each remembering its future.
//!
//! A pattern that repeats itself in space or time is computed once, so a step can be any power of
//! two generations long. The tree's root is always centred on the origin.

mod base;
mod collect;
mod sharing;
mod states;
mod step;
mod store;
mod table;

use std::{array, time::Duration};

use hashbrown::HashMap;

use self::{
    base::Base,
    sharing::{Sharing, Stop},
    step::Step,
    store::{LEAF, Store},
};
use super::{
    Engine, Stepper, circuit::Circuit, has_passed, lookup::Lookup, pool::Pool, vectors::Instructions,
};
use crate::{
    life::{
        Bounds, Cell, LimitError, Pattern, Rule,
        block::Block,
        cell_set::{CellSet, Nodes},
        limit::Memory,
        quadtree::{EMPTY, LEAF_LEVEL, LEAF_SIDE, NodeId, Placed, Quadtree, quarter_at},
    },
    platform::Instant,
    progress,
};

/// A root of this level or more can hold cells beyond the coordinate limit.
const RISKY_LEVEL: u32 = 64;

/// The first step is two to this power.
const FIRST_POWER: u32 = 4;

/// It is thrashing, and stops, when one step has taken the first number of collections, and all that was asked for
/// would take the second at that rate.
const THRASHING: (u128, u128) = (150, 2000);

pub(super) struct HashLife {
    store: Store,
    base: Base,
    pool: Pool,
    root: NodeId,
    level: u32,
    /// How many levels up a cell is. See [`states`].
    scale: u32,
    /// Steps grow by doubling at most, which shows progress and costs little more than one leap.
    largest_power: u32,
    max_step: Option<Duration>,
    /// Spent on the step in progress.
    time_on_step: Duration,
    collections_in_step: u128,
}

impl HashLife {
    /// Bounded grids have edges that a square cannot see, and alternating rules have two futures.
    pub fn can_run(rule: Rule) -> bool {
        rule.grid.is_none() && Lookup::of(rule.family).is_some()
    }

    pub fn load(pattern: &Pattern, memory: Memory) -> Result<Self, LimitError> {
        Self::load_for(pattern, memory, Instructions::best())
    }

    pub fn load_for(
        pattern: &Pattern,
        memory: Memory,
        instructions: Instructions,
    ) -> Result<Self, LimitError> {
        if !Self::can_run(pattern.rule) {
            return Err(LimitError::Engine);
        }
        let family = pattern.rule.family;
        let lookup = Lookup::of(family).filter(|_| !family.is_binary());
        let scale = lookup.map_or(0, |_| states::SCALE);
        let cells = progress::unwatched(async |progress| {
            pattern.cells.centred_on(Cell::default(), memory, progress).await
        })?;
        let mut life = Self {
            store: Store::new(lookup.map(|_| family.counted_bits()), for_store(memory))?,
            base: match lookup {
                Some(lookup) => Base::States(lookup),
                None if let Some([circuit]) = Circuit::unless_conway([pattern.phases()[0]]) => {
                    Base::Circuit(instructions.level, circuit)
                }
                None => Base::Conway(instructions.level),
            },
            pool: Pool::default(),
            root: EMPTY,
            level: cells.root().level + scale,
            scale,
            largest_power: FIRST_POWER,
            max_step: None,
            time_on_step: Duration::ZERO,
            collections_in_step: 0,
        };
        life.root = if scale == 0 {
            life.import(cells.nodes(), cells.root().id, life.level, &mut HashMap::new())?
        } else {
            life.import_states(cells.nodes(), cells.layers(), cells.root().level, &mut HashMap::new())?
        };
        life.store.count(life.root);
        Ok(life)
    }

    fn import(
        &mut self,
        nodes: &Nodes,
        id: NodeId,
        level: u32,
        memo: &mut HashMap<NodeId, NodeId>,
    ) -> Result<NodeId, LimitError> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        if level == LEAF_LEVEL {
            return Ok(self.store.intern(nodes.leaf(id)));
        }
        if let Some(&known) = memo.get(&id) {
            return Ok(known);
        }
        self.store.room().ok_or(self.store.memory.exceeded())?;
        let mut quarters = nodes.quarters(id);
        for quarter in &mut quarters {
            *quarter = self.import(nodes, *quarter, level - 1, memo)?;
        }
        let joined = self.store.join(quarters);
        memo.insert(id, joined);
        Ok(joined)
    }

    fn export(
        &self,
        id: NodeId,
        level: u32,
        nodes: &mut Nodes,
        memo: &mut HashMap<NodeId, NodeId>,
    ) -> NodeId {
        if id == EMPTY {
            return EMPTY;
        }
        if let Some(&known) = memo.get(&id) {
            return known;
        }
        let copy = if id & LEAF == 0 {
            let quarters =
                self.store.quarters(id).map(|quarter| self.export(quarter, level - 1, nodes, memo));
            nodes.add_branch(quarters, level)
        } else {
            nodes.add_leaf(self.store.leaf(id))
        };
        memo.insert(id, copy);
        copy
    }

    /// The cells of a root of `level`.
    fn cells_of(&self, root: NodeId, level: u32) -> CellSet {
        let (mut nodes, level) = (Nodes::default(), level - self.scale);
        if self.scale == 0 {
            let id = self.export(root, level, &mut nodes, &mut HashMap::new());
            CellSet::new(nodes, centred(id, level))
        } else {
            let layers = self.export_states(root, level, &mut nodes, &mut HashMap::new());
            CellSet::with_layers(nodes, centred(EMPTY, level), layers)
        }
    }

    /// How far `cell` is from the root's corner, if it is inside.
    fn offset_of(&self, cell: Cell) -> Option<(i128, i128)> {
        let root = centred(self.root, self.level - self.scale);
        let offset = |at: i64, start: i128| (i128::from(at) - start) << self.scale;
        root.overlaps(Bounds::spanning(cell, cell))
            .then(|| (offset(cell.x, root.left), offset(cell.y, root.top)))
    }

    /// The row of a leaf that holds the cell at an offset, and the bits of it that are the cell's own.
    fn place_in_leaf(&self, x: i128, y: i128) -> (usize, u16) {
        let (x, y) = (x as usize % LEAF_SIDE, y as usize % LEAF_SIDE);
        if self.scale == 0 { (y, 1 << x) } else { (y + (x >> self.scale), u16::MAX) }
    }

    /// The square of twice the side, with `id` in its middle.
    fn padded(&mut self, id: NodeId) -> NodeId {
        let quarters = self.store.quarters(id);
        let corner =
            |index: usize| array::from_fn(|place| if place == 3 - index { quarters[index] } else { EMPTY });
        let corners = array::from_fn(|index| self.store.join(corner(index)));
        self.store.join(corners)
    }

    /// The smallest square round the same middle that holds all of `id`, with its level.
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

    /// Makes sure of room for a few nodes at each level.
    fn make_room(&mut self) -> Result<(), LimitError> {
        if self.store.room().is_none() {
            self.store.collect(&mut self.root, &[], 0)?;
        }
        Ok(())
    }

    /// Tells whether the step was completed before the deadline. `steps` of this length remain.
    fn step(&mut self, power: u32, steps: u128, deadline: Option<Instant>) -> Result<bool, LimitError> {
        let (power, mut pinned) = (power + self.scale, Vec::new());
        // Collections in a row after which the step was no further on.
        let (mut furthest, mut fruitless) = (0, 0);
        loop {
            let Some(room) = self.store.room() else {
                self.store.collect(&mut self.root, &pinned, power)?;
                pinned.clear();
                let kept = self.store.branches.count();
                fruitless = if std::mem::replace(&mut furthest, kept) == kept { fruitless + 1 } else { 0 };
                self.collections_in_step += 1;
                let is_thrashing = self.collections_in_step >= THRASHING.0.max(THRASHING.1 / steps);
                if fruitless > 8 || is_thrashing {
                    self.collections_in_step = 0;
                    return Err(self.store.memory.exceeded());
                }
                continue;
            };
            // The result is the middle half, which must have room for the cells to spread into.
            let level = (self.level + 2).max(power + 3);
            let square = (self.level..level).fold(self.root, |id, _| self.padded(id));
            let sharing = Sharing::default();
            let step = Step::new(&mut self.store, &self.base, &sharing, power, room, deadline);
            match step.result(square, level, &mut self.pool, &mut pinned) {
                Err(Stop::Deadline) => return Ok(false),
                Err(_) => {}
                Ok(result) => {
                    let (root, level) = self.trimmed(result, level - 1);
                    if level > RISKY_LEVEL + self.scale {
                        return Err(LimitError::Coordinates);
                    }
                    if level == RISKY_LEVEL + self.scale {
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
                (*remaining, self.collections_in_step) = (*remaining - (1 << power), 0);
                let time = std::mem::take(&mut self.time_on_step);
                self.largest_power = match time {
                    _ if time < longest / 2 => self.largest_power.max(power + 1).min(u128::BITS - 1),
                    _ if time < longest => self.largest_power,
                    _ => power.saturating_sub(1),
                };
            } else if self.time_on_step / 4 > longest {
                // What it has learned of the shorter steps inside this one is kept.
                (self.largest_power, self.time_on_step) = (power.saturating_sub(2), Duration::ZERO);
                self.collections_in_step = 0;
            }
            if has_passed(deadline) {
                break;
            }
        }
        Ok(())
    }

    /// To state 0 or 1. There must be room.
    fn set(&mut self, cell: Cell, is_alive: bool) {
        let (x, y) = loop {
            if let Some(offset) = self.offset_of(cell) {
                break offset;
            }
            (self.root, self.level) = (self.padded(self.root), self.level + 1);
        };
        self.root = self.changed(self.root, self.level, x, y, is_alive);
        self.store.count(self.root);
    }

    fn changed(&mut self, id: NodeId, level: u32, x: i128, y: i128, is_alive: bool) -> NodeId {
        if level == LEAF_LEVEL {
            let (mut leaf, (row, bits)) = (self.store.leaf(id), self.place_in_leaf(x, y));
            leaf[row] = leaf[row] & !bits | u16::from(is_alive) << bits.trailing_zeros();
            return self.store.intern(leaf);
        }
        let (mut quarters, index) = (self.store.quarters(id), quarter_at(level, x, y));
        quarters[index] = self.changed(quarters[index], level - 1, x, y, is_alive);
        self.store.join(quarters)
    }
}

/// A snapshot is made beside the store, and is seldom a tenth of its size.
fn for_store(memory: Memory) -> Memory {
    memory.less(memory.free() / 10)
}

fn centred(id: NodeId, level: u32) -> Placed {
    let corner = -(1_i128 << (level - 1));
    Placed { id, level, left: corner, top: corner }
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
        self.offset_of(cell).is_some_and(|(x, y)| {
            let levels = (LEAF_LEVEL + 1..=self.level).rev();
            let leaf = levels.fold(self.root, |id, level| self.store.quarters(id)[quarter_at(level, x, y)]);
            let (row, bits) = self.place_in_leaf(x, y);
            self.store.leaf(leaf)[row] & self.store.counted_bits.map_or(bits, u16::from) != 0
        })
    }

    fn insert(&mut self, cell: Cell) -> Result<bool, LimitError> {
        if self.contains(cell) {
            return Ok(false);
        }
        self.make_room()?;
        self.set(cell, true);
        Ok(true)
    }

    fn remove(&mut self, cell: Cell) -> bool {
        // With the memory full of live nodes, even one cell fewer may not fit, and the cell stays.
        let is_removed = self.contains(cell) && self.make_room().is_ok();
        if is_removed {
            self.set(cell, false);
        }
        is_removed
    }

    fn population(&self) -> u128 {
        self.store.population(self.root)
    }

    fn bounds(&self) -> Option<Bounds> {
        match self.store.counted_bits {
            None => self.store.bounds(centred(self.root, self.level)).ok()?,
            Some(bits) => self.snapshot().counted(bits).bounds().ok()?,
        }
    }

    fn snapshot(&self) -> CellSet {
        self.cells_of(self.root, self.level)
    }

    fn next_step(&self, remaining: u128) -> u128 {
        1 << remaining.trailing_zeros().min(self.largest_power)
    }

    fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        let result = self.run(remaining, deadline);
        self.store.count(self.root);
        result
    }
}
