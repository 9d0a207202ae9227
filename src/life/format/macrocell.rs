//! Macrocell: a quadtree, one node a line and children first, numbered from 1.
//!
//! A line such as `.*$..*$***$` is a square of 8x8 cells. A line of five numbers is a level and the
//! four quarters, with 0 for an empty one; at level 1 they are the states of four cells. The last
//! node is the root, and the top left cell of its south-east quarter is (0, 1).

use std::{
    array,
    io::{self, Write},
};

use hashbrown::HashMap;

use super::{Cause, Line, Notes, Reader, notes};
use crate::life::{
    Cell, LimitError, Pattern,
    cell_set::{CellSet, Nodes},
    limit::Memory,
    quadtree::{EMPTY, LEAF_LEVEL, Leaf, NodeId, Placed, Quadtree},
};

const SMALL_LEVEL: u32 = 3;
/// A root may be padded far beyond its cells, which are checked against the coordinate limit later.
const HIGHEST_LEVEL: u32 = 120;
/// An entry in the list of nodes, a leaf, and room to add up populations.
const BYTES_A_NODE: usize = 80;

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    /// Up to 8x8, the cells themselves, one byte a row. Above that, a [`NodeId`].
    content: u64,
}

pub(super) fn reader(memory: Memory) -> Box<dyn Reader> {
    let (notes, nodes) = (Notes::default(), Nodes::default());
    Box::new(MacrocellReader { notes, listed: Vec::new(), nodes, memory, is_finished: false })
}

struct MacrocellReader {
    notes: Notes,
    listed: Vec<Node>,
    nodes: Nodes,
    memory: Memory,
    is_finished: bool,
}

impl Reader for MacrocellReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        self.is_finished |= line.is_fence();
        match notes::tagged(line) {
            _ if self.is_finished => self.notes.trailing(line, line.begins("[M2]")),
            _ if line.text.starts_with('[') && self.listed.is_empty() => {}
            Some(("R", rule)) => self.notes.set_rule(rule)?,
            Some(("G", generation)) => self.notes.set_generation(generation)?,
            Some(("FRAMES", _)) => return Err(Cause::OtherFormat("one of Golly's timelines")),
            _ if line.is_comment => self.notes.rule_or_remark(line)?,
            _ if line.is_continuation => return Err(Cause::Malformed("the line is far too long for a node")),
            _ => {
                self.memory.fits(self.listed.len() + 1, BYTES_A_NODE)?;
                let node = if line.text.starts_with(['.', '*', '$']) {
                    picture(&line.text)?
                } else {
                    self.parent(&line.text)?
                };
                self.listed.push(node);
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Pattern, Cause> {
        let Some(&Node { level, content }) = self.listed.last() else {
            return Ok(self.notes.with_cells(CellSet::default()));
        };
        if self.listed[..self.listed.len() - 1].iter().any(|node| node.level >= level) {
            return Err(Cause::Malformed("the last node is not the one largest; the file may be cut off"));
        }
        let id = if level > SMALL_LEVEL {
            content as NodeId
        } else {
            self.nodes.add_leaf(leaf_of([content, 0, 0, 0]))
        };
        let half = 1_i128 << (level - 1);
        let root = Placed {
            id,
            level: level.max(LEAF_LEVEL),
            left: i128::from(MIDDLE.x) - half,
            top: i128::from(MIDDLE.y) - half,
        };
        Ok(self.notes.with_cells(CellSet::new(self.nodes, root)))
    }
}

impl MacrocellReader {
    fn parent(&mut self, line: &str) -> Result<Node, Cause> {
        let malformed =
            || Cause::Malformed("a node is a level and four earlier nodes, or a picture made of . * and $");
        let mut words = line.split_whitespace().map(str::parse::<u32>);
        let mut numbers = [0; 5];
        for number in &mut numbers {
            *number = words.next().and_then(Result::ok).ok_or_else(malformed)?;
        }
        let [level, children @ ..] = numbers;
        if level == 0 || words.next().is_some() {
            return Err(malformed());
        }
        if level > HIGHEST_LEVEL {
            return Err(LimitError::Coordinates.into());
        }

        let mut quarters = [0; 4];
        for (quarter, child) in quarters.iter_mut().zip(children) {
            *quarter = match (level, child.checked_sub(1).map(|index| self.listed.get(index as usize))) {
                (1, _) => self.notes.is_alive(child)?.into(),
                (_, None) => 0,
                (_, Some(Some(node))) if node.level == level - 1 => node.content,
                (_, Some(Some(_))) => {
                    return Err(Cause::Malformed("a node's quarters must be one level below it"));
                }
                (_, Some(None)) => {
                    return Err(Cause::Malformed("a node refers to itself or to one that comes later"));
                }
            };
        }
        let content = match level {
            ..LEAF_LEVEL => {
                let half = 1 << (level - 1);
                quarters[0] | quarters[1] << half | quarters[2] << (8 * half) | quarters[3] << (9 * half)
            }
            LEAF_LEVEL => self.nodes.add_leaf(leaf_of(quarters)).into(),
            _ => self.nodes.add_branch(quarters.map(|id| id as NodeId), level).into(),
        };
        Ok(Node { level, content })
    }
}

fn picture(line: &str) -> Result<Node, Cause> {
    let (mut content, mut x, mut y) = (0, 0, 0);
    for symbol in line.chars() {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => (content, x) = (content | 1 << (8 * y + x), x + 1),
            '*' => return Err(Cause::Malformed("a picture is larger than 8x8")),
            _ => return Err(Cause::Unexpected(symbol, "a picture is made of . * and $")),
        }
    }
    Ok(Node { level: SMALL_LEVEL, content })
}

