//! Any two-state rule on the 3x3 square as a Boolean circuit, so that it runs bit-sliced, as Conway's rule
//! does.
//!
//! A rule is a truth table with nine inputs. Logic synthesis turns it into a few dozen two-input gates, and
//! one vector instruction then applies a gate to hundreds of cells at once.
//!
//! # Layout
//!
//! An engine passes nine slices of vectors, one for each position in the 3x3 square. Bit `i` of each belongs
//! to the same square, and bit `i` of the answer is that square's next centre. There are three ways to get
//! there:
//!
//! ```text
//!            +-> synthesis -> gates -> machine_code   a JIT compiler, for x86-64 with AVX2 or AVX-512
//!   table ---+-> synthesis -> gates -> program        an interpreter, for any processor
//!            +-----------------------> shuffles       table look-ups, at one cost for every rule
//! ```
//!
//! Synthesis takes up to 30 ms, so it runs on a background thread. The shuffles are used until it has
//! finished, and for rules that need too many gates. `docs/performance.md` has what each way gains.
//!
//! # Invariants
//!
//! - Every way computes exactly the table, so an engine may change between them at any time.
//! - A compiled form is set once and never changes, so threads share a [`Circuit`] without locking.
//!
//! # Example
//!
//! Take the rule "a live cell survives if exactly one of its north and west neighbours is alive, and no cell
//! is born". Its gates are `t = north ^ west` and `answer = t & centre`. As machine code, that is a loop
//! round one `vpxor` and one `vpand`. As a program it is `Load north, Xor west, And centre`. The shuffles
//! need no gates: they pack each cell's neighbours into a byte, and look that up.

#![expect(clippy::inline_always, reason = "only inlined code gets the caller's instruction set")]

mod features;
#[cfg_attr(not(target_arch = "x86_64"), path = "no_machine_code.rs")]
mod machine_code;
mod netlist;
mod program;
mod shuffles;
mod synthesis;
#[cfg(test)]
mod tests;

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use fearless_simd::Level;

use self::{
    machine_code::MachineCode,
    netlist::{Logic, Netlist},
    program::Program,
    shuffles::ByteTables,
    synthesis::synthesize,
};
use super::{gates::add, pool::spawn_background, vectors::Bits};
use crate::life::rule::Table;

/// The cost of one interpreted instruction, in gates of machine code. This and the next two were tuned on Zen
/// 3.
const GATES_PER_INSTRUCTION: usize = 3;
/// The cost of looking the rule up with shuffles.
const GATES_PER_LOOK_UP: usize = 150;
/// The cost of counting the nine cells, which is done for every program before it runs.
const GATES_PER_COUNT: usize = 30;
/// A circuit this small is little more than the count, so no other starting netlist is tried. An estimate.
const FEW_GATES: usize = 34;

/// Machine code and shuffles work in whole vectors, which may be wider than the caller's.
const WIDEST_VECTOR_BYTES: usize = 64;

/// A rule in every form that it can be run in. Clones share the forms.
#[derive(Clone)]
pub(super) struct Circuit(Arc<CompiledForms>);

struct CompiledForms {
    /// This and `program` are `None` unless they would beat the tables.
    machine_code: OnceLock<Option<MachineCode>>,
    program: OnceLock<Option<Program>>,
    tables: ByteTables,
}

impl CompiledForms {
    fn compile(&self, table: Table) {
        self.machine_code
            .get_or_init(|| fewest_gates(table).and_then(|logic| MachineCode::for_each_width(&logic).next()));
        self.program.get_or_init(|| {
            let longest = (GATES_PER_LOOK_UP - GATES_PER_COUNT) / GATES_PER_INSTRUCTION;
            let logic = synthesize(Netlist::of_cells_and_count(), table, longest)?;
            Some(Program::of(&logic)).filter(|program| program.len() <= longest)
        });
    }
}

