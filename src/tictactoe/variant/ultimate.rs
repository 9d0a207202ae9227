//! Ultimate tic-tac-toe: nine small boards, in which each move picks the board for the reply.

use super::{Algorithms, BoardShape, Setup, VariantInfo, VariantRules};
use crate::tictactoe::{
    IllegalMove, Line, Mark, Square,
    setup::check_single_ending,
    small_boards::{self, SmallBoards},
};

pub(super) struct Ultimate;

impl VariantRules for Ultimate {
    fn info(&self) -> VariantInfo {
        VariantInfo {
            name: "ultimate",
            summary: "Ultimate tic-tac-toe, written as one 9x9 picture",
            presets: &[small_boards::WHOLE_BOARD],
            custom_board_label: None,
        }
    }

    fn title(&self, _: BoardShape) -> String {
        "Ultimate".to_owned()
    }

    fn how_to_win(&self, _: BoardShape) -> String {
        "Where you play in a small board picks the board that your opponent plays in.\n\
         Win three small boards in a line. If yours is closed, play in any that is lit."
            .to_owned()
    }

    fn check_move(&self, setup: &Setup, square: Square) -> Result<(), IllegalMove> {
        match setup.small_boards {
            Some(boards) if boards.is_playable(small_boards::board_of(square)) => Ok(()),
            _ => Err(IllegalMove::WrongBoard),
        }
    }

    /// A deciding line joins the middle squares of three won boards, so it is seven squares long.
    fn deciding_lines(&self, setup: &Setup, _: Option<Square>) -> Vec<(Mark, Line)> {
        let lines = setup.small_boards.iter().flat_map(SmallBoards::won_lines);
        let on_squares = |line: Line| Line { start: small_boards::middle_of(line.start), length: 7, ..line };
        lines.map(|(mark, line)| (mark, on_squares(line))).collect()
    }

    fn update(&self, setup: &mut Setup, last: Option<Square>) {
        let mark_at = |square| setup.mark_at(square);
        setup.small_boards = Some(match setup.small_boards.zip(last) {
            Some((boards, last)) => boards.after(last, mark_at),
            None => SmallBoards::new(mark_at),
        });
    }

    /// Checks each small board on its own. It does not search for an order of moves that would have sent
    /// each player to the right board.
    fn check_setup(&self, setup: &Setup) -> Result<(), String> {
        for board in BoardShape::CLASSIC.squares() {
            let mut lines = setup.filled_lines(None);
            lines.retain(|&(_, line)| small_boards::board_containing(line) == Some(board));
            check_single_ending(&lines)
                .map_err(|reason| format!("in the small board at {board}: {reason}"))?;
        }
        Ok(())
    }

    fn algorithms(&self) -> Algorithms {
        Algorithms::SmallBoards
    }
}
