//! [`Rule`]: a family of rule together with a grid, and how its text is parsed.
//!
//! `notation` parses the spellings, `family` has the kinds of rule, `grid` the bounded grids, and `file`
//! Golly's rule files.

mod family;
pub(crate) mod file;
mod grid;
mod hensel;
mod investigator;
mod larger;
mod marks;
mod names;
mod neighbourhood;
mod notation;
mod table;
#[cfg(any(feature = "gui", test))]
mod words;

use std::{fmt, str::FromStr};

pub(crate) use self::{
    family::Family,
    file::{RuleFile, RuleText},
    grid::Grid,
    investigator::next_investigator_state,
    larger::Larger,
    marks::{MAX_PASSIVE_MARK, next_history_state},
    names::{NAMED_RULES, NamedRule},
    neighbourhood::{Neighbourhood, Rectangle},
    notation::neighbours_of,
    table::{CENTRE, Table},
};
use super::{Bounds, Cell};

/// A cellular automaton's rule, and the grid that it runs on. It is parsed from any of the usual spellings,
/// and displayed in a canonical one. Parsing knows the built-in rule files;
/// [`RuleSources`](super::RuleSources) finds others.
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
    pub(crate) family: Family,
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

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Mistake {
    #[error("is empty; Conway's is written B3/S23")]
    Empty,
    #[error("is {0}, which is not supported")]
    Unsupported(&'static str),
    #[error("is not a known name")]
    UnknownName,
    /// Why the text is not a notation, and where its file was looked for.
    #[error("{0}, and {1}")]
    NotFound(Box<Mistake>, String),
    #[error("is not a known name; a rule file goes by its name alone, and never by a path")]
    Path,
    #[error("has a fault in {0}")]
    InFile(String),
    #[error("should have from 2 to 256 states")]
    States,
    #[error("is not a valid Larger than Life rule: {0}")]
    Larger(&'static str),
    #[error(
        "has History, Super or Investigator after a rule that is not one with two states and eight neighbours"
    )]
    Extension,
    #[error("is odd, so three dead cells give a live one and the whole plane would fill; try an even number")]
    OddWolfram,
    #[error("is past the last of Wolfram's rules that can be run, W254")]
    LargeWolfram,
    #[error("brings empty space to life, so it needs a bounded grid, as with :T100,100 after it")]
    FillsSpace,
    #[error("should give births and then survivals, as in B3/S23")]
    Shape,
    #[error("counts {0} neighbours, but a cell has only {1}")]
    Count(u32, u32),
    #[error("has {0:?} where a number of neighbours should be")]
    Symbol(char),
    #[error("has {0:?} after {1}, where the letters are {2}")]
    Letter(char, u32, String),
    #[error("has letters, which only rules with six or eight neighbours can have")]
    LettersWithFour,
    #[error("should have 86, 22 or 6 base64 characters after MAP")]
    Map,
    #[error("has a faulty grid: {0}")]
    Grid(&'static str),
}

/// The result of looking for a rule's file.
pub(crate) enum RuleLookup {
    Found(&'static RuleFile),
    /// The file's name and its fault, as a clause.
    Faulty(String),
    /// A clause that lists the places searched, if there were any.
    Missing(Option<String>),
}

/// A rule that a pattern names, and whose file is looked for only once the whole pattern has been read.
#[derive(Clone, Debug, Default)]
pub(crate) struct PendingRule {
    pub name: String,
    /// The number of the line that names it.
    pub line: usize,
    /// The highest state in the pattern.
    pub highest_state: u32,
    /// Whether its cells were all written `B` and `O`, which stand for `b` and `o` if the rule has two
    /// states.
    pub is_in_capitals: bool,
    /// The rule file that is embedded in the pattern's file. It is empty if there is none.
    pub inside: RuleText,
}

impl RuleError {
    /// Returns whether the text, which is not a valid notation, could be the name of a rule file.
    pub(crate) fn could_name_file(&self) -> bool {
        !matches!(self.mistake, Mistake::Empty | Mistake::Grid(_))
            && !self.text.split(':').take(1).any(|name| name.contains(['/', '\\', ',']))
    }
}

impl Rule {
    /// Returns the number of states that a cell can have, counting dead: from 2 to 256.
    pub fn state_count(self) -> u16 {
        self.family.state_count()
    }

    /// Returns how many states, from 0 up, a pattern may use. That is all of them, except that a History or Super
    /// rule whose background flashes cannot run the marks that affect their neighbours.
    pub fn runnable_states(self) -> u16 {
        self.family.runnable_states()
    }

    /// Returns whether the grid has an edge in either direction.
    pub fn is_bounded(self) -> bool {
        self.grid.is_some()
    }

    /// Returns the rectangle in which cells can be. Where the grid is unbounded, it reaches the coordinate limit.
    pub fn area(self) -> Bounds {
        self.grid.map_or_else(Bounds::whole_plane, Grid::bounds)
    }

    /// Returns the rule's common name, such as `HighLife`, if it has one. The grid is ignored.
    pub fn name(self) -> Option<&'static str> {
        self.named().map(|named| named.name)
    }

    /// Parses a notation such as `B3/S23`, whose meaning no rule file can override. The only name that it
    /// knows is `Life`.
    pub(crate) fn from_notation(text: &str) -> Result<Self, RuleError> {
        Self::read(text, notation::parse)
    }

    /// Parses a notation, or else passes the name in `text` to `search`. A file that `search` finds takes
    /// priority over a built-in rule of the same name.
    pub(crate) fn find(text: &str, search: impl FnOnce(&str) -> RuleLookup) -> Result<Self, RuleError> {
        let error = match Self::from_notation(text) {
            Ok(rule) => return Ok(rule),
            Err(error) => error,
        };
        Self::read(text, |name| {
            let places = match error.could_name_file().then(|| search(name)) {
                Some(RuleLookup::Found(file)) => return Ok(Family::File(file)),
                Some(RuleLookup::Faulty(fault)) => return Err(Mistake::InFile(fault)),
                Some(RuleLookup::Missing(places)) => places,
                None => None,
            };
            let built_in = RuleFile::built_in(name).map(|file| Ok(Family::File(file)));
            let known = built_in.or_else(|| notation::parse_name(name)).unwrap_or(Err(error.mistake));
            known.map_err(|mistake| match (mistake, places) {
                (mistake @ Mistake::Count(..), _) | (mistake, None) => mistake,
                (mistake, Some(places)) => Mistake::NotFound(mistake.into(), places),
            })
        })
    }

    /// Splits `text` at its colon, has `family` parse the first part, and checks that the grid suits that
    /// family.
    fn read(text: &str, family: impl FnOnce(&str) -> Result<Family, Mistake>) -> Result<Self, RuleError> {
        let (name, grid) = text.split_once(':').unwrap_or((text, ""));
        let read = || {
            let family = family(name.trim()).map_err(|mistake| match mistake {
                Mistake::UnknownName if text.contains('\\') || name.contains('/') => Mistake::Path,
                other => other,
            })?;
            let grid = Grid::parse(grid).map_err(Mistake::Grid)?;
            if matches!(family, Family::Larger(_)) && grid.is_some_and(|grid| !grid.is_plain()) {
                return Err(Mistake::Grid("Larger than Life runs only on a plane, or a torus with no shift"));
            }
            if family.fills_space() && grid.is_none_or(|grid| grid.size().0.min(grid.size().1) == 0) {
                return Err(Mistake::FillsSpace);
            }
            Ok(Self { family, grid })
        };
        read().map_err(|mistake| RuleError {
            text: format!("{:.120}", crate::wording::one_line(text.trim())),
            mistake,
        })
    }

    /// See [`Family::table`].
    pub(crate) fn table(self) -> Table {
        self.family.table()
    }

    /// Returns the rule's file if it is not built in, and so has to be saved with a pattern.
    pub(crate) fn own_file(self) -> Option<&'static RuleFile> {
        let Family::File(file) = self.family else { return None };
        (!file.is_built_in()).then_some(file)
    }

    /// Returns the rule's entry among the named rules, if it has one. The grid is ignored.
    pub(crate) fn named(self) -> Option<&'static NamedRule> {
        let notation = self.family.to_string();
        NAMED_RULES.iter().find(|named| named.notation == notation)
    }

    /// Returns whether `cell` is on the grid.
    pub(crate) fn is_on_grid(self, cell: Cell) -> bool {
        self.grid.is_none_or(|grid| grid.bounds().contains(cell))
    }

    /// Returns whether even cells that are far from any edge would behave differently without the grid.
    #[cfg(feature = "gui")]
    pub(crate) fn needs_grid(self) -> bool {
        // Triangles point up and down by turns, counted from the grid's top left corner.
        let corner = self.grid.map_or(Cell::default(), |grid| grid.bounds().top_left());
        self.family.fills_space() || !self.family.is_invariant_under_shift(corner.x.into(), corner.y.into())
    }

    /// Returns a sentence for the user if Golly would run this rule on a different grid. Golly widens each
    /// side of a Larger than Life grid, even an unbounded one, to twice the reach of the neighbourhood.
    pub(crate) fn difference_from_golly(self) -> Option<String> {
        let (Family::Larger(larger), Some(grid)) = (self.family, self.grid) else { return None };
        let ((width, height), min_side) = (grid.size(), 2 * i64::from(larger.neighbourhood.reach()));
        (width.min(height) < min_side).then(|| {
            format!(
                "Golly would make this {} {} by {} to suit the neighbourhood. Here it is as written, so results can differ.",
                grid.kind(),
                width.max(min_side),
                height.max(min_side)
            )
        })
    }

    /// Returns the grid's bounds, if it is small enough to be shown whole without the pattern being lost in
    /// it.
    pub(crate) fn small_grid(self) -> Option<Bounds> {
        self.grid.map(Grid::bounds).filter(|grid| grid.width.max(grid.height) <= 1200)
    }
}

/// Conway's rule on the unbounded plane.
impl Default for Rule {
    fn default() -> Self {
        Self { family: Family::Binary(Table::conway()), grid: None }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::find(text, |_| RuleLookup::Missing(None))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.family.fmt(f)?;
        self.grid.map_or(Ok(()), |grid| write!(f, ":{grid}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
