//! The state transitions of History and Super rules, as Golly defines them.
//!
//! The underlying two-state rule decides which cells are alive, and those have odd states. The states above 1
//! are *marks*, which annotate a pattern:
//!
//! | State | Meaning |
//! |---|---|
//! | 2 | Dead, but once alive |
//! | 3, 4 | A marked cell, alive or dead. The mark stays in its place. |
//! | 5 | A live cell of the starting pattern, which becomes 4 when it dies |
//! | 6 | A boundary |
//! | 7 to 25 | Super's further marks, some of which newborn cells inherit from their neighbours |

use super::{CENTRE, Table};

/// A boundary cell kills the live cells next to it, and never changes.
const BOUNDARY: u8 = 6;

/// The states up to this one affect their neighbours only by being alive or dead, and never lead to a higher
/// state.
pub(crate) const MAX_PASSIVE_MARK: u8 = BOUNDARY - 1;

/// A bit set of the states from 13 up.
const HIGH_STATES: u32 = u32::MAX << 13;
/// A bit set of the odd (live) states.
const LIVE_STATES: u32 = 0xaaaa_aaaa;

/// Returns the next state of the centre of `square`, a 3x3 neighbourhood in reading order. `neighbours` is a
/// mask of the cells that count as neighbours, with the same bits as an index into a [`Table`].
#[inline]
pub(crate) fn next_history_state(table: &Table, neighbours: u16, square: [u8; 9]) -> u8 {
    // `alive` is the index into the table, and `near` is a bit set of the neighbours' states.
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
            _ => inherited(near & LIVE_STATES),
        },
        (false, false) => match state {
            14 => 0,
            16 if near & (LIVE_STATES | 1 << 14) != 0 => 14,
            18 if near & 1 << 22 != 0 => 22,
            20 if near & 1 << 18 != 0 => 18,
            22 if near & 1 << 20 != 0 => 20,
            24 if near & (LIVE_STATES | 1 << 14 | 1 << 18) != 0 => 18,
            _ => state,
        },
    }
}

/// Returns the state of a newborn cell, given the bit set of its live neighbours' states.
fn inherited(parents: u32) -> u8 {
    let highest = parents.checked_ilog2().unwrap_or(0);
    match (highest, parents & !(1 << highest)) {
        (9.., 0) | (13.., 0b1000) | (9 | 11, 0b1000_0000) => highest as u8,
        _ if parents != 0 && parents & !(HIGH_STATES | 1 << 7) == 0 => 13,
        _ => 1,
    }
}
