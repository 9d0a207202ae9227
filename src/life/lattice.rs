//! The symmetries of the lattices of squares, hexagons and triangles. `tiling` has their shapes.
//!
//! As in Golly, hexagons are stored in a square grid with each row shifted half a cell, so that a cell's six
//! neighbours are its eight without the north-east and the south-west:
//!
//! ```text
//!   NW N  .        NW  N
//!   W  *  E      W   *   E
//!   .  S  SE       S   SE
//! ```
//!
//! A quarter turn of the stored cells swaps the two diagonals, and so destroys a pattern. The true symmetries
//! are turns by 60 degrees, each with or without a flip: twelve in all.

use super::Cell;

/// The shape of the cells that a rule's neighbourhood implies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Lattice {
    #[default]
    Square,
    Hexagonal,
    Triangular,
}

impl Lattice {
    /// Returns every rotation and reflection about the origin: eight for squares, and twelve for hexagons.
    /// Of the symmetries of triangles, only a flip from left to right is linear in the cells' coordinates.
    pub fn symmetries(self) -> impl Iterator<Item = Isometry> {
        let flip = if self == Self::Triangular { Isometry::NEGATE_X } else { Isometry::SWAP_AXES };
        let (turns, one_turn) = match self {
            Self::Triangular => (1, Isometry::IDENTITY),
            Self::Square => (4, Isometry { right: Cell::new(0, 1), down: Cell::new(-1, 0) }),
            Self::Hexagonal => (6, Isometry { right: Cell::new(1, 1), down: Cell::new(-1, 0) }),
        };
        let turned = move |transform: &Isometry| {
            Some(Isometry { right: one_turn.of(transform.right), down: one_turn.of(transform.down) })
        };
        [Isometry::IDENTITY, flip]
            .into_iter()
            .flat_map(move |start| std::iter::successors(Some(start), turned).take(turns))
    }
}

/// A rotation or reflection of either lattice, as a matrix whose columns are the images of one step to the
/// right and of one step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isometry {
    right: Cell,
    down: Cell,
}

impl Isometry {
    pub const IDENTITY: Self = Self { right: Cell::new(1, 0), down: Cell::new(0, 1) };
    const NEGATE_X: Self = Self { right: Cell::new(-1, 0), down: Cell::new(0, 1) };
    const SWAP_AXES: Self = Self { right: Cell::new(0, 1), down: Cell::new(1, 0) };

    /// Returns the image of a cell. Coordinates wrap at the far corners of the plane, which preserves the
    /// offsets between cells.
    pub fn of(self, Cell { x, y }: Cell) -> Cell {
        Cell::new(
            (x * self.right.x).wrapping_add(y * self.down.x),
            (x * self.right.y).wrapping_add(y * self.down.y),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::life::{Pattern, Rule};

    #[test]
    fn the_symmetries_are_all_different_and_keep_the_neighbours() {
        for (lattice, count) in [(Lattice::Square, 8), (Lattice::Hexagonal, 12)] {
            let is_neighbour = |cell: &Cell| lattice == Lattice::Square || cell.x * cell.y >= 0;
            let near: HashSet<Cell> = Cell::default().around(1).filter(is_neighbour).collect();
            assert!(
                lattice
                    .symmetries()
                    .all(|transform| near.iter().all(|&cell| near.contains(&transform.of(cell))))
            );
            assert_eq!(
                lattice
                    .symmetries()
                    .map(|transform| transform.of(Cell::new(3, 1)))
                    .collect::<HashSet<_>>()
                    .len(),
                count
            );
        }
    }

    #[test]
    fn a_rule_is_hexagonal_if_its_neighbourhood_is() {
        let table = |neighbourhood: &str, transition: &str| {
            let table = format!("n_states:2\nneighborhood:{neighbourhood}\nsymmetries:permute\n{transition}");
            format!("x = 1, y = 1, rule = Own\no!\n@RULE Own\n@TABLE\n{table}")
                .parse::<Pattern>()
                .unwrap()
                .rule
        };
        let named = |name: &str| name.parse::<Rule>().unwrap();
        let hexagonal = ["B2/S34H", "34/2/5H", "B2/S34HHistory", "R3,C2,S5,B4,NH"].map(named);
        for rule in hexagonal.into_iter().chain([table("hexagonal", "01100001")]) {
            assert_eq!(rule.family.lattice(), Lattice::Hexagonal, "{rule}");
        }
        let square = ["Life", "B2/S013V", "B/S", "Bosco", "WireWorld", "Langtons-Ant"].map(named);
        for rule in square.into_iter().chain([table("Moore", "0110000001")]) {
            assert_eq!(rule.family.lattice(), Lattice::Square, "{rule}");
        }
    }
}
