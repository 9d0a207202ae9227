//! [`Dish`]: the engine in which one thread grows its soups, chosen for the rule.

use super::soups::{Recipe, corner_of};
use crate::life::{
    Engine, LimitError, Pattern, Rule, Universe,
    analysis::{
        squares::PhasedRule,
        state_cell::{self, StateCell},
    },
    cell_set::CellSet,
    engine::{SmallTiles, Stepper},
    limit::Memory,
};

pub(super) enum Dish {
    /// The 16x16 tiles, which are reused from one soup to the next.
    TwoStates(Box<SmallTiles>),
    /// A new universe for each soup, and its [work](Self::work) so far.
    Generations { universe: Universe, work: u64 },
}

impl Dish {
    pub fn can_run(rule: Rule) -> bool {
        PhasedRule::can_step(rule.family) && rule.grid.is_none()
    }

    /// Returns an empty dish, or `None` if `rule` cannot be run.
    pub fn new(rule: Rule) -> Option<Self> {
        let blank = Self::can_run(rule).then(|| Pattern::new(rule))?;
        if !rule.family.is_binary() {
            return Some(Self::Generations { universe: universe_of(&blank).ok()?, work: 0 });
        }
        let mut tiles = SmallTiles::load(&blank, Memory::default()).ok()?;
        // The other cores have soups of their own.
        tiles.set_threads(Some(1));
        Some(Self::TwoStates(tiles.into()))
    }

    /// Replaces the cells with a soup of `recipe`, which must have the dish's rule.
    pub fn fill(&mut self, recipe: &Recipe, soup: u64) -> Result<(), LimitError> {
        match self {
            Self::TwoStates(tiles) => {
                tiles.clear();
                (0..).zip(recipe.tiles(soup)).try_for_each(|(tile, rows)| tiles.add(corner_of(tile), rows))
            }
            Self::Generations { universe, work } => {
                // The engine lines its 64x64 tiles up with the set's blocks. Building the set off centre and
                // moving it back puts a soup in the middle of one tile, instead of at the corner of four.
                const MARGIN: i64 = 24;
                let cells = CellSet::from_cells(recipe.cells(soup).map(|cell| cell.moved(MARGIN, MARGIN)))?;
                let cells = cells.moved((-MARGIN).into(), (-MARGIN).into());
                (*universe, *work) = (universe_of(&Pattern { cells, ..Pattern::new(recipe.rule) })?, 0);
                Ok(())
            }
        }
    }

    pub fn advance(&mut self, generations: u64) -> Result<(), LimitError> {
        match self {
            Self::TwoStates(tiles) => tiles.advance(&mut generations.into(), None),
            Self::Generations { universe, work } => {
                *work += generations * universe.len() as u64;
                universe.advance(generations.into())
            }
        }
    }

    /// Returns the work on this soup, as the number of 16x16 tiles computed. Under a Generations rule,
    /// stepping one cell of scattered ash is estimated to cost as much as such a tile.
    pub fn work(&self) -> u64 {
        match self {
            Self::TwoStates(tiles) => tiles.work,
            Self::Generations { work, .. } => *work,
        }
    }

    pub fn population(&self) -> u128 {
        match self {
            Self::TwoStates(tiles) => tiles.population(),
            Self::Generations { universe, .. } => universe.len(),
        }
    }

    /// Returns whether the cells are known to repeat in place every two generations.
    pub fn is_asleep(&self) -> bool {
        match self {
            Self::TwoStates(tiles) => tiles.is_asleep(),
            Self::Generations { universe, .. } => universe.is_empty(),
        }
    }

    pub fn sorted_cells(&self) -> Vec<StateCell> {
        let mut cells = Vec::new();
        match self {
            Self::TwoStates(tiles) => tiles.for_each_cell(false, |cell| cells.push(StateCell::alive(cell))),
            Self::Generations { universe, .. } => cells = state_cell::list(&universe.to_pattern().cells),
        }
        cells.sort_unstable();
        cells
    }
}

fn universe_of(pattern: &Pattern) -> Result<Universe, LimitError> {
    Ok(Universe::from_pattern(pattern, Engine::Tiles)?.with_threads(Some(1)))
}
