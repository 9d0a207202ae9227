//! Misère: the standard rules, except that whoever makes a line loses.

use super::{Algorithms, BoardShape, VariantInfo, VariantRules};

pub(super) struct Misere;

impl VariantRules for Misere {
    fn info(&self) -> VariantInfo {
        VariantInfo {
            name: "misere",
            summary: "Making a line loses",
            presets: &[BoardShape::CLASSIC],
            custom_board_label: Some("Loses"),
        }
    }

    fn title(&self, shape: BoardShape) -> String {
        match shape {
            BoardShape::CLASSIC => "Misère: a line loses".to_owned(),
            BoardShape { rows, columns, k } => format!("{columns}×{rows}, {k} in a row loses"),
        }
    }

    fn how_to_win(&self, shape: BoardShape) -> String {
        format!("Whoever makes {} in a row loses.", shape.k)
    }

    fn line_loses(&self) -> bool {
        true
    }

    fn algorithms(&self) -> Algorithms {
        Algorithms::KInARow
    }

    /// An estimate. It is lower than for the standard rules because most of the solver's pruning relies on
    /// lines being good to have.
    fn max_quickly_solved_area(&self) -> usize {
        16
    }
}
