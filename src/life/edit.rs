//! The public ways to make one [`Pattern`] from another: moving, turning, combining and setting states.
//!
//! They work on the quadtree, so their cost mostly follows a pattern's structure and not its population.

use hashbrown::HashMap;

use super::{
    Bounds, Cell, LimitError, Orientation, PasteMode, Pattern,
    cell_set::{CellSet, CellSetBuilder},
    limit::Memory,
    paste::Paste,
};
use crate::progress::unwatched;

/// # Editing
///
/// A result keeps the rule, generation and notes of `self`. On a bounded grid, cells that end up outside it
/// are dropped, with a [notice](Self::notices). Cropping, and turning square cells, work on patterns that are
/// far too large to list. A union copies the smaller pattern's tree, so it cannot build such a pattern by
/// repeated doubling.
///
/// ```
/// use ninefold::life::Pattern;
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let head_on = glider.union(&glider.rotated(2)?.moved(12, 12)?)?;
/// assert_eq!(head_on.population(), 10);
/// assert_eq!(head_on.difference(&glider)?.moved(-12, -12)?.rotated(-2)?, glider);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Each of these methods fails if a cell would pass the coordinate limit, or if the result needs more than
/// the [default memory limit](super::Limits).
#[expect(clippy::missing_errors_doc, reason = "the block's documentation covers all of them")]
impl Pattern {
    /// Returns the pattern translated `right` and `down` by the given numbers of cells.
    pub fn moved(&self, right: i64, down: i64) -> Result<Self, LimitError> {
        let mut moved = self.clone();
        moved.translate(right.into(), down.into());
        moved.with_cell_set(moved.cells.clone())
    }

    /// Returns the pattern translated so that the top left corner of its [bounds](Self::bounds) is at the
    /// origin. Use it to compare shapes wherever they lie.
    pub fn at_origin(&self) -> Result<Self, LimitError> {
        let corner = self.bounds().map_or(Cell::default(), Bounds::top_left);
        self.moved(-corner.x, -corner.y)
    }

    /// Returns the pattern rotated clockwise about the origin by a number of quarter turns, or of sixths of a
    /// turn under a hexagonal or triangular rule. A negative number rotates anticlockwise.
    pub fn rotated(&self, turns: i32) -> Result<Self, LimitError> {
        let full_turn = if self.rule.tiling().is_square() { 4 } else { 6 };
        self.reoriented(Orientation::TURN_CLOCKWISE, turns.rem_euclid(full_turn))
    }

    /// Returns the mirror image in which left and right are swapped. The origin stays in place.
    pub fn flipped_left_right(&self) -> Result<Self, LimitError> {
        self.reoriented(Orientation::FLIP_ACROSS, 1)
    }

    /// Returns the mirror image in which top and bottom are swapped. The origin stays in place, except that a
    /// triangle there moves up a row, to one that points the other way.
    pub fn flipped_top_bottom(&self) -> Result<Self, LimitError> {
        self.reoriented(Orientation::FLIP_DOWN, 1)
    }

    /// Returns the part of the pattern that is inside `area`.
    pub fn cropped(&self, area: Bounds) -> Result<Self, LimitError> {
        let inside = area.within_limit().map(|area| self.cells.cropped(area, Memory::default()));
        self.with_cell_set(inside.transpose()?.unwrap_or_default())
    }

    /// Returns the part of the pattern that is outside `area`.
    pub fn without_area(&self, area: Bounds) -> Result<Self, LimitError> {
        let Some(area) = area.within_limit() else { return Ok(self.clone()) };
        self.with_cell_set(self.cells.without_area(area, Memory::default())?)
    }

    /// Returns the cells that are in either pattern. A cell that is in both takes its state from `other`.
    pub fn union(&self, other: &Self) -> Result<Self, LimitError> {
        self.pasted(other, PasteMode::Or)
    }

    /// Returns the cells of `self` that are not alive in `other`.
    pub fn difference(&self, other: &Self) -> Result<Self, LimitError> {
        self.with_cell_set(self.cells.difference(&other.live())?)
    }

    /// Returns the cells of `self` that are also alive in `other`.
    pub fn intersection(&self, other: &Self) -> Result<Self, LimitError> {
        self.with_cell_set(self.cells.difference(&self.cells.difference(&other.live())?)?)
    }

    /// Returns the pattern with `other` pasted on it, as in an editor. The pasted rectangle is the smallest
    /// one around the cells of `other`. Any of those cells whose state the rule of `self` lacks are dropped,
    /// with a notice.
    pub fn pasted(&self, other: &Self, mode: PasteMode) -> Result<Self, LimitError> {
        let Some(area) = other.cells.bounds()? else { return Ok(self.clone()) };
        let over = Self { notices: Vec::new(), ..other.clone() };
        let mut paste = Paste { under: self.clone(), over, area, mode };
        let mut result = unwatched(async |progress| paste.result(progress).await)?;
        result.notices.append(&mut paste.over.notices);
        result.with_cell_set(result.cells.clone())
    }

    fn reoriented(&self, orientation: Orientation, times: i32) -> Result<Self, LimitError> {
        let (tiling, mut cells) = (self.rule.tiling(), self.cells.clone());
        for _ in 0..times {
            cells = unwatched(async |progress| tiling.reoriented(&cells, orientation, progress).await)?;
        }
        self.with_cell_set(cells)
    }

    fn with_cell_set(&self, cells: CellSet) -> Result<Self, LimitError> {
        Self { cells, other_reading: None, ..self.clone() }.crop_to_grid(Memory::default())
    }
}

/// # Setting states
impl Pattern {
    /// Returns the pattern with each of the given cells in the given state. State 0 is dead. If a cell is
    /// listed twice, the later state wins.
    ///
    /// ```
    /// use ninefold::life::{Cell, Pattern};
    ///
    /// // In WireWorld, 1 is an electron's head, 2 is its tail and 3 is wire.
    /// let states = (0..).zip([2, 1, 3, 3]).map(|(x, state)| (Cell::new(x, 0), state));
    /// let wire = Pattern::new("WireWorld".parse()?).with_states(states)?;
    /// assert_eq!(wire.after(1)?.state(Cell::new(2, 0)), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the rule has no such state, if a cell that is not dead would be outside the grid or past the
    /// coordinate limit, or if the result needs too much memory.
    pub fn with_states(&self, states: impl IntoIterator<Item = (Cell, u8)>) -> Result<Self, LimitError> {
        let [mut dead, mut others] = [(); 2].map(|()| CellSetBuilder::new(Memory::default()));
        for (cell, state) in states.into_iter().collect::<HashMap<_, _>>() {
            match state {
                0 if !cell.is_within_limit() => {}
                0 => dead.add_run(cell, 1)?,
                _ if u16::from(state) >= self.rule.family.runnable_states() => return Err(LimitError::State),
                _ if !self.rule.is_on_grid(cell) => return Err(LimitError::OutsideGrid),
                _ => others.add_states(cell, 1, state)?,
            }
        }
        let (rest, others) = (self.cells.difference(&dead.build()?)?, others.build()?);
        self.with_cell_set(unwatched(async |progress| rest.with(&others, progress).await)?)
    }

    /// Puts one cell in `state`. For many cells, one call of [`Self::with_states`] is much faster and uses
    /// less memory.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::with_states`] does, and then leaves the pattern as it was.
    pub fn set_state(&mut self, cell: Cell, state: u8) -> Result<(), LimitError> {
        *self = self.with_states([(cell, state)])?;
        Ok(())
    }
}
