//! Doing without the mouse.

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
};

use super::{
    harness::Player,
    life::{blank_canvas, cells},
};
use crate::{
    app::Screen,
    tictactoe::{Mark, Rules},
};

impl Player {
    /// Arrows are `<`, `>`, `^` and `v`, `Enter` is a full stop, and `Tab` is itself.
    fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.press_together(&[match key {
                '<' => (KeyCode::ArrowLeft, Key::ArrowLeft),
                '>' => (KeyCode::ArrowRight, Key::ArrowRight),
                '^' => (KeyCode::ArrowUp, Key::ArrowUp),
                'v' => (KeyCode::ArrowDown, Key::ArrowDown),
                '.' => (KeyCode::Enter, Key::Enter),
                _ => (KeyCode::Tab, Key::Tab),
            }]);
        }
    }
}

#[test]
fn cells_are_drawn_selected_moved_and_asked_about() {
    let mut player = blank_canvas();
    player.keys("..>.>..");
    assert_eq!(player.live(), cells([(0, 0), (1, 0)]));
    player.press(KeyCode::KeyU);
    player.keys("vv.<<.");
    assert_eq!(player.live(), cells([(0, 0), (1, 0), (0, 2), (1, 2), (2, 2)]));
    player.press(KeyCode::KeyW);
    assert!(player.shows("This live cell has 1 live neighbour"));
    player.press(KeyCode::KeyV);
    player.keys(".>>.v");
    assert_eq!(player.live(), cells([(0, 0), (1, 0), (0, 3), (1, 3), (2, 3)]));

    // The view follows the cursor, and Esc puts that away before it leaves.
    player.press(KeyCode::KeyD);
    player.keys(&format!(".{}.", "^".repeat(40)));
    assert!(player.live().contains(&(0, -40).into()));
    player.press(KeyCode::Escape);
    assert_eq!(player.screen(), Screen::Life);

    // A line that is left half made is not drawn.
    let before = player.live();
    player.press(KeyCode::KeyU);
    player.keys("..>>");
    player.point_at(player.spot(3, 3));
    player.keys("..<<");
    player.press(KeyCode::KeyF);
    assert_eq!(player.live(), before);
}

#[test]
fn a_pattern_is_found_stamped_and_played() {
    let mut player = blank_canvas();
    player.press_with_ctrl(KeyCode::KeyF);
    player.type_text("blinker");
    player.keys("\t\t.>>.");
    assert_eq!(player.live(), cells([(1, 0), (2, 0), (3, 0)]));
    player.press_with_ctrl(KeyCode::KeyF);
    player.type_text("acorn");
    player.keys("\t.");
    player.press_together(&[(KeyCode::Space, Key::Space)]);
    player.run_seconds(1);
    assert_eq!(player.generation_and_population(), (0, 7));
}

#[test]
fn a_list_keeps_the_arrow_keys_and_closes_on_enter() {
    let mut player = Player::on(Screen::TicTacToe);
    player.keys("\t\t\t.vvvvvvvv.");
    assert_eq!((player.session().rules(), player.session().side()), (Rules::ULTIMATE, Mark::X));
    assert!(!player.shows("Another board"));

    // The cursor goes to wherever the computer sends the player.
    player.keys("..");
    for moves in [2, 4, 6] {
        player.wait_for_computer();
        assert_eq!(player.session().game().played(), moves);
        let free = player.session().position().legal_moves().next().unwrap();
        player.keys(&format!(
            "^^<<{}{}.",
            "v".repeat((free.row % 3).into()),
            ">".repeat((free.col % 3).into())
        ));
    }
}

#[test]
fn a_shortcut_within_one_frame_types_nothing() {
    let mut player = Player::on(Screen::Life);
    player.press(KeyCode::KeyG);
    player.type_text("6");
    player
        .press_together(&[(KeyCode::ControlLeft, Key::Control), (KeyCode::KeyB, Key::Character("b".into()))]);
    player.type_text("0");
    player.keys(".");
    player.run_seconds(1);
    assert_eq!(player.generation_and_population(), (60, 46));
}

#[test]
fn a_modifier_that_comes_up_under_another_name_does_not_stick() {
    let mut player = Player::on(Screen::Life);
    for (place, pressed, released) in [
        (KeyCode::AltLeft, Key::Alt, Key::Meta),
        (KeyCode::AltLeft, Key::Meta, Key::Alt),
        (KeyCode::ControlLeft, Key::Control, Key::GroupNext),
        (KeyCode::SuperLeft, Key::Super, Key::Hyper),
        (KeyCode::ShiftLeft, Key::Shift, Key::GroupPrevious),
    ] {
        player.set_key(place, pressed, ButtonState::Pressed);
        player.settle();
        player.set_key(place, released, ButtonState::Released);
        player.press(KeyCode::KeyG);
        player.type_text("1234");
        assert!(player.shows("1,234"), "{place:?}");
        player.press(KeyCode::Escape);
        player.click("Clear");
        player.press_with_ctrl(KeyCode::KeyZ);
        assert_eq!(player.live().len(), 36, "{place:?}");
    }
}

#[test]
fn shortcuts_within_one_frame_keep_their_order() {
    let mut player = blank_canvas();
    player.draw([(0, 0), (1, 0)]);
    let ctrl = |code| [(KeyCode::ControlLeft, Key::Control), (code, Key::Dead(None))];
    player.queue_keys(&ctrl(KeyCode::KeyA));
    player.queue_keys(&[(KeyCode::Delete, Key::Delete)]);
    player.press_together(&ctrl(KeyCode::KeyZ));
    assert_eq!(player.live(), cells([(0, 0), (1, 0)]));
}
