//! The sprite board of the game that is showing.

use bevy::prelude::*;

use super::{games::FriendGames, review::GameReview};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardCursor, BoardScene, SetScene},
        ui::Settings,
    },
    online::{
        client::{FriendGame, Standing},
        game::{AnyPosition, GameKind, SharedGame},
    },
    tictactoe::Rules,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_scene.in_set(SetScene).run_if(in_state(Screen::Friends)));
}

/// Returns what is on the board: the current game at the point under review, or else an empty board.
pub fn on_board(games: &FriendGames, review: &GameReview) -> Standing {
    let empty =
        || Standing { game: SharedGame::new(GameKind::Board(Rules::CLASSIC)), side: None, outcome: None };
    let standing = games.current().and_then(FriendGame::standing).unwrap_or_else(empty);
    Standing { game: review.earlier.clone().unwrap_or(standing.game), ..standing }
}

fn set_scene(
    games: Res<FriendGames>,
    review: Res<GameReview>,
    cursor: Res<BoardCursor>,
    settings: Res<Settings>,
    mut scene: ResMut<BoardScene>,
) {
    let (shown, palette) = (on_board(&games, &review), settings.palette());
    let pointed = cursor.square.filter(|&square| shown.may_play(square));
    if let Some(game) = shown.game.to_board_game() {
        scene.set_if_neq(BoardScene::of_game(&game, pointed, palette));
    } else if let &AnyPosition::Duel(board) = shown.game.position() {
        scene.set_if_neq(BoardScene::of_duel(board, pointed, shown.game.moves().last().copied(), palette));
    }
}
