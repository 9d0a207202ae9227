//! Writes macrocell, by a post-order traversal that emits each distinct node once.

use std::{
    array,
    io::{self, Write},
};

use hashbrown::HashMap;

use super::PICTURE_LEVEL;
use crate::life::{
    Pattern,
    cell_set::{CellSet, Layers, LeafStates, Nodes},
    format::notes,
    quadtree::{EMPTY, LEAF_LEVEL, NodeId, Quadtree},
};

/// Writes `pattern`. `aligned` must be its cells, already centred on [`MIDDLE`](super::MIDDLE).
pub fn write(pattern: &Pattern, aligned: &CellSet, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "[M2] (ninefold {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule)?;
    if pattern.generation > 0 {
        writeln!(output, "#G {}", pattern.generation)?;
    }
    notes::write(pattern, ["#N", "#O", "#C"], output)?;
    notes::write_rule_file(pattern, output)?;
    let mut writer = Writer {
        nodes: aligned.nodes(),
        numbers: HashMap::new(),
        layered: HashMap::new(),
        branches: HashMap::new(),
        count: 0,
        output,
    };
    let root = aligned.root();
    // Golly's engines for the other rule families cannot read 8x8 pictures, even with two states.
    let written = if pattern.rule.family.is_binary() {
        writer.node(root.level, root.id.into())
    } else {
        writer.with_states(root.level, aligned.layers())
    };
    written.map(drop)
}

struct Writer<'a, W> {
    nodes: &'a Nodes,
    /// The number in the file of each two-state node visited so far, by level and content.
    numbers: HashMap<(u32, u64), u32>,
    /// The number in the file of each multi-state square visited so far.
    layered: HashMap<(u32, Layers), u32>,
    /// The number of each branch written, by its level and its quarters' numbers. A set can hold equal nodes
    /// with different ids, and this merges them.
    branches: HashMap<(u32, [u32; 4]), u32>,
    count: u32,
    output: W,
}

impl<W: Write> Writer<'_, W> {
    /// Writes a two-state node if it is new, and returns its number. `content` is a bitmap for an 8x8 square,
    /// and a [`NodeId`] for a larger one.
    fn node(&mut self, level: u32, content: u64) -> io::Result<u32> {
        if content == u64::from(EMPTY) {
            return Ok(0);
        }
        if let Some(&number) = self.numbers.get(&(level, content)) {
            return Ok(number);
        }
        let number = if level == PICTURE_LEVEL {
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
            self.count += 1;
            self.count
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
            let numbers = [number(0)?, number(1)?, number(2)?, number(3)?];
            self.branch(level, numbers)?
        };
        self.numbers.insert((level, content), number);
        Ok(number)
    }

    /// Writes a multi-state square if it is new, and returns its number.
    fn with_states(&mut self, level: u32, square: Layers) -> io::Result<u32> {
        if square[0] == EMPTY {
            return Ok(0);
        }
        if let Some(&number) = self.layered.get(&(level, square)) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            self.part_of_leaf(level, &self.nodes.states(square), 0, 0)?
        } else {
            let [nw, ne, sw, se] =
                self.nodes.split(square).map(|quarter| self.with_states(level - 1, quarter));
            self.branch(level, [nw?, ne?, sw?, se?])?
        };
        self.layered.insert((level, square), number);
        Ok(number)
    }

    /// Writes the square at (`x`, `y`) within a leaf, and returns its number. At level 0, returns the cell's
    /// state.
    fn part_of_leaf(&mut self, level: u32, states: &LeafStates, x: usize, y: usize) -> io::Result<u32> {
        let Some(below) = level.checked_sub(1) else { return Ok(states[y][x].into()) };
        let [nw, ne, sw, se] = array::from_fn(|index| {
            self.part_of_leaf(below, states, x + ((index % 2) << below), y + ((index / 2) << below))
        });
        self.branch(level, [nw?, ne?, sw?, se?])
    }

    /// Writes a branch unless it is empty or already written, and returns its number.
    fn branch(&mut self, level: u32, quarters @ [a, b, c, d]: [u32; 4]) -> io::Result<u32> {
        if quarters == [0; 4] {
            return Ok(0);
        }
        let number = *self.branches.entry((level, quarters)).or_insert(self.count + 1);
        if number > self.count {
            self.count = number;
            writeln!(self.output, "{level} {a} {b} {c} {d}")?;
        }
        Ok(number)
    }
}
