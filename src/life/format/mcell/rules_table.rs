//! MCell's game Rules table, in which a cell's next state depends on its state and on how many cells near it
//! are *firing*. A rule is a list of numbers:
//!
//! | Numbers | Meaning |
//! |---|---|
//! | The first | 1 for eight neighbours, or 2 for four |
//! | The second | 1 if the cell itself is counted |
//! | The third | 1 if every odd state is firing, or 0 if only state 1 is |
//! | Ten for each state | The next state for each count from 0 to 9. Those that are missing are 0. |
//!
//! The rule is converted to a rule file with a `@TREE`, which is then saved with the pattern like any other.

use std::fmt::Write;

use crate::life::{
    limit::Memory,
    rule::{Family, RuleFile, RuleText},
};

const COUNTS: usize = 10;

struct RulesTable {
    neighbours: usize,
    counts_itself: bool,
    odd_states_fire: bool,
    /// [`COUNTS`] entries for each state.
    results: Vec<u8>,
}

/// Parses a rule, which must have no white space, for a pattern whose states go up to `highest_state`.
pub(super) fn parse(text: &str, highest_state: u8, memory: Memory) -> Result<Family, &'static str> {
    const FORM: &str = "a Rules table is 1 or 2, then 0 or 1 twice, and then ten states for each state";
    let numbers = text.trim_end_matches(',').split(',').map(str::parse).collect::<Result<Vec<u8>, _>>();
    let numbers = numbers.map_err(|_| FORM)?;
    let [shape @ (1 | 2), middle @ (0 | 1), odd @ (0 | 1), ref results @ ..] = numbers[..] else {
        return Err(FORM);
    };
    if results.len() > 256 * COUNTS {
        return Err("the table has more states than the limit of 256");
    }
    let highest = results.iter().fold(highest_state.max(1), |highest, &state| highest.max(state));
    let mut results = results.to_vec();
    results.resize(results.len().next_multiple_of(COUNTS).max(COUNTS * (usize::from(highest) + 1)), 0);
    // As in MCell, empty space stays empty whatever the table says.
    results[0] = 0;
    let neighbours = if shape == 1 { 8 } else { 4 };
    let table = RulesTable { neighbours, counts_itself: middle == 1, odd_states_fire: odd == 1, results };
    let file = table.as_wireworld().map_or_else(|| RuleFile::parse(&table.to_rule_file(), memory), Ok);
    file.map(Family::File).map_err(|_| "the rule is too large for the memory limit")
}

impl RulesTable {
    fn states(&self) -> usize {
        self.results.len() / COUNTS
    }

    /// Returns how much a cell in `state` adds to a count.
    fn firing(&self, state: usize) -> usize {
        usize::from(state == 1 || (self.odd_states_fire && state % 2 == 1))
    }

    fn next(&self, state: usize, firing_neighbours: usize) -> u8 {
        self.results
            [COUNTS * state + firing_neighbours + usize::from(self.counts_itself) * self.firing(state)]
    }

    /// Returns the built-in WireWorld, with its colours and names, if this table is that rule. Most are.
    fn as_wireworld(&self) -> Option<&'static RuleFile> {
        let file = RuleFile::built_in("WireWorld")?;
        // WireWorld also depends only on how many neighbours are in state 1, so one arrangement of each
        // number is enough to compare.
        let agrees = |state: usize, count: usize| {
            let mut square = std::array::from_fn(|place| u8::from(place < count));
            square.swap(4, 8);
            square[4] = state as u8;
            file.tree.next(square) == self.next(state, count)
        };
        let is_alike =
            self.neighbours == 8 && !self.odd_states_fire && self.states() == usize::from(file.tree.states);
        (is_alike && (0..self.states()).all(|state| (0..=8).all(|count| agrees(state, count))))
            .then_some(file)
    }

    /// Writes a decision tree that has, at each height, a node for each count of the neighbours above it.
    fn to_rule_file(&self) -> RuleText {
        let (states, neighbours) = (self.states(), self.neighbours);
        let nodes = (neighbours + 1) * (neighbours + 2) / 2;
        let mut tree = format!("@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={nodes}");
        let (mut first_below, mut first) = (0, 0);
        for height in 1..=neighbours + 1 {
            let counts = neighbours + 2 - height;
            for count in 0..counts {
                _ = write!(tree, "\n{height}");
                for state in 0..states {
                    let child = first_below + count + self.firing(state);
                    _ = write!(tree, " {}", if height == 1 { self.next(state, count).into() } else { child });
                }
            }
            (first_below, first) = (first, first + counts);
        }
        // The checksum keeps different tables from sharing a name.
        let mut checksum = flate2::Crc::new();
        checksum.update(tree.as_bytes());
        RuleText::of(&format!(
            "@RULE MCell-{:08x}\nConverted from a Rules table of MCell.\n{tree}",
            checksum.sum()
        ))
    }
}
