//! Playing with the number pad, and confining the arrow keys to the required board in Ultimate.

use bevy::prelude::*;

use super::{mode::Mode, session::TicTacToeSession};
use crate::{
    app::{Phase, Screen, drawing::board::BoardCursor, ui::Stage},
    tictactoe::{Position, Square, small_boards},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        keep_to_required_board
            .after(Phase::Apply)
            .before(Phase::Present)
            .run_if(Stage::is_laid_out_for(Screen::TicTacToe)),
    );
}

/// In Ultimate, the small board that the first of two key presses has picked.
#[derive(Default)]
pub struct NumberPad(Option<Square>);

impl NumberPad {
    /// Returns the square that `digit` plays, if any. Where marks fall, it is a column. In Ultimate with a free choice of board, a first key
    /// picks the board and a second the square. The pick lapses if the cursor leaves the board's middle.
    pub fn square_of(&mut self, digit: u8, position: &Position, cursor: &mut BoardCursor) -> Option<Square> {
        if position.rules().has_gravity() {
            return position.legal_moves().find(|square| square.col + 1 == digit);
        }
        let place = Square::new(2 - (digit - 1) / 3, (digit - 1) % 3);
        let Some(boards) = position.small_boards() else {
            return position.rules().is_three_by_three().then_some(place);
        };
        let at = std::mem::take(cursor).chosen_by_keys();
        let picked = self
            .0
            .take()
            .filter(|&board| boards.is_playable(board) && at == Some(small_boards::middle_of(board)));
        let board = boards.required().or(picked);
        if board.is_none() {
            (self.0, *cursor) = (Some(place), BoardCursor::by_keys(small_boards::middle_of(place)));
        }
        board.map(|board| small_boards::square_at(board, place))
    }
}

/// Keeps a cursor that is moved by keys inside the small board that must be played, if there is one.
fn keep_to_required_board(mut cursor: ResMut<BoardCursor>, session: Res<TicTacToeSession>, mode: Res<Mode>) {
    let required = mode.position(&session).and_then(Position::required_board);
    if let Some((Square { row, col }, board)) =
        cursor.chosen_by_keys().zip(required.filter(|_| session.current().computers_duty().is_none()))
    {
        let first = small_boards::square_at(board, Square::new(0, 0));
        let square = Square::new(row.clamp(first.row, first.row + 2), col.clamp(first.col, first.col + 2));
        cursor.set_if_neq(BoardCursor::by_keys(square));
    }
}
