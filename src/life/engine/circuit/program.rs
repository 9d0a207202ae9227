//! Gates as a program, for any processor.
//!
//! It has one value in hand, and works on several vectors at once, so that reading the program costs little.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use super::netlist::{ALIVE, Gate, Logic, Operation, Value};
use crate::life::engine::vectors::Bits;

/// After [`ALIVE`] and the count's bits.
const FIRST_KEPT: Value = ALIVE + 5;

#[derive(Clone, Copy)]
enum Instruction {
    Take(Value),
    Keep(Value),
    And(Value),
    AndNot(Value),
    NotAnd(Value),
    Or(Value),
    Xor(Value),
}

pub(super) struct Program {
    instructions: Vec<Instruction>,
    kept_count: usize,
}

impl Program {
    /// The `logic` is given the count.
    pub fn of(logic: &Logic) -> Self {
        let (mut instructions, mut kept, mut in_hand) = (Vec::new(), Vec::new(), None);
        let place = |kept: &[Value], value| {
            kept.iter().position(|&one| one == value).map_or(value, |at| FIRST_KEPT + at)
        };
        for (at, &(value, Gate { operation, inputs: [a, b] })) in logic.gates.iter().enumerate() {
            let is_swapped = in_hand == Some(b);
            if !is_swapped && in_hand != Some(a) {
                instructions.push(Instruction::Take(place(&kept, a)));
            }
            let other = place(&kept, if is_swapped { a } else { b });
            instructions.push(match operation {
                Operation::And => Instruction::And(other),
                Operation::NotAnd if is_swapped => Instruction::AndNot(other),
                Operation::NotAnd => Instruction::NotAnd(other),
                Operation::Or => Instruction::Or(other),
                Operation::Xor => Instruction::Xor(other),
            });
            in_hand = Some(value);
            if logic.gates.iter().skip(at + 2).any(|(_, gate)| gate.inputs.contains(&value)) {
                instructions.push(Instruction::Keep(FIRST_KEPT + kept.len()));
                kept.push(value);
            }
        }
        instructions.extend(in_hand.is_none().then_some(Instruction::Take(logic.answer)));
        Self { instructions, kept_count: kept.len() }
    }

    pub fn len(&self) -> usize {
        self.instructions.len()
    }

    /// Room for every value but the cells. The count's bits are to go in the four after the first.
    #[inline(always)]
    pub fn storage<S, V: Bits<S>, const N: usize>(&self, zero: V) -> Vec<[V; N]> {
        vec![[!zero; N]; FIRST_KEPT - ALIVE + self.kept_count]
    }

    #[inline(always)]
    pub fn run<S, V: Bits<S>, const N: usize>(&self, cells: [&[V; N]; 9], stored: &mut [[V; N]]) -> [V; N] {
        let mut hand = *cells[4];
        // A closure in place of this would not be unrolled, and the hand would leave the registers.
        macro_rules! update {
            ($value:ident, |$old:ident| $new:expr) => {{
                let $value = cells.get($value).copied().unwrap_or_else(|| &stored[$value - ALIVE]);
                for index in 0..N {
                    let ($old, $value) = (hand[index], $value[index]);
                    hand[index] = $new;
                }
            }};
        }
        for &instruction in &self.instructions {
            match instruction {
                Instruction::Take(value) => update!(value, |_old| value),
                Instruction::Keep(value) => stored[value - ALIVE] = hand,
                Instruction::And(value) => update!(value, |old| old & value),
                Instruction::AndNot(value) => update!(value, |old| old & !value),
                Instruction::NotAnd(value) => update!(value, |old| !old & value),
                Instruction::Or(value) => update!(value, |old| old | value),
                Instruction::Xor(value) => update!(value, |old| old ^ value),
            }
        }
        hand
    }
}
