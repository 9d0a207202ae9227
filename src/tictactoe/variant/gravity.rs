//! Four in a row, on any board: each mark falls to the lowest empty square of its column.

use super::{Algorithms, BoardShape, IllegalMove, Setup, Square, VariantInfo, VariantRules};

pub(super) struct Gravity;

fn is_supported(setup: &Setup, Square { row, col }: Square) -> bool {
    row + 1 == setup.shape.rows || setup.mark_at(Square::new(row + 1, col)).is_some()
}

impl VariantRules for Gravity {
    fn info(&self) -> VariantInfo {
        VariantInfo {
            name: "gravity",
            summary: "Marks fall to the lowest empty square of their column",
            presets: &[BoardShape::FOUR_IN_A_ROW],
            custom_board_label: Some("Wins, and marks fall"),
        }
    }

    fn title(&self, shape: BoardShape) -> String {
        match shape {
            BoardShape::FOUR_IN_A_ROW => "Four in a row".to_owned(),
            BoardShape { rows, columns, k } => format!("{columns}×{rows}, {k} in a row, falling"),
        }
    }

    fn how_to_win(&self, shape: BoardShape) -> String {
        format!("Choose a column, and your mark drops. The first to get {} in a row wins.", shape.k)
    }

    fn check_move(&self, setup: &Setup, square: Square) -> Result<(), IllegalMove> {
        if is_supported(setup, square) {
            Ok(())
        } else {
            Err(IllegalMove::Forbidden("the square below is empty"))
        }
    }

    fn check_setup(&self, setup: &Setup) -> Result<(), String> {
        let is_floating = |&square: &Square| setup.mark_at(square).is_some() && !is_supported(setup, square);
        match setup.shape.squares().find(is_floating) {
            Some(square) => Err(format!(
                "marks fall, but the one at {} has nothing below it",
                square.coordinates(setup.shape.rows)
            )),
            None => Ok(()),
        }
    }

    fn algorithms(&self) -> Algorithms {
        Algorithms::Gravity
    }
}
