//! [`StateCell`]: a cell with its state, which is how a study lists the cells of a generation.

use crate::life::{
    Cell, LimitError, Pattern, Rule, Universe,
    cell_set::{CellSet, CellSetBuilder},
    limit::Memory,
};

/// A cell that is not dead. State 1 is alive, and under a Generations rule the higher states are dying.
///
/// It is packed because lists of these are most of a study's memory, and padding would add two fifths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, packed)]
pub(super) struct StateCell {
    pub cell: Cell,
    pub state: u8,
}

impl StateCell {
    pub fn alive(cell: Cell) -> Self {
        Self { cell, state: 1 }
    }

    /// Returns `cell`, which must be in `set`, with the state that it has there.
    pub fn in_set(set: &CellSet, cell: Cell) -> Self {
        Self { cell, state: set.state(cell) }
    }

    #[must_use]
    pub fn moved(self, right: i64, down: i64) -> Self {
        Self { cell: self.cell.moved(right, down), ..self }
    }
}

/// Returns the cells of `set`, in no particular order.
pub(super) fn list(set: &CellSet) -> Vec<StateCell> {
    let mut cells = Vec::with_capacity(set.population() as usize);
    for block in set.state_blocks() {
        cells.extend(block.occupied.cells().map(|cell| {
            let Cell { x, y } = cell.moved(-block.occupied.corner.x, -block.occupied.corner.y);
            let less_one =
                block.planes.iter().rev().fold(0, |bits, plane| 2 * bits + (plane[y as usize] >> x & 1));
            StateCell { cell, state: less_one as u8 + 1 }
        }));
    }
    cells
}

/// Returns the cells of `set`, sorted, if they fit in `memory`.
pub(super) fn sorted(set: &CellSet, memory: Memory) -> Result<Vec<StateCell>, LimitError> {
    memory.fits(set.population(), size_of::<StateCell>())?;
    let mut cells = list(set);
    cells.sort_unstable();
    Ok(cells)
}

/// Returns the `cells` as a pattern under `rule`, but on the unbounded plane.
pub(super) fn to_pattern(cells: &[StateCell], rule: Rule) -> Result<Pattern, LimitError> {
    let mut builder = CellSetBuilder::new(Memory::default());
    cells.iter().try_for_each(|&StateCell { cell, state }| builder.add_states(cell, 1, state))?;
    Ok(Pattern { cells: builder.build()?, ..Pattern::new(Rule { grid: None, ..rule }) })
}

/// Returns whether the `cells`, which `universe` is known to contain, have their states there too.
///
/// An engine can only say whether a cell is dead, so with more than two states this takes a snapshot. That is
/// slow, so rule out what [`Universe::contains`] can first.
pub(super) fn have_states_in(universe: &Universe, mut cells: impl Iterator<Item = StateCell>) -> bool {
    if universe.rule().state_count() == 2 {
        return true;
    }
    let now = universe.to_pattern();
    cells.all(|StateCell { cell, state }| now.state(cell) == state)
}
