//! Parses the ASCII pictures in which the course files draw scenes and shapes.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::life::{Bounds, Cell, Pattern};

/// A small set of cells, in a fixed order so that the same mistake is always reported first.
pub type Cells = BTreeSet<Cell>;

pub fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).expect("an exercise is far within every limit")
}

/// Returns the positions in `rows` that hold any of `symbols`, with the origin at the top left.
fn cells_with(rows: &[String], symbols: &str) -> Cells {
    let cells =
        (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, symbol)| (x, y, symbol)));
    cells.filter(|&(.., symbol)| symbols.contains(symbol)).map(|(x, y, _)| Cell::new(x, y)).collect()
}

/// The board of an exercise, drawn with these symbols:
///
/// |      | Fixed | May be marked | Marked in the solution |
/// |------|-------|---------------|------------------------|
/// | Dead | `.`   | `-`           | `+`                    |
/// | Live | `O`   | `o`           | `x`                    |
#[derive(Deserialize)]
#[serde(from = "Vec<String>")]
pub struct ExerciseScene {
    pub bounds: Bounds,
    pub live: Cells,
    /// The cells that the player may mark.
    pub area: Cells,
    /// The marks of one best solution.
    pub solution: Cells,
}

impl From<Vec<String>> for ExerciseScene {
    fn from(rows: Vec<String>) -> Self {
        Self {
            bounds: Bounds { x: 0, y: 0, width: rows[0].len() as u64, height: rows.len() as u64 },
            live: cells_with(&rows, "Oox"),
            area: cells_with(&rows, "-+ox"),
            solution: cells_with(&rows, "+x"),
        }
    }
}

/// The cells of a target or a piece.
#[derive(Default, Deserialize)]
#[serde(from = "ShapeJson")]
pub struct ExerciseShape(pub Cells);

/// Rows of `O` and `.`, and the position of their top left cell.
#[derive(Deserialize)]
struct ShapeJson {
    at: (i64, i64),
    rows: Vec<String>,
}

impl From<ShapeJson> for ExerciseShape {
    fn from(ShapeJson { at: (x, y), rows }: ShapeJson) -> Self {
        Self(cells_with(&rows, "O").into_iter().map(|cell| cell.moved(x, y)).collect())
    }
}
