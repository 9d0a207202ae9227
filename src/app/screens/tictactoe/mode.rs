//! What the board is being used for: the game itself, setting up a position, or practising mistakes.

use bevy::prelude::*;

use super::{practice::Practice, session::TicTacToeSession, set_up::SetUp};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardCursor, BoardScene, SetScene},
        screens::common::shell::{ScreenUsesEscape, Subtitle},
        ui::Settings,
    },
    tictactoe::{Position, Rules, Square, coach::Analyses},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Mode>();
    app.add_systems(Update, show_board.in_set(SetScene).run_if(in_state(Screen::TicTacToe)));
}

/// Outside `Playing`, the session's game is out of sight and stays as it is, and the computer waits.
#[derive(Resource, Default)]
pub enum Mode {
    #[default]
    Playing,
    SettingUp(SetUp),
    Practising(Practice),
}

impl Mode {
    pub fn is_playing(&self) -> bool {
        matches!(self, Self::Playing)
    }

    /// Returns the position on the board, unless one is being set up.
    pub fn position<'a>(&'a self, session: &'a TicTacToeSession) -> Option<&'a Position> {
        match self {
            Self::Playing => Some(session.position()),
            Self::SettingUp(_) => None,
            Self::Practising(practice) => Some(practice.position()),
        }
    }

    pub fn rules(&self, session: &TicTacToeSession) -> Rules {
        match self {
            Self::Playing => session.rules(),
            Self::SettingUp(set_up) => set_up.rules,
            Self::Practising(practice) => practice.position().rules(),
        }
    }

    pub fn may_choose(&self, square: Square, session: &TicTacToeSession) -> bool {
        match self {
            Self::Playing => session.person_may_play(square),
            Self::SettingUp(_) => true,
            Self::Practising(practice) => practice.may_play(square),
        }
    }

    /// Acts on a square that the player has chosen. Returns false if that is for the game to do.
    pub fn choose(&mut self, square: Square, analyses: &Analyses) -> bool {
        match self {
            Self::Playing => return false,
            Self::SettingUp(set_up) => set_up.cycle(square),
            Self::Practising(practice) => practice.try_move(square, analyses),
        }
        true
    }
}

fn show_board(
    session: Res<TicTacToeSession>,
    mode: Res<Mode>,
    cursor: Res<BoardCursor>,
    settings: Res<Settings>,
    mut scene: ResMut<BoardScene>,
    mut subtitle: ResMut<Subtitle>,
    mut escape: ResMut<ScreenUsesEscape>,
) {
    let (pointed, palette) =
        (cursor.square.filter(|&square| mode.may_choose(square, &session)), settings.palette());
    let (board, state) = match &*mode {
        Mode::Playing => (BoardScene::of_game(session.game(), pointed, palette), session.state_in_words()),
        Mode::SettingUp(set_up) => (set_up.scene(pointed, palette), "Setting up".to_owned()),
        Mode::Practising(practice) => (practice.scene(pointed, palette), "Practice".to_owned()),
    };
    scene.set_if_neq(board);
    subtitle.set_if_neq(Subtitle(format!("Tic-tac-toe - {state}")));
    escape.set_if_neq(ScreenUsesEscape(!mode.is_playing()));
}
