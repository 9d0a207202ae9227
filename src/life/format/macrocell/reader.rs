//! Reads macrocell. The file's nodes become the nodes of a [`CellSet`] directly, which preserves their
//! sharing.

use std::array;

use super::{MIDDLE, PICTURE_LEVEL};
use crate::life::{
    LimitError, Pattern,
    block::{LAYERS, layer_bits},
    cell_set::{CellSet, Nodes},
    format::{Cause, Line, Notes, Reader, notes},
    limit::Memory,
    quadtree::{EMPTY, LEAF_LEVEL, Leaf, NodeId, PlacedNode},
};

/// The root may be padded far beyond the coordinate limit. The cells are checked against that limit later.
const MAX_LEVEL: u32 = 120;
/// The estimated memory for one node: its entry in the reader's lists, a leaf, and a memoised population.
const BYTES_PER_NODE: usize = 80;

/// A node's value in each layer: a bitmap with one byte for each row if the node is at most 8x8, and
/// otherwise a [`NodeId`].
type Content = [u64; LAYERS];

pub fn reader(memory: Memory) -> Box<dyn Reader> {
    Box::new(MacrocellReader { layers: 1, memory, ..MacrocellReader::default() })
}

#[derive(Default)]
struct MacrocellReader {
    notes: Notes,
    /// The level of each node read so far.
    levels: Vec<u32>,
    /// The first `layers` words of each node's [`Content`], end to end.
    contents: Vec<u64>,
    /// The number of layers that the rule's states need.
    layers: usize,
    nodes: Nodes,
    memory: Memory,
}

impl Reader for MacrocellReader {
    fn line(&mut self, line: &Line) -> Result<(), Cause> {
        match notes::tagged(line) {
            _ if self.notes.is_past_fence(line) => self.notes.add_trailing(line, line.begins("[M2]")),
            _ if line.text.starts_with('[') && self.levels.is_empty() => {}
            Some(("R", _)) if self.layers > 1 => {
                return Err(Cause::Malformed("the rule comes before the nodes"));
            }
            Some(("R", rule)) => self.notes.set_rule(rule, line)?,
            Some(("G", generation)) => self.notes.set_generation(generation)?,
            Some(("FRAMES", _)) => return Err(Cause::OtherFormat("one of Golly's timelines")),
            _ if line.is_comment => self.notes.add_rule_or_comment(line)?,
            _ if line.is_continuation => return Err(Cause::Malformed("the line is far too long for a node")),
            _ => {
                if self.levels.is_empty() {
                    self.layers = layer_bits((self.notes.state_count() - 1) as u8).ilog2() as usize + 1;
                }
                self.memory.fits(self.contents.len() + 1, BYTES_PER_NODE)?;
                let (level, content) = if line.text.starts_with(['.', '*', '$']) {
                    (PICTURE_LEVEL, picture(&line.text)?)
                } else {
                    self.parent(&line.text)?
                };
                self.levels.push(level);
                self.contents.extend(&content[..self.layers]);
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Pattern, Cause> {
        let Some((&level, earlier)) = self.levels.split_last() else {
            return Ok(self.notes.with_cells(CellSet::default()));
        };
        if earlier.iter().any(|&other| other >= level) {
            return Err(Cause::Malformed("the last node is not the one largest; the file may be cut off"));
        }
        let mut layers = [EMPTY; LAYERS];
        for (id, &content) in layers.iter_mut().zip(&self.contents[earlier.len() * self.layers..]) {
            *id = if level > PICTURE_LEVEL {
                content as NodeId
            } else {
                self.nodes.add_leaf(leaf_of([content, 0, 0, 0]))
            };
        }
        let half = 1_i128 << (level - 1);
        let root = PlacedNode {
            id: layers[0],
            level: level.max(LEAF_LEVEL),
            left: i128::from(MIDDLE.x) - half,
            top: i128::from(MIDDLE.y) - half,
        };
        Ok(self.notes.with_cells(CellSet::with_layers(self.nodes, root, layers)))
    }
}

impl MacrocellReader {
    /// Parses a node that is written as a level and four quarters, and returns that level with its content.
    fn parent(&mut self, line: &str) -> Result<(u32, Content), Cause> {
        let malformed =
            || Cause::Malformed("a node is a level and four earlier nodes, or a picture made of . * and $");
        let mut words = line.split_whitespace().map(str::parse::<u32>);
        let mut numbers = [0; 5];
        for number in &mut numbers {
            *number = words.next().and_then(Result::ok).ok_or_else(malformed)?;
        }
        let [level, mut children @ ..] = numbers;
        if level == 0 || words.next().is_some() {
            return Err(malformed());
        }
        if level > MAX_LEVEL {
            return Err(LimitError::Coordinates.into());
        }

        for child in &mut children {
            match (level, child.checked_sub(1).map(|index| self.levels.get(index as usize))) {
                (1, _) => *child = self.notes.check_state(*child)?.into(),
                (_, None) => {}
                (_, Some(Some(&below))) if below == level - 1 => {}
                (_, Some(Some(_))) => {
                    return Err(Cause::Malformed("a node's quarters must be one level below it"));
                }
                (_, Some(None)) => {
                    return Err(Cause::Malformed("a node refers to itself or to one that comes later"));
                }
            }
        }
        let mut content = [0; LAYERS];
        for (layer, content) in content.iter_mut().enumerate().take(self.layers) {
            let quarters = children.map(|child| match (level, child as usize) {
                (1, state) => u64::from(layer_bits(state as u8) >> layer & 1),
                (_, 0) => 0,
                (_, number) => self.contents[(number - 1) * self.layers + layer],
            });
            *content = match level {
                ..LEAF_LEVEL => {
                    let half = 1 << (level - 1);
                    quarters[0] | quarters[1] << half | quarters[2] << (8 * half) | quarters[3] << (9 * half)
                }
                LEAF_LEVEL => self.nodes.add_leaf(leaf_of(quarters)).into(),
                _ => self.nodes.add_branch(quarters.map(|id| id as NodeId), level).into(),
            };
        }
        Ok((level, content))
    }
}

/// Parses a node that is written as an 8x8 picture.
fn picture(line: &str) -> Result<Content, Cause> {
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
    Ok(array::from_fn(|layer| if layer == 0 { content } else { 0 }))
}

/// Joins four 8x8 bitmaps into a 16x16 leaf.
fn leaf_of(quarters: [u64; 4]) -> Leaf {
    let bytes = quarters.map(u64::to_le_bytes);
    array::from_fn(|y| u16::from_le_bytes([bytes[y / 8 * 2][y % 8], bytes[y / 8 * 2 + 1][y % 8]]))
}
