//! Cells, rectangles, and the eight rotations and reflections of the square grid.

use std::collections::VecDeque;

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

/// How far a live cell may be from the origin along either axis. Half the range of `i64` is left
/// over, so that sums of a coordinate and a distance cannot overflow.
pub(crate) const COORDINATE_LIMIT: i64 = 1 << 62;

/// The position of a cell on the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// The column, growing to the right.
    pub x: i64,
    /// The row, growing downward.
    pub y: i64,
}

impl Cell {
    /// Creates the cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    #[must_use]
    pub(crate) fn moved(self, right: i64, down: i64) -> Self {
        Self::new(self.x + right, self.y + down)
    }

    /// Returns the square of cells that are at most `reach` away along each axis, in reading order.
    pub(crate) fn around(self, reach: i64) -> impl Iterator<Item = Self> {
        (-reach..=reach).flat_map(move |down| (-reach..=reach).map(move |right| self.moved(right, down)))
    }

    /// Returns the `seeds`, and then each cell that `claim` accepts within `reach` of one already returned, nearest
    /// first. For the fill to end, `claim` must accept no seed, and no cell twice. It is lazy, so `take` can bound its work.
    pub(crate) fn flood_fill(
        seeds: impl IntoIterator<Item = Self>,
        reach: i64,
        mut claim: impl FnMut(Self) -> bool,
    ) -> impl Iterator<Item = Self> {
        let mut waiting = VecDeque::from_iter(seeds);
        std::iter::from_fn(move || {
            let cell = waiting.pop_front()?;
            waiting.extend(cell.around(reach).filter(|&near| claim(near)));
            Some(cell)
        })
    }

    /// Does a [`Self::flood_fill`] over the cells that are live, and remembers each cell that it has asked about.
    pub(crate) fn connected(
        seeds: Vec<Self>,
        reach: i64,
        is_live: impl Fn(Self) -> bool,
    ) -> impl Iterator<Item = Self> {
        let mut seen: HashSet<Self> = seeds.iter().copied().collect();
        Self::flood_fill(seeds, reach, move |cell| seen.insert(cell) && is_live(cell))
    }

    /// Returns whether both coordinates are within ±2^62, the limit for live cells.
    pub fn is_within_limit(self) -> bool {
        let range = -COORDINATE_LIMIT..=COORDINATE_LIMIT;
        range.contains(&self.x) && range.contains(&self.y)
    }

    /// Returns the offset to this cell from `origin`. Subtracting before converting keeps it exact far from
    /// the middle of the plane.
    pub(crate) fn offset_from(self, origin: Self) -> [f64; 2] {
        [(self.x, origin.x), (self.y, origin.y)].map(|(to, from)| (i128::from(to) - i128::from(from)) as f64)
    }
}

impl From<(i64, i64)> for Cell {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x, y }
    }
}

