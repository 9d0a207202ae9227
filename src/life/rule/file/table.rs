//! Parses the `@TABLE` section of a rule file, which has three settings, and then variables and transitions:
//!
//! ```text
//! n_states:3
//! neighborhood:vonNeumann
//! symmetries:rotate4
//! var a={1,2}
//! 0,a,0,0,0,a
//! ```
//!
//! A transition lists the centre cell, its neighbours clockwise from the north, and the centre's next state.
//! The first transition that matches applies. If none does, the cell keeps its state. A variable that appears
//! more than once in a transition is *bound*: it has the same value each time. So in the sample, an empty
//! cell with exactly one non-empty neighbour copies it.
//!
//! Bound variables and symmetries are expanded here, and the resulting transitions go to the [`Compiler`]. As
//! in Golly, the last `symmetries` line applies to the whole table, and a variable's states are tried in the
//! order in which it lists them. The slips that Golly forgives are forgiven too: text after a number, text
//! after a transition's result, a variable without its `=` or braces, and a setting that is repeated.

use hashbrown::HashMap;

use super::{
    NumberedLine,
    compile::{Compiler, SetId},
    fault_at, leading_number, setting,
    tree::{CellOrder, DecisionTree},
};
use crate::life::limit::Memory;

/// Each neighbourhood's name, the order for its tree, and the cells that a transition lists. Cells are
/// numbered 0 to 8 in reading order within the 3x3 square.
const NEIGHBOURHOODS: [(&str, CellOrder, &[usize]); 4] = [
    ("vonNeumann", CellOrder::MiddleThenFour, &[4, 1, 5, 7, 3]),
    ("Moore", CellOrder::MiddleThenEight, &[4, 1, 2, 5, 8, 7, 6, 3, 0]),
    ("hexagonal", CellOrder::MiddleThenEight, &[4, 1, 5, 8, 7, 3, 0]),
    ("oneDimensional", CellOrder::MiddleThenFour, &[4, 3, 5]),
];

/// The estimated peak memory for a variable's entry in the hash map, not counting its list of states.
const BYTES_PER_VARIABLE: usize = 170;

#[derive(Clone, Copy)]
enum TableSymmetry {
    /// The number of rotations in a full turn, and whether their reflections are included.
    Rotate(usize, bool),
    /// Every permutation of the neighbours.
    Permute,
}

#[derive(Default)]
struct TableParser<'a> {
    states: Option<usize>,
    neighbourhood: Option<(CellOrder, &'static [usize])>,
    symmetry: Option<TableSymmetry>,
    variables: HashMap<&'a str, Vec<u8>>,
    compiler: Compiler,
}

/// Parses and compiles a table. `title` is the number of the `@TABLE` line, for errors about the whole table.
pub(super) fn read<'a>(
    title: usize,
    lines: impl Iterator<Item = NumberedLine<'a>> + Clone,
    memory: Memory,
) -> Result<DecisionTree, String> {
    let settings = lines.clone().filter_map(|(_, line)| line.split_once([':', '=']));
    let symmetries = settings.filter(|(key, _)| key.trim().eq_ignore_ascii_case("symmetries"));
    let last_name = symmetries.last().map(|(_, name)| name.trim());
    // An unknown name is reported by the loop below, with its line number.
    let symmetry = last_name.map(|name| symmetry(name).unwrap_or(TableSymmetry::Rotate(1, false)));
    let mut parser = TableParser { symmetry, compiler: Compiler::new(memory), ..TableParser::default() };
    for (number, line) in lines {
        parser.line(line).map_err(|cause| fault_at(number, cause))?;
    }
    let compiled = parser.settings().and_then(|(states, order, ..)| parser.compiler.finish(states, order));
    compiled.map_err(|cause| fault_at(title, cause))
}

