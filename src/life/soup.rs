//! Random cells that can be had again from their seed.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Bounds, Cell, LimitError, Orientation,
    cell_set::{CellSet, CellSetBuilder},
    limit::Memory,
};
use crate::progress::{Progress, yield_now};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Soup {
    /// The chance that a cell is alive.
    pub density: f64,
    pub seed: u64,
    pub symmetry: Symmetry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    None,
    Mirror,
    TwoMirrors,
    HalfTurn,
    QuarterTurn,
    Kaleidoscope,
}

impl Symmetry {
    /// Whether the soup looks the same after `orientation`.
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
    /// Each cell is drawn by itself, so a larger soup would keep the player waiting.
    pub const MAX_CELLS: u128 = 4096 * 4096;

    pub fn plain(density: f64, seed: u64) -> Self {
        Self { density, seed, symmetry: Symmetry::None }
    }

    /// Fills `area`, or the square in its middle if the symmetry needs one.
    pub async fn cells(self, mut area: Bounds, progress: &Progress) -> Result<CellSet, LimitError> {
        let likenesses: Vec<_> = Orientation::all().filter(|&way| self.symmetry.has(way)).collect();
        if likenesses.iter().any(|way| way.swaps_axes) {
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
            let alike = likenesses.iter().map(|way| way.within(cell, Cell::new(width - 1, height - 1)));
            let first = alike.map(|other| (other.y * width + other.x) as usize).min();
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_soup_has_its_density_its_seed_and_just_its_symmetries() {
        let area = Bounds { x: -50, y: -40, width: 101, height: 81 };
        for (symmetry, likenesses) in [
            (Symmetry::None, 1),
            (Symmetry::Mirror, 2),
            (Symmetry::HalfTurn, 2),
            (Symmetry::TwoMirrors, 4),
            (Symmetry::QuarterTurn, 4),
            (Symmetry::Kaleidoscope, 8),
        ] {
            let soup = |seed| -> HashSet<Cell> {
                let soup = Soup { density: 0.3, seed, symmetry };
                crate::progress::unwatched(async |progress| soup.cells(area, progress).await)
                    .unwrap()
                    .cells()
                    .collect()
            };
            let cells = soup(1);
            let alike =
                Orientation::all().filter(|way| cells.iter().all(|&cell| cells.contains(&way.of(cell))));
            assert_eq!(alike.count(), likenesses, "{symmetry:?}");
            assert!(cells == soup(1) && cells != soup(2) && (1700..2700).contains(&cells.len()));
        }
    }
}
