//! Which square the player means, by pointer, arrow keys or number pad.

use bevy::prelude::*;

use super::session::Session;
use crate::{
    app::{Phase, Screen, ui::Stage},
    tictactoe::{Position, Rules, Square, ultimate},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Cursor>();
    app.add_systems(
        Update,
        keep_to_required_board
            .after(Phase::Apply)
            .before(Phase::Present)
            .run_if(Stage::is_set_for(Screen::TicTacToe)),
    );
}

/// The square in question: under the pointer, or chosen with the arrow keys if they were used since.
#[derive(Resource, Default, PartialEq)]
pub struct Cursor {
    pub square: Option<Square>,
    is_from_keys: bool,
    /// In Ultimate, by a first key of the number pad.
    picked_board: Option<Square>,
}

impl Cursor {
    pub fn pointing_at(square: Option<Square>) -> Self {
        Self { square, ..default() }
    }

    /// The first key only shows the cursor, in the middle.
    pub fn step(&mut self, down: i8, right: i8, rules: Rules) {
        let square = match self.square {
            Some(Square { row, col }) => Square::new(
                row.saturating_add_signed(down).min(rules.rows() - 1),
                col.saturating_add_signed(right).min(rules.columns() - 1),
            ),
            None => Square::new(rules.rows() / 2, rules.columns() / 2),
        };
        *self = Self { square: Some(square), is_from_keys: true, picked_board: None };
    }

    /// The square to play, if one was showing.
    pub fn confirm(&mut self, rules: Rules) -> Option<Square> {
        let showing = self.square;
        self.step(0, 0, rules);
        showing
    }

    /// The square that a key of the number pad plays. In Ultimate with a free choice of board, a
    /// first key picks the board.
    pub fn square_of_pad(&mut self, digit: u8, position: &Position) -> Option<Square> {
        let place = Square::new(2 - (digit - 1) / 3, (digit - 1) % 3);
        let Some(boards) = position.boards() else {
            return position.rules().is_three_by_three().then_some(place);
        };
        let picked = std::mem::take(self).picked_board;
        let board = boards.required().or(picked.filter(|&board| boards.is_playable(board)));
        if board.is_none() {
            *self = Self {
                square: Some(ultimate::middle_of(place)),
                is_from_keys: true,
                picked_board: Some(place),
            };
        }
        board.map(|board| ultimate::square_at(board, place))
    }

    pub fn chosen_by_keys(&self) -> Option<Square> {
        self.square.filter(|_| self.is_from_keys)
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
        cursor.set_if_neq(Cursor { square: Some(square), is_from_keys: true, picked_board: None });
    }
}