fn leaf_of(quarters: [u64; 4]) -> Leaf {
    let bytes = quarters.map(u64::to_le_bytes);
    array::from_fn(|y| u16::from_le_bytes([bytes[y / 8 * 2][y % 8], bytes[y / 8 * 2 + 1][y % 8]]))
}

/// The top left cell of the root's south-east quarter.
pub(super) const MIDDLE: Cell = Cell::new(0, 1);

/// `aligned` is the pattern's cells, centred on [`MIDDLE`].
pub(super) fn write(pattern: &Pattern, aligned: &CellSet, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "[M2] (ninefold {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule)?;
    if pattern.generation > 0 {
        writeln!(output, "#G {}", pattern.generation)?;
    }
    notes::write(pattern, ["#N", "#O", "#C"], output)?;
    let root = aligned.root();
    Writer { nodes: aligned.nodes(), numbers: HashMap::new(), branches: HashMap::new(), count: 0, output }
        .node(root.level, root.id.into())
        .map(drop)
}

struct Writer<'a, W> {
    nodes: &'a Nodes,
    /// The number of each node written so far, by level and content.
    numbers: HashMap<(u32, u64), u32>,
    /// The same by level and the numbers of the quarters, since two nodes of a set may be equal.
    branches: HashMap<(u32, [u32; 4]), u32>,
    count: u32,
    output: W,
}

impl<W: Write> Writer<'_, W> {
    fn node(&mut self, level: u32, content: u64) -> io::Result<u32> {
        if content == u64::from(EMPTY) {
            return Ok(0);
        }
        if let Some(&number) = self.numbers.get(&(level, content)) {
            return Ok(number);
        }
        let number = if level == SMALL_LEVEL {
            let mut line = Vec::with_capacity(73);
            for row in content.to_le_bytes().into_iter().take(content.ilog2() as usize / 8 + 1) {
                line.extend(
                    (0..u8::BITS - row.leading_zeros())
                        .map(|x| b".*"[usize::from(row >> x & 1)])
                        .chain(*b"$"),
                );
            }
            line.push(b'\n');
            self.output.write_all(&line)?;
            self.count + 1
        } else {
            let quarters = if level == LEAF_LEVEL {
                let leaf = self.nodes.leaf(content as NodeId);
                array::from_fn(|index| {
                    u64::from_le_bytes(array::from_fn(|y| leaf[index / 2 * 8 + y].to_le_bytes()[index % 2]))
                })
            } else {
                self.nodes.quarters(content as NodeId).map(u64::from)
            };
            let mut number = |index: usize| self.node(level - 1, quarters[index]);
            let (a, b, c, d) = (number(0)?, number(1)?, number(2)?, number(3)?);
            let number = *self.branches.entry((level, [a, b, c, d])).or_insert(self.count + 1);
            if number > self.count {
                writeln!(self.output, "{level} {a} {b} {c} {d}")?;
            }
            number
        };
        self.count = self.count.max(number);
        self.numbers.insert((level, content), number);
        Ok(number)
    }
}
