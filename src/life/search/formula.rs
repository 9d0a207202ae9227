//! A Boolean formula in the SAT solver, which is `batsat`, with ways to count and the limits on its work.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use hashbrown::HashMap;

use crate::{
    life::{LimitError, Limits, limit::Memory},
    platform::Instant,
    progress::Progress,
};

/// The conflicts before the solver first starts afresh. These formulas are wide, and their conflicts are local, so a
/// restart mostly repeats the same work. Raising this from the usual 100 made searches 1.6 times as fast.
const FIRST_RESTART: i32 = 20_000;
/// The solver's steps between two reads of the clock.
const STEPS_PER_CHECK: u64 = 1024;
/// The memory of a clause with its two watches, of each literal in it, and of a variable. They allow for the room
/// that growing arrays keep free.
const BYTES_PER_CLAUSE: usize = 56;
const BYTES_PER_LITERAL: usize = 8;
const BYTES_PER_VARIABLE: usize = 160;

pub(super) struct Formula {
    solver: Solver<Supervisor>,
    /// A literal that is always true.
    truth: Lit,
    dominoes: HashMap<[Lit; 2], [Lit; 2]>,
    clause: Vec<Lit>,
}

/// Tells the solver when to stop, and keeps account of its memory.
struct Supervisor {
    stop_signal: Progress,
    /// The start and the deadline, if the time that has passed is to be reported as progress.
    period: Option<(Instant, Instant)>,
    steps: Cell<u64>,
    max_steps: u64,
    is_stopped: Cell<bool>,
    bytes: usize,
    memory: Memory,
}

fn bytes_of(clause: &[Lit]) -> usize {
    BYTES_PER_CLAUSE + BYTES_PER_LITERAL * clause.len()
}

impl Callbacks for Supervisor {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        self.bytes += if kind == ClauseKind::Learnt { bytes_of(clause) } else { 0 };
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(bytes_of(clause));
    }

    fn stop(&self) -> bool {
        let steps = self.steps.replace(self.steps.get() + 1);
        if steps.is_multiple_of(STEPS_PER_CHECK) {
            self.is_stopped.set(self.stop_signal.is_cancelled() || self.bytes > self.memory.free());
        }
        if let Some((start, end)) = self.period.filter(|_| steps.is_multiple_of(8 * STEPS_PER_CHECK)) {
            self.stop_signal.set(start.elapsed().as_millis() as u64, (end - start).as_millis() as u64);
        }
        self.is_stopped.get() || steps >= self.max_steps
    }
}

impl Formula {
    /// Creates an empty formula, whose solver keeps to `limits` and takes at most `max_steps`.
    pub fn new(limits: &Limits, max_steps: Option<u64>) -> Self {
        let supervisor = Supervisor {
            stop_signal: limits.stop_signal(),
            period: limits.deadline.filter(|_| max_steps.is_none()).map(|end| (Instant::now(), end)),
            steps: Cell::new(0),
            max_steps: max_steps.unwrap_or(u64::MAX),
            is_stopped: Cell::new(false),
            bytes: 0,
            memory: limits.memory,
        };
        let mut solver =
            Solver::new(SolverOpts { restart_first: FIRST_RESTART, ..SolverOpts::default() }, supervisor);
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Self { solver, truth, dominoes: HashMap::new(), clause: Vec::new() }
    }

    pub fn constant(&self, value: bool) -> Lit {
        if value { self.truth } else { !self.truth }
    }

    /// Returns a new variable. The solver tries false first, which makes its answers sparse.
    pub fn variable(&mut self) -> Lit {
        self.solver.cb_mut().bytes += BYTES_PER_VARIABLE;
        Lit::new(self.solver.new_var_default(), true)
    }

    /// Requires at least one of the `literals` to be true.
    pub fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.add_clause();
    }

    fn add_clause(&mut self) {
        if !self.clause.contains(&self.truth) {
            self.solver.cb_mut().bytes += bytes_of(&self.clause);
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }

    /// Returns the literals for "at least one of the two is true" and "both are". Each pair has only one such count.
    pub fn count_of(&mut self, mut pair: [Lit; 2]) -> [Lit; 2] {
        // A constant sorts first.
        pair.sort_unstable();
        let [first, second] = pair;
        if first.var() == self.truth.var() {
            return if first == self.truth { pair } else { [second, first] };
        }
        if let Some(&count) = self.dominoes.get(&pair) {
            return count;
        }
        let count @ [either, both] = [self.variable(), self.variable()];
        for cell in pair {
            self.add([!cell, either]);
            self.add([cell, !both]);
        }
        self.add([first, second, !either]);
        self.add([!first, !second, both]);
        self.dominoes.insert(pair, count);
        count
    }

    /// Requires at most `most` of the `literals` to be true.
    pub fn at_most(&mut self, literals: &[Lit], most: usize) -> Result<(), LimitError> {
        if let Some(&too_many) = self.totalizer(literals, most + 1)?.get(most) {
            self.add([!too_many]);
        }
        Ok(())
    }

    /// Returns up to `cap` literals, of which the one at index `n` must be true if more than `n` of `literals` are.
    /// It adds the counts of the two halves, in unary (Bailleux and Boufkhad's *totalizer*).
    fn totalizer(&mut self, literals: &[Lit], cap: usize) -> Result<Vec<Lit>, LimitError> {
        if literals.len() <= 1 {
            return Ok(literals.to_vec());
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.totalizer(left, cap)?, self.totalizer(right, cap)?);
        let sum: Vec<_> = (0..literals.len().min(cap)).map(|_| self.variable()).collect();
        let truth = self.truth;
        let at_least =
            |count: &[Lit], number: usize| number.checked_sub(1).map_or(truth, |index| count[index]);
        for from_left in 0..=left.len() {
            for from_right in 0..=right.len().min(cap - from_left) {
                self.add([
                    !at_least(&left, from_left),
                    !at_least(&right, from_right),
                    at_least(&sum, from_left + from_right),
                ]);
            }
            self.check_memory()?;
        }
        Ok(sum)
    }

    pub fn check_memory(&self) -> Result<(), LimitError> {
        let Supervisor { bytes, memory, .. } = *self.solver.cb();
        if bytes > memory.free() { Err(memory.exceeded()) } else { Ok(()) }
    }

    /// Returns whether the formula can be satisfied, or `None` if the solver was stopped.
    pub fn solve(&mut self) -> Result<Option<bool>, LimitError> {
        match self.solver.solve_limited(&[]) {
            answer if answer == lbool::UNDEF => self.check_memory().map(|()| None),
            answer => Ok(Some(answer == lbool::TRUE)),
        }
    }

    /// Returns the value of `literal` in the answer that was found.
    pub fn is_true(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}
