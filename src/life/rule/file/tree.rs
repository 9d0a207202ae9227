//! A rule as a decision tree, in which equal subtrees are one node, and the `@TREE` section that lists one.

use hashbrown::HashSet;

use super::{Fault, Line, setting};

/// The most branches that a tree may have, in all its nodes.
pub(super) const MAX_BRANCHES: usize = 1 << 23;

/// Which cells a tree asks about, and when. A table's tree is far smaller if it begins with the middle one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    FourThenMiddle,
    EightThenMiddle,
    MiddleThenFour,
    MiddleThenEight,
}

impl Order {
    /// As places in a 3x3 square, in reading order.
    pub const fn cells(self) -> &'static [usize] {
        match self {
            Self::FourThenMiddle => &[1, 3, 5, 7, 4],
            Self::EightThenMiddle => &[0, 2, 6, 8, 1, 3, 5, 7, 4],
            Self::MiddleThenFour => &[4, 1, 5, 7, 3],
            Self::MiddleThenEight => &[4, 1, 2, 5, 8, 7, 6, 3, 0],
        }
    }
}

pub(crate) struct Tree {
    pub states: u16,
    pub order: Order,
    /// Each node has one for each state: where the next node starts, or after the last cell, the result.
    pub(super) branches: Vec<u32>,
    pub(super) root: u32,
}

impl Tree {
    /// The next state of the middle of `square`.
    pub fn next(&self, square: [u8; 9]) -> u8 {
        self.next_in(self.order, square)
    }

    /// Whether any node branches on the cell at this `place` of the 3x3 square.
    pub fn depends_on(&self, place: usize) -> bool {
        let Some(depth) = self.order.cells().iter().position(|&cell| cell == place) else { return false };
        let children = |node: u32| &self.branches[node as usize..][..self.states.into()];
        let level = (0..depth).fold(HashSet::<u32>::from([self.root]), |level, _| {
            level.into_iter().flat_map(children).copied().collect()
        });
        level.into_iter().map(children).any(|children| children.iter().any(|&child| child != children[0]))
    }

    /// `order` is the tree's own. Given as a constant, it lets the walk be unrolled.
    #[inline]
    pub fn next_in(&self, order: Order, square: [u8; 9]) -> u8 {
        let follow = |node: u32, &cell: &usize| {
            self.branches.get(node as usize + usize::from(square[cell])).copied().unwrap_or(0)
        };
        order.cells().iter().fold(self.root, follow) as u8
    }
}

/// After three settings, each line is a node: its height, and then for each state a result or an earlier node.
pub(super) fn read<'a>(title: usize, lines: impl Iterator<Item = Line<'a>>) -> Result<Tree, Fault> {
    let (mut reader, mut last) = (Reader::default(), title);
    for (number, line) in lines {
        last = number;
        reader.line(line).map_err(|cause| Fault::new(number, cause))?;
    }
    let Reader { states, neighbours, nodes, heights, branches } = reader;
    if heights.len() != nodes {
        return Err(Fault::new(
            last,
            format!("num_nodes is {nodes}, but there are {}; the file may be cut off", heights.len()),
        ));
    }
    if heights.last() != Some(&(neighbours + 1)) {
        return Err(Fault::new(last, "the last node is not the root, whose height is num_neighbors + 1"));
    }
    let order = if neighbours == 4 { Order::FourThenMiddle } else { Order::EightThenMiddle };
    Ok(Tree { states: states as u16, order, root: (branches.len() - states) as u32, branches })
}

#[derive(Default)]
struct Reader {
    states: usize,
    neighbours: usize,
    nodes: usize,
    heights: Vec<usize>,
    branches: Vec<u32>,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), String> {
        match line.split_once(['=', ':']).map(|(key, value)| (key.trim(), value.trim())) {
            Some(_) if !self.heights.is_empty() => return Err("settings come before the nodes".to_owned()),
            Some((key @ "num_states", value)) => self.states = setting(key, value, 2..=256)?,
            Some((key @ "num_neighbors", value @ ("4" | "8"))) => {
                self.neighbours = setting(key, value, 4..=8)?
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
