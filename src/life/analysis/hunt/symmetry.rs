//! [`Symmetry`]: the ways in which a soup's random square is copied about the origin, with Catagolue's names.
//!
//! A name gives the group: `C` and the number of rotations, or `D` and the number of rotations and
//! reflections. A last digit says how many cells meet at the centre, or across the mirror.

use std::{fmt, iter, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::life::{
    Cell, Lattice, Orientation, Pattern, Rule,
    analysis::{naming::Symmetries, squares::PhasedRule},
};

/// The symmetry of a hunt's soups. It is parsed from and displayed as Catagolue's name for it, such as `C1`
/// (the default, with no symmetry), `C2_4`, `D2_+1`, `D8_1` or, for a hexagonal rule, `C6`.
///
/// Under a hexagonal rule, a seed gives apgsearch's soups only with `C3_1`, `C6`, `D2_x`, `D2_xo` and
/// `D6_1o`.
///
/// ```
/// use ninefold::life::hunt::Symmetry;
///
/// let hexagonal = Symmetry::of_rule("B2/S34H".parse()?);
/// assert!(hexagonal.contains(&"D12".parse()?) && !hexagonal.contains(&"D8_1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Symmetry(Name);

/// The name of a row in [`SQUARE`], in [`HEXAGONAL`], or in both.
type Name = &'static str;

/// The error for text that is not the name of a [`Symmetry`]. Its message lists the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the symmetries are {}; or for a hexagonal rule {}",
    SQUARE.map(|row| row.0).join(", "),
    HEXAGONAL.map(|row| row.0).join(", ")
)]
#[non_exhaustive]
pub struct ParseSymmetryError;

/// The symmetries of squares. Each row has the name; the [orientations](Orientation::numbered) in which the
/// square is copied about its top left corner; and for x and y, 1 if the axis runs between cells and 0 if it
/// runs through them.
const SQUARE: [(Name, &[u8], [i64; 2]); 16] = [
    ("C1", &[0], [0, 0]),
    ("C2_1", &[0, 3], [0, 0]),
    ("C2_2", &[0, 3], [0, 1]),
    ("C2_4", &[0, 3], [1, 1]),
    ("C4_1", &[0, 3, 5, 6], [0, 0]),
    ("C4_4", &[0, 3, 5, 6], [1, 1]),
    ("D2_+1", &[0, 2], [0, 0]),
    ("D2_+2", &[0, 2], [0, 1]),
    ("D2_x", &[0, 4], [0, 0]),
    ("D4_+1", &[0, 1, 2, 3], [0, 0]),
    ("D4_+2", &[0, 1, 2, 3], [1, 0]),
    ("D4_+4", &[0, 1, 2, 3], [1, 1]),
    ("D4_x1", &[0, 3, 4, 7], [0, 0]),
    ("D4_x4", &[0, 3, 4, 7], [1, 1]),
    ("D8_1", &[0, 1, 2, 3, 4, 5, 6, 7], [0, 0]),
    ("D8_4", &[0, 1, 2, 3, 4, 5, 6, 7], [1, 1]),
];

/// The symmetries of hexagons. Each row has the name, the number of rotations, a mirror from which the
/// rotations make any others, and where the square is put before it is rotated.
const HEXAGONAL: [(Name, usize, Mirror, Placing); 12] = [
    ("C1", 1, Mirror::None, Placing::AsOnSquares),
    ("C2_1", 2, Mirror::None, Placing::AsOnSquares),
    ("C2_4", 2, Mirror::None, Placing::AsOnSquares),
    ("C3_1", 3, Mirror::None, Placing::Flipped(8)),
    ("C6", 6, Mirror::None, Placing::Flipped(0)),
    ("D2_x", 1, Mirror::AcrossRows, Placing::Flipped(0)),
    ("D2_xo", 1, Mirror::AlongRow, Placing::Plain),
    ("D4_x1", 2, Mirror::AlongRow, Placing::AsOnSquares),
    ("D4_x4", 2, Mirror::AlongRow, Placing::AsOnSquares),
    ("D6_1", 3, Mirror::AcrossRows, Placing::Flipped(0)),
    ("D6_1o", 3, Mirror::AlongRow, Placing::Plain),
    ("D12", 6, Mirror::AcrossRows, Placing::Flipped(0)),
];

/// A reflection of hexagons in one of the diagonals of the stored cells.
#[derive(Clone, Copy, PartialEq)]
enum Mirror {
    None,
    /// The diagonal that goes down to the right, which is a row of hexagons.
    AlongRow,
    /// The other diagonal, whose hexagons do not touch.
    AcrossRows,
}

#[derive(Clone, Copy)]
enum Placing {
    /// The soup is the one of the same name in [`SQUARE`].
    AsOnSquares,
    /// The top left corner is at the origin.
    Plain,
    /// The square is flipped to the left of the origin, and then moved this far right and down, as in
    /// apgsearch.
    Flipped(i64),
}

impl Mirror {
    fn of(self, cell: Cell) -> Cell {
        match self {
            Self::None => cell,
            Self::AlongRow => Cell::new(cell.y, cell.x),
            Self::AcrossRows => Cell::new(-cell.y, -cell.x),
        }
    }
}

