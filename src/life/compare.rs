//! Equality and hashing for [`Pattern`].
//!
//! Two quadtrees can hold the same cells and still differ node by node, because a root may lie anywhere. So
//! equality subtracts one tree from the other, and the hash is made from runs of cells in reading order.

use std::{
    convert::Infallible,
    hash::{Hash, Hasher},
};

use super::{
    Pattern, Rule,
    cell_set::CellSet,
    quadtree::{EMPTY, PlacedNode},
};

/// A pattern with more cells is hashed by its rule, population and bounds alone, since it may be far too
/// large to list. The number is an estimate, which trades the time to hash against collisions.
const MAX_HASHED_CELLS: u128 = 100_000;

impl Pattern {
    /// Returns the rule, and whether the cells are stored inverted: all that gives the cells their meaning.
    fn interpretation(&self) -> (Rule, bool) {
        (self.rule, self.generation % 2 == 1 && self.rule.family.has_flashing_background())
    }
}

/// Patterns are equal if they have the same rule, and the same states in the same places. Names, notes and
/// generation numbers are ignored, except that odd and even generations differ under a rule whose background
/// flashes.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (&self.cells, &other.cells);
        self.interpretation() == other.interpretation()
            && own.bounds() == others.bounds()
            && (own.is_clone_of(others) || bit_planes(own).zip(bit_planes(others)).all(have_same_cells))
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let population = self.cells.population();
        (self.interpretation(), population, self.cells.bounds().ok()).hash(hasher);
        if population <= MAX_HASHED_CELLS {
            let Ok(()) = self.cells.for_each_run::<Infallible>(&mut |start, length, state| {
                (start, length, state).hash(hasher);
                Ok(())
            });
        }
    }
}

/// Returns each layer of `cells` as a two-state set of its own.
fn bit_planes(cells: &CellSet) -> impl Iterator<Item = CellSet> {
    cells.layers().into_iter().map(|id| match id {
        EMPTY => CellSet::default(),
        _ => CellSet::new(cells.nodes().clone(), PlacedNode { id, ..cells.root() }),
    })
}

fn have_same_cells((first, second): (CellSet, CellSet)) -> bool {
    let is_subset = || match first.difference(&second) {
        Ok(rest) => rest.population() == 0,
        // There is no memory for the difference. Going cell by cell is slower, but needs none.
        Err(_) => first.cells().all(|cell| second.contains(cell)),
    };
    first.population() == second.population() && (first.population() == 0 || is_subset())
}
