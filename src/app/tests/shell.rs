//! The menu, and moving between modes.

use bevy::{input::keyboard::Key, prelude::*};

use super::{harness::Player, tictactoe::two_people};
use crate::app::{
    Screen, drawing::cells::Canvas, input::shortcuts::Shortcuts, screens::life::LiveCells, ui::Keymap,
};

#[test]
fn the_mouse_alone_goes_from_the_menu_through_both_modes_and_out() {
    let mut player = Player::on(Screen::Menu);
    assert_eq!(player.window().title, "Ninefold");

    player.click("Tic-tac-toe");
    assert_eq!(player.window().title, "Ninefold - Tic-tac-toe - X to move");
    player.click("Choose the opponent");
    player.click("A friend here");
    player.play(&[0, 3, 1, 4, 2]);
    assert_eq!(player.window().title, "Ninefold - Tic-tac-toe - X wins");

    player.click("Menu");
    assert_eq!(player.window().title, "Ninefold");
    player.click("Life");
    assert_eq!(player.window().title, "Ninefold - Life - Gosper glider gun");
    player.run_frames(90, 1);
    assert_eq!(player.generation_and_population(), (30, 41));

    player.click("Menu");
    player.point_at(player.control("Quit").center());
    assert!(player.app.should_exit().is_none());
    player.click("Quit");
    assert!(player.app.should_exit().is_some());
}

#[test]
fn keys_switch_modes_and_each_is_as_it_was_left() {
    let mut player = two_people();
    player.play(&[4, 0]);
    player.press(KeyCode::Digit1);
    player.run_seconds(1);
    assert_eq!(player.resource::<LiveCells>().generation(), 20);

    player.press(KeyCode::Escape);
    assert_eq!(player.screen(), Screen::Menu);
    // Neither time nor another mode's keys reach a mode that is not showing.
    player.run_seconds(1);
    player.press(KeyCode::KeyC);
    player.press(KeyCode::KeyN);
    player.press(KeyCode::Digit2);
    assert_eq!(player.board(), "O../.X./...");
    player.run_seconds(1);

    player.press(KeyCode::Digit1);
    player.run_seconds(2);
    assert_eq!(player.generation_and_population(), (60, 46));
}

#[test]
fn a_thousand_changes_of_mode_leave_nothing_behind() {
    let mut player = two_people();
    player.play(&[0, 3, 1, 4, 2]);
    let mut tour = || {
        for key in [KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3, KeyCode::Digit6, KeyCode::Escape] {
            player.press(key);
            player.run_frames(5, 1);
        }
        assert_eq!((player.count::<Sprite>(), player.count::<Canvas>()), (0, 1));
        let assets = (player.resource::<Assets<Image>>().len(), player.resource::<Assets<Mesh>>().len());
        (player.app.world().entities().count_spawned(), assets)
    };
    let first = tour();
    assert!((0..200).all(|_| tour() == first));
}

#[test]
fn a_screen_on_which_nothing_moves_asks_for_no_frames() {
    let mut player = Player::on(Screen::Menu);
    player.run_seconds(2);
    assert!(!player.is_resting(), "the soup is alive");
    player.run_seconds(12);
    assert!(player.is_resting(), "an unattended menu");

    player.press(KeyCode::Digit1);
    player.run_seconds(2);
    assert!(!player.is_resting(), "Life is running");
    player.press(KeyCode::Space);
    player.run_seconds(2);
    assert!(player.is_resting(), "Life is paused");

    player.press(KeyCode::Digit2);
    player.play(&[4]);
    player.wait_for_computer();
    player.run_seconds(2);
    assert!(player.is_resting(), "the player is thinking");

    for key in [KeyCode::Digit3, KeyCode::Digit4, KeyCode::Digit5, KeyCode::Digit6] {
        player.press(key);
        player.run_seconds(2);
        assert!(player.is_resting(), "{:?}", player.screen());
    }
}

#[test]
fn help_lists_the_bound_keys_and_escape_closes_it_before_leaving() {
    let mut player = Player::on(Screen::Life);
    player.press_together(&[(KeyCode::ShiftLeft, Key::Shift), (KeyCode::Slash, Key::Character("?".into()))]);
    let lists = |player: &Player, screen, least: usize| {
        let rows = player.resource::<Shortcuts>().of(screen);
        let rows: Vec<_> =
            rows.filter(|row| !row.key_names(player.resource::<Keymap>()).is_empty()).collect();
        rows.len() >= least && rows.iter().all(|row| player.shows(&row.label))
    };
    assert!(lists(&player, Some(Screen::Life), 40));
    assert!(lists(&player, None, 6));
    player.press(KeyCode::KeyC);
    assert!(!player.live().is_empty(), "keys do not reach under a dialog");

    player.press(KeyCode::Escape);
    assert!(!player.shows("Everywhere") && player.screen() == Screen::Life);
    player.press(KeyCode::Digit2);
    player.press(KeyCode::F1);
    assert!(lists(&player, Some(Screen::TicTacToe), 13));
    player.click("Close");
    assert!(!player.shows("Everywhere"));
}

#[test]
fn settings_change_the_theme_and_the_size_of_controls() {
    let mut player = Player::on(Screen::Menu);
    let brightness = |player: &Player| player.resource::<ClearColor>().luminance();
    assert!(brightness(&player) < 0.1);
    player.click("Settings");
    player.click("Light");
    assert!(brightness(&player) > 0.7);
    let normal = player.control("Close").height();
    player.click("Large");
    assert!(player.control("Close").height() > 1.2 * normal);
}

#[test]
fn every_control_is_in_reach_from_a_small_window_to_4k() {
    for (width, height) in [(800.0, 600.0), (3840.0, 2160.0)] {
        let mut player = Player::on(Screen::Menu);
        player.resize(width, height);
        player.control("Quit");
        player.click("Life");
        let row = player.control("Menu").center().y;
        for name in
            ["Library", "Pause", "Step", "Reset", "Erase", "Random", "Clear", "Why?", "Redo", "Inspector"]
        {
            assert!(
                (player.control(name).center().y - row).abs() < 1.0,
                "{name} is on another row at {width}"
            );
        }
        player.control("Fit");
        player.click("Menu");
        player.click("Tic-tac-toe");
        player.control("Moves");
        player.play(&[8]);
        assert_eq!(player.board(), ".../.../..X");
    }
}

#[test]
fn a_dialog_ends_with_its_screen() {
    let mut player = two_people();
    player.click("Choose the game");
    player.click("Another board…");
    assert!(player.shows("In a row"));
    player.drop_file("assets/patterns/acorn.rle".as_ref());
    player.wait_for_title("Acorn");
    assert!(!player.shows("In a row"));
    player.press(KeyCode::Digit2);
    assert!(!player.shows("In a row"));
}
