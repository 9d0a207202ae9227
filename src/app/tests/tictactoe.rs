//! Tests of playing tic-tac-toe by mouse and keyboard.

use std::time::Duration;

use bevy::{input::ButtonState, prelude::*};

use super::harness::Player;
use crate::{
    app::{
        Launch, Opponent, Screen,
        drawing::board::{BoardSquare, Ghost, MarkSprite, WinningStroke},
        screens::tictactoe::{Computer, TicTacToeSession},
    },
    tictactoe::{Level, Mark, Outcome, Square, choose_move},
};

pub fn two_people() -> Player {
    against(Opponent::Human)
}

pub fn against(opponent: Opponent) -> Player {
    Player::launching(Launch { screen: Screen::TicTacToe, opponent: Some(opponent), ..default() })
}

impl Player {
    pub fn session(&self) -> &TicTacToeSession {
        self.resource()
    }

    pub fn board(&self) -> String {
        self.session().position().to_string()
    }

    /// Returns where the sprite of `square` is in the window.
    pub fn place_of(&self, square: Square) -> Vec2 {
        let mut sprites = self.app.world().try_query::<(&BoardSquare, &GlobalTransform)>().unwrap();
        let (_, transform) = sprites.iter(self.app.world()).find(|(sprite, _)| sprite.0 == square).unwrap();
        self.window().size() / 2.0 + transform.translation().truncate() * Vec2::new(1.0, -1.0)
    }

    /// Clicks squares by their number in reading order.
    pub fn play(&mut self, squares: &[usize]) {
        for &index in squares {
            self.click_at(self.place_of(self.session().rules().squares().nth(index).unwrap()));
        }
    }

    pub fn wait_for_computer(&mut self) {
        self.wait_until(6, |player| player.session().current().computers_duty().is_none());
    }

    pub fn wait_for_strength(&mut self) {
        self.wait_until(0, |player| player.resource::<Computer>().knows_its_strength());
    }

    /// Returns the two sides' wins, and the draws.
    pub fn tally(&self) -> ([u32; 2], u32) {
        let score = self.session().score();
        (score.wins, score.draws)
    }
}

#[test]
fn either_mark_wins_on_every_row_column_and_diagonal() {
    let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let mut player = two_people();
    for line @ [a, b, c] in lines {
        let rest: Vec<usize> = (0..9).filter(|square| !line.contains(square)).collect();
        let harmless = rest.windows(3).find(|three| !lines.iter().any(|line| line == three)).unwrap();
        let games = [
            (Mark::X, vec![a, rest[0], b, rest[1], c]),
            (Mark::O, vec![harmless[0], a, harmless[1], b, harmless[2], c]),
        ];
        for (winner, moves) in games {
            player.play(&moves);
            assert_eq!(player.window().title, format!("Ninefold - Tic-tac-toe - {winner} wins"));
            assert_eq!((player.count::<MarkSprite>(), player.count::<WinningStroke>()), (moves.len(), 1));
            player.click("New game");
        }
    }
    assert_eq!(player.tally(), ([8, 8], 0));
}

#[test]
fn a_full_board_is_a_draw_unless_its_last_mark_wins() {
    let mut player = two_people();
    player.play(&[0, 1, 2, 4, 3, 5, 7, 6, 8]);
    assert_eq!(player.window().title, "Ninefold - Tic-tac-toe - Draw");
    player.click("New game");
    player.play(&[0, 1, 2, 3, 6, 5, 8, 7, 4]);
    assert_eq!(player.session().position().outcome(), Some(Outcome::Win(Mark::X)));
    assert_eq!(player.count::<WinningStroke>(), 2);
    assert_eq!(player.tally(), ([1, 0], 1));
}

