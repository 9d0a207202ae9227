//! The duel's board: its marks, and a preview of what the indicated move would do to them.

use bevy::prelude::*;

use super::{play::TurnState, session::DuelSession};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardCursor, BoardLayout, BoardScene, Piece, SetScene},
        ui::Settings,
    },
    duel::SIDE,
    tictactoe::Square,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_scene.in_set(SetScene).run_if(in_state(Screen::Duel)));
}

pub const LAYOUT: BoardLayout = BoardLayout { rows: SIDE, columns: SIDE, has_small_boards: false };

/// Returns the move to preview: the player's square or the hint, or else the computer's intended move.
pub fn previewed(session: &DuelSession, turn: &TurnState, cursor: &BoardCursor) -> Option<Square> {
    let pointed = cursor.square.or(turn.hint).filter(|_| session.person_to_move().is_some());
    pointed.or(turn.intended).filter(|&square| session.board().may_play(square))
}

fn set_scene(
    session: Res<DuelSession>,
    turn: Res<TurnState>,
    cursor: Res<BoardCursor>,
    settings: Res<Settings>,
    mut scene: ResMut<BoardScene>,
) {
    let (board, palette) = (session.board(), settings.palette());
    let pointed = previewed(&session, &turn, &cursor);
    let next = pointed.map_or(board, |square| board.play(square));
    let mut next_scene = BoardScene { layout: LAYOUT, previews_moves: true, ..default() };
    for square in LAYOUT.squares() {
        let (now, then) = (board.mark_at(square), next.mark_at(square));
        let piece = |mark| Piece::new(square, mark, LAYOUT);
        next_scene.pieces.extend(now.map(|mark| piece(mark).faded(if then == now { 0.0 } else { 0.72 })));
        next_scene.ghosts.extend(then.filter(|_| then != now).map(|mark| Piece { size: 0.6, ..piece(mark) }));
        let is_lit = pointed.or(session.last_move().filter(|_| session.computer().is_none())) == Some(square);
        next_scene.square_colours.push(if is_lit {
            LAYOUT.highlight(palette.square, palette)
        } else {
            palette.square
        });
    }
    scene.set_if_neq(next_scene);
}
