//! Any rule with eight neighbours or fewer, applied to one cell at a time.

use std::array;

use crate::life::rule::{
    Family, Table,
    file::{Order, Tree},
    neighbours_of, next_marked,
};

#[derive(Clone, Copy)]
pub(super) enum Lookup {
    /// With the highest state.
    Decay(Table, u8),
    /// With the cells that are neighbours.
    Marks(Table, u16),
    Tree(&'static Tree),
}

impl Lookup {
    /// `None` for Larger than Life, and for rules whose background flashes.
    pub fn of(family: Family) -> Option<Self> {
        let [table, odd] = family.table().phases();
        match family {
            Family::Larger(_) => None,
            _ if table != odd => None,
            Family::Binary(_) | Family::Generations(..) => {
                Some(Self::Decay(table, (family.state_count() - 1) as u8))
            }
            Family::History(_) | Family::Super(_) => Some(Self::Marks(table, neighbours_of(table))),
            Family::File(file) => Some(Self::Tree(&file.tree)),
        }
    }

    /// Fills in `next`, whose rows have `width` cells, from `window`, which has one more on every side.
    #[inline]
    pub fn step(&self, window: &[u8], width: usize, next: &mut [u8]) {
        macro_rules! walk {
            ($tree:ident, $($order:ident),+) => {
                match $tree.order {
                    $(Order::$order => sweep(window, width, next, |square| $tree.next_in(Order::$order, square)),)+
                }
            };
        }
        match self {
            Self::Decay(table, last) => sweep(window, width, next, |square| {
                let alive = square.iter().fold(0, |alive, &state| 2 * alive + u16::from(state == 1));
                match square[4] {
                    0 | 1 if table.is_alive_next(alive) => 1,
                    state if state == 0 || state >= *last => 0,
                    state => state + 1,
                }
            }),
            Self::Marks(table, neighbours) => {
                sweep(window, width, next, |square| next_marked(table, *neighbours, square))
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
