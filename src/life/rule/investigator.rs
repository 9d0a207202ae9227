//! The state transitions of Investigator rules, as Golly defines them.
//!
//! States 0 and 1 follow the underlying two-state rule. The 19 higher states are *fixed cells*, which stay in
//! place and act on their neighbours, so that a reaction can be tried out before a catalyst for it is known.
//! A fixed cell counts as alive or as dead, and may also force a birth or a death beside it. Some alternate
//! between two states.

use super::{CENTRE, Table};

/// What each state does. "On" and "off" say whether it counts as a live neighbour.
pub(super) const STATE_NAMES: [&str; 21] = [
    "dead",
    "alive",
    "on, kills",
    "off, kills",
    "on",
    "off",
    "on then off, kills",
    "off then on, kills",
    "on, gives birth",
    "off, gives birth",
    "on then off",
    "off then on",
    "on then off, gives birth",
    "off then on, gives birth",
    "off, kills and gives birth",
    "on, but no birth without a live cell",
    "on and kills, but no birth without a live cell",
    "on for births only",
    "on for survival only",
    "on for births, then for survival",
    "on for survival, then for births",
];

/// Returns a bit set of `states`.
const fn set(states: &[u8]) -> u32 {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set(rest),
    }
}

const ALWAYS_ON: u32 = set(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
/// The states that a dead cell sees as alive, and those that a live cell does.
const SEEN_AS_ALIVE: [u32; 2] = [ALWAYS_ON | set(&[17, 19]), ALWAYS_ON | set(&[18, 20])];
/// The states that force a dead neighbour to be born, and those that force a live one to die.
const FORCING: [u32; 2] = [set(&[8, 9, 12, 13, 14]), set(&[2, 3, 6, 7, 14, 16])];
/// The states beside which a birth needs a neighbour in state 1.
const CATALYSTS: u32 = set(&[15, 16]);

/// Returns the next state of the centre of `square`, a 3x3 neighbourhood in reading order. `neighbours` is a
/// mask of the cells that count as neighbours, with the same bits as an index into a [`Table`].
#[inline]
pub(crate) fn next_investigator_state(table: &Table, neighbours: u16, square: [u8; 9]) -> u8 {
    let own = match square[4] {
        state @ (0 | 1) => usize::from(state),
        state @ (6 | 10 | 12 | 19) => return state + 1,
        state @ (7 | 11 | 13 | 20) => return state - 1,
        state => return state,
    };
    // `alive` is the index into the table, and `near` is a bit set of the neighbours' states.
    let (mut alive, mut near) = (0, 0_u32);
    for (index, state) in square.into_iter().enumerate() {
        alive = 2 * alive + (SEEN_AS_ALIVE[own] >> (state % 32) & 1) as u16;
        near |= u32::from(neighbours & 256 >> index != 0) << (state % 32);
    }
    let is_alive = alive & CENTRE != 0;
    u8::from(if near & FORCING[own] != 0 {
        !is_alive
    } else {
        table.is_alive_next(alive) && (is_alive || near & CATALYSTS == 0 || near & set(&[1]) != 0)
    })
}
