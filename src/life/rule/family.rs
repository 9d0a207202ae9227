//! The families of rule, and the properties that engines, formats and the window need to know about each.

use super::{Larger, MAX_PASSIVE_MARK, RuleFile, Table, investigator};
use crate::life::Lattice;

/// A rule without its grid. Large rules are interned for the life of the program, so that this type is
/// `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    /// Two states, with the next state decided by the 3x3 neighbourhood. Conway's rule is one.
    Binary(Table),
    /// A Generations rule, with its number of states. A cell that does not survive passes through the states
    /// above 1 before it is dead. Meanwhile it does not count as a neighbour, and blocks a birth.
    Generations(Table, u16),
    /// A two-state rule with *marks*: extra states that label cells and record where live cells have been.
    /// The odd states are alive. See the `marks` module.
    History(Table),
    /// Golly's extension of History to 26 states.
    Super(Table),
    /// A two-state rule among fixed cells that act on it. See the `investigator` module.
    Investigator(Table),
    /// Larger than Life, whose neighbourhood reaches beyond the adjacent cells.
    Larger(&'static Larger),
    /// A rule that a `.rule` file defines.
    File(&'static RuleFile),
}

impl Family {
    pub fn state_count(self) -> u16 {
        match self {
            Self::Binary(_) => 2,
            Self::Generations(_, states) => states,
            Self::History(_) => 7,
            Self::Super(_) => 26,
            Self::Investigator(_) => investigator::STATE_NAMES.len() as u16,
            Self::Larger(larger) => larger.states,
            Self::File(file) => file.tree.states,
        }
    }

    /// Returns the number of states that can be simulated. Marks that affect their neighbours cannot be
    /// simulated on a [flashing background](Self::has_flashing_background).
    pub fn runnable_states(self) -> u16 {
        if self.has_marks() && self.table().has_flashing_background() {
            u16::from(MAX_PASSIVE_MARK) + 1
        } else {
            self.state_count()
        }
    }

    /// Returns the two-state table that decides which cells are alive, or [`Table::BARREN`] for a family that
    /// has no such table.
    pub fn table(self) -> Table {
        match self {
            Self::Binary(table)
            | Self::Generations(table, _)
            | Self::History(table)
            | Self::Super(table)
            | Self::Investigator(table) => table,
            Self::Larger(_) | Self::File(_) => Table::BARREN,
        }
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Binary(_))
    }

    /// Returns whether this is a History or Super rule, in which only the odd states count as alive.
    pub fn has_marks(self) -> bool {
        matches!(self, Self::History(_) | Self::Super(_))
    }

    /// Returns whether the rule, ignoring any marks, has two states and a 3x3 neighbourhood.
    pub fn is_life_like(self) -> bool {
        self.is_binary() || self.has_marks()
    }

    /// Converts a two-state rule to History, or a History or Super rule to two states.
    #[cfg(feature = "gui")]
    pub fn with_history_toggled(self) -> Option<Self> {
        match self {
            Self::Binary(table) => Some(Self::History(table)),
            Self::History(table) | Self::Super(table) => Some(Self::Binary(table)),
            _ => None,
        }
    }

    /// Returns whether the states above 1 are dying cells.
    pub fn has_decay(self) -> bool {
        matches!(self, Self::Generations(..) | Self::Larger(_))
    }

    /// Returns the lattice that the rule emulates. It is hexagonal if the rule ignores the north-east and
    /// south-west neighbours, but depends on at least one of the other two corners.
    pub fn lattice(self) -> Lattice {
        let depends_on = |place: usize| match self {
            Self::Larger(larger) => !larger.neighbourhood.is_hexagonal() || matches!(place, 0 | 8),
            Self::File(file) => file.neighbours & 256 >> place != 0,
            _ => self.table().depends_on(256 >> place),
        };
        if !self.is_invariant_under_shift(1, 0) {
            return Lattice::Triangular;
        }
        // The cells of the 3x3 neighbourhood are numbered 0 to 8 in reading order.
        let is_hexagonal = !depends_on(2) && !depends_on(6) && (depends_on(0) || depends_on(8));
        if is_hexagonal { Lattice::Hexagonal } else { Lattice::Square }
    }

    /// Returns whether a pattern behaves the same after being moved by this offset. That fails only on the
    /// triangular lattice, where an odd offset swaps upward and downward triangles.
    pub fn is_invariant_under_shift(self, right: i128, down: i128) -> bool {
        (right + down) % 2 == 0 || !matches!(self, Self::Larger(larger) if larger.is_triangular())
    }

    /// Returns how many states keep their meaning when a pattern changes from this rule to `other`. If
    /// `other` has no marks, marked cells are reduced to alive or dead.
    pub fn states_kept_in(self, other: Self) -> u16 {
        if self.has_marks() && !other.has_marks() { 2 } else { other.runnable_states() }
    }

    /// Returns a mask of state bits: a cell counts in the population if its state has any of them.
    pub fn counted_bits(self) -> u8 {
        if self.has_marks() { 1 } else { u8::MAX }
    }

    /// Returns whether the rule brings empty space to life in a way that storing the cells inverted cannot
    /// emulate. Such a rule needs a bounded grid.
    pub fn fills_space(self) -> bool {
        match self {
            Self::Larger(larger) => larger.has_b0() && larger.states > 2,
            Self::File(file) => file.tree.next([0; 9]) != 0,
            _ => false,
        }
    }

    /// Returns whether empty space is alive in every odd generation, in which the cells are then stored
    /// inverted.
    pub fn has_flashing_background(self) -> bool {
        match self {
            Self::Larger(larger) => larger.has_flashing_background(),
            _ => self.table().has_flashing_background(),
        }
    }

    /// Returns a label for `state`, such as `State 2: dying`.
    #[cfg(feature = "gui")]
    pub fn describe_state(self, state: u8) -> String {
        self.state_name(state)
            .map_or_else(|| format!("State {state}"), |name| format!("State {state}: {name}"))
    }

    /// Returns what `state` means, if the family or its rule file names it.
    pub fn state_name(self, state: u8) -> Option<&'static str> {
        const MARKS: [&str; 7] =
            ["dead", "alive", "once alive", "marked, alive", "marked, dead", "start", "boundary"];
        match self {
            Self::File(file) => file.names.get(&state).map(String::as_str),
            Self::Investigator(_) => investigator::STATE_NAMES.get(usize::from(state)).copied(),
            _ if self.has_marks() => MARKS.get(usize::from(state)).copied(),
            _ => Some(["dead", "alive", "dying"][usize::from(state.min(2))]),
        }
    }
}
