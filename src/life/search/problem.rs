//! A question about the cells in an area, and its translation to a formula.
//!
//! The unknown cells can affect only those within their *light cone*, which widens by one cell in each generation.
//! Outside it, every cell is what it would be with the unknowns dead, and so is a constant. The last generation is
//! the goal, so it needs no variables either.
//!
//! ```text
//!   generation 0    k k k ? ? ? ? k k k      ? a variable
//!   generation 1    k k ? ? ? ? ? ? k k      k known, from running the known cells alone
//!   generation 2    k g g g g g g g g k      g the goal's cell
//! ```

use batsat::Lit;
use serde::{Deserialize, Serialize};

use super::{Search, SearchError, encoding::RuleClauses, formula::Formula};
use crate::life::{Bounds, Cell, LimitError, Limits, Pattern, format::as_text};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Problem {
    /// The cells that every answer has alive, under the rule.
    #[serde(with = "as_text")]
    pub given: Pattern,
    /// Where an answer may have other cells.
    pub area: Bounds,
    generations: u32,
    goal: Goal,
}

/// What must be true after the problem's generations.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "a search has only one")]
pub(super) enum Goal {
    Becomes(#[serde(with = "as_text")] Pattern),
    /// The pattern equals its start. At each shorter period, some cell at or beside a given one does not.
    Repeats,
}

#[expect(clippy::large_enum_variant, reason = "it is never stored")]
pub(super) enum Answer {
    Found(Pattern),
    Impossible,
    Unknown,
}

/// One generation in the formula.
struct Layer {
    /// The light cone, and a literal for each of its cells in reading order.
    cone: Bounds,
    literals: Vec<Lit>,
    /// The cells outside the cone.
    known: Pattern,
}

impl Layer {
    fn at(&self, cell: Cell, formula: &Formula) -> Lit {
        if !self.cone.contains(cell) {
            return formula.constant(self.known.contains(cell));
        }
        self.literals
            [((cell.y - self.cone.y) as u64 * self.cone.width + (cell.x - self.cone.x) as u64) as usize]
    }
}

fn cells_in(area: Bounds) -> impl Iterator<Item = Cell> {
    let last = area.bottom_right();
    (area.y..=last.y).flat_map(move |y| (area.x..=last.x).map(move |x| Cell::new(x, y)))
}

impl Problem {
    pub fn new(given: Pattern, area: Bounds, generations: u32, goal: Goal) -> Result<Self, SearchError> {
        if !Search::suits(given.rule) {
            return Err(SearchError::Rule);
        }
        if !(1..=Search::MAX_GENERATIONS).contains(&generations) {
            return Err(SearchError::Generations);
        }
        let size = |time: u64| {
            area.width.saturating_add(2 * time).saturating_mul(area.height.saturating_add(2 * time))
        };
        if (0..generations.into()).map(size).fold(0, u64::saturating_add) > Search::MAX_UNKNOWNS {
            return Err(SearchError::TooLarge);
        }
        let cone = area.grown(i64::from(generations) + 1);
        if cone.within_limit() != Some(cone) {
            return Err(LimitError::Coordinates.into());
        }
        Ok(Self { given, area, generations, goal })
    }

    /// Looks for an answer that has the cells of `known`, and others only in `window`. There may be `most` of
    /// those others, and the solver may take `max_steps`.
    pub fn solve(
        &self,
        clauses: &RuleClauses,
        known: &Pattern,
        window: Bounds,
        most: Option<usize>,
        max_steps: Option<u64>,
        limits: &Limits,
    ) -> Result<Answer, SearchError> {
        let goal = if let Goal::Becomes(target) = &self.goal { target } else { known };
        let last_cone = window.grown(self.generations.into());
        if known.after(self.generations.into())?.without_area(last_cone)? != goal.without_area(last_cone)? {
            return Ok(Answer::Impossible);
        }
        let mut formula = Formula::new(limits, max_steps);
        let layers = self.layers(known, window, &mut formula)?;
        for (time, layer) in layers.iter().enumerate() {
            for cell in cells_in(layer.cone.grown(1)) {
                let next = match (layers.get(time + 1), &self.goal) {
                    (Some(next), _) => next.at(cell, &formula),
                    (None, Goal::Becomes(target)) => formula.constant(target.contains(cell)),
                    (None, Goal::Repeats) => layers[0].at(cell, &formula),
                };
                clauses.add_to(&mut formula, cell, |near, formula| layer.at(near, formula), next);
                formula.check_memory()?;
            }
        }
        if matches!(self.goal, Goal::Repeats) {
            self.forbid_shorter_periods(&layers, &mut formula);
        }
        let unknowns: Vec<_> = cells_in(window).filter(|&cell| !known.contains(cell)).collect();
        let literals: Vec<_> = unknowns.iter().map(|&cell| layers[0].at(cell, &formula)).collect();
        if let Some(most) = most {
            formula.at_most(&literals, most)?;
        }
        Ok(match formula.solve()? {
            None => Answer::Unknown,
            Some(false) => Answer::Impossible,
            Some(true) => {
                let alive =
                    unknowns.into_iter().zip(literals).filter(|&(_, literal)| formula.is_true(literal));
                Answer::Found(self.confirmed(known.with_states(alive.map(|(cell, _)| (cell, 1)))?)?)
            }
        })
    }

    /// Returns each generation but the last.
    fn layers(
        &self,
        known: &Pattern,
        window: Bounds,
        formula: &mut Formula,
    ) -> Result<Vec<Layer>, LimitError> {
        let layer = |time: u32| {
            let (cone, known) = (window.grown(time.into()), known.after(time.into())?);
            let literal = |cell| {
                if time == 0 && known.contains(cell) { formula.constant(true) } else { formula.variable() }
            };
            Ok(Layer { cone, literals: cells_in(cone).map(literal).collect(), known })
        };
        (0..self.generations).map(layer).collect()
    }

    /// Requires a change at or beside a given cell after each divisor of the period. A change just anywhere would let
    /// a still life beside a blinker count as an oscillator.
    fn forbid_shorter_periods(&self, layers: &[Layer], formula: &mut Formula) {
        let mut cells: Vec<_> = self.given.cells().flat_map(|cell| cell.around(1)).collect();
        cells.sort_unstable();
        cells.dedup();
        for divisor in (1..layers.len()).filter(|&divisor| layers.len().is_multiple_of(divisor)) {
            let mut differences = Vec::new();
            for &cell in &cells {
                let (first, later) = (layers[0].at(cell, formula), layers[divisor].at(cell, formula));
                let differs = formula.variable();
                formula.add([!differs, first, later]);
                formula.add([!differs, !first, !later]);
                differences.push(differs);
            }
            formula.add(differences);
        }
    }

    /// Runs an answer with the ordinary engine, so that nothing rests on the formula being right.
    fn confirmed(&self, answer: Pattern) -> Result<Pattern, SearchError> {
        let goal = if let Goal::Becomes(target) = &self.goal { target } else { &answer };
        if answer.after(self.generations.into())? == *goal {
            Ok(answer)
        } else {
            Err(SearchError::Unconfirmed)
        }
    }
}