/// Returns the images of a hexagon under this many equal `turns` about the origin, starting with itself.
fn rotations(cell: Cell, turns: usize) -> impl Iterator<Item = Cell> {
    iter::successors(Some(cell), |cell| Some(Cell::new(cell.x - cell.y, cell.x))).take(6).step_by(6 / turns)
}

fn is_hexagonal(rule: Rule) -> bool {
    rule.family.lattice() == Lattice::Hexagonal
}

impl Symmetry {
    /// Returns all sixteen symmetries of square cells. [`Self::of_rule`] knows those of hexagons too.
    pub fn all() -> impl Iterator<Item = Self> {
        SQUARE.into_iter().map(|(name, ..)| Self(name))
    }

    /// Returns the symmetries that a hunt under `rule` can have. For a hexagonal rule, they are as many of
    /// the twelve of hexagons as the rule preserves. For any other, they are [all](Self::all) those of
    /// squares.
    pub fn of_rule(rule: Rule) -> Vec<Self> {
        if !is_hexagonal(rule) {
            return Self::all().collect();
        }
        // No mirror passes through this cell, so its image tells which rotation or reflection was made.
        let (probe, own) = (Cell::new(3, 1), Symmetries::of(PhasedRule::of(&Pattern::new(rule))));
        let preserved = HEXAGONAL.into_iter().filter(|&(_, turns, mirror, _)| {
            rotations(probe, turns).chain([mirror.of(probe)]).all(|image| own.take(probe, image))
        });
        preserved.map(|(name, ..)| Self(name)).collect()
    }

    /// Returns the symmetry that this name stands for in the first version of a stored format. There, `D2_x`
    /// is the squares' diagonal under any rule, which on hexagons Catagolue calls `D2_xo`.
    pub(crate) fn upgraded(self, rule: Rule) -> Self {
        if self.0 == "D2_x" && is_hexagonal(rule) { Self("D2_xo") } else { self }
    }

    /// Calls `put` with each cell of the soup that is made from the cells of a random 16x16 `square`, perhaps
    /// more than once. None is over 30 cells from the origin on either axis.
    ///
    /// The symmetry need not be one of the rule's, because stored hauls have squares' symmetries on hexagons.
    pub(super) fn copy(self, rule: Rule, square: &mut dyn Iterator<Item = Cell>, put: &mut dyn FnMut(Cell)) {
        let on_squares = SQUARE.iter().find(|row| row.0 == self.0);
        let on_hexagons = HEXAGONAL.iter().find(|row| row.0 == self.0).filter(|(.., placing)| {
            on_squares.is_none() || (!matches!(placing, Placing::AsOnSquares) && is_hexagonal(rule))
        });
        if let Some(&(_, turns, mirror, placing)) = on_hexagons {
            // With a mirror, the half of the square below its diagonal is unused.
            for cell in square.filter(|cell| mirror == Mirror::None || cell.x >= cell.y) {
                let cell = match placing {
                    Placing::Flipped(offset) => Cell::new(offset - cell.x, offset + cell.y),
                    _ => cell,
                };
                rotations(cell, turns).chain(rotations(mirror.of(cell), turns)).for_each(&mut *put);
            }
        } else if let Some(&(_, orientations, gaps)) = on_squares {
            square.for_each(|cell| copy_on_squares(cell, orientations, gaps, put));
        }
    }

    /// Returns a description for a menu, such as `Half turn, C2_4`.
    #[cfg(feature = "gui")]
    pub(crate) fn in_words(self) -> String {
        let kind = match self.0.split('_').next().unwrap_or_default() {
            "C1" => return "No symmetry".to_owned(),
            "C2" => "Half turn",
            "C3" => "Third of a turn",
            "C4" => "Quarter turn",
            "C6" => "Sixth of a turn",
            "D2" => "One mirror",
            "D4" => "Two mirrors",
            "D6" => "Three mirrors",
            "D8" => "Four mirrors",
            _ => "Six mirrors",
        };
        format!("{kind}, {self}")
    }
}

fn copy_on_squares(cell: Cell, orientations: &[u8], [gap_x, gap_y]: [i64; 2], put: &mut dyn FnMut(Cell)) {
    let placed = |orientation: Orientation, cell| orientation.within(cell, Cell::new(-gap_x, -gap_y));
    // With one diagonal mirror, the half of the square below it is unused. With two, that half fills the
    // other two corners.
    let sources = match (orientations.contains(&4), orientations == [0, 3, 4, 7]) {
        (false, _) => [Some(cell), None],
        (true, is_cross) => [
            (cell.x >= cell.y).then_some(cell),
            (is_cross && cell.x <= cell.y).then(|| placed(Orientation::FLIP_DOWN, cell)),
        ],
    };
    for source in sources.into_iter().flatten() {
        for &orientation in orientations {
            put(placed(Orientation::numbered(orientation), source));
        }
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self("C1")
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symmetry({self})")
    }
}

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut names = SQUARE.iter().map(|row| row.0).chain(HEXAGONAL.iter().map(|row| row.0));
        names.find(|name| name.eq_ignore_ascii_case(text.trim())).map(Self).ok_or(ParseSymmetryError)
    }
}

impl From<Symmetry> for String {
    fn from(symmetry: Symmetry) -> Self {
        symmetry.to_string()
    }
}

impl TryFrom<String> for Symmetry {
    type Error = ParseSymmetryError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
