//! Cells as the courses' files draw them.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::life::{Bounds, Cell, Pattern};

pub type Cells = BTreeSet<Cell>;

pub fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).expect("an exercise is far within every limit")
}

/// Where `rows` have one of `symbols`, counted from their top left.
fn cells_with(rows: &[String], symbols: &str) -> Cells {
    let cells =
        (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, symbol)| (x, y, symbol)));
    cells.filter(|&(.., symbol)| symbols.contains(symbol)).map(|(x, y, _)| Cell::new(x, y)).collect()
}

/// All that is in view, drawn in these symbols:
///
/// |      | Fixed | May be marked | Marked in the solution |
/// |------|-------|---------------|------------------------|
/// | Dead | `.`   | `-`           | `+`                    |
/// | Live | `O`   | `o`           | `x`                    |
#[derive(Deserialize)]
#[serde(from = "Vec<String>")]
pub struct Scene {
    pub bounds: Bounds,
    pub live: Cells,
    pub area: Cells,
    /// One of the best.
    pub solution: Cells,
}

impl From<Vec<String>> for Scene {
    fn from(rows: Vec<String>) -> Self {
        Self {
            bounds: Bounds { x: 0, y: 0, width: rows[0].len() as u64, height: rows.len() as u64 },
            live: cells_with(&rows, "Oox"),
            area: cells_with(&rows, "-+ox"),
            solution: cells_with(&rows, "+x"),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(from = "DrawnShape")]
pub struct Shape(pub Cells);

/// Rows of `O` and `.`, and where their top left is.
#[derive(Deserialize)]
struct DrawnShape {
    at: (i64, i64),
    rows: Vec<String>,
}

impl From<DrawnShape> for Shape {
    fn from(DrawnShape { at: (x, y), rows }: DrawnShape) -> Self {
        Self(cells_with(&rows, "O").into_iter().map(|cell| cell.moved(x, y)).collect())
    }
}
