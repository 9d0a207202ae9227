//! Tests of the duel, through the window.

use bevy::prelude::*;

use super::harness::Player;
use crate::{
    app::{
        Screen,
        drawing::board::{BoardScene, Ghost, MarkSprite},
        feedback::achievements::Achievements,
        screens::duel::DuelSession,
    },
    duel::{Board, Strength, best_move},
    tictactoe::{Mark, Outcome, Square},
};

impl Player {
    pub fn duel(&self) -> Board {
        self.resource::<DuelSession>().board()
    }

    fn wait_for_own_turn(&mut self) {
        self.wait_until(12, |player| player.duel().to_move() != Some(Mark::O));
    }
}

#[test]
fn pointing_shows_what_a_click_then_does() {
    let mut player = Player::on(Screen::Duel);
    player.click("Choose the opponent");
    player.click("A friend here");
    for square in [Square::new(4, 4), Square::new(0, 9)] {
        let before = player.duel();
        player.point_at(player.place_of(square));
        let scene = player.resource::<BoardScene>();
        let staying = scene.pieces.iter().filter(|piece| piece.fading == 0.0).chain(&scene.ghosts);
        let mut foreseen: Vec<_> = staying.map(|piece| (piece.sprite.square, piece.sprite.mark)).collect();
        foreseen.sort_unstable();
        assert_eq!(scene.ghosts.len(), player.count::<Ghost>());

        player.click_at(player.place_of(square));
        assert_eq!(player.duel(), before.play(square));
        let squares = player.resource::<BoardScene>().layout.squares();
        let marks: Vec<_> =
            squares.filter_map(|square| Some((square, player.duel().mark_at(square)?))).collect();
        assert_eq!(foreseen, marks);
        assert_eq!(player.count::<MarkSprite>(), marks.len());
    }
}

#[test]
fn undo_takes_back_both_moves_and_then_a_new_game() {
    let mut player = Player::on(Screen::Duel);
    let opening = player.duel();
    for key in [KeyCode::ArrowUp, KeyCode::Enter, KeyCode::ArrowUp, KeyCode::Enter] {
        player.press(key);
    }
    assert_eq!(player.duel(), opening.play(Square::new(5, 5)), "the second was the computer's turn");
    player.wait_for_own_turn();
    assert!(player.shows("In the orange frame, the computer"));
    let later = player.duel();
    player.click("New game");
    player.click("Undo");
    assert_eq!(player.duel(), later);
    player.click("Undo");
    assert_eq!(player.duel(), opening);
}

#[test]
fn the_hints_beat_easy_which_is_recorded_and_the_next_level_is_offered() {
    let mut player = Player::on(Screen::Duel);
    while player.duel().outcome() != Some(Outcome::Win(Mark::X)) {
        if player.duel().outcome().is_some() {
            player.click("Play again");
        }
        player.click("Hint");
        player.wait_for_words(", and the computer ");
        player.click_at(player.place_of(best_move(player.duel())));
        player.wait_for_own_turn();
    }
    assert!(player.resource::<Achievements>().duels.contains_key("easy"));
    player.click("Try Medium");
    assert_eq!(player.resource::<DuelSession>().computer(), Some(Strength::Medium));
}
