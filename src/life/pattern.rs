//! [`Pattern`]: the cells of one generation, with their rule and notes.
//!
//! Its other methods are beside the code that they use: `edit`, `compare`, `format`, `picture` and
//! `analysis`.

use std::{collections::BTreeMap, fmt};

use super::{
    Bounds, Cell, LimitError, Limits, Rule,
    cell_set::CellSet,
    limit::Memory,
    rule::{Family, Grid, PendingRule, Table},
};
use crate::wording::grouped;

/// The cells of one generation, with their rule, name and notes. Give it to a [`Universe`](super::Universe)
/// to run it. Cloning is cheap, because clones share their cells.
///
/// Patterns can be parsed, compared, hashed and displayed. `{}` writes RLE, and `{:#}` draws the live cells.
///
/// ```
/// use ninefold::life::Pattern;
///
/// let glider: Pattern = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!".parse()?;
/// assert_eq!(glider.name(), Some("Glider"));
/// assert_eq!(glider.population(), 5);
/// assert_eq!(glider.after(4)?, glider.moved(1, 1)?);
/// assert_eq!(glider.to_string().parse::<Pattern>()?, glider);
/// println!("{glider:#}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    pub(crate) cells: CellSet,
    pub(crate) rule: Rule,
    pub(crate) generation: u128,
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) comments: Vec<String>,
    /// What a LifeViewer script in the comments refers to. `None` stands for the pattern as it is.
    pub(crate) script_frame: Option<ScriptFrame>,
    pub(crate) notices: Vec<String>,
    pub(crate) other_reading: Option<Box<OtherReading>>,
    /// A rule whose file has still to be found. It is `None` once the pattern has been read.
    pub(crate) pending_rule: Option<Box<PendingRule>>,
}

/// The rectangle and the generation that a pattern had when its LifeViewer script was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ScriptFrame {
    pub corner: Cell,
    pub middle: Cell,
    pub generation: u128,
}

impl ScriptFrame {
    pub fn new(corner: Cell, [width, height]: [u64; 2], generation: u128) -> Self {
        Self { corner, middle: Bounds { x: corner.x, y: corner.y, width, height }.centre(), generation }
    }

    pub fn around(pattern: &Pattern) -> Self {
        let bounds =
            pattern.cells.bounds().ok().flatten().unwrap_or(Bounds { x: 0, y: 0, width: 0, height: 0 });
        Self::new(bounds.top_left(), [bounds.width, bounds.height], pattern.generation)
    }
}

/// The cells that an ambiguous text would have given if the reader had guessed the other way.
#[derive(Clone)]
pub(crate) struct OtherReading {
    /// The label of the button that switches to this reading.
    pub offer: String,
    pub cells: CellSet,
}

impl Pattern {
    /// Creates an empty pattern under `rule`.
    pub fn new(rule: Rule) -> Self {
        Self { rule, ..Self::default() }
    }

