//! Rules with two states and the eight nearest neighbours, and the grids that they run on.

mod grid;
mod hensel;
mod names;
mod notation;
mod table;

use std::{fmt, str::FromStr};

pub(crate) use self::{
    grid::Grid,
    names::{NAMED, Named},
    notation::States,
    table::{CENTRE, Table},
};
use super::{Bounds, Cell};

/// What decides each cell's fate, and on what grid. It is read from any of the usual spellings and
/// written in one.
///
/// ```
/// use ninefold::life::Rule;
///
/// let rule: Rule = "23/36:t30,20".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T30,20");
/// assert_eq!("Life".parse(), Ok(Rule::default()));
/// # Ok::<(), ninefold::life::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) table: Table,
    /// `None` is the unbounded plane.
    pub(crate) grid: Option<Grid>,
}

/// Why some text is not a rule that can be run. Its message quotes the text and names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule \"{text}\" {mistake}")]
pub struct RuleError {
    text: String,
    mistake: Mistake,
}

const SUPPORTED: &str = "only two-state rules are supported (B/S, Hensel and MAP notation)";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Mistake {
    #[error("is empty; Conway's is written B3/S23")]
    Empty,
    #[error("is a {0} rule; {SUPPORTED}")]
    OtherFamily(&'static str),
    #[error("is not a known name, and may be a rule table; {SUPPORTED}")]
    UnknownName,
    #[error("should give births and then survivals, as in B3/S23")]
    Shape,
    #[error("counts {0} neighbours, but a cell has only {1}")]
    Count(u32, u32),
    #[error("has {0:?} where a number of neighbours should be")]
    Symbol(char),
    #[error("has {0:?} after {1}, where the letters are {2}")]
    Letter(char, u32, String),
    #[error("has letters, which only rules with eight neighbours can have")]
    LettersOffMoore,
    #[error("should have 86, 22 or 6 base64 characters after MAP")]
    Map,
    #[error("has a faulty grid: {0}")]
    Grid(&'static str),
}

impl Rule {
    /// Also tells whether the text names a form of the rule with more states, such as `LifeHistory`.
    pub(crate) fn parse_with_states(text: &str) -> Result<(Self, States), RuleError> {
        let parse = || {
            let (rule, grid) = text.split_once(':').unwrap_or((text, ""));
            let (table, states) = notation::parse(rule.trim())?;
            Ok((Self { table, grid: Grid::parse(grid).map_err(Mistake::Grid)? }, states))
        };
        parse().map_err(|mistake| RuleError {
            text: format!("{:.120}", crate::wording::one_line(text.trim())),
            mistake,
        })
    }

    /// Its entry among the named rules, if it has one. The grid makes no difference.
    pub(crate) fn named(self) -> Option<&'static Named> {
        let notation = notation::write(self.table);
        NAMED.iter().find(|named| named.notation == notation)
    }

    /// Whether `cell` is on the grid.
    pub(crate) fn has_place_for(self, cell: Cell) -> bool {
        self.grid.is_none_or(|grid| grid.bounds().contains(cell))
    }

    /// The grid, if it is small enough to be shown whole without the pattern being lost in it.
    pub(crate) fn small_grid(self) -> Option<Bounds> {
        self.grid.map(Grid::bounds).filter(|grid| grid.width.max(grid.height) <= 1200)
    }
}

/// Conway's rule on the unbounded plane.
impl Default for Rule {
    fn default() -> Self {
        Self { table: Table::conway(), grid: None }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_with_states(text).map(|(rule, _)| rule)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&notation::write(self.table))?;
        self.grid.map_or(Ok(()), |grid| write!(f, ":{grid}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
