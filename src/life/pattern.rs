//! Cells at one moment, with what is known about them.

use rand::{Rng, RngExt};

use super::{
    Bounds, Cell, LimitError, Rule,
    cell_set::CellSet,
    limit::Memory,
    rule::{Family, Table, Wanted},
    soup::Soup,
};
use crate::{progress, wording::grouped};

/// A set of live cells with its rule, name and notes. It does not evolve: give it to a
/// [`Universe`](super::Universe) for that. Cloning shares the cells, however many there are.
///
/// ```
/// use ninefold::life::Pattern;
///
/// let glider: Pattern = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!".parse()?;
/// assert_eq!(glider.name(), Some("Glider"));
/// assert_eq!(glider.population(), 5);
/// # Ok::<(), ninefold::life::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub(crate) cells: CellSet,
    pub(crate) rule: Rule,
    pub(crate) generation: u128,
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) comments: Vec<String>,
    pub(crate) notices: Vec<String>,
    pub(crate) other_reading: Option<Box<OtherReading>>,
    /// Only while it is being read.
    pub(crate) wanted_rule: Option<Box<Wanted>>,
}

/// The cells that a text would have given, had its reader guessed the other way.
#[derive(Clone, Debug)]
pub(crate) struct OtherReading {
    /// The words for a button.
    pub offer: String,
    pub cells: CellSet,
}

impl Pattern {
    /// The same cells under another rule. On a bounded grid they are moved to the middle if they would
    /// stick out, and those that still do are dropped. So are cells in a state that the rule lacks.
    pub fn with_rule(self, rule: Rule) -> Result<Self, LimitError> {
        self.with_rule_within(rule, Memory::default())
    }

    pub(crate) fn with_rule_within(mut self, rule: Rule, memory: Memory) -> Result<Self, LimitError> {
        self.fit_states_to(rule.family);
        self.rule = rule;
        self.notices.extend(rule.difference_from_golly());
        if let Some(bounds) = self.bounds_if_off_grid()? {
            self.move_to_origin(bounds.centre());
            self.notices.push("The pattern was moved to the middle of the grid.".to_owned());
        }
        self.crop_to_grid(memory)
    }

    /// Moves the cells so that `cell` is at the origin, or beside it if they would behave differently there.
    pub(crate) fn move_to_origin(&mut self, cell: Cell) {
        let (right, down) = (-i128::from(cell.x), -i128::from(cell.y));
        self.cells =
            self.cells.moved(right + i128::from(!self.rule.family.is_alike_after(right, down)), down);
    }

    /// Leaves only states that `family` has, with a notice if that changes any.
    pub(crate) fn fit_states_to(&mut self, family: Family) {
        let (has_marks, kept) = (self.rule.family.has_marks(), self.rule.family.states_kept_in(family));
        if !self.cells.has_states() || kept >= self.rule.family.state_count() {
            return;
        }
        let counts = self.cells.state_counts().into_iter();
        let lost: u128 = counts.filter(|&(state, _)| u16::from(state) >= kept).map(|(_, count)| count).sum();
        if lost > 0 {
            self.cells = self.cells.mapped(|state| {
                if u16::from(state) < kept { state } else { state % 2 * u8::from(has_marks) }
            });
            let what = if has_marks { "Marks on cells" } else { "Cells" };
            self.notices.push(format!(
                "{what} in states above {} were dropped: {} of them.",
                kept - 1,
                grouped(lost)
            ));
        }
    }

    /// Whether there is nothing to lose: no live cell, and no mark.
    pub(crate) fn is_blank(&self) -> bool {
        self.cells.population() == 0
    }

    /// The cells that count in the population.
    pub(crate) fn live(&self) -> CellSet {
        self.cells.counted(self.rule.family.counted_bits())
    }

    /// Under a History or Super rule, the live cells under the rule that it is built on. Otherwise, the same.
    #[must_use]
    pub(crate) fn unmarked(&self) -> Self {
        let (Family::History(table) | Family::Super(table)) = self.rule.family else { return self.clone() };
        Self { cells: self.live(), rule: Rule { family: Family::Binary(table), ..self.rule }, ..self.clone() }
    }

    /// The same cells, with the name, author and comments of `other`.
    #[must_use]
    pub(crate) fn with_notes_of(self, other: &Self) -> Self {
        Self {
            name: other.name.clone(),
            author: other.author.clone(),
            comments: other.comments.clone(),
            ..self
        }
    }

    /// What is run from its generation, and from the next.
    pub(super) fn phases(&self) -> [Table; 2] {
        let mut phases = self.rule.table().phases();
        phases.rotate_left((self.generation % 2) as usize);
        phases
    }

    /// Also checks the coordinate limit.
    pub(crate) fn crop_to_grid(mut self, memory: Memory) -> Result<Self, LimitError> {
        if let Some((grid, _)) = self.rule.grid.zip(self.bounds_if_off_grid()?) {
            let before = self.cells.population();
            self.cells = self.cells.cropped(grid.bounds(), memory)?;
            let dropped = grouped(before - self.cells.population());
            self.notices
                .push(format!("Cells outside the grid were dropped: {dropped} of {}.", grouped(before)));
        }
        Ok(self)
    }

    fn bounds_if_off_grid(&self) -> Result<Option<Bounds>, LimitError> {
        let area = self.rule.grid.map(super::rule::Grid::bounds);
        Ok(self.cells.bounds()?.filter(|&bounds| area.is_some_and(|area| area.union(bounds) != area)))
    }

    /// An unnamed pattern at generation 0, under Conway's rule.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Result<Self, LimitError> {
        Ok(Self { cells: CellSet::from_cells(cells)?, ..Self::default() })
    }

    /// A rectangle about the origin in which each cell is alive with the chance `density`.
    pub(crate) fn soup(width: u16, height: u16, density: f64, rng: &mut impl Rng) -> Self {
        let area = Bounds {
            x: -i64::from(width / 2),
            y: -i64::from(height / 2),
            width: width.into(),
            height: height.into(),
        };
        let cells = progress::unwatched(async |progress| {
            Soup::plain(density, rng.random()).cells(area, progress).await
        });
        Self { cells: cells.expect("sides that fit in 16 bits are within every limit"), ..Self::default() }
    }

    /// The number of live cells. Under a History or Super rule those are the cells of odd state, and under any
    /// other, all whose state is not 0.
    pub fn population(&self) -> u128 {
        if self.rule.family.has_marks() { self.cells.odd_population() } else { self.cells.population() }
    }

    /// The live cells, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let has_marks = self.rule.family.has_marks();
        self.cells.state_blocks().flat_map(move |mut block| {
            for (row, even) in
                block.occupied.rows.iter_mut().zip(block.planes.iter().take(has_marks.into()).flatten())
            {
                *row &= !even;
            }
            block.occupied.cells()
        })
    }

    /// The name that its file gives it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The lines of its file that are meant for people.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The rule that it is to run under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The number of the generation that it shows.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// Sentences on anything that was changed or left out when it was read or given its rule.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }
}
