//! Reads and writes Golly's macrocell format (`.mc`), which stores a quadtree with each distinct node once.
//! It suits huge, regular patterns.
//!
//! ```text
//! [M2]
//! #R B3/S23
//! .*$..*$***$
//! 4 0 0 0 1
//! ```
//!
//! Each line after the `#` lines is a node. Nodes are numbered from 1, and children come before their
//! parents. A line of `.`, `*` and `$` (end of row) is a picture of 8x8 cells. A line of five numbers is a
//! level, followed by the north-west, north-east, south-west and south-east quarters, with 0 for an empty
//! one. So the sample is a 16x16 square with a glider in its south-east quarter.
//!
//! Multi-state files have no pictures. Their nodes go down to level 1, where the four numbers are cell
//! states. The last node is the root, which is centred on [`MIDDLE`].

mod reader;
mod writer;

pub(super) use self::{reader::reader, writer::write};
use crate::life::Cell;

/// The level of the 8x8 squares that are written as pictures.
const PICTURE_LEVEL: u32 = 3;

/// The position of the top left cell of the root's south-east quarter.
pub(super) const MIDDLE: Cell = Cell::new(0, 1);
