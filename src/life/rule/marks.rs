//! What History and Super rules do to a cell's state.

use super::{CENTRE, Table};

/// It kills the live cells beside it, and never changes.
const BOUNDARY: u8 = 6;

/// The states up to this have no effect on a neighbour but by being alive, and lead to no higher one.
pub(crate) const MAX_PASSIVE_MARK: u8 = BOUNDARY - 1;

/// The states from 13 up, as one bit for each.
const HIGH: u32 = u32::MAX << 13;
const ODD: u32 = 0xaaaa_aaaa;

/// The next state of the middle of `square`. `neighbours` has a bit for each cell that counts, as in a [`Table`].
#[inline]
pub(crate) fn next_marked(table: &Table, neighbours: u16, square: [u8; 9]) -> u8 {
    let (mut alive, mut near) = (0, 0_u32);
    for (index, state) in square.into_iter().enumerate() {
        alive = 2 * alive + u16::from(state % 2);
        near |= u32::from(neighbours & 256 >> index != 0) << (state % 32);
    }
    let (state, is_by_boundary) = (square[4], near & 1 << BOUNDARY != 0);
    match (alive & CENTRE != 0, table.is_alive_next(alive)) {
        _ if is_by_boundary && matches!(state, 7 | 8 | 13..) => 0,
        (true, true) if !is_by_boundary => state,
        (true, _) => match state {
            5 => 4,
            ..=11 => state + 1,
            _ => 0,
        },
        (false, true) => match state {
            4 | 8 => state - 1,
            BOUNDARY => BOUNDARY,
            _ => inherited(near & ODD),
        },
        (false, false) => match state {
            14 => 0,
            16 if near & (ODD | 1 << 14) != 0 => 14,
            18 if near & 1 << 22 != 0 => 22,
            20 if near & 1 << 18 != 0 => 18,
            22 if near & 1 << 20 != 0 => 20,
            24 if near & (ODD | 1 << 14 | 1 << 18) != 0 => 18,
            _ => state,
        },
    }
}

/// The state of a cell that is born on no mark, given one bit for each state among its live neighbours.
fn inherited(parents: u32) -> u8 {
    let highest = parents.checked_ilog2().unwrap_or(0);
    match (highest, parents & !(1 << highest)) {
        (9.., 0) | (13.., 0b1000) | (9 | 11, 0b1000_0000) => highest as u8,
        _ if parents != 0 && parents & !(HIGH | 1 << 7) == 0 => 13,
        _ => 1,
    }
}