#[test]
fn play_stops_at_a_win_which_is_scored_once() {
    let mut player = two_people();
    player.play(&[0, 3, 1, 4, 2, 5, 8]);
    assert_eq!(player.board(), "XXX/OO./...");
    player.click("Undo");
    assert_eq!(player.count::<WinningStroke>(), 0);
    player.click("Redo");
    player.click("Undo");
    player.play(&[2]);
    player.press(KeyCode::Escape);
    player.press(KeyCode::Digit2);
    player.click("New game");
    player.click("New game");
    assert_eq!(player.tally(), ([1, 0], 0));
}

#[test]
fn stray_clicks_change_nothing() {
    let mut player = two_people();
    player.play(&[4, 4]);
    let corner = player.place_of(Square::new(0, 0));
    for button in [MouseButton::Right, MouseButton::Middle] {
        player.drag(button, &[corner]);
    }
    player.click_at(Vec2::new(100.0, 700.0));
    player.drag(MouseButton::Left, &[Vec2::new(100.0, 700.0), corner]);
    // These clicks close what is open, and go no further.
    player.click("Choose the opponent");
    player.click_at(corner);
    player.click("Help");
    player.click_at(player.place_of(Square::new(1, 0)));
    player.click_at(player.place_of(Square::new(1, 2)) + Vec2::X * 70.0);
    assert!(!player.shows("Everywhere"));
    assert_eq!(player.board(), ".../.X./...");

    player.click_at(corner);
    assert_eq!(player.board(), "O../.X./...");
}

#[test]
fn a_click_counts_even_if_the_mouse_arrives_in_the_same_frame() {
    let mut player = two_people();
    player.slide_to(player.place_of(Square::new(1, 1)));
    for state in [ButtonState::Pressed, ButtonState::Released] {
        player.set_button(MouseButton::Left, state);
    }
    player.settle();
    assert_eq!(player.board(), ".../.X./...");
}

#[test]
fn a_ghost_shows_only_where_a_click_would_play() {
    let mut player = two_people();
    player.play(&[4]);
    assert_eq!(player.count::<Ghost>(), 0);
    player.point_at(player.place_of(Square::new(0, 1)));
    assert_eq!(player.count::<Ghost>(), 1);
    player.point_at(player.control("Menu").center());
    assert_eq!(player.count::<Ghost>(), 0);
}

#[test]
fn the_keyboard_plays_with_arrows_or_the_number_pad() {
    let mut player = two_people();
    for key in [
        KeyCode::ArrowUp,
        KeyCode::Enter,
        KeyCode::ArrowUp,
        KeyCode::ArrowUp,
        KeyCode::ArrowLeft,
        KeyCode::Enter,
    ] {
        player.press(key);
    }
    assert_eq!(player.board(), "O../.X./...");
    for key in [KeyCode::Numpad1, KeyCode::Numpad2, KeyCode::Numpad9] {
        player.press(key);
    }
    assert_eq!(player.board(), "O.X/.X./XO.");
    player.press_with_ctrl(KeyCode::KeyZ);
    assert_eq!(player.board(), "O../.X./XO.");
}

#[test]
fn the_computer_pauses_and_clicks_meanwhile_are_ignored() {
    let mut player = Player::on(Screen::TicTacToe);
    assert_eq!(player.session().opponent(), Opponent::Computer(Level::Easy));
    player.play(&[0, 1]);
    player.press(KeyCode::Numpad3);
    player.run_frames(10, 1);
    assert_eq!(player.board(), "X../.../...");
    player.wait_for_computer();
    assert_eq!(player.board().matches('O').count(), 1);
}

#[test]
fn the_computers_move_never_lands_after_new_game_undo_or_leaving() {
    let mut player = against(Opponent::Computer(Level::Best));
    for (control, board) in [("New game", ".../.../..."), ("Undo", ".../.../..."), ("Menu", "X../.../...")] {
        player.play(&[0]);
        player.run_frames(30, 1);
        player.click(control);
        player.run_seconds(2);
        assert_eq!(player.board(), board, "after {control}");
    }
    player.click("Tic-tac-toe");
    player.wait_for_computer();
    assert_eq!(player.board(), "X../.O./...");
}

