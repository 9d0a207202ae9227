//! The number pad, and the arrow keys in Ultimate.

use bevy::prelude::*;

use super::session::Session;
use crate::{
    app::{Phase, Screen, drawing::board::Cursor, ui::Stage},
    tictactoe::{Position, Square, ultimate},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        keep_to_required_board
            .after(Phase::Apply)
            .before(Phase::Present)
            .run_if(Stage::is_set_for(Screen::TicTacToe)),
    );
}

/// In Ultimate, the board that a first key has picked.
#[derive(Default)]
pub struct Pad(Option<Square>);

impl Pad {
    /// The square that a key plays. In Ultimate with a free choice of board, a first key picks the board,
    /// for as long as the cursor stays in its middle.
    pub fn square_of(&mut self, digit: u8, position: &Position, cursor: &mut Cursor) -> Option<Square> {
        let place = Square::new(2 - (digit - 1) / 3, (digit - 1) % 3);
        let Some(boards) = position.boards() else {
            return position.rules().is_three_by_three().then_some(place);
        };
        let at = std::mem::take(cursor).chosen_by_keys();
        let picked = self
            .0
            .take()
            .filter(|&board| boards.is_playable(board) && at == Some(ultimate::middle_of(board)));
        let board = boards.required().or(picked);
        if board.is_none() {
            (self.0, *cursor) = (Some(place), Cursor::by_keys(ultimate::middle_of(place)));
        }
        board.map(|board| ultimate::square_at(board, place))
    }
}

/// In Ultimate the keys go only where a move can, when that is one board.
fn keep_to_required_board(mut cursor: ResMut<Cursor>, session: Res<Session>) {
    let required = session.position().boards().and_then(ultimate::Boards::required);
    if let Some((Square { row, col }, board)) =
        cursor.chosen_by_keys().zip(required.filter(|_| session.person_to_move().is_some()))
    {
        let first = ultimate::square_at(board, Square::new(0, 0));
        let square = Square::new(row.clamp(first.row, first.row + 2), col.clamp(first.col, first.col + 2));
        cursor.set_if_neq(Cursor::by_keys(square));
    }
}
