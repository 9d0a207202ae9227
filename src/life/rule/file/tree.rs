//! The decision tree that runs a rule file, and the parser for the `@TREE` section, which lists one directly.
//!
//! Each level of the tree examines one cell of the neighbourhood, and follows the branch for that cell's
//! state. The last branch holds the centre cell's next state. Equal subtrees are stored once.
//!
//! In a `@TREE`, each line after the settings is a node, numbered from 0: its height, and then an entry for
//! each state. The entries are results at height 1, and earlier nodes above that. The last node is the root.
//! This tree ignores the four neighbours, and leaves the centre unchanged:
//!
//! ```text
//! num_states=2
//! num_neighbors=4
//! num_nodes=5
//! 1 0 1
//! 2 0 0
//! 3 1 1
//! 4 2 2
//! 5 3 3
//! ```

use hashbrown::HashSet;

use super::{NumberedLine, fault_at, leading_number, setting};

/// The limit on the total number of branches in a tree.
pub(super) const MAX_BRANCHES: usize = 1 << 23;

/// The order in which a tree examines the centre cell and its four or eight neighbours. `@TREE` sections end
/// with the centre. Compiled tables begin with it, which makes their trees far smaller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellOrder {
    FourThenMiddle,
    EightThenMiddle,
    MiddleThenFour,
    MiddleThenEight,
}

impl CellOrder {
    /// Returns the cells in this order, numbered 0 to 8 in reading order within the 3x3 square.
    pub const fn cells(self) -> &'static [usize] {
        match self {
            Self::FourThenMiddle => &[1, 3, 5, 7, 4],
            Self::EightThenMiddle => &[0, 2, 6, 8, 1, 3, 5, 7, 4],
            Self::MiddleThenFour => &[4, 1, 5, 7, 3],
            Self::MiddleThenEight => &[4, 1, 2, 5, 8, 7, 6, 3, 0],
        }
    }
}

pub(crate) struct DecisionTree {
    pub states: u16,
    pub order: CellOrder,
    /// All nodes, end to end. A node has one entry for each state: the offset of a child node or, at the last
    /// level, the result.
    pub(super) branches: Vec<u32>,
    /// The offset of the root node in `branches`.
    pub(super) root: u32,
}

impl DecisionTree {
    /// Returns the next state of the centre of `square`, which lists a 3x3 neighbourhood in reading order.
    pub fn next(&self, square: [u8; 9]) -> u8 {
        self.next_in(self.order, square)
    }

    /// Returns whether the cell at this index of the 3x3 square affects the path through the tree.
    pub fn depends_on(&self, place: usize) -> bool {
        let Some(depth) = self.order.cells().iter().position(|&cell| cell == place) else { return false };
        let children = |node: u32| &self.branches[node as usize..][..self.states.into()];
        let level = (0..depth).fold(HashSet::<u32>::from([self.root]), |level, _| {
            level.into_iter().flat_map(children).copied().collect()
        });
        level.into_iter().map(children).any(|children| children.iter().any(|&child| child != children[0]))
    }

    /// Like [`Self::next`]. `order` must equal `self.order`: passing it as a constant lets the compiler
    /// unroll the walk.
    #[inline]
    pub fn next_in(&self, order: CellOrder, square: [u8; 9]) -> u8 {
        let follow = |node: u32, &cell: &usize| {
            self.branches.get(node as usize + usize::from(square[cell])).copied().unwrap_or(0)
        };
        order.cells().iter().fold(self.root, follow) as u8
    }
}

/// Parses a `@TREE` section, whose title is on line number `title`.
pub(super) fn read<'a>(
    title: usize,
    lines: impl Iterator<Item = NumberedLine<'a>>,
) -> Result<DecisionTree, String> {
    let (mut parser, mut last) = (TreeParser::default(), title);
    for (number, line) in lines {
        last = number;
        parser.line(line).map_err(|cause| fault_at(number, cause))?;
    }
    let TreeParser { states, neighbours, nodes, heights, branches } = parser;
    if heights.len() != nodes {
        let cause = format!("num_nodes is {nodes}, but there are {}; the file may be cut off", heights.len());
        return Err(fault_at(last, cause));
    }
    if heights.last() != Some(&(neighbours + 1)) {
        return Err(fault_at(last, "the last node is not the root, whose height is num_neighbors + 1"));
    }
    let order = if neighbours == 4 { CellOrder::FourThenMiddle } else { CellOrder::EightThenMiddle };
    Ok(DecisionTree { states: states as u16, order, root: (branches.len() - states) as u32, branches })
}

#[derive(Default)]
struct TreeParser {
    states: usize,
    neighbours: usize,
    nodes: usize,
    heights: Vec<usize>,
    branches: Vec<u32>,
}

impl TreeParser {
    fn line(&mut self, line: &str) -> Result<(), String> {
        match line.split_once(['=', ':']).map(|(key, value)| (key.trim(), value.trim())) {
            Some(_) if !self.heights.is_empty() => return Err("settings come before the nodes".to_owned()),
            Some((key @ "num_states", value)) => self.states = setting(key, value, 2..=256)?,
            Some(("num_neighbors", value)) if let Some(count @ (4 | 8)) = leading_number(value) => {
                self.neighbours = count
            }
            Some((key @ "num_nodes", value)) => self.nodes = setting(key, value, 1..=MAX_BRANCHES)?,
            None if self.states * self.neighbours * self.nodes > 0 => return self.node(line),
            _ => return Err("a tree begins with num_states, num_neighbors (4 or 8) and num_nodes".to_owned()),
        }
        Ok(())
    }

    fn node(&mut self, line: &str) -> Result<(), String> {
        let numbers =
            line.split_whitespace().map(str::parse).collect::<Result<Vec<usize>, _>>().unwrap_or_default();
        let Some((&height, children)) =
            numbers.split_first().filter(|(_, children)| children.len() == self.states)
        else {
            return Err(format!("a node is its height, and then {} numbers", self.states));
        };
        for &child in children {
            self.branches.push(match height {
                1 if child < self.states => child as u32,
                1 => return Err(format!("there is no state {child}")),
                _ if self.heights.get(child).is_some_and(|below| below + 1 == height) => {
                    (child * self.states) as u32
                }
                _ => return Err(format!("node {child} is not an earlier one whose height is one less")),
            });
        }
        self.heights.push(height);
        Ok(())
    }
}
