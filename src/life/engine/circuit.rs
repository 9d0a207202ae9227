//! Any rule as a short list of bitwise selections, so that it too can run on whole vectors of cells.
//!
//! The list is the rule's binary decision diagram: each step looks at one of the nine cells and
//! picks between two earlier results. Life-like rules need about 25 steps, and the most tangled
//! MAP rules about 140.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use fearless_simd::prelude::*;
use hashbrown::HashMap;

use crate::life::rule::Table;

/// Where a result is kept. The first two hold all dead and all alive.
type Slot = u8;

#[derive(Clone, Copy)]
struct Step {
    /// Which of the nine cells, in reading order.
    cell: u8,
    if_dead: Slot,
    if_alive: Slot,
    result: Slot,
}

#[derive(Clone)]
pub(super) struct Circuit {
    steps: Vec<Step>,
    output: Slot,
}

impl Circuit {
    /// No diagram over nine cells has more results waiting to be used than this.
    pub const SLOTS: usize = 128;

    pub fn new(table: Table) -> Self {
        // The order in which cells are looked at changes the size, so move each to its best place.
        let mut order: Vec<u8> = vec![0, 1, 2, 5, 8, 7, 6, 3, 4];
        for cell in 0..9 {
            order.retain(|&other| other != cell);
            let with_cell_at = |place: usize| [&order[..place], &[cell], &order[place..]].concat();
            order = (0..9)
                .map(with_cell_at)
                .min_by_key(|order| Self::in_order(table, order).steps.len())
                .unwrap_or_default();
        }
        Self::in_order(table, &order).with_slots_reused()
    }

    /// Each step gets a slot of its own.
    fn in_order(table: Table, order: &[u8]) -> Self {
        let square =
            |number: u16| (0..9).map(|place| (number >> place & 1) << (8 - order[place])).sum::<u16>();
        let mut results: Vec<Slot> =
            (0..512).map(|number| table.is_alive_next(square(number)).into()).collect();
        let mut steps = Vec::new();
        for &cell in order {
            let mut known = HashMap::new();
            let decide = |&[if_dead, if_alive]: &[Slot; 2]| {
                if if_dead == if_alive {
                    return if_dead;
                }
                *known.entry((if_dead, if_alive)).or_insert_with(|| {
                    let result = steps.len() as Slot + 2;
                    steps.push(Step { cell, if_dead, if_alive, result });
                    result
                })
            };
            results = results.as_chunks().0.iter().map(decide).collect();
        }
        Self { steps, output: results[0] }
    }

    /// Fewer slots stay in the fastest cache.
    fn with_slots_reused(self) -> Self {
        let mut slot_of: Vec<Slot> = vec![0, 1];
        let mut free: Vec<Slot> = (2..Self::SLOTS as Slot).rev().collect();
        let mut steps = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            let [if_dead, if_alive] = [step.if_dead, step.if_alive].map(|input| {
                let is_needed = self.steps[index + 1..]
                    .iter()
                    .any(|later| later.if_dead == input || later.if_alive == input);
                if input > 1 && !is_needed {
                    free.push(slot_of[usize::from(input)]);
                }
                slot_of[usize::from(input)]
            });
            let result = free.pop().expect("there are slots for the widest diagram");
            slot_of.push(result);
            steps.push(Step { cell: step.cell, if_dead, if_alive, result });
        }
        Self { steps, output: slot_of[usize::from(self.output)] }
    }

    /// Working space for [`Self::run`], which can be used again and again.
    #[inline(always)]
    pub fn slots<S: Simd, V: SimdInt<S>, const N: usize>(zero: V) -> [[V; N]; Self::SLOTS] {
        let mut slots = [[zero; N]; Self::SLOTS];
        slots[1] = [!zero; N];
        slots
    }

    /// Applies the rule to `N` vectors at once. `cells` gives them for each of the nine places.
    #[inline(always)]
    pub fn run<'a, S: Simd, V: SimdInt<S>, const N: usize>(
        &self,
        slots: &mut [[V; N]; Self::SLOTS],
        cells: impl Fn(usize) -> &'a [V],
    ) -> [V; N] {
        let slot = |slot: Slot| usize::from(slot) % Self::SLOTS;
        for step in &self.steps {
            let cell = &cells(step.cell.into())[..N];
            let (dead, mut alive) = (slots[slot(step.if_dead)], slots[slot(step.if_alive)]);
            for index in 0..N {
                alive[index] = dead[index] ^ (cell[index] & (dead[index] ^ alive[index]));
            }
            slots[slot(step.result)] = alive;
        }
        slots[slot(self.output)]
    }
}