/// A rectangle of cells, at least one wide and one high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bounds {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Bounds {
    /// A rectangle that covers the whole plane, and reaches past the coordinate limit.
    pub(crate) const EVERYWHERE: Self = Self { x: i64::MIN, y: i64::MIN, width: u64::MAX, height: u64::MAX };

    pub(crate) fn spanning(top_left: Cell, bottom_right: Cell) -> Self {
        Self {
            x: top_left.x,
            y: top_left.y,
            width: bottom_right.x.abs_diff(top_left.x) + 1,
            height: bottom_right.y.abs_diff(top_left.y) + 1,
        }
    }

    /// Returns the smallest rectangle around `cells`, if there are any.
    pub(crate) fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(|cell| Self::spanning(cell, cell)).reduce(Self::union)
    }

    /// Returns the part that is within the coordinate limit, if any. It also makes a caller's rectangle safe
    /// to compute with, since the public fields allow an empty one.
    pub(crate) fn within_limit(self) -> Option<Self> {
        (self.width > 0 && self.height > 0).then(|| self.intersection(Self::whole_plane()))?
    }

    /// Returns the rectangle of all the cells that are within the coordinate limit.
    pub(crate) fn whole_plane() -> Self {
        Self::spanning(Cell::default(), Cell::default()).grown(COORDINATE_LIMIT)
    }

    /// Returns the cell in the top left corner.
    pub fn top_left(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// Returns the cell in the bottom right corner, which is inside the rectangle.
    pub fn bottom_right(self) -> Cell {
        self.cell_at(self.width - 1, self.height - 1)
    }

    /// Returns the cell in the middle, which in an even side is the second of the middle two.
    pub fn centre(self) -> Cell {
        self.cell_at(self.width / 2, self.height / 2)
    }

    fn cell_at(self, column: u64, row: u64) -> Cell {
        Cell::new(self.x.saturating_add_unsigned(column), self.y.saturating_add_unsigned(row))
    }

    #[must_use]
    pub(crate) fn moved(self, right: i64, down: i64) -> Self {
        Self { x: self.x.saturating_add(right), y: self.y.saturating_add(down), ..self }
    }

    #[must_use]
    pub(crate) fn grown(self, margin: i64) -> Self {
        Self::spanning(self.top_left().moved(-margin, -margin), self.bottom_right().moved(margin, margin))
    }

    /// Returns whether `cell` is inside the rectangle.
    pub fn contains(self, cell: Cell) -> bool {
        let last = self.bottom_right();
        (self.x..=last.x).contains(&cell.x) && (self.y..=last.y).contains(&cell.y)
    }

    /// Returns how far outside the rectangle `cell` is, along the axis on which it is further (the Chebyshev
    /// distance).
    pub(crate) fn distance_to(self, cell: Cell) -> u64 {
        let last = self.bottom_right();
        cell.x.abs_diff(cell.x.clamp(self.x, last.x)).max(cell.y.abs_diff(cell.y.clamp(self.y, last.y)))
    }

    /// Returns the part that the two rectangles share, if there is any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (end, other_end) = (self.bottom_right(), other.bottom_right());
        let first = Cell::new(self.x.max(other.x), self.y.max(other.y));
        let last = Cell::new(end.x.min(other_end.x), end.y.min(other_end.y));
        (first.x <= last.x && first.y <= last.y).then(|| Self::spanning(first, last))
    }

    /// Returns the smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (end, other_end) = (self.bottom_right(), other.bottom_right());
        Self::spanning(
            Cell::new(self.x.min(other.x), self.y.min(other.y)),
            Cell::new(end.x.max(other_end.x), end.y.max(other_end.y)),
        )
    }
}

/// One of the eight rotations and reflections of the square grid about the origin (the dihedral group of the
/// square). The axes are swapped before either is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation {
    pub swaps_axes: bool,
    pub negates_x: bool,
    pub negates_y: bool,
}

impl Orientation {
    pub const FLIP_ACROSS: Self = Self::numbered(1);
    pub const FLIP_DOWN: Self = Self::numbered(2);
    pub const TURN_CLOCKWISE: Self = Self::numbered(5);

    /// Returns one of the eight by its number, in which bit 0 negates x, bit 1 negates y, and bit 2 swaps the
    /// axes.
    pub const fn numbered(number: u8) -> Self {
        Self { swaps_axes: number & 4 != 0, negates_x: number & 1 != 0, negates_y: number & 2 != 0 }
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(Self::numbered)
    }

    /// Returns the image of `cell`.
    pub fn of(self, cell: Cell) -> Cell {
        self.within(cell, Cell::default())
    }

    /// Returns the image of `cell` when a rectangle is reoriented in place. The rectangle has its top left
    /// corner at the origin, and afterwards has its bottom right corner at `last`.
    pub fn within(self, cell: Cell, last: Cell) -> Cell {
        let Cell { x, y } = if self.swaps_axes { Cell::new(cell.y, cell.x) } else { cell };
        Cell::new(if self.negates_x { last.x - x } else { x }, if self.negates_y { last.y - y } else { y })
    }

    #[cfg(feature = "gui")]
    pub fn of_bounds(self, bounds: Bounds) -> Bounds {
        let [first, last] = [bounds.top_left(), bounds.bottom_right()].map(|corner| self.of(corner));
        Bounds::spanning(first, first).union(Bounds::spanning(last, last))
    }
}