impl<'a> TableParser<'a> {
    fn line(&mut self, line: &'a str) -> Result<(), String> {
        if let Some((word, variable)) = line.split_once(char::is_whitespace)
            && word.eq_ignore_ascii_case("var")
        {
            let parts = variable.trim_start().split_once(|c: char| c == '=' || c.is_whitespace());
            let (name, values) = parts.ok_or("a variable is written as in var a={1,2}")?;
            let states = self.states_of(values)?;
            self.compiler.reserve(BYTES_PER_VARIABLE + states.capacity())?;
            self.variables.insert(name, states);
            return Ok(());
        }
        let is_word = |key: &str| key.trim().chars().all(|c| c.is_alphabetic() || c == '_');
        let Some((key, value)) = line.split_once([':', '=']).filter(|(key, _)| is_word(key)) else {
            return self.transition(line);
        };
        let value = value.trim();
        match &key.trim().to_ascii_lowercase()[..] {
            "symmetries" => _ = symmetry(value)?,
            "n_states" | "num_states" => {
                let states = Some(setting("n_states", value, 2..=256)?);
                if states < self.states && (self.compiler.has_transitions() || !self.variables.is_empty()) {
                    return Err("n_states cannot be lowered after a variable or a transition".to_owned());
                }
                self.states = states;
            }
            "neighborhood" | "neighbourhood" => {
                let known = NEIGHBOURHOODS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(value));
                let &(_, order, places) = known.ok_or_else(|| {
                    format!("the neighborhood \"{value:.40}\" is not supported; vonNeumann, Moore, hexagonal and oneDimensional are")
                })?;
                if self.compiler.has_transitions() && self.neighbourhood != Some((order, places)) {
                    return Err("the neighborhood cannot be changed after a transition".to_owned());
                }
                self.neighbourhood = Some((order, places));
            }
            _ => return Err(format!("\"{key:.40}\" is not one of n_states, neighborhood and symmetries")),
        }
        Ok(())
    }

    fn settings(&self) -> Result<(usize, CellOrder, &'static [usize], TableSymmetry), String> {
        match (self.states, self.neighbourhood, self.symmetry) {
            (Some(states), Some((order, places)), Some(symmetry)) => Ok((states, order, places, symmetry)),
            _ => Err("a table begins with n_states, neighborhood and symmetries".to_owned()),
        }
    }

    /// Parses a state, a variable, or a list of them in braces. Returns each state once, in the order given.
    fn states_of(&self, text: &str) -> Result<Vec<u8>, String> {
        let count = self.states.ok_or("a table begins with n_states")?;
        let (mut states, mut is_listed) = (Vec::new(), [false; 256]);
        let mut add = |state: u8| {
            if !std::mem::replace(&mut is_listed[usize::from(state)], true) {
                states.push(state);
            }
        };
        for word in text.split([',', '{', '}', '=']).flat_map(str::split_whitespace) {
            match (self.variables.get(word), leading_number(word)) {
                (Some(states), _) => states.iter().copied().for_each(&mut add),
                (None, Some(state)) if state < count => add(state as u8),
                (None, Some(state)) => {
                    return Err(format!("there is no state {state}, since n_states is {count}"));
                }
                (None, None) => {
                    return Err(format!("\"{word:.40}\" is neither a state nor an earlier variable"));
                }
            }
        }
        if states.is_empty() { Err("a list of states is empty".to_owned()) } else { Ok(states) }
    }

    /// Parses one transition, and adds all of its expansions to the compiler.
    fn transition(&mut self, line: &str) -> Result<(), String> {
        let (_, order, places, symmetry) = self.settings()?;
        let expected = places.len() + 1;
        let fields = fields(line, expected);
        if fields.len() != expected {
            return Err(format!("a transition has {expected} entries here, and this has {}", fields.len()));
        }
        let mut choices = fields.iter().map(|field| self.states_of(field)).collect::<Result<Vec<_>, _>>()?;
        // Expand the bound variables. `number` counts through their combinations of values, in mixed radix.
        let is_bound = |field: &&str| {
            self.variables.contains_key(field) && fields.iter().filter(|other| *other == field).count() > 1
        };
        let mut bound: Vec<(&str, &[u8])> =
            fields.iter().copied().filter(is_bound).map(|name| (name, &self.variables[name][..])).collect();
        bound.sort_unstable();
        bound.dedup();

        for mut number in
            0..bound.iter().fold(1_usize, |count, (_, states)| count.saturating_mul(states.len()))
        {
            for (name, states) in &bound {
                for (_, choice) in fields.iter().zip(&mut choices).filter(|(field, _)| *field == name) {
                    *choice = vec![states[number % states.len()]];
                }
                number /= states.len();
            }
            let [result] = choices[places.len()][..] else {
                return Err("the result is a state, or a variable that is also among the inputs".to_owned());
            };
            let sets: Vec<SetId> =
                choices[..places.len()].iter().map(|states| self.compiler.set(states)).collect();
            for ring in arrangements(&sets[1..], symmetry)? {
                let mut square = [None; 9];
                for (&place, &set) in places.iter().zip(sets[..1].iter().chain(&ring)) {
                    square[place] = Some(set);
                }
                self.compiler.add(order.cells().iter().map(|&place| square[place]), result)?;
            }
        }
        Ok(())
    }
}