    /// Creates an unnamed pattern at generation 0, under Conway's rule.
    ///
    /// # Errors
    ///
    /// Fails if a cell is past the coordinate limit, or if the cells need too much memory.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Result<Self, LimitError> {
        Ok(Self { cells: CellSet::from_cells(cells)?, ..Self::default() })
    }

    /// Returns the same cells under another rule. On a bounded grid they are moved to the middle if they
    /// would stick out, and those that still do are dropped. So are cells in a state that the rule lacks.
    /// Each such change adds a [notice](Self::notices).
    ///
    /// # Errors
    ///
    /// Fails if a cell is past the coordinate limit, or if cropping the cells needs too much memory.
    pub fn with_rule(self, rule: Rule) -> Result<Self, LimitError> {
        self.with_rule_within(rule, &Limits::new())
    }

    /// Changes the rule as [`Self::with_rule`] does, within the memory that `limits` allows.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::with_rule`] does.
    pub fn with_rule_within(mut self, rule: Rule, limits: &Limits) -> Result<Self, LimitError> {
        self.fit_states_to(rule.family);
        self.rule = rule;
        self.notices.extend(rule.difference_from_golly());
        if let Some(bounds) = self.bounds_if_off_grid()? {
            self.move_to_origin(bounds.centre());
            self.notices.push("The pattern was moved to the middle of the grid.".to_owned());
        }
        self.crop_to_grid(limits.memory)
    }

    /// Translates the cells so that `cell` is at the origin. Under a triangular rule it may land one cell to
    /// the right, so that each triangle still points the same way.
    pub(crate) fn move_to_origin(&mut self, cell: Cell) {
        let (right, down) = (-i128::from(cell.x), -i128::from(cell.y));
        self.translate(right + i128::from(!self.rule.family.is_invariant_under_shift(right, down)), down);
    }

    /// Moves the cells, and with them any labels.
    pub(super) fn translate(&mut self, right: i128, down: i128) {
        self.cells = self.cells.moved(right, down);
        for cell in self.script_frame.iter_mut().flat_map(|frame| [&mut frame.corner, &mut frame.middle]) {
            *cell = Cell::new(cell.x.saturating_add(right as i64), cell.y.saturating_add(down as i64));
        }
    }

    /// Removes the states that `family` lacks, and adds a notice if any cell had one.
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

    /// Returns whether there is nothing to lose: no live cell, and no mark of a History or Super rule.
    #[cfg(feature = "gui")]
    pub(crate) fn is_blank(&self) -> bool {
        self.cells.population() == 0
    }

    /// Returns the cells that count towards the population.
    pub(crate) fn live(&self) -> CellSet {
        self.cells.counted(self.rule.family.counted_bits())
    }

    /// Returns the live cells of a History or Super pattern, under the two-state rule that its rule is built
    /// on. Any other pattern is returned unchanged.
    #[must_use]
    pub(crate) fn unmarked(&self) -> Self {
        let (Family::History(table) | Family::Super(table)) = self.rule.family else { return self.clone() };
        Self { cells: self.live(), rule: Rule { family: Family::Binary(table), ..self.rule }, ..self.clone() }
    }

    /// Returns the pattern with a new name, which is written to its files.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: Some(crate::wording::one_line(name)), ..self }
    }

    /// Returns the pattern with no name.
    #[must_use]
    pub fn without_name(self) -> Self {
        Self { name: None, ..self }
    }

    /// Returns the same cells with another generation number.
    #[must_use]
    pub fn with_generation(self, generation: u128) -> Self {
        Self { generation, ..self }
    }

    /// Returns the pattern with the name, author and comments of `other`.
    #[must_use]
    pub fn with_notes_of(self, other: &Self) -> Self {
        Self {
            name: other.name.clone(),
            author: other.author.clone(),
            comments: other.comments.clone(),
            script_frame: other.script_frame,
            ..self
        }
    }

    /// Returns the rule tables for this generation and the next. They differ only if the background flashes.
    pub(super) fn phases(&self) -> [Table; 2] {
        let mut phases = self.rule.table().phases();
        phases.rotate_left((self.generation % 2) as usize);
        phases
    }

    /// Drops the cells that are outside a bounded grid, with a notice, and checks the coordinate limit.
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
        let area = self.rule.grid.map(Grid::bounds);
        Ok(self.cells.bounds()?.filter(|&bounds| area.is_some_and(|area| area.union(bounds) != area)))
    }

    /// Returns the number of live cells. Under a History or Super rule those are the cells of odd state, and
    /// under any other rule, all whose state is not 0.
    pub fn population(&self) -> u128 {
        if self.rule.family.has_marks() { self.cells.odd_population() } else { self.cells.population() }
    }

    /// Returns whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.population() == 0
    }

    /// Returns the smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        Self { cells: self.live(), ..Self::default() }.extent()
    }

    /// Returns the smallest rectangle around the cells whose state is not 0. Unlike [`Self::bounds`], it includes
    /// the marks of a History or Super rule.
    pub fn extent(&self) -> Option<Bounds> {
        // A snapshot of a universe can lie just past the coordinate limit, where the quadtree gives no
        // bounds.
        self.cells.bounds().unwrap_or_else(|_| Bounds::around(self.cells.cells()))
    }

    /// Returns whether `cell` is alive.
    pub fn contains(&self, cell: Cell) -> bool {
        self.state(cell) & self.rule.family.counted_bits() != 0
    }

    /// Returns the state of `cell`. Under a two-state rule, 0 is dead and 1 is alive.
    pub fn state(&self, cell: Cell) -> u8 {
        self.cells.state(cell)
    }

    /// Returns each cell whose state is not 0, with its state, in no particular order.
    pub fn states(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.cells.cells().map(|cell| (cell, self.state(cell)))
    }

    /// Returns the number of cells in each state that occurs, apart from 0.
    pub fn state_counts(&self) -> BTreeMap<u8, u128> {
        self.cells.state_counts().into_iter().collect()
    }

    /// Returns the live cells, in no particular order.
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

    /// Returns the name, if the pattern has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Returns the author that the pattern's file names.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// Returns the comment lines of the pattern's file.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Returns the rule, which includes the grid.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Returns the number of the generation that the pattern shows.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// If the text that the pattern was read from was ambiguous, returns what the other guess would have
    /// given, with a label that offers it. An edited pattern has none.
    pub fn other_reading(&self) -> Option<(&str, Self)> {
        let OtherReading { offer, cells } = self.other_reading.as_deref()?;
        let other = Self { cells: cells.clone(), notices: Vec::new(), other_reading: None, ..self.clone() };
        Some((offer, other.crop_to_grid(Memory::default()).ok()?))
    }

    /// Returns a sentence for each thing that was guessed, changed or dropped while the pattern was read or
    /// edited.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }
}

/// Shows the cells themselves only if they are few.
impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Pattern");
        fields.field("name", &self.name).field("rule", &self.rule).field("generation", &self.generation);
        fields.field("population", &self.population());
        if self.cells.population() <= 100 {
            let states: BTreeMap<_, _> =
                self.states().map(|(cell, state)| ((cell.x, cell.y), state)).collect();
            fields.field("states", &format_args!("{states:?}"));
        }
        fields.finish_non_exhaustive()
    }
}
