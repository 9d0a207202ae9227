//! The duel's board: its marks, and a preview of what the indicated move would do to them.

use bevy::prelude::*;

use super::{play::TurnState, session::DuelSession};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardCursor, BoardScene, SetScene},
        ui::Settings,
    },
    tictactoe::Square,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_scene.in_set(SetScene).run_if(in_state(Screen::Duel)));
}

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
    let lit = session.last_move().filter(|_| session.computer().is_none());
    let previewed = previewed(&session, &turn, &cursor);
    scene.set_if_neq(BoardScene::of_duel(session.board(), previewed, lit, settings.palette()));
}
