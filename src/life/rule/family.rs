//! The kinds of rule.

use super::{Larger, MAX_PASSIVE_MARK, RuleFile, Shape, Table};
use crate::life::Lattice;

/// A rule without its grid. What is too large to copy is kept once, for as long as the program runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Binary(Table),
    /// With its number of states. A cell that does not survive goes through those above 1, and meanwhile is
    /// neither a live neighbour nor free for a birth.
    Generations(Table, u16),
    /// The odd states are alive. The rest mark cells, and record where they have been.
    History(Table),
    /// History with more marks.
    Super(Table),
    Larger(&'static Larger),
    File(&'static RuleFile),
}

impl Family {
    pub fn state_count(self) -> u16 {
        match self {
            Self::Binary(_) => 2,
            Self::Generations(_, states) => states,
            Self::History(_) => 7,
            Self::Super(_) => 26,
            Self::Larger(larger) => larger.states,
            Self::File(file) => file.tree.states,
        }
    }

    /// Marks that act on their neighbours cannot be run against a background that flashes.
    pub fn runnable_states(self) -> u16 {
        if self.has_marks() && self.table().has_flashing_background() {
            u16::from(MAX_PASSIVE_MARK) + 1
        } else {
            self.state_count()
        }
    }

    /// What decides which cells are alive. A family that has none gives one under which nothing lives.
    pub fn table(self) -> Table {
        match self {
            Self::Binary(table) | Self::Generations(table, _) | Self::History(table) | Self::Super(table) => {
                table
            }
            Self::Larger(_) | Self::File(_) => Table::BARREN,
        }
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Binary(_))
    }

    /// Whether only the odd states count in the population.
    pub fn has_marks(self) -> bool {
        matches!(self, Self::History(_) | Self::Super(_))
    }

    /// Whether, marks aside, it has two states and eight neighbours.
    pub fn is_life_like(self) -> bool {
        self.is_binary() || self.has_marks()
    }

    /// With History if it has no marks, and otherwise with none.
    pub fn with_history_toggled(self) -> Option<Self> {
        match self {
            Self::Binary(table) => Some(Self::History(table)),
            Self::History(table) | Self::Super(table) => Some(Self::Binary(table)),
            _ => None,
        }
    }

    /// Whether the states above 1 are cells that are dying.
    pub fn has_decay(self) -> bool {
        matches!(self, Self::Generations(..) | Self::Larger(_))
    }

    /// Hexagonal if the cells to the north-east and the south-west make no difference, but another corner does.
    pub fn lattice(self) -> Lattice {
        let depends_on = |place: usize| match self {
            Self::Larger(larger) => larger.shape != Shape::Hexagon || matches!(place, 0 | 8),
            Self::File(file) => file.tree.depends_on(place),
            _ => self.table().depends_on(256 >> place),
        };
        // The places in a 3x3 square are numbered in reading order.
        let is_hexagonal = !depends_on(2) && !depends_on(6) && (depends_on(0) || depends_on(8));
        if is_hexagonal { Lattice::Hexagonal } else { Lattice::Square }
    }

    /// Whether a pattern that is moved so far behaves as before. Triangles point up and down by turns.
    pub fn is_alike_after(self, right: i128, down: i128) -> bool {
        (right + down) % 2 == 0 || !matches!(self, Self::Larger(larger) if larger.shape == Shape::Triangles)
    }

    /// How many of its states mean anything to `other`. Of marks, only being alive does to a family with none.
    pub fn states_kept_in(self, other: Self) -> u16 {
        if self.has_marks() && !other.has_marks() { 2 } else { other.runnable_states() }
    }

    /// A state is in the population if it has any of these bits.
    pub fn counted_bits(self) -> u8 {
        if self.has_marks() { 1 } else { u8::MAX }
    }

    /// Whether cells appear in empty space, and there is no way to store them inverted.
    pub fn fills_space(self) -> bool {
        match self {
            Self::Larger(larger) => larger.has_b0() && larger.states > 2,
            Self::File(file) => file.tree.next([0; 9]) != 0,
            _ => false,
        }
    }

    /// Whether empty space is alive at every other generation, at which the cells are stored inverted.
    pub fn has_flashing_background(self) -> bool {
        match self {
            Self::Larger(larger) => larger.has_flashing_background(),
            _ => self.table().has_flashing_background(),
        }
    }

    /// Its number, and any name.
    pub fn describe_state(self, state: u8) -> String {
        self.state_name(state)
            .map_or_else(|| format!("State {state}"), |name| format!("State {state}: {name}"))
    }

    pub fn state_name(self, state: u8) -> Option<&'static str> {
        const MARKS: [&str; 7] =
            ["dead", "alive", "once alive", "marked, alive", "marked, dead", "start", "boundary"];
        match self {
            Self::File(file) => file.names.get(&state).map(String::as_str),
            _ if self.has_marks() => MARKS.get(usize::from(state)).copied(),
            _ => Some(["dead", "alive", "dying"][usize::from(state.min(2))]),
        }
    }
}
