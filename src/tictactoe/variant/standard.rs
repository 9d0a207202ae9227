//! The standard rules on any board, known as m,n,k-games: from tic-tac-toe to freestyle gomoku.

use super::{Algorithms, BoardShape, VariantInfo, VariantRules};

pub(super) struct Standard;

/// The board of Gomocup's freestyle tournament.
const LARGE_GOMOKU: BoardShape = BoardShape::new(20, 20, 5);

const PRESETS: &[BoardShape] = &[
    BoardShape::CLASSIC,
    BoardShape::new(4, 4, 4),
    BoardShape::new(5, 5, 4),
    BoardShape::GOMOKU,
    LARGE_GOMOKU,
];

impl VariantRules for Standard {
    fn info(&self) -> VariantInfo {
        VariantInfo {
            name: "standard",
            summary: "Making a line wins",
            presets: PRESETS,
            custom_board_label: Some("Wins"),
        }
    }

    fn title(&self, shape: BoardShape) -> String {
        match shape {
            BoardShape::CLASSIC => "Classic".to_owned(),
            BoardShape::GOMOKU => "Gomoku".to_owned(),
            LARGE_GOMOKU => "Gomoku, 20×20".to_owned(),
            BoardShape { rows, columns, k } => format!("{columns}×{rows}, {k} in a row"),
        }
    }

    fn how_to_win(&self, shape: BoardShape) -> String {
        match shape {
            BoardShape::CLASSIC => "The first to fill a row, a column or a diagonal wins.".to_owned(),
            _ => format!("The first to get {} or more in a row wins: across, down or diagonally.", shape.k),
        }
    }

    fn algorithms(&self) -> Algorithms {
        Algorithms::KInARow
    }

    /// In sampled openings on every board of up to 25 squares, the slowest move took 0.19 s
    /// (`docs/performance.md`).
    fn max_quickly_solved_area(&self) -> usize {
        25
    }
}
