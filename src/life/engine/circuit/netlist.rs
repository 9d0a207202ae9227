//! A netlist of two-input gates. Each value carries its truth table, so equivalent gates are merged as they
//! are added.

use std::{array, ops::Not};

use crate::life::rule::Table;

/// A truth table: a set of the 512 possible 3x3 squares, with one bit for each.
pub(super) type Squares = [u64; 8];

/// The index of a signal. First come the nine cells in reading order, then [`ALIVE`], then the four bits of
/// the cells' count if the netlist has them, and then the gates.
pub(super) type Signal = usize;

/// The constant that is true for every square.
pub(super) const ALIVE: Signal = 9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operation {
    And,
    /// `!a & b`.
    NotAnd,
    Or,
    Xor,
}

#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub operation: Operation,
    pub inputs: [Signal; 2],
}

/// A value or its inverse. Inverting needs no gate, since De Morgan's laws fold it into the gate that reads
/// it.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    pub value: Signal,
    pub is_inverted: bool,
}

impl From<Signal> for Literal {
    fn from(value: Signal) -> Self {
        Self { value, is_inverted: false }
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_inverted: !self.is_inverted, ..self }
    }
}

/// The gates that a rule needs, in topological order.
pub(super) struct Logic {
    pub gates: Vec<(Signal, Gate)>,
    pub answer: Signal,
}

pub(super) struct Netlist {
    /// The truth table and the gate of each value. An input has no gate.
    values: Vec<(Squares, Option<Gate>)>,
}

impl Netlist {
    pub fn of_cells() -> Self {
        let cells = (0..9).map(|cell| Table::from_fn(|square| square >> (8 - cell) & 1 == 1).words());
        Self { values: cells.chain([[u64::MAX; 8]]).map(|squares| (squares, None)).collect() }
    }

    pub fn of_cells_and_count() -> Self {
        let mut netlist = Self::of_cells();
        let bits = (0..4).map(|bit| Table::from_fn(|square| square.count_ones() >> bit & 1 == 1).words());
        netlist.values.extend(bits.map(|squares| (squares, None)));
        netlist
    }

    pub fn literals(&self) -> impl Iterator<Item = Literal> + use<> {
        (0..self.values.len()).map(Literal::from).flat_map(|literal| [literal, !literal])
    }

    pub fn squares(&self, literal: Literal) -> Squares {
        self.values[literal.value].0.map(|word| if literal.is_inverted { !word } else { word })
    }

    pub fn and(&mut self, a: Literal, b: Literal) -> Literal {
        match (a.is_inverted, b.is_inverted) {
            (false, false) => self.gate(Operation::And, a.value, b.value),
            (true, false) => self.gate(Operation::NotAnd, a.value, b.value),
            (false, true) => self.gate(Operation::NotAnd, b.value, a.value),
            (true, true) => !self.gate(Operation::Or, a.value, b.value),
        }
    }

    pub fn or(&mut self, a: Literal, b: Literal) -> Literal {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Literal, b: Literal) -> Literal {
        let plain = self.gate(Operation::Xor, a.value, b.value);
        if a.is_inverted == b.is_inverted { plain } else { !plain }
    }

    /// Adds a gate, unless a literal with the same truth table exists already.
    fn gate(&mut self, operation: Operation, a: Signal, b: Signal) -> Literal {
        let gate = Gate { operation, inputs: [a, b] };
        let (a, b) = (self.values[a].0, self.values[b].0);
        let squares = array::from_fn(|word| match operation {
            Operation::And => a[word] & b[word],
            Operation::NotAnd => !a[word] & b[word],
            Operation::Or => a[word] | b[word],
            Operation::Xor => a[word] ^ b[word],
        });
        self.literals().find(|&known| self.squares(known) == squares).unwrap_or_else(|| {
            self.values.push((squares, Some(gate)));
            (self.values.len() - 1).into()
        })
    }

    /// Appends the gates that `value` depends on to `listed`, skipping those that are there already.
    pub fn list_gates(&self, value: Signal, listed: &mut Vec<(Signal, Gate)>) {
        if let Some(gate) = self.values[value].1
            && listed.iter().all(|&(other, _)| other != value)
        {
            // The later input usually has the longer chain. Computing it first needs fewer registers.
            let [a, b] = gate.inputs;
            self.list_gates(a.max(b), listed);
            self.list_gates(a.min(b), listed);
            listed.push((value, gate));
        }
    }

    pub fn logic_for(&self, answer: Literal) -> Logic {
        let mut logic = Logic { gates: Vec::new(), answer: answer.value };
        self.list_gates(answer.value, &mut logic.gates);
        if answer.is_inverted {
            logic.answer = self.values.len();
            logic
                .gates
                .push((logic.answer, Gate { operation: Operation::Xor, inputs: [answer.value, ALIVE] }));
        }
        logic
    }
}