#[derive(Clone, Copy)]
enum Method<'a> {
    MachineCode(&'a MachineCode),
    Program(&'a Program),
    Tables(&'a ByteTables),
}

impl Circuit {
    /// Returns a circuit for each table, or `None` if all are Conway's rule, which has a faster kernel of its
    /// own.
    pub fn unless_conway<const PHASES: usize>(tables: [Table; PHASES]) -> Option<[Self; PHASES]> {
        (tables != [Table::conway(); PHASES]).then(|| tables.map(Self::of))
    }

    pub fn of(table: Table) -> Self {
        // Recent circuits are cached, because each engine that a pattern moves to needs the same ones.
        static RECENT: Mutex<VecDeque<(Table, Circuit)>> = Mutex::new(VecDeque::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = recent.iter().find(|(known, _)| *known == table) {
            return known.clone();
        }
        let tables = ByteTables::of(table, Level::new());
        let forms =
            Arc::new(CompiledForms { machine_code: OnceLock::new(), program: OnceLock::new(), tables });
        recent.truncate(7);
        recent.push_front((table, Self(Arc::clone(&forms))));
        // Compiling can take longer than the whole run, so wait for it only if no thread can be started.
        let to_compile = Arc::clone(&forms);
        if !spawn_background(move || to_compile.compile(table)) {
            forms.compile(table);
        }
        Self(forms)
    }

    #[cfg(test)]
    pub fn wait_until_compiled(&self) {
        self.0.program.wait();
    }

    /// Returns the fastest way that is ready for registers of this size.
    fn method(&self, register_bytes: usize) -> Method<'_> {
        let CompiledForms { machine_code, program, tables } = &*self.0;
        let for_registers = |gates: usize| gates * 32 / register_bytes;
        let machine_code = machine_code.get().and_then(Option::as_ref).filter(|_| register_bytes >= 32);
        let others = [
            machine_code.map(|code| (Method::MachineCode(code), code.cost())),
            program.get().and_then(Option::as_ref).map(|program| {
                (
                    Method::Program(program),
                    for_registers(GATES_PER_COUNT + GATES_PER_INSTRUCTION * program.len()),
                )
            }),
        ];
        let quickest = others.into_iter().flatten().min_by_key(|&(_, cost)| cost);
        quickest.map_or(Method::Tables(tables), |(method, _)| method)
    }

    /// Prepares to run the circuit on `N` vectors at a time, of the same type as `zero`.
    #[inline(always)]
    pub fn evaluator<S, V: Bits<S>, const N: usize>(&self, zero: V) -> Evaluator<'_, V, N> {
        let method = self.method(V::REGISTER_BYTES);
        let stored = if let Method::Program(program) = method { program.storage(zero) } else { Vec::new() };
        Evaluator { method, stored, answers: [zero; N] }
    }
}

/// Returns the smallest circuit from any starting netlist, or `None` if it is too large or cannot be compiled
/// here.
fn fewest_gates(table: Table) -> Option<Logic> {
    let mut best: Option<Logic> = None;
    for netlist in MachineCode::is_supported().then(features::netlists)? {
        let max_gates = best.as_ref().map_or(GATES_PER_LOOK_UP, |logic| logic.gates.len());
        if max_gates > FEW_GATES {
            best = synthesize(netlist, table, max_gates).or(best);
        }
    }
    best
}

/// One way of running a circuit, with its working storage.
pub(super) struct Evaluator<'a, V, const N: usize> {
    method: Method<'a>,
    stored: Vec<[V; N]>,
    answers: [V; N],
}

impl<V: Copy, const N: usize> Evaluator<'_, V, N> {
    /// Applies the rule. `cells` has `N` vectors for each position of the 3x3 square, in reading order.
    #[inline(always)]
    pub fn run<S>(&mut self, cells: [&[V; N]; 9]) -> &[V; N]
    where
        V: Bits<S>,
    {
        self.run_first(N, cells)
    }

    /// Does what [`Self::run`] does, but only the first `count` answers need be right, which can save time.
    #[inline(always)]
    pub fn run_first<S>(&mut self, count: usize, cells: [&[V; N]; 9]) -> &[V; N]
    where
        V: Bits<S>,
    {
        let length = (count * size_of::<V>()).next_multiple_of(WIDEST_VECTOR_BYTES);
        let bytes = cells.map(|vectors| &V::as_bytes(vectors)[..length]);
        match self.method {
            Method::MachineCode(code) => code.run(bytes, &mut V::as_bytes_mut(&mut self.answers)[..length]),
            Method::Tables(tables) => tables.run(bytes, &mut V::as_bytes_mut(&mut self.answers)[..length]),
            Method::Program(program) => {
                for index in 0..N {
                    let sum = {
                        #[inline(always)]
                        |first: usize| {
                            add(cells[first][index], cells[first + 1][index], cells[first + 2][index])
                        }
                    };
                    let (above, middle, below) = (sum(0), sum(3), sum(6));
                    let ((ones, carry), (twos, fours)) =
                        (add(above.0, middle.0, below.0), add(above.1, middle.1, below.1));
                    let count = [ones, carry ^ twos, fours ^ (carry & twos), fours & carry & twos];
                    for (bits, bit) in self.stored[1..5].iter_mut().zip(count) {
                        bits[index] = bit;
                    }
                }
                self.answers = program.run(cells, &mut self.stored);
            }
        }
        &self.answers
    }
}
