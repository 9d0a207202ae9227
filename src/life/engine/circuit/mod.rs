//! Any rule as bitwise logic, so that it too runs on whole vectors of cells.
//!
//! The gates that [`synthesis`] finds are run as machine code, or else as a [`program`]. Until they are found, and if
//! they are too many, the rule is looked up in tables by [`shuffles`].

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
    thread,
};

use fearless_simd::Level;

use self::{
    machine_code::MachineCode,
    netlist::{Logic, Netlist},
    program::Program,
    shuffles::ByteTables,
    synthesis::synthesize,
};
use super::{gates::add, vectors::Bits};
use crate::life::rule::Table;

/// What takes as long as one gate in machine code, and as the tables.
const GATES_PER_INSTRUCTION: usize = 3;
const GATES_PER_LOOK_UP: usize = 150;
/// What a program is given: the count of the nine cells.
const GATES_PER_COUNT: usize = 30;
/// Little more than the count, so that no other way is tried.
const FEW_GATES: usize = 34;

#[derive(Clone)]
pub(super) struct Circuit(Arc<Forms>);

struct Forms {
    /// With the number of its gates. This and the next are made only if they are quicker than the tables.
    machine_code: OnceLock<Option<(MachineCode, usize)>>,
    program: OnceLock<Option<Program>>,
    tables: ByteTables,
}

impl Forms {
    fn compile(&self, table: Table) {
        self.machine_code.get_or_init(|| {
            fewest_gates(table).and_then(|logic| Some((MachineCode::of(&logic)?, logic.gates.len())))
        });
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
    /// `None` for Conway's rule at every phase, which has a faster kernel of its own.
    pub fn unless_conway<const PHASES: usize>(tables: [Table; PHASES]) -> Option<[Self; PHASES]> {
        (tables != [Table::conway(); PHASES]).then(|| tables.map(Self::of))
    }

    pub fn of(table: Table) -> Self {
        // Each engine that a pattern moves to needs it again.
        static RECENT: Mutex<VecDeque<(Table, Circuit)>> = Mutex::new(VecDeque::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = recent.iter().find(|(known, _)| *known == table) {
            return known.clone();
        }
        let tables = ByteTables::of(table, Level::new());
        let forms = Arc::new(Forms { machine_code: OnceLock::new(), program: OnceLock::new(), tables });
        recent.truncate(7);
        recent.push_front((table, Self(Arc::clone(&forms))));
        // It takes up to 30 ms, which is longer than many a run.
        let to_compile = Arc::clone(&forms);
        if thread::Builder::new().spawn(move || to_compile.compile(table)).is_err() {
            forms.compile(table);
        }
        Self(forms)
    }

    #[cfg(test)]
    pub fn wait_until_compiled(&self) {
        self.0.program.wait();
    }

    /// The quickest for registers of this many bytes, with what it costs for 256 cells, in gates.
    fn method(&self, register_bytes: usize) -> (Method<'_>, usize) {
        let Forms { machine_code, program, tables } = &*self.0;
        let for_registers = |gates: usize| gates * 32 / register_bytes;
        let machine_code = machine_code.get().and_then(Option::as_ref).filter(|_| register_bytes >= 32);
        let others = [
            machine_code.map(|(code, gates)| (Method::MachineCode(code), *gates)),
            program.get().and_then(Option::as_ref).map(|program| {
                (
                    Method::Program(program),
                    for_registers(GATES_PER_COUNT + GATES_PER_INSTRUCTION * program.len()),
                )
            }),
        ];
        let quickest = others.into_iter().flatten().min_by_key(|&(_, cost)| cost);
        quickest.unwrap_or((Method::Tables(tables), for_registers(GATES_PER_LOOK_UP)))
    }

    /// How many gates in machine code would take as long, with AVX2.
    pub fn cost(&self) -> usize {
        self.method(32).1
    }

    /// The circuit for vectors like `zero`, `N` at a time.
    #[inline(always)]
    pub fn on<S, V: Bits<S>, const N: usize>(&self, zero: V) -> Wired<'_, V, N> {
        let method = self.method(V::REGISTER_BYTES).0;
        let stored = if let Method::Program(program) = method { program.storage(zero) } else { Vec::new() };
        Wired { method, stored, answers: [zero; N] }
    }
}

/// For machine code, if there can be any.
fn fewest_gates(table: Table) -> Option<Logic> {
    let mut best: Option<Logic> = None;
    for netlist in MachineCode::is_supported().then(features::netlists)? {
        let most = best.as_ref().map_or(GATES_PER_LOOK_UP, |logic| logic.gates.len());
        if most > FEW_GATES {
            best = synthesize(netlist, table, most).or(best);
        }
    }
    best
}

pub(super) struct Wired<'a, V, const N: usize> {
    method: Method<'a>,
    stored: Vec<[V; N]>,
    answers: [V; N],
}

impl<V: Copy, const N: usize> Wired<'_, V, N> {
    /// Applies the rule. `cells` gives the `N` vectors at each of the nine places.
    #[inline(always)]
    pub fn run<S>(&mut self, cells: [&[V; N]; 9]) -> &[V; N]
    where
        V: Bits<S>,
    {
        let bytes = cells.map(|vectors| V::as_bytes(vectors));
        match self.method {
            Method::MachineCode(code) => code.run(bytes, V::as_bytes_mut(&mut self.answers)),
            Method::Tables(tables) => tables.run(bytes, V::as_bytes_mut(&mut self.answers)),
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
