//! Any rule as bitwise logic, so that it too runs on whole vectors of cells.
//!
//! Adders count each 3x3 square. A short program then finds the fate from the count's bits and the
//! nine cells. It has one value in hand, and works on several vectors at once, so that reading
//! the program costs little. A rule whose program is long is looked up in tables instead.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

mod compile;

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
};

use super::{
    gates::{add, select},
    vectors::{Bits, ByteTables},
};
use crate::life::rule::Table;

/// What an instruction reads: the nine cells in reading order, the four bits of their count, the two
/// constants, and then whatever has been kept.
type Value = usize;

const FIRST_COUNT_BIT: Value = 9;
const DEAD: Value = 13;
const ALIVE: Value = 14;

#[derive(Clone, Copy)]
enum Instruction {
    Take(Value),
    Keep(Value),
    And(Value),
    AndNot(Value),
    Or(Value),
    OrNot(Value),
    /// Takes the second value wherever the first is set.
    TakeWhere(Value, Value),
    /// Takes the second value wherever the first is clear.
    TakeWhereNot(Value, Value),
}

#[derive(Clone)]
pub(super) struct Circuit {
    program: Vec<Instruction>,
    value_count: usize,
    tables: Option<Box<ByteTables>>,
}

impl Circuit {
    /// `None` for Conway's rule at every phase, which has a faster kernel of its own.
    pub fn unless_conway<const PHASES: usize>(tables: [Table; PHASES]) -> Option<[Self; PHASES]> {
        (tables != [Table::conway(); PHASES]).then(|| tables.map(Self::of))
    }

    pub fn of(table: Table) -> Self {
        // It can take tens of milliseconds, and each engine that a pattern moves to needs it again.
        static RECENT: Mutex<VecDeque<(Table, Circuit)>> = Mutex::new(VecDeque::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = recent.iter().find(|(known, _)| *known == table) {
            return known.clone();
        }
        recent.truncate(7);
        recent.push_front((table, compile::compile(table)));
        recent[0].1.clone()
    }

    /// Its length in simple instructions or, if it is looked up, a length that takes as long.
    pub fn cost(&self) -> usize {
        compile::cost(self).min(compile::LOOK_UP_COST)
    }

    /// The circuit for vectors like `zero`, `N` at a time.
    #[inline(always)]
    pub fn on<S, V: Bits<S>, const N: usize>(&self, zero: V) -> Wired<'_, V, N> {
        let mut stored = vec![[zero; N]; self.value_count - FIRST_COUNT_BIT];
        stored[ALIVE - FIRST_COUNT_BIT] = [!zero; N];
        let tables = self.tables.as_deref().filter(|_| V::HAS_SHUFFLES);
        Wired { program: &self.program, tables, stored }
    }
}

pub(super) struct Wired<'a, V, const N: usize> {
    program: &'a [Instruction],
    tables: Option<&'a ByteTables>,
    /// Every value but the cells.
    stored: Vec<[V; N]>,
}

impl<V: Copy, const N: usize> Wired<'_, V, N> {
    /// Applies the rule. `cells` gives the `N` vectors at each of the nine places.
    #[inline(always)]
    pub fn run<S>(&mut self, cells: [&[V; N]; 9]) -> [V; N]
    where
        V: Bits<S>,
    {
        #[expect(clippy::needless_range_loop, reason = "the index is into each of the nine")]
        for index in 0..N {
            let row = {
                #[inline(always)]
                |first: usize| add(cells[first][index], cells[first + 1][index], cells[first + 2][index])
            };
            self.count(index, [row(0), row(3), row(6)]);
        }
        self.run_counted(cells)
    }

    /// Counts the squares of one vector, from the sums of their three rows.
    #[inline(always)]
    pub fn count<S>(&mut self, index: usize, [above, middle, below]: [(V, V); 3])
    where
        V: Bits<S>,
    {
        if self.tables.is_some() {
            return;
        }
        let ((ones, carry), (twos, fours)) =
            (add(above.0, middle.0, below.0), add(above.1, middle.1, below.1));
        let count = [ones, carry ^ twos, fours ^ (carry & twos), fours & carry & twos];
        for (bits, bit) in self.stored[..4].iter_mut().zip(count) {
            bits[index] = bit;
        }
    }

    /// Like [`Self::run`], when each vector has been through [`Self::count`].
    #[inline(always)]
    pub fn run_counted<S>(&mut self, cells: [&[V; N]; 9]) -> [V; N]
    where
        V: Bits<S>,
    {
        let mut hand = *cells[4];
        if let Some(tables) = self.tables {
            for (index, alive) in hand.iter_mut().enumerate() {
                *alive = V::look_up(tables, std::array::from_fn(|cell| cells[cell][index])).unwrap_or(*alive);
            }
            return hand;
        }
        // A closure in place of this would not be unrolled, and the hand would leave the registers.
        macro_rules! update {
            ($($value:ident),+ => |$old:ident| $new:expr) => {{
                $(let $value = cells.get($value).copied().unwrap_or_else(|| &self.stored[$value - FIRST_COUNT_BIT]);)+
                for index in 0..N {
                    let ($old, $($value),+) = (hand[index], $($value[index]),+);
                    hand[index] = $new;
                }
            }};
        }
        for &instruction in self.program {
            match instruction {
                Instruction::Take(value) => update!(value => |_old| value),
                Instruction::Keep(value) => self.stored[value - FIRST_COUNT_BIT] = hand,
                Instruction::And(value) => update!(value => |old| old & value),
                Instruction::AndNot(value) => update!(value => |old| old & !value),
                Instruction::Or(value) => update!(value => |old| old | value),
                Instruction::OrNot(value) => update!(value => |old| old | !value),
                Instruction::TakeWhere(mask, value) => update!(mask, value => |old| select(mask, old, value)),
                Instruction::TakeWhereNot(mask, value) => {
                    update!(mask, value => |old| select(mask, value, old))
                }
            }
        }
        hand
    }
}
