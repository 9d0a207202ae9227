//! Making a decision tree from a table's transitions, by subset construction.
//!
//! A node stands for the transitions that the cells so far have not ruled out. Only what they ask of the
//! remaining cells matters, so each is a linked list of *tests* whose tails are shared. Different ways
//! down then often leave the same tests, and the node is made once.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashMap, HashSet, HashTable};

use super::{
    too_large,
    tree::{MAX_BRANCHES, Order, Tree},
};
use crate::life::limit::Memory;

/// After variables and symmetries are written out.
const MAX_TRANSITIONS: usize = 1 << 20;
/// In tests that are looked at: a second or two.
const MAX_WORK: usize = 1 << 27;
/// In tests that are held at once.
const MAX_KEPT: usize = 1 << 25;
const TOO_INTRICATE: &str =
    "the table is too intricate: its decision tree passes the limit of 2^23 branches or 2^27 steps";

/// For a test that is being passed down to a node's children: its place in a list that may be twice as long as
/// it needs to be, in a child's copy of that list, and in the set that finds repeats.
const BYTES_PER_PENDING_TEST: usize = 24;

/// Names a set of states.
pub(super) type SetId = u32;
type TestId = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Test {
    /// `None` accepts any state.
    set: Option<SetId>,
    /// The test of the next cell, unless this is the last.
    next: Option<TestId>,
    result: u8,
}

/// Numbers each different list, from 0. The lists are stored once, end to end, since there may be millions.
struct Interner<T> {
    items: Vec<T>,
    /// Where each list starts among the items, and then where the last ends.
    starts: Vec<u32>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T: Copy + Eq + Hash> Interner<T> {
    fn new() -> Self {
        Self {
            items: Vec::new(),
            starts: vec![0],
            numbers: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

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

    /// The hash table counts twice, for the smaller ones that it has outgrown.
    fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.starts[..]) + 2 * self.numbers.allocation_size()
    }
}

pub(super) struct Compiler {
    sets: Interner<u8>,
    /// Each is a list of one.
    tests: Interner<Test>,
    /// The first test of each, in order of priority.
    transitions: Vec<TestId>,
    /// Every state of the rule.
    all: Vec<u8>,
    /// The branches of each node.
    nodes: Interner<u32>,
    /// The lists of tests that a node has been made for, and where each one's node starts.
    made: Interner<TestId>,
    made_nodes: Vec<u32>,
    work: usize,
    /// The tests that the nodes now being made are passing to their children.
    pending: usize,
    memory: Memory,
}

impl Compiler {
    pub fn new(memory: Memory) -> Self {
        Self {
            sets: Interner::new(),
            tests: Interner::new(),
            transitions: Vec::new(),
            all: Vec::new(),
            nodes: Interner::new(),
            made: Interner::new(),
            made_nodes: Vec::new(),
            work: 0,
            pending: 0,
            memory,
        }
    }

    /// Counts `bytes` that the caller keeps against the memory limit.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), String> {
        self.memory = self.memory.less(bytes);
        self.check_memory()
    }

    fn check_memory(&self) -> Result<(), String> {
        let interned = self.sets.bytes() + self.tests.bytes() + self.nodes.bytes() + self.made.bytes();
        let listed = size_of_val(&self.transitions[..]) + size_of_val(&self.made_nodes[..]);
        let bytes = interned + listed + BYTES_PER_PENDING_TEST * self.pending;
        // The allocator keeps some of what growing lists have left behind.
        if bytes + bytes / 8 < self.memory.free() { Ok(()) } else { Err(too_large(self.memory)) }
    }

    pub fn set(&mut self, states: &[u8]) -> SetId {
        let mut sorted = states.to_vec();
        sorted.sort_unstable();
        self.sets.intern(&sorted)
    }

    pub fn has_transitions(&self) -> bool {
        !self.transitions.is_empty()
    }

    /// `sets` has the states that are accepted for each cell, in the tree's order.
    pub fn add(
        &mut self,
        sets: impl DoubleEndedIterator<Item = Option<SetId>>,
        result: u8,
    ) -> Result<(), String> {
        if self.transitions.len() >= MAX_TRANSITIONS {
            return Err("with its variables and symmetries written out, the table passes the limit of 2^20 transitions".to_owned());
        }
        let first = sets.rev().fold(None, |next, set| Some(self.tests.intern(&[Test { set, next, result }])));
        self.transitions.extend(first);
        self.check_memory()
    }

    /// `order` begins with the middle cell.
    pub fn finish(mut self, states: usize, order: Order) -> Result<Tree, String> {
        self.all = (0..=u8::MAX).take(states).collect();
        for state in self.all.clone() {
            let middle = self.set(&[state]);
            self.add((0..order.cells().len()).map(|index| (index == 0).then_some(middle)), state)?;
        }
        // No more tests are made, so the table that finds equal ones can go.
        self.tests.numbers = HashTable::new();
        let transitions = std::mem::take(&mut self.transitions);
        let root = self.node(transitions)?;
        Ok(Tree { states: states as u16, order, branches: self.nodes.items, root })
    }

    /// Where the node for `tests` starts.
    fn node(&mut self, mut tests: Vec<TestId>) -> Result<u32, String> {
        self.simplify(&mut tests);
        if let Some(known) = self.made.find(&tests) {
            return Ok(self.made_nodes[known as usize]);
        }
        let mut passed = vec![Vec::new(); self.all.len()];
        let is_last = self.tests.items[tests[0] as usize].next.is_none();
        let count: usize =
            tests.iter().map(|&test| self.states_of(self.tests.items[test as usize].set).len()).sum();
        (self.work, self.pending) = (self.work + count, self.pending + count);
        self.check_limits()?;
        for &test in &tests {
            let Test { set, next, result } = self.tests.items[test as usize];
            for &state in self.states_of(set) {
                passed[usize::from(state)].push(next.unwrap_or(result.into()));
            }
        }
        // Most states are alike to any one node.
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
        self.made.intern(&tests);
        self.made_nodes.push(start);
        self.pending -= count;
        self.check_limits().map(|()| start)
    }

    fn check_limits(&self) -> Result<(), String> {
        // Making a node takes about as long as looking at 16 tests.
        let kept = self.pending + self.made.items.len() + 16 * self.made_nodes.len();
        if self.work > MAX_WORK || kept > MAX_KEPT || self.nodes.items.len() > MAX_BRANCHES {
            return Err(TOO_INTRICATE.to_owned());
        }
        self.check_memory()
    }

    fn states_of(&self, set: Option<SetId>) -> &[u8] {
        set.map_or(&self.all, |set| self.sets.get(set))
    }

    /// Drops the tests that can never be the first to pass, and sorts those whose order makes no difference.
    fn simplify(&self, tests: &mut Vec<TestId>) {
        let test = |id: TestId| self.tests.items[id as usize];
        let always_passes = |&first: &TestId| {
            std::iter::successors(Some(first), |&id| test(id).next)
                .all(|id| self.states_of(test(id).set).len() == self.all.len())
        };
        tests.truncate(tests.iter().position(always_passes).map_or(tests.len(), |last| last + 1));
        let mut seen = HashSet::with_capacity(tests.len());
        tests.retain(|&id| seen.insert(id));
        tests.chunk_by_mut(|&a, &b| test(a).result == test(b).result).for_each(<[_]>::sort_unstable);
    }
}
