//! Golly's *cell lists*, the form in which scripts hold patterns.
//!
//! A list of even length is `[x, y, x, y, ...]`, all in state 1. One of odd length is `[x, y, state, ...]`, with
//! a 0 added if that is needed to make it odd.

use serde::{Serialize, Serializer, ser::SerializeSeq};
use serde_json::Value;

use super::{
    arguments::{Argument, Arguments},
    error::{Error, Result},
};
use crate::{
    life::{Cell, LimitError, Pattern, Rule},
    wording::grouped,
};

/// The most cells in one list. Python needs about 80 bytes for each.
pub(super) const MAX_CELLS: u128 = 20_000_000;

#[derive(Default)]
pub(super) struct CellList {
    pub cells: Vec<(Cell, u8)>,
    /// Whether it is written with states.
    pub has_states: bool,
}

/// Returns the number of cells whose state is not 0. Unlike the population, it includes the marks of History.
pub(super) fn occupied(pattern: &Pattern) -> u128 {
    if pattern.rule().state_count() == 2 {
        pattern.population()
    } else {
        pattern.state_counts().values().sum()
    }
}

impl CellList {
    /// Lists the cells of `pattern` in reading order.
    pub fn of(pattern: &Pattern) -> Result<Self> {
        if occupied(pattern) > MAX_CELLS {
            return Err(Error::refused(format_args!("a list has at most {} cells", grouped(MAX_CELLS))));
        }
        let mut cells: Vec<_> = pattern.states().collect();
        cells.sort_unstable_by_key(|&(cell, _)| (cell.y, cell.x));
        Ok(Self { cells, has_states: pattern.rule().state_count() > 2 })
    }

    pub fn to_pattern(&self, rule: Rule) -> Result<Pattern> {
        Ok(Pattern::new(rule).with_states(self.cells.iter().copied())?)
    }

    pub fn transformed(mut self, transform: Transform) -> Result<Self> {
        for (cell, _) in &mut self.cells {
            *cell = transform.of(*cell).ok_or(LimitError::Coordinates)?;
        }
        Ok(self)
    }
}

impl Argument for CellList {
    fn from_json(value: Value) -> Result<Self> {
        let numbers = Vec::<i64>::from_json(value)?;
        let has_states = numbers.len() % 2 == 1;
        let cell_of = |numbers: &[i64]| {
            let state = u8::try_from(*numbers.get(2).unwrap_or(&1)).map_err(|_| LimitError::State)?;
            Ok((Cell::new(numbers[0], numbers[1]), state))
        };
        let cells = numbers.chunks_exact(2 + usize::from(has_states)).map(cell_of).collect::<Result<_>>()?;
        Ok(Self { cells, has_states })
    }
}

impl Serialize for CellList {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for &(Cell { x, y }, state) in &self.cells {
            let numbers = [x, y, state.into()];
            numbers[..2 + usize::from(self.has_states)]
                .iter()
                .try_for_each(|it| list.serialize_element(it))?;
        }
        if self.has_states && !self.cells.is_empty() && self.cells.len().is_multiple_of(2) {
            list.serialize_element(&0)?;
        }
        list.end()
    }
}

/// An affine transformation: a multiplication by `matrix`, and then a translation by `offset`.
#[derive(Clone, Copy)]
pub(super) struct Transform {
    pub offset: Cell,
    pub matrix: [[i64; 2]; 2],
}

impl Transform {
    pub fn translation(right: i64, down: i64) -> Self {
        Self { offset: Cell::new(right, down), matrix: [[1, 0], [0, 1]] }
    }

    /// Reads Golly's six optional arguments: `x0, y0, axx, axy, ayx, ayy`.
    pub fn read(arguments: &mut Arguments) -> Result<Self> {
        let mut next = |default: i64| arguments.or(default);
        Ok(Self {
            offset: Cell::new(next(0)?, next(0)?),
            matrix: [[next(1)?, next(0)?], [next(0)?, next(1)?]],
        })
    }

    /// Returns the image of `cell`, unless that overflows.
    fn of(self, cell: Cell) -> Option<Cell> {
        let image = |offset: i64, [across, down]: [i64; 2]| {
            cell.x.checked_mul(across)?.checked_add(cell.y.checked_mul(down)?)?.checked_add(offset)
        };
        Some(Cell::new(image(self.offset.x, self.matrix[0])?, image(self.offset.y, self.matrix[1])?))
    }
}
