//! From a rule's table to its program, by way of a decision diagram.
//!
//! Each decision looks at one input to choose between two earlier values. A value need be right only
//! for the squares that reach it, and the count rules out most squares, which keeps the diagram
//! small: about five decisions for a Life-like rule, and some 140 for the most tangled.

use std::array;

use super::{ALIVE, ByteTables, Circuit, DEAD, FIRST_COUNT_BIT, Instruction, Value};
use crate::life::{engine::vectors::Instructions, rule::Table};

/// A set of 3x3 squares, one bit for each.
type Squares = [u64; 8];

/// The [`cost`] of a program that takes as long as the tables.
pub(super) const LOOK_UP_COST: usize = 40;

const INPUTS: usize = DEAD;
const FIRST_DECISION: Value = ALIVE + 1;

pub(super) fn compile(table: Table) -> Circuit {
    let input = |value: Value| {
        Table::from_fn(|square| match value.checked_sub(FIRST_COUNT_BIT) {
            None => square >> (8 - value) & 1 == 1,
            Some(bit) => square.count_ones() >> bit & 1 == 1,
        })
        .words()
    };
    let blank = Diagram {
        wanted: table.words(),
        values: (0..INPUTS).map(input).chain([[0; 8], [u64::MAX; 8]]).collect(),
        decisions: Vec::new(),
    };
    let circuit_for = |order: &[Value]| {
        let mut diagram = blank.clone();
        let answer = diagram.decide([u64::MAX; 8], order);
        diagram.circuit(answer)
    };
    // The order in which inputs are looked at changes the cost, so move each to its best place.
    let mut order = vec![12, 11, 10, 9, 4, 1, 7, 3, 5, 0, 8, 2, 6];
    // That takes long for a tangled rule, and would not bring it below the tables.
    let is_hopeless =
        Instructions::best().has_byte_shuffles() && cost(&circuit_for(&order)) > 3 * LOOK_UP_COST / 2;
    let rounds = if is_hopeless { 0 } else { 2 };
    for input in (0..INPUTS).rev().cycle().take(rounds * INPUTS) {
        order.retain(|&other| other != input);
        let with_input_at = |place: usize| [&order[..place], &[input], &order[place..]].concat();
        let orders = (0..INPUTS).rev().map(with_input_at);
        order = orders.min_by_key(|order| cost(&circuit_for(order))).unwrap_or_default();
    }
    let circuit = circuit_for(&order);
    Circuit { tables: (cost(&circuit) > LOOK_UP_COST).then(|| ByteTables::of(table).into()), ..circuit }
}

pub(super) fn cost(circuit: &Circuit) -> usize {
    let of_one = |instruction: &Instruction| match instruction {
        Instruction::TakeWhere(..) | Instruction::TakeWhereNot(..) => 2,
        _ => 1,
    };
    circuit.program.iter().map(of_one).sum()
}

#[derive(Clone, Copy)]
struct Decision {
    input: Value,
    if_clear: Value,
    if_set: Value,
}

#[derive(Clone)]
struct Diagram {
    wanted: Squares,
    /// The squares for which each value is set.
    values: Vec<Squares>,
    decisions: Vec<Decision>,
}

impl Diagram {
    /// A value that is as wanted on the squares that matter, looking at inputs in `order`.
    fn decide(&mut self, matters: Squares, order: &[Value]) -> Value {
        let is_right = |&value: &Value| {
            (0..8).all(|word| (self.values[value][word] ^ self.wanted[word]) & matters[word] == 0)
        };
        if let Some(known) = [DEAD, ALIVE].into_iter().chain(0..self.values.len()).find(is_right) {
            return known;
        }
        // With no input left to look at, one square matters, and a constant was right.
        let (input, set) = (order[0], self.values[order[0]]);
        let half = |flip: u64| -> Squares { array::from_fn(|word| matters[word] & (set[word] ^ flip)) };
        let (clear_half, set_half) = (half(u64::MAX), half(0));
        if clear_half == [0; 8] || set_half == [0; 8] {
            return self.decide(matters, &order[1..]);
        }
        let (if_clear, if_set) = (self.decide(clear_half, &order[1..]), self.decide(set_half, &order[1..]));
        if if_clear == if_set {
            return if_clear;
        }
        self.values.push(array::from_fn(|word| {
            self.values[if_clear][word] & !set[word] | self.values[if_set][word] & set[word]
        }));
        self.decisions.push(Decision { input, if_clear, if_set });
        self.values.len() - 1
    }

    fn circuit(&self, answer: Value) -> Circuit {
        // Most decisions use the one before, which is still in hand. The rest are given a place.
        let mut places: Vec<Option<Value>> =
            (0..self.values.len()).map(|value| (value < FIRST_DECISION).then_some(value)).collect();
        let mut value_count = FIRST_DECISION;
        let mut place_of = |value: Value| {
            *places[value].get_or_insert_with(|| {
                value_count += 1;
                value_count - 1
            })
        };
        let mut steps = Vec::with_capacity(self.decisions.len());
        for (value, &Decision { input, if_clear, if_set }) in (FIRST_DECISION..).zip(&self.decisions) {
            let in_hand = (value > FIRST_DECISION).then_some(value - 1);
            let (first, instruction) = match (if_clear, if_set) {
                (DEAD, _) => (if_set, Instruction::And(input)),
                (_, DEAD) => (if_clear, Instruction::AndNot(input)),
                (_, ALIVE) => (if_clear, Instruction::Or(input)),
                (ALIVE, _) => (if_set, Instruction::OrNot(input)),
                _ if in_hand == Some(if_clear) => (if_clear, Instruction::TakeWhere(input, place_of(if_set))),
                _ => (if_set, Instruction::TakeWhereNot(input, place_of(if_clear))),
            };
            steps.push(((in_hand != Some(first)).then(|| Instruction::Take(place_of(first))), instruction));
        }
        let is_in_hand = answer >= FIRST_DECISION && answer + 1 == self.values.len();
        let last = (!is_in_hand).then(|| Instruction::Take(place_of(answer)));
        let program = steps
            .into_iter()
            .zip(&places[FIRST_DECISION..])
            .flat_map(|((take, instruction), place)| [take, Some(instruction), place.map(Instruction::Keep)]);
        Circuit { program: program.chain([last]).flatten().collect(), value_count, tables: None }
    }
}
