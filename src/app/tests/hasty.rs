//! Input that comes faster than the screen changes: keys in one frame, and double taps.

use bevy::{asset::AssetEvent, input::keyboard::Key, prelude::*};

use super::{harness::Player, life::blank_canvas, tictactoe::two_people};
use crate::{
    app::{Screen, drawing::board::BoardCursor, screens::lessons::Attempt},
    duel::best_move,
    life::Cell,
    tictactoe::Square,
};

impl Player {
    /// With time enough between them for the first to take effect.
    fn double_tap_at(&mut self, position: Vec2) {
        self.tap_at(position);
        self.is_hasty = true;
        self.run_frames(2, 4);
        self.tap_at(position);
        self.is_hasty = false;
    }

    fn double_tap(&mut self, name: &str) {
        self.double_tap_at(self.control(name).center());
    }
}

#[test]
fn keys_in_one_frame_with_a_change_of_screen_act_on_the_new_screen() {
    for first in [Screen::Duel, Screen::Puzzles, Screen::Learn, Screen::Life] {
        let mut player = Player::on(first);
        player.press(KeyCode::PageDown);
        let keys = [KeyCode::Digit2, KeyCode::ArrowDown, KeyCode::Enter].map(|code| (code, Key::Dead(None)));
        player.press_together(&keys);
        player.settle();
        assert_eq!(player.board(), ".../.X./...", "from {first:?}");
    }
}

#[test]
fn a_click_on_one_board_is_not_a_move_on_the_next() {
    let mut player = two_people();
    player.press(KeyCode::Digit6);
    player.point_at(player.place_of(Square::new(1, 1)));
    player.set_button(MouseButton::Left, bevy::input::ButtonState::Pressed);
    player.queue_keys(&[(KeyCode::Digit2, Key::Dead(None))]);
    player.run_frames(1, 0);
    player.set_button(MouseButton::Left, bevy::input::ButtonState::Released);
    player.settle();
    assert_eq!((player.screen(), player.board()), (Screen::TicTacToe, ".../.../...".to_owned()));
}

#[test]
fn a_double_tap_or_click_on_a_menu_card_only_opens_its_screen() {
    let mut player = Player::on(Screen::Menu).on_phone();
    let card = player.control("Tic-tac-toe");
    player.double_tap_at(card.center().with_y(card.min.y + 10.0));
    assert_eq!((player.screen(), player.board()), (Screen::TicTacToe, ".../.../...".to_owned()));
    // The same tap, after a pause, does play.
    player.is_hasty = true;
    player.run_seconds(1);
    player.tap_at(card.center().with_y(card.min.y + 10.0));
    assert_eq!(player.session().game().played(), 1);

    let mut player = Player::on(Screen::Menu);
    let card = player.control("Tic-tac-toe").center();
    player.is_hasty = true;
    player.click_at(card);
    player.click_at(card);
    assert_eq!((player.screen(), player.board()), (Screen::TicTacToe, ".../.../...".to_owned()));
}

#[test]
fn a_double_tap_on_hint_gives_one_hint_and_keeps_the_marks() {
    let mut player = Player::on(Screen::Learn).on_phone();
    let cell: Cell = *player.resource::<Attempt>().exercise().scene.area.first().unwrap();
    player.click_cell(cell);
    let hint = player.control("Hint");
    player.double_tap_at(hint.center().with_x(hint.max.x - 3.0));
    let attempt = player.resource::<Attempt>();
    assert_eq!((attempt.hints, attempt.marks.len()), (1, 1));
    assert_eq!(player.control("More help"), hint);
}

#[test]
fn a_double_tap_on_the_duels_last_play_keeps_the_result() {
    let mut player = Player::on(Screen::Duel);
    player.click("Choose the opponent");
    player.click("A friend here");
    let mut player = player.on_phone();
    while player.duel().outcome().is_none() {
        let square = best_move(player.duel());
        player.tap_at(player.place_of(square));
        let (before, name) = (player.duel(), format!("Play {}", square.coordinates(10)));
        player.double_tap(&name);
        assert_eq!(player.duel(), before.play(square));
    }
    assert!(player.shows("It ends with"));
}

#[test]
fn two_quick_taps_on_a_control_that_stays_both_count() {
    let mut player = blank_canvas().on_phone();
    player.double_tap("Step");
    player.run_frames(4, 1);
    assert_eq!(player.generation_and_population().0, 2);
}

#[test]
fn play_after_a_hint_makes_the_hinted_move() {
    let mut player = Player::on(Screen::Duel).on_phone();
    let (before, hinted) = (player.duel(), best_move(player.duel()));
    player.tap_at(player.place_of(Square::new((hinted.row + 5) % 10, hinted.col)));
    player.tap("Hint");
    player.tap(&format!("Play {}", hinted.coordinates(10)));
    assert_eq!(player.duel(), before.play(hinted));

    let mut player = two_people();
    player.play(&[0, 3, 1, 4]);
    player.press(KeyCode::ArrowDown);
    player.press(KeyCode::KeyH);
    player.wait_until(0, |player| player.resource::<BoardCursor>().square == Some(Square::new(0, 2)));
    player.press(KeyCode::Enter);
    assert_eq!(player.board(), "XXX/OO./...");
}

#[test]
fn a_glyph_goes_to_the_renderer_in_the_frame_that_first_draws_it() {
    let mut player = two_people();
    player.run_frames(10, 1);
    let mut events = player.resource::<Messages<AssetEvent<Image>>>().get_cursor_current();
    player.app.add_systems(bevy_egui::EguiPrimaryContextPass, |gui: Res<crate::app::ui::Gui>| {
        gui.root().label("Žþ");
    });
    player.app.update();
    let changes = events.read(player.resource()).filter(|event| matches!(event, AssetEvent::Modified { .. }));
    assert!(changes.count() > 0, "the font atlas has changed unannounced");
}
