//! Any rule with up to eight neighbours and any number of states, applied to one cell at a time by table
//! look-up.
//!
//! It serves the rules that bitwise logic does not suit. It keeps no cells of its own: `byte_tiles` and
//! HashLife's base case pass it a *window* of one byte per cell, which must be one cell larger than the
//! result on every side.
//!
//! ```text
//!    window        next        The 3x3 square round each cell is read in reading order:
//!   a b c d                      F = rule([a, b, c, e, f, g, i, j, k])
//!   e f g h   ->   F G           G = rule([b, c, d, f, g, h, j, k, l])
//!   i j k l
//! ```
//!
//! Under a Generations or History rule, the square's live cells make a 9-bit index into the rule's [`Table`],
//! and the centre's state does the rest. A rule file is a decision tree, with one level for each cell that it
//! reads.
//!
//! For example, under Brian's Brain (`/2/3`), `[1, 0, 2, 0, 0, 0, 0, 1, 0]` has the index `0b100_000_010`,
//! because state 2 is dying and does not count. The table says that two neighbours give birth, so the centre
//! becomes 1.

use std::array;

use crate::life::rule::{
    Family, Table,
    file::{CellOrder, DecisionTree},
    neighbours_of, next_history_state, next_investigator_state,
};

#[derive(Clone, Copy)]
pub(super) enum Lookup {
    /// A two-state or Generations rule, and its highest state.
    Generations(Table, u8),
    /// A History or Super rule, and a mask of the cells in the square that are neighbours.
    History(Table, u16),
    /// An Investigator rule, and the same mask.
    Investigator(Table, u16),
    Tree(&'static DecisionTree),
}

impl Lookup {
    /// Returns `None` for Larger than Life, and for rules whose background flashes.
    pub fn of(family: Family) -> Option<Self> {
        let [table, odd] = family.table().phases();
        match family {
            Family::Larger(_) => None,
            _ if table != odd => None,
            Family::Binary(_) | Family::Generations(..) => {
                Some(Self::Generations(table, (family.state_count() - 1) as u8))
            }
            Family::History(_) | Family::Super(_) => Some(Self::History(table, neighbours_of(table))),
            Family::Investigator(_) => Some(Self::Investigator(table, neighbours_of(table))),
            Family::File(file) => Some(Self::Tree(&file.tree)),
        }
    }

    /// Fills `next`, whose rows have `width` cells, from `window`, which has one more cell on every side.
    #[inline]
    pub fn step(&self, window: &[u8], width: usize, next: &mut [u8]) {
        macro_rules! walk {
            ($tree:ident, $($order:ident),+) => {
                match $tree.order {
                    $(CellOrder::$order => {
                        sweep(window, width, next, |square| $tree.next_in(CellOrder::$order, square))
                    })+
                }
            };
        }
        match self {
            Self::Generations(table, last) => sweep(window, width, next, |square| {
                let alive = square.iter().fold(0, |alive, &state| 2 * alive + u16::from(state == 1));
                match square[4] {
                    0 | 1 if table.is_alive_next(alive) => 1,
                    state if state == 0 || state >= *last => 0,
                    state => state + 1,
                }
            }),
            Self::History(table, neighbours) => {
                sweep(window, width, next, |square| next_history_state(table, *neighbours, square))
            }
            Self::Investigator(table, neighbours) => {
                sweep(window, width, next, |square| next_investigator_state(table, *neighbours, square))
            }
            Self::Tree(tree) => walk!(tree, FourThenMiddle, EightThenMiddle, MiddleThenFour, MiddleThenEight),
        }
    }
}

#[inline]
fn sweep(window: &[u8], width: usize, next: &mut [u8], rule: impl Fn([u8; 9]) -> u8) {
    for (y, next) in next.chunks_exact_mut(width).enumerate() {
        let rows: [&[u8]; 3] = array::from_fn(|row| &window[(y + row) * (width + 2)..][..width + 2]);
        for (x, next) in next.iter_mut().enumerate() {
            *next = rule(array::from_fn(|place| rows[place / 3][x + place % 3]));
        }
    }
}
