//! An interpreter for a rule's gates. It is the only way to run gates without AVX2, as on ARM and in
//! browsers.
//!
//! It is an accumulator machine: each instruction combines the accumulator with one other value. The
//! accumulator is several vectors long, which spreads the cost of dispatching an instruction.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

use super::netlist::{ALIVE, Gate, Logic, Operation, Signal};
use crate::life::engine::vectors::Bits;

/// The first temporary, which comes after [`ALIVE`] and the four bits of the count.
const FIRST_TEMPORARY: Signal = ALIVE + 5;

#[derive(Clone, Copy)]
enum Instruction {
    Load(Signal),
    Store(Signal),
    And(Signal),
    AndNot(Signal),
    NotAnd(Signal),
    Or(Signal),
    Xor(Signal),
}

pub(super) struct Program {
    instructions: Vec<Instruction>,
    temporary_count: usize,
}

impl Program {
    /// `logic` must come from a netlist that has the count's bits as inputs.
    pub fn of(logic: &Logic) -> Self {
        let (mut instructions, mut temporaries, mut accumulator) = (Vec::new(), Vec::new(), None);
        let place = |temporaries: &[Signal], value| {
            temporaries.iter().position(|&one| one == value).map_or(value, |at| FIRST_TEMPORARY + at)
        };
        for (at, &(value, Gate { operation, inputs: [a, b] })) in logic.gates.iter().enumerate() {
            let is_swapped = accumulator == Some(b);
            if !is_swapped && accumulator != Some(a) {
                instructions.push(Instruction::Load(place(&temporaries, a)));
            }
            let other = place(&temporaries, if is_swapped { a } else { b });
            instructions.push(match operation {
                Operation::And => Instruction::And(other),
                Operation::NotAnd if is_swapped => Instruction::AndNot(other),
                Operation::NotAnd => Instruction::NotAnd(other),
                Operation::Or => Instruction::Or(other),
                Operation::Xor => Instruction::Xor(other),
            });
            accumulator = Some(value);
            if logic.gates.iter().skip(at + 2).any(|(_, gate)| gate.inputs.contains(&value)) {
                instructions.push(Instruction::Store(FIRST_TEMPORARY + temporaries.len()));
                temporaries.push(value);
            }
        }
        instructions.extend(accumulator.is_none().then_some(Instruction::Load(logic.answer)));
        Self { instructions, temporary_count: temporaries.len() }
    }

    pub fn len(&self) -> usize {
        self.instructions.len()
    }

    /// Returns room for every value but the cells. The caller puts the count's bits in entries 1 to 4.
    #[inline(always)]
    pub fn storage<S, V: Bits<S>, const N: usize>(&self, zero: V) -> Vec<[V; N]> {
        vec![[!zero; N]; FIRST_TEMPORARY - ALIVE + self.temporary_count]
    }

    #[inline(always)]
    pub fn run<S, V: Bits<S>, const N: usize>(&self, cells: [&[V; N]; 9], stored: &mut [[V; N]]) -> [V; N] {
        let mut accumulator = *cells[4];
        // A macro, because a closure here would not be unrolled, and the accumulator would leave the
        // registers.
        macro_rules! update {
            ($value:ident, |$old:ident| $new:expr) => {{
                let $value = cells.get($value).copied().unwrap_or_else(|| &stored[$value - ALIVE]);
                for index in 0..N {
                    let ($old, $value) = (accumulator[index], $value[index]);
                    accumulator[index] = $new;
                }
            }};
        }
        for &instruction in &self.instructions {
            match instruction {
                Instruction::Load(value) => update!(value, |_old| value),
                Instruction::Store(value) => stored[value - ALIVE] = accumulator,
                Instruction::And(value) => update!(value, |old| old & value),
                Instruction::AndNot(value) => update!(value, |old| old & !value),
                Instruction::NotAnd(value) => update!(value, |old| !old & value),
                Instruction::Or(value) => update!(value, |old| old | value),
                Instruction::Xor(value) => update!(value, |old| old ^ value),
            }
        }
        accumulator
    }
}