fn symmetry(name: &str) -> Result<TableSymmetry, String> {
    Ok(match &name.to_ascii_lowercase()[..] {
        "none" => TableSymmetry::Rotate(1, false),
        "reflect" | "reflect_horizontal" => TableSymmetry::Rotate(1, true),
        "permute" => TableSymmetry::Permute,
        other => {
            let turns =
                other.strip_prefix("rotate").and_then(|rest| rest.trim_end_matches("reflect").parse().ok());
            let turns = turns.filter(|turns| (1..=8).contains(turns));
            let turns = turns.ok_or_else(|| format!("\"{name:.40}\" is not a known symmetry"))?;
            TableSymmetry::Rotate(turns, other.ends_with("reflect"))
        }
    })
}

/// Splits a transition into its entries, and drops any after the `expected` number. If the entries have no
/// commas or spaces between them, each character is one.
fn fields(line: &str, expected: usize) -> Vec<&str> {
    let mut is_in_braces = false;
    let is_gap = |symbol: char| {
        is_in_braces = symbol == '{' || (is_in_braces && symbol != '}');
        !is_in_braces && (symbol == ',' || symbol.is_whitespace())
    };
    let fields: Vec<&str> = line.split(is_gap).filter(|field| !field.is_empty()).take(expected).collect();
    let is_packed = |first: &str| {
        first.len() >= expected && first.bytes().take(expected).all(|digit| digit.is_ascii_digit())
    };
    match fields[..] {
        [first, ..] if fields.len() == 1 || is_packed(first) => {
            first.matches(|_| true).take(expected).collect()
        }
        _ => fields,
    }
}

/// Returns the arrangements of the `ring` of neighbours that are equivalent under `symmetry`.
fn arrangements(ring: &[SetId], symmetry: TableSymmetry) -> Result<Vec<Vec<SetId>>, String> {
    let count = ring.len();
    let TableSymmetry::Rotate(turns, reflects) = symmetry else { return Ok(permutations(ring.to_vec())) };
    if !count.is_multiple_of(turns) {
        return Err(format!("{count} neighbours cannot have the symmetry rotate{turns}"));
    }
    // A reflection keeps the north neighbour in place, except in one dimension, where it swaps the two
    // neighbours.
    let axis = if count == 2 { 1 } else { count };
    let mirrored: Vec<SetId> = (0..count).map(|index| ring[(axis - index) % count]).collect();
    let rings = [ring, &mirrored].into_iter().take(1 + usize::from(reflects));
    let turned =
        |ring: &[SetId], turn: usize| [&ring[turn * count / turns..], &ring[..turn * count / turns]].concat();
    Ok(rings.flat_map(|ring| (0..turns).map(move |turn| turned(ring, turn))).collect())
}

/// Returns the distinct permutations of `items`, by the standard next-permutation algorithm.
fn permutations(mut items: Vec<SetId>) -> Vec<Vec<SetId>> {
    items.sort_unstable();
    let mut all = vec![items.clone()];
    while let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let larger = items.iter().rposition(|&item| item > items[pivot]).unwrap_or(pivot);
        items.swap(pivot, larger);
        items[pivot + 1..].reverse();
        all.push(items.clone());
    }
    all
}