#[test]
fn o_may_start_and_so_may_each_in_turn() {
    let mut player = against(Opponent::Computer(Level::Easy));
    player.click("Choose: First move");
    player.click("O starts");
    player.wait_for_computer();
    assert_eq!(player.board().replace(['.', '/'], ""), "O");

    let mut player = against(Opponent::Human);
    player.click("Choose: First move");
    player.click("In turn");
    for board in ["XO./.../...", "OX./.../...", "XO./.../..."] {
        player.play(&[0, 1]);
        assert_eq!(player.board(), board);
        player.click("New game");
        player.click("New game");
    }
}

#[test]
fn undo_takes_back_both_moves_but_not_the_computers_opening() {
    let mut player = against(Opponent::Computer(Level::Best));
    player.click("Choose: You play");
    player.click("As O");
    player.wait_for_computer();
    let opening = player.board();
    player.press_with_ctrl(KeyCode::KeyZ);
    assert_eq!(player.board(), opening);

    player.play(&[4]);
    player.wait_for_computer();
    let later = player.board();
    player.click("Undo");
    player.run_seconds(1);
    assert_eq!(player.board(), opening);
    player.click("Redo");
    assert_eq!(player.board(), later);
}

#[test]
fn a_careless_player_loses_to_unbeatable_and_each_opponent_has_its_own_score() {
    let mut player = against(Opponent::Computer(Level::Best));
    while let Some(square) = { player.session().position().legal_moves().next() } {
        player.click_at(player.place_of(square));
        player.wait_for_computer();
    }
    assert!(player.shows("The computer wins"));
    player.wait_for_strength();
    assert_eq!(player.tally(), ([0, 1], 0));
    for (name, tally) in [("Easy", ([0, 0], 0)), ("Unbeatable", ([0, 1], 0))] {
        player.click("Choose the opponent");
        player.click(name);
        assert_eq!(player.tally(), tally);
    }
}

#[test]
fn new_game_in_the_middle_of_an_animation_leaves_a_clean_board() {
    let mut player = two_people();
    player.play(&[0, 3, 1, 4, 2]);
    player.run_frames(20, 1);
    player.click("New game");
    player.run_seconds(1);
    assert_eq!(player.count::<Sprite>(), player.count::<BoardSquare>());
}

#[test]
fn after_three_draws_a_larger_game_is_offered_and_after_three_wins_the_next_level() {
    for (level, offer) in [(Level::Best, "Try 5×5, 4 in a row"), (Level::Easy, "Try Medium")] {
        let mut player = against(Opponent::Computer(level));
        for _ in 0..3 {
            assert!(!player.shows(offer));
            player.click("New game");
            while let Some(square) = choose_move(player.session().position(), Level::Best, Duration::MAX, 0) {
                player.click_at(player.place_of(square));
                player.wait_for_computer();
            }
        }
        // The review arrives from another thread, and may move the offer from under a click.
        player.press_by_name(offer);
        assert_eq!(player.tally(), ([0, 0], 0));
    }
}

#[test]
fn a_screen_reader_finds_the_squares_and_can_play_them() {
    let mut player = two_people();
    player.press_by_name("top left: empty");
    assert_eq!(player.board(), "X../.../...");
    assert!(player.shows("top left: X"));
    player.press_by_name("Undo");
    assert_eq!(player.board(), ".../.../...");
}

#[test]
fn a_button_stays_the_same_to_a_screen_reader_when_the_review_adds_another() {
    let mut player = two_people();
    player.play(&[4, 0, 2, 6, 3, 5, 1, 7, 8]);
    let after_a_flawless_game = player.node_named("Bring it to life");
    player.click("New game");
    player.play(&[0, 1, 4, 8, 6, 3, 2]);
    player.wait_for_words("Try again from there");
    assert_eq!(player.node_named("Bring it to life"), after_a_flawless_game);
}
