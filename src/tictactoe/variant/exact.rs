//! Exactly `k` in a row, which is the tournament rule of gomoku: a longer run, or *overline*, wins for nobody.

use super::{Algorithms, BoardShape, Line, Mark, Setup, Square, VariantInfo, VariantRules};

pub(super) struct Exact;

impl VariantRules for Exact {
    fn info(&self) -> VariantInfo {
        VariantInfo {
            name: "exact",
            summary: "A run that is longer than a line does not win",
            presets: &[BoardShape::GOMOKU],
            custom_board_label: Some("Wins, unless longer"),
        }
    }

    fn title(&self, shape: BoardShape) -> String {
        match shape {
            BoardShape::GOMOKU => "Gomoku, exactly five".to_owned(),
            BoardShape { rows, columns, k } => format!("{columns}×{rows}, exactly {k} in a row"),
        }
    }

    fn how_to_win(&self, shape: BoardShape) -> String {
        format!("The first to get exactly {} in a row wins. A longer run counts for nothing.", shape.k)
    }

    fn deciding_lines(&self, setup: &Setup, last: Option<Square>) -> Vec<(Mark, Line)> {
        let mut lines = setup.filled_lines(last);
        lines.retain(|&(mark, line)| !setup.is_extended(line, mark));
        lines
    }

    fn algorithms(&self) -> Algorithms {
        Algorithms::ExactlyK
    }
}
