//! The symmetries of the square and the hexagonal lattice.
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

use super::{Cell, Orientation};

/// The shape of the cells that a rule's neighbourhood implies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lattice {
    Square,
    Hexagonal,
}

impl Lattice {
    /// Returns every rotation and reflection about the origin: eight for squares, and twelve for hexagons.
    pub fn symmetries(self) -> impl Iterator<Item = Isometry> {
        let (turns, one_turn) = match self {
            Self::Square => (4, Isometry { right: Cell::new(0, 1), down: Cell::new(-1, 0) }),
            Self::Hexagonal => (6, Isometry { right: Cell::new(1, 1), down: Cell::new(-1, 0) }),
        };
        let turned = move |transform: &Isometry| {
            Some(Isometry { right: one_turn.of(transform.right), down: one_turn.of(transform.down) })
        };
        [Isometry::IDENTITY, Isometry::SWAP_AXES]
            .into_iter()
            .flat_map(move |start| std::iter::successors(Some(start), turned).take(turns))
    }

    /// Returns whether cells must be [sheared](super::cell_set::CellSet::sheared) after `orientation` to keep
    /// their neighbours. The shear turns a clockwise quarter turn into a sixth of a turn, and a flip into a
    /// true reflection of the hexagons.
    pub fn needs_shear_after(self, orientation: Orientation) -> bool {
        self == Self::Hexagonal
            && [Orientation::TURN_CLOCKWISE, Orientation::FLIP_ACROSS, Orientation::FLIP_DOWN]
                .contains(&orientation)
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

    use futures_lite::future::block_on;

    use super::*;
    use crate::{
        life::{Engine, Pattern, Rule, Universe, cell_set::CellSet},
        progress::Progress,
    };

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

    #[test]
    fn turning_hexagons_and_running_them_can_be_done_in_either_order() {
        let start: Pattern =
            "#CXRLE Pos=60,-70\nx = 0, y = 0, rule = 34/2/4H\n2AB.A$A.2AC$.3A$B2.2A!".parse().unwrap();
        let run = |cells: CellSet| {
            let mut universe =
                Universe::from_pattern(&Pattern { cells, ..start.clone() }, Engine::Auto).unwrap();
            universe.advance(3).unwrap();
            universe.to_pattern().cells
        };
        let turn = |cells: CellSet, transform| {
            assert!(Lattice::Hexagonal.needs_shear_after(transform));
            let progress = &Progress::default();
            block_on(async { cells.reoriented(transform, progress).await?.sheared(progress).await }).unwrap()
        };
        let listed = |cells: CellSet| -> HashSet<(Cell, u8)> {
            cells
                .blocks()
                .flat_map(crate::life::block::Block::cells)
                .map(|cell| (cell, cells.state(cell)))
                .collect()
        };
        for (transform, order) in
            [(Orientation::TURN_CLOCKWISE, 6), (Orientation::FLIP_ACROSS, 2), (Orientation::FLIP_DOWN, 2)]
        {
            let later = listed(turn(run(start.cells.clone()), transform));
            assert!(!later.is_empty());
            assert_eq!(listed(run(turn(start.cells.clone(), transform))), later);
            let back = (0..order).fold(start.cells.clone(), |cells, _| turn(cells, transform));
            assert_eq!(listed(back), listed(start.cells.clone()));
        }
    }
}
