//! Compiles the transitions of a `@TABLE` into a decision tree, by *subset construction*.
//!
//! Searching a list of transitions for each cell would be slow. The tree needs just one array lookup for each
//! cell of the neighbourhood. Equal subtrees are merged, so it is strictly a *multi-valued decision diagram*.
//!
//! # Method
//!
//! A transition is stored as a linked list of [`Condition`]s, one for each cell, in the order in which the
//! tree examines the cells. A tree node corresponds to the transitions that the cells examined so far have
//! not ruled out, in order of priority. Its child for state `s` keeps those whose next condition accepts `s`,
//! each advanced by one link. After the last cell, the first survivor supplies the result. A final transition
//! for each state leaves the cell unchanged, so there is always a survivor.
//!
//! Conditions are hash-consed, so transitions with the same remaining conditions and result share a tail.
//! Different paths through the tree then often arrive at the same list of ids, whose node is built only once.
//!
//! # Example
//!
//! `T` is the transition `0,1,0,0,0,1`, a birth when only the north neighbour is alive. `D0` and `D1` are the
//! final transitions for the two states.
//!
//! ```text
//!                centre        north           east, south, west
//! {T, D0, D1} -+- 0 -> {T, D0} -+- 1 -> {T, D0} -+- 0, 0, 0 -> {T, D0}    result 1
//!              |                |                +- others  -> {D0}       result 0
//!              |                +- 0 -> {D0} ------ any ------> {D0}      result 0
//!              +- 1 -> {D1} ------ any -> {D1} ---- any ------> {D1}      result 1
//! ```
//!
//! The tree can be exponentially larger than the table, so time and memory are both limited.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashMap, HashSet, HashTable};

use super::{
    too_large,
    tree::{CellOrder, DecisionTree, MAX_BRANCHES},
};
use crate::life::limit::Memory;

/// The limit on transitions, after variables and symmetries have been expanded.
const MAX_TRANSITIONS: usize = 1 << 20;
/// The limit on time, counted in conditions passed to child nodes. It is estimated to allow a second or two.
const MAX_WORK: usize = 1 << 27;
/// The limit on the conditions that are held in lists at one time.
const MAX_HELD_CONDITIONS: usize = 1 << 25;
const TOO_INTRICATE: &str =
    "the table is too intricate: its decision tree passes the limit of 2^23 branches or 2^27 steps";

/// The memory for a condition that is being passed to a node's children: an entry in a vector that may be
/// half empty, an entry in the child's copy of that vector, and one in the set that removes duplicates.
const BYTES_PER_PENDING_CONDITION: usize = 24;

/// The id of an interned set of states.
pub(super) type SetId = u32;
type ConditionId = u32;

/// What a transition requires of one cell, linked to what it requires of the remaining cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Condition {
    /// The states that are accepted. `None` accepts any state.
    set: Option<SetId>,
    /// The condition on the next cell, or `None` if this is the last cell.
    next: Option<ConditionId>,
    /// The new state of the centre cell if the whole transition matches.
    result: u8,
}

/// Assigns consecutive ids, from 0, to distinct lists. There may be millions, so they are stored end to end
/// in one vector.
struct Interner<T> {
    items: Vec<T>,
    /// The offset of each list in `items`, followed by the offset of the end.
    starts: Vec<u32>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: vec![], starts: vec![0], numbers: HashTable::new(), hasher: <_>::default() }
    }
}

impl<T: Copy + Eq + Hash> Interner<T> {
    fn get(&self, number: u32) -> &[T] {
        Self::list(&self.items, &self.starts, number)
    }

    fn list<'a>(items: &'a [T], starts: &[u32], number: u32) -> &'a [T] {
        &items[starts[number as usize] as usize..starts[number as usize + 1] as usize]
    }

    fn find(&self, list: &[T]) -> Option<u32> {
        self.numbers.find(self.hasher.hash_one(list), |&number| self.get(number) == list).copied()
    }

    fn intern(&mut self, list: &[T]) -> u32 {
        self.find(list).unwrap_or_else(|| {
            let Self { items, starts, numbers, hasher } = self;
            let number = numbers.len() as u32;
            items.extend_from_slice(list);
            starts.push(items.len() as u32);
            let hash = |&number: &u32| hasher.hash_one(Self::list(items, starts, number));
            numbers.insert_unique(hash(&number), number, hash);
            number
        })
    }

    /// Estimates the memory used. The hash table counts twice, to allow for the smaller tables that it has
    /// outgrown.
    fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.starts[..]) + 2 * self.numbers.allocation_size()
    }
}

/// Collects transitions with [`Self::add`], and builds their tree in [`Self::finish`].
#[derive(Default)]
pub(super) struct Compiler {
    sets: Interner<u8>,
    /// Each condition is interned as a list of one, so its id is also its index in `items`.
    conditions: Interner<Condition>,
    /// The first condition of each transition, in order of priority.
    transitions: Vec<ConditionId>,
    /// Every state of the rule.
    all: Vec<u8>,
    /// The branches of each distinct node. Their concatenation is the finished tree.
    nodes: Interner<u32>,
    /// The memo table's keys: each list of conditions for which a node has been built.
    memo_keys: Interner<ConditionId>,
    /// The memo table's values: the offset of each of those nodes in the tree.
    memo_nodes: Vec<u32>,
    work: usize,
    /// The number of conditions that the nodes under construction are passing to their children.
    pending: usize,
    memory: Memory,
}

impl Compiler {
    pub fn new(memory: Memory) -> Self {
        Self { memory, ..Self::default() }
    }

