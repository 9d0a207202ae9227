//! Conway's rules, as plainly as they can be put. Every other engine is tested against this one.
//!
//! ```
//! use ninefold::life::{Cell, reference};
//!
//! let across = [(-1, 0), (0, 0), (1, 0)].map(Cell::from).into();
//! let upright = [(0, -1), (0, 0), (0, 1)].map(Cell::from).into();
//! assert_eq!(reference::next_generation(&across), upright);
//! ```

#![expect(clippy::implicit_hasher, reason = "it is written to be read")]

use std::collections::HashSet;

use super::Cell;

/// Returns the eight cells that touch `cell`.
pub fn neighbours(cell: Cell) -> [Cell; 8] {
    #[rustfmt::skip]
    let around = [
        (-1, -1), (0, -1), (1, -1),
        (-1,  0),          (1,  0),
        (-1,  1), (0,  1), (1,  1),
    ];
    around.map(|(dx, dy)| Cell::new(cell.x + dx, cell.y + dy))
}

/// Returns whether `cell` is alive in the next generation.
#[expect(clippy::match_same_arms, reason = "one arm for each rule")]
pub fn fate(live: &HashSet<Cell>, cell: Cell) -> bool {
    let count = neighbours(cell).iter().filter(|n| live.contains(n)).count();
    match (live.contains(&cell), count) {
        (true, 0 | 1) => false, // underpopulation
        (true, 2 | 3) => true,  // survival
        (true, _) => false,     // overpopulation
        (false, 3) => true,     // birth
        (false, _) => false,
    }
}

/// Returns the cells that are alive one generation after `live`.
pub fn next_generation(live: &HashSet<Cell>) -> HashSet<Cell> {
    // A cell with no live neighbour cannot be alive next, so only the neighbours of live cells are checked.
    let candidates: HashSet<Cell> = live.iter().copied().flat_map(neighbours).collect();
    candidates.into_iter().filter(|&cell| fate(live, cell)).collect()
}
