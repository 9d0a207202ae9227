//! Making a decision tree from a table's transitions, by subset construction.
//!
//! A node stands for the transitions that the cells so far have not ruled out. Only what they ask of the
//! remaining cells matters, so each is a linked list of *tests* whose tails are shared. Different ways
//! down then often leave the same tests, and the node is made once.

use hashbrown::{HashMap, HashSet};

use super::tree::{MOST_BRANCHES, Order, Tree};

/// After variables and symmetries are written out.
const MOST_TRANSITIONS: usize = 1 << 20;
/// In tests that are looked at: a second or two.
const MOST_WORK: usize = 1 << 27;
/// In tests that are held at once.
const MOST_KEPT: usize = 1 << 25;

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

/// Gives each different item a number.
struct Numbered<T> {
    items: Vec<T>,
    numbers: HashMap<T, u32>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: Clone + Eq + std::hash::Hash> Numbered<T> {
    fn number(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as u32 - 1
        })
    }
}

#[derive(Default)]
pub(super) struct Compiler {
    sets: Numbered<Vec<u8>>,
    tests: Numbered<Test>,
    /// The first test of each, in order of priority.
    transitions: Vec<TestId>,
    /// Every state of the rule.
    all: Vec<u8>,
    nodes: Numbered<Vec<u32>>,
    made: HashMap<Vec<TestId>, u32>,
    work: usize,
    kept: usize,
}

impl Compiler {
    pub fn set(&mut self, states: &[u8]) -> SetId {
        self.sets.number(states.to_vec())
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
        if self.transitions.len() >= MOST_TRANSITIONS {
            return Err("with its variables and symmetries written out, the table passes the limit of 2^20 transitions".to_owned());
        }
        let first = sets.rev().fold(None, |next, set| Some(self.tests.number(Test { set, next, result })));
        self.transitions.extend(first);
        Ok(())
    }

    /// `order` begins with the middle cell.
    pub fn finish(mut self, states: usize, order: Order) -> Result<Tree, String> {
        self.all = (0..=u8::MAX).take(states).collect();
        for state in self.all.clone() {
            let middle = self.set(&[state]);
            self.add((0..order.cells().len()).map(|index| (index == 0).then_some(middle)), state)?;
        }
        let transitions = std::mem::take(&mut self.transitions);
        let root = self.node(transitions).ok_or(
            "the table is too intricate: its decision tree passes the limit of 2^23 branches or 2^27 steps",
        )?;
        Ok(Tree { states: states as u16, order, branches: self.nodes.items.concat(), root })
    }

    /// Where the node for `tests` starts, or `None` past the limits.
    fn node(&mut self, mut tests: Vec<TestId>) -> Option<u32> {
        self.simplify(&mut tests);
        if let Some(&known) = self.made.get(&tests) {
            return Some(known);
        }
        let mut passed = vec![Vec::new(); self.all.len()];
        let is_last = self.tests.items[tests[0] as usize].next.is_none();
        let count: usize =
            tests.iter().map(|&test| self.states_of(self.tests.items[test as usize].set).len()).sum();
        (self.work, self.kept) = (self.work + count, self.kept + count);
        if self.work > MOST_WORK || self.kept > MOST_KEPT {
            return None;
        }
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
        let start = self.nodes.number(branches) * self.all.len() as u32;
        self.kept = self.kept - count + tests.len() + 16;
        self.made.insert(tests, start);
        (self.kept <= MOST_KEPT && self.nodes.items.len() * self.all.len() <= MOST_BRANCHES).then_some(start)
    }

    fn states_of(&self, set: Option<SetId>) -> &[u8] {
        set.map_or(&self.all, |set| &self.sets.items[set as usize])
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
