//! The region that a flood fill covers: the cells of one state that are joined by their edges.

use hashbrown::HashSet;

use super::{Cell, LimitError, Pattern, cell_set::CellSet};
use crate::{progress::yield_now, wording::grouped};

const MAX_CELLS: usize = 1_000_000;
/// How many cells are visited between two yields.
const CELLS_PER_SLICE: usize = 2048;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum FloodError {
    #[error("that space is not closed in, so the fill would never end")]
    Open,
    #[error("a fill can cover at most {} cells", grouped(MAX_CELLS))]
    TooLarge,
}

/// Returns the region that `start` is in. It stops at the edges of a bounded grid.
pub(crate) async fn region(
    pattern: &Pattern,
    start: Cell,
) -> Result<Result<CellSet, FloodError>, LimitError> {
    let (state, tiling, bounds) =
        (pattern.cells.state(start), pattern.rule.tiling(), pattern.cells.bounds()?);
    let has_walls = pattern.rule.grid.is_some_and(|grid| grid.size().0 > 0 && grid.size().1 > 0);
    let belongs = |cell: Cell| {
        cell.is_within_limit() && pattern.rule.is_on_grid(cell) && pattern.cells.state(cell) == state
    };
    let mut pending: Vec<Cell> = belongs(start).then_some(start).into_iter().collect();
    let mut region: HashSet<Cell> = pending.iter().copied().collect();
    while let Some(cell) = pending.pop() {
        if !has_walls && !bounds.is_some_and(|bounds| bounds.contains(cell)) {
            return Ok(Err(FloodError::Open));
        }
        for &(_, (right, down)) in tiling.corners(cell) {
            let next = cell.moved(right, down);
            if region.contains(&next) || !belongs(next) {
                continue;
            }
            region.insert(next);
            pending.push(next);
            if region.len() > MAX_CELLS {
                return Ok(Err(FloodError::TooLarge));
            } else if region.len().is_multiple_of(CELLS_PER_SLICE) {
                yield_now().await;
            }
        }
    }
    CellSet::from_cells(region).map(Ok)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::unwatched;

    fn size(rule: &str, rows: &str, x: i64, y: i64) -> Result<u128, FloodError> {
        let pattern: Pattern =
            format!("#CXRLE Pos=0,0\nx = 0, y = 0, rule = {rule}\n{rows}").parse().unwrap();
        unwatched(async |_| region(&pattern, Cell::new(x, y)).await).unwrap().map(|cells| cells.population())
    }

    #[test]
    fn a_region_ends_at_other_states_and_leaks_only_where_cells_share_an_edge() {
        let diamond = "bo$obo$bo!";
        assert_eq!(size("Life", diamond, 1, 1), Ok(1));
        assert_eq!(size("B2/S34H", diamond, 1, 1), Err(FloodError::Open));
        assert_eq!(size("B2/S34H", diamond, 1, 0), Ok(2));
        assert_eq!(size("WireWorld", "3CAC$C!", 0, 0), Ok(4));
        assert_eq!(size("Life:P10,10", diamond, -3, -3), Ok(95));
        assert_eq!(size("Life:P2000,2000", diamond, -3, -3), Err(FloodError::TooLarge));
    }
}
