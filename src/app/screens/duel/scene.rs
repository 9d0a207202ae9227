//! The marks, with what the move that is pointed at would do to them.

use bevy::prelude::*;

use super::{play::Turn, session::Session};
use crate::{
    app::{
        Screen,
        drawing::board::{Cursor, Layout, Piece, Scene, SetScene},
        ui::Settings,
    },
    duel::SIDE,
    tictactoe::Square,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_scene.in_set(SetScene).run_if(in_state(Screen::Duel)));
}

pub const LAYOUT: Layout = Layout { rows: SIDE, columns: SIDE, has_small_boards: false };

/// The move whose outcome is shown.
pub fn previewed(session: &Session, turn: &Turn, cursor: &Cursor) -> Option<Square> {
    let pointed = cursor.square.or(turn.hint).filter(|_| session.person_to_move().is_some());
    pointed.or(turn.intended).filter(|&square| session.board().may_play(square))
}

fn set_scene(
    session: Res<Session>,
    turn: Res<Turn>,
    cursor: Res<Cursor>,
    settings: Res<Settings>,
    mut scene: ResMut<Scene>,
) {
    let (board, palette) = (session.board(), settings.palette());
    let pointed = previewed(&session, &turn, &cursor);
    let next = pointed.map_or(board, |square| board.play(square));
    let mut shown = Scene { layout: LAYOUT, previews_moves: true, ..default() };
    for square in LAYOUT.squares() {
        let (now, then) = (board.mark_at(square), next.mark_at(square));
        let piece = |mark| Piece::new(square, mark, LAYOUT);
        shown.pieces.extend(now.map(|mark| piece(mark).faded(if then == now { 0.0 } else { 0.72 })));
        shown.ghosts.extend(then.filter(|_| then != now).map(|mark| Piece { size: 0.6, ..piece(mark) }));
        let is_lit = pointed.or(session.last_move().filter(|_| session.computer().is_none())) == Some(square);
        shown.square_colours.push(if is_lit { LAYOUT.lit(palette.square, palette) } else { palette.square });
    }
    scene.set_if_neq(shown);
}
