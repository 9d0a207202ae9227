//! Macrocell: a quadtree, one node a line and children first, numbered from 1.
//!
//! A line such as `.*$..*$***$` is a square of 8x8 cells. A line of five numbers is a level and the
//! four quarters, with 0 for an empty one; at level 1 they are the states of four cells. The last
//! node is the root, and the top left cell of its south-east quarter is (0, 1).

mod reader;
mod writer;

pub(super) use self::{reader::reader, writer::write};
use crate::life::Cell;

/// The level of a square that is written as a picture.
const SMALL_LEVEL: u32 = 3;

/// The top left cell of the root's south-east quarter.
pub(super) const MIDDLE: Cell = Cell::new(0, 1);