    /// Counts `bytes` of the caller's own data against the memory limit.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), String> {
        self.memory = self.memory.less(bytes);
        self.check_memory()
    }

    fn check_memory(&self) -> Result<(), String> {
        let interned =
            self.sets.bytes() + self.conditions.bytes() + self.nodes.bytes() + self.memo_keys.bytes();
        let listed = size_of_val(&self.transitions[..]) + size_of_val(&self.memo_nodes[..]);
        let bytes = interned + listed + BYTES_PER_PENDING_CONDITION * self.pending;
        // The extra eighth allows for freed memory that the allocator retains as the vectors grow.
        if bytes + bytes / 8 < self.memory.free() { Ok(()) } else { Err(too_large(self.memory)) }
    }

    /// Interns a set of states.
    pub fn set(&mut self, states: &[u8]) -> SetId {
        let mut sorted = states.to_vec();
        sorted.sort_unstable();
        self.sets.intern(&sorted)
    }

    pub fn has_transitions(&self) -> bool {
        !self.transitions.is_empty()
    }

    /// Adds a transition, with lower priority than all earlier ones. `sets` holds the states that it accepts
    /// for each cell, in the tree's order.
    pub fn add(
        &mut self,
        sets: impl DoubleEndedIterator<Item = Option<SetId>>,
        result: u8,
    ) -> Result<(), String> {
        if self.transitions.len() >= MAX_TRANSITIONS {
            return Err("with its variables and symmetries written out, the table passes the limit of 2^20 transitions".to_owned());
        }
        let first = sets
            .rev()
            .fold(None, |next, set| Some(self.conditions.intern(&[Condition { set, next, result }])));
        self.transitions.extend(first);
        self.check_memory()
    }

    /// Builds the tree. `order` must begin with the centre cell.
    pub fn finish(mut self, states: usize, order: CellOrder) -> Result<DecisionTree, String> {
        self.all = (0..=u8::MAX).take(states).collect();
        // A cell that matches no transition keeps its state.
        for state in self.all.clone() {
            let middle = self.set(&[state]);
            self.add((0..order.cells().len()).map(|index| (index == 0).then_some(middle)), state)?;
        }
        // No more conditions will be interned, so free their hash table.
        self.conditions.numbers = HashTable::new();
        let transitions = std::mem::take(&mut self.transitions);
        let root = self.node(transitions)?;
        Ok(DecisionTree { states: states as u16, order, branches: self.nodes.items, root })
    }

    /// Builds the node for these surviving transitions, unless it exists, and returns its offset in the tree.
    fn node(&mut self, mut conditions: Vec<ConditionId>) -> Result<u32, String> {
        self.simplify(&mut conditions);
        if let Some(known) = self.memo_keys.find(&conditions) {
            return Ok(self.memo_nodes[known as usize]);
        }
        let mut passed = vec![Vec::new(); self.all.len()];
        let is_last = self.conditions.items[conditions[0] as usize].next.is_none();
        let count: usize = conditions
            .iter()
            .map(|&condition| self.states_of(self.conditions.items[condition as usize].set).len())
            .sum();
        (self.work, self.pending) = (self.work + count, self.pending + count);
        self.check_limits()?;
        for &condition in &conditions {
            let Condition { set, next, result } = self.conditions.items[condition as usize];
            for &state in self.states_of(set) {
                passed[usize::from(state)].push(next.unwrap_or(result.into()));
            }
        }
        // Most states leave the same survivors, so recurse only once for each distinct list.
        let mut children = HashMap::new();
        let mut branches = Vec::with_capacity(passed.len());
        for rest in &passed {
            branches.push(match children.get(rest) {
                _ if is_last => rest[0],
                Some(&child) => child,
                None => *children.entry(rest).or_insert(self.node(rest.clone())?),
            });
        }
        let start = self.nodes.intern(&branches) * self.all.len() as u32;
        self.memo_keys.intern(&conditions);
        self.memo_nodes.push(start);
        self.pending -= count;
        self.check_limits().map(|()| start)
    }

    fn check_limits(&self) -> Result<(), String> {
        // A node counts as 16 conditions, an estimate of its overhead.
        let held = self.pending + self.memo_keys.items.len() + 16 * self.memo_nodes.len();
        if self.work > MAX_WORK || held > MAX_HELD_CONDITIONS || self.nodes.items.len() > MAX_BRANCHES {
            return Err(TOO_INTRICATE.to_owned());
        }
        self.check_memory()
    }

    fn states_of(&self, set: Option<SetId>) -> &[u8] {
        set.map_or(&self.all, |set| self.sets.get(set))
    }

    /// Normalises a list, so that equivalent lists hit the memo table. This drops duplicates and everything
    /// after a transition that always matches, and sorts neighbouring transitions that have the same result.
    fn simplify(&self, conditions: &mut Vec<ConditionId>) {
        let condition = |id: ConditionId| self.conditions.items[id as usize];
        let always_passes = |&first: &ConditionId| {
            std::iter::successors(Some(first), |&id| condition(id).next)
                .all(|id| self.states_of(condition(id).set).len() == self.all.len())
        };
        conditions
            .truncate(conditions.iter().position(always_passes).map_or(conditions.len(), |last| last + 1));
        let mut seen = HashSet::with_capacity(conditions.len());
        conditions.retain(|&id| seen.insert(id));
        conditions
            .chunk_by_mut(|&a, &b| condition(a).result == condition(b).result)
            .for_each(<[_]>::sort_unstable);
    }
}
