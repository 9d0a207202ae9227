//! Random fills of a rectangle, reproducible from a seed. The soups of a hunt are made in another way, to
//! match apgsearch.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Bounds, Cell, LimitError, Orientation, Pattern,
    cell_set::{CellSet, CellSetBuilder},
    limit::Memory,
};
use crate::progress::{Progress, unwatched, yield_now};

/// A reproducible random fill for a rectangle.
///
/// ```
/// use ninefold::life::{Bounds, FillSymmetry, Soup};
///
/// let area = Bounds { x: -10, y: -10, width: 21, height: 21 };
/// let pattern = Soup::new(0.4, 7).with_symmetry(FillSymmetry::QuarterTurn).fill(area)?;
/// assert_eq!(pattern.rotated(1)?, pattern);
/// # Ok::<(), ninefold::life::LimitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// The probability that a cell is alive.
    pub(crate) density: f64,
    pub(crate) seed: u64,
    pub(crate) symmetry: FillSymmetry,
}

/// The symmetry of a [`Soup`], about the middle of the rectangle that it fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FillSymmetry {
    /// Every cell is independent.
    None,
    /// Left mirrors right.
    Mirror,
    /// Left mirrors right, and top mirrors bottom.
    TwoMirrors,
    /// A half turn changes nothing.
    HalfTurn,
    /// A quarter turn changes nothing.
    QuarterTurn,
    /// No rotation or reflection of the square changes anything.
    Kaleidoscope,
}

impl FillSymmetry {
    /// Returns whether a soup with this symmetry looks the same after `orientation`.
    fn has(self, orientation: Orientation) -> bool {
        let Orientation { swaps_axes, negates_x, negates_y } = orientation;
        let is_turn = swaps_axes == (negates_x != negates_y);
        match self {
            Self::None => !swaps_axes && !negates_x && !negates_y,
            Self::Mirror => !swaps_axes && !negates_y,
            Self::TwoMirrors => !swaps_axes,
            Self::HalfTurn => !swaps_axes && is_turn,
            Self::QuarterTurn => is_turn,
            Self::Kaleidoscope => true,
        }
    }
}

impl Soup {
    /// The largest area that the window fills. Cells are drawn one by one, so more would keep the user
    /// waiting.
    #[cfg(feature = "gui")]
    pub(crate) const MAX_CELLS: u128 = 4096 * 4096;

    /// Creates a soup with no symmetry, in which each cell is alive with the probability `density`.
    ///
    /// # Panics
    ///
    /// Panics if `density` is not between 0 and 1.
    pub fn new(density: f64, seed: u64) -> Self {
        assert!((0.0..=1.0).contains(&density), "a soup's density is between 0 and 1, not {density}");
        Self { density, seed, symmetry: FillSymmetry::None }
    }

    /// Returns the soup with `symmetry`.
    #[must_use]
    pub fn with_symmetry(self, symmetry: FillSymmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Returns a pattern under Conway's rule that fills `area`, or the square in its middle if the symmetry
    /// has quarter turns. Any part of `area` that is past the coordinate limit is left out.
    ///
    /// # Errors
    ///
    /// Fails with [`LimitError::Memory`] if the area has more than 2^27 cells, or needs too much memory.
    pub fn fill(self, area: Bounds) -> Result<Pattern, LimitError> {
        let Some(area) = area.within_limit() else { return Ok(Pattern::default()) };
        Memory::default().fits(u128::from(area.width) * u128::from(area.height), size_of::<bool>())?;
        let cells = unwatched(async |progress| self.cells(area, progress).await)?;
        Ok(Pattern { cells, ..Pattern::default() })
    }

    /// Returns the cells of [`Self::fill`], yielding after each row.
    pub(crate) async fn cells(self, mut area: Bounds, progress: &Progress) -> Result<CellSet, LimitError> {
        let symmetries: Vec<_> =
            Orientation::all().filter(|&orientation| self.symmetry.has(orientation)).collect();
        if symmetries.iter().any(|orientation| orientation.swaps_axes) {
            let side = area.width.min(area.height);
            let centred = area.moved((area.width - side) as i64 / 2, (area.height - side) as i64 / 2);
            area = Bounds { width: side, height: side, ..centred };
        }
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let (width, height) = (area.width as i64, area.height as i64);
        let (mut drawn, mut cells) = (Vec::<bool>::new(), CellSetBuilder::new(Memory::default()));
        for cell in (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y))) {
            if cell.x == 0 {
                progress.set(cell.y as u64, area.height);
                yield_now().await;
            }
            // A cell copies the first of its images in reading order. If it is the first, it is drawn at
            // random.
            let images = symmetries
                .iter()
                .map(|orientation| orientation.within(cell, Cell::new(width - 1, height - 1)));
            let first = images.map(|other| (other.y * width + other.x) as usize).min();
            let is_alive = first
                .and_then(|first| drawn.get(first).copied())
                .unwrap_or_else(|| rng.random_bool(self.density));
            drawn.push(is_alive);
            if is_alive {
                cells.add_run(cell.moved(area.x, area.y), 1)?;
            }
        }
        cells.build()
    }
}

#[cfg(any(feature = "gui", test))]
impl Pattern {
    /// Returns a random rectangle centred on the origin, in which `density` is the probability of a live
    /// cell.
    pub(crate) fn soup(width: u16, height: u16, density: f64, rng: &mut impl rand::Rng) -> Self {
        let [x, y] = [width, height].map(|side| -i64::from(side / 2));
        let area = Bounds { x, y, width: width.into(), height: height.into() };
        Soup::new(density, rng.random()).fill(area).expect("the program's own soups are within every limit")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_soup_has_its_density_its_seed_and_just_its_symmetries() {
        let area = Bounds { x: -50, y: -40, width: 101, height: 81 };
        for (symmetry, symmetries) in [
            (FillSymmetry::None, 1),
            (FillSymmetry::Mirror, 2),
            (FillSymmetry::HalfTurn, 2),
            (FillSymmetry::TwoMirrors, 4),
            (FillSymmetry::QuarterTurn, 4),
            (FillSymmetry::Kaleidoscope, 8),
        ] {
            let soup = |seed| -> HashSet<Cell> {
                let soup = Soup { density: 0.3, seed, symmetry };
                soup.fill(area).unwrap().cells().collect()
            };
            let cells = soup(1);
            let images = Orientation::all()
                .filter(|orientation| cells.iter().all(|&cell| cells.contains(&orientation.of(cell))));
            assert_eq!(images.count(), symmetries, "{symmetry:?}");
            assert!(cells == soup(1) && cells != soup(2) && (1700..2700).contains(&cells.len()));
        }
    }
}
