//! Work that outlasts a frame. The jobs run in slices here, so none of them ends between two frames.

use std::time::Duration;

use bevy::{input::keyboard::Key, prelude::*};

use super::{harness::Player, life::blank_canvas};
use crate::{
    app::{
        Screen,
        screens::{
            life::{Clock, EngineRunner, LiveCells, PendingEdit},
            tictactoe::CoachAnswers,
        },
    },
    life::{Bounds, Engine, Pattern, Universe},
};

/// A paused row of blinkers, so far apart that each is a long chain of nodes. All are selected.
fn selected_blinkers() -> Player {
    let mut player = blank_canvas();
    player.paste(&format!("x = 0, y = 0\n{}!", "3o1000000000b\n".repeat(20_000)));
    player.press_with_ctrl(KeyCode::KeyA);
    player.run_jobs_in_slices();
    player
}

impl Player {
    fn size(&self) -> (u64, u64) {
        let Bounds { width, height, .. } = self.resource::<LiveCells>().bounds().unwrap();
        (width, height)
    }

    /// One frame is enough for the key, and too little for the work.
    fn start_turning(&mut self) {
        self.queue_keys(&[(KeyCode::KeyT, Key::Dead(None))]);
        self.run_frames(1, 0);
    }
}

#[test]
fn a_long_edit_shows_progress_and_what_is_asked_meanwhile_follows_it() {
    let mut player = selected_blinkers();
    let (width, _) = player.size();
    player.start_turning();
    assert!(player.shows("Turning…"));
    assert_eq!(player.size(), (width, 1));
    player.press_with_ctrl(KeyCode::KeyZ);
    player.wait_until(0, |player| !player.resource::<PendingEdit>().is_running());
    assert_eq!(player.size(), (width, 1));
    player.click("Redo");
    assert_eq!(player.size(), (1, width));
}

#[test]
fn shortcuts_behind_a_long_edit_keep_their_order() {
    let mut player = selected_blinkers();
    let size = player.size();
    player.start_turning();
    player.queue_keys(&[(KeyCode::ControlLeft, Key::Control), (KeyCode::KeyZ, Key::Dead(None))]);
    player.press(KeyCode::Delete);
    player.wait_until(0, |player| !player.resource::<PendingEdit>().is_running());
    // Undo has dropped the selection, so there was nothing to delete.
    assert_eq!(player.size(), size);
}

#[test]
fn going_to_a_generation_waits_while_another_screen_is_showing() {
    let mut player = blank_canvas();
    player.paste("x = 3, y = 3, rule = B3/S23:T100,100\nbo$2bo$3o!");
    player.press(KeyCode::KeyG);
    player.type_text("2^60");
    player.press(KeyCode::Enter);
    assert!(player.shows("Going to"));
    player.press(KeyCode::Digit2);
    player.wait_until(0, |player| !player.shows("Going to"));
    player.press(KeyCode::Digit1);
    player.wait_for_words("Going to");
}

#[test]
fn a_long_edit_that_is_cancelled_leaves_the_cells_and_the_selection() {
    let mut player = selected_blinkers();
    let size = player.size();
    player.start_turning();
    player.press(KeyCode::Escape);
    assert!(!player.shows("Turning…"));
    player.run_seconds(1);
    assert_eq!((player.size(), player.screen()), (size, Screen::Life));
    player.control("Cut");
}

#[test]
fn pause_stops_at_the_generation_on_screen_however_far_the_engine_has_run() {
    for is_sliced in [false, true] {
        let mut player = Player::on(Screen::Life);
        player.click("Random");
        let start = Pattern::clone(player.resource::<LiveCells>());
        if is_sliced {
            player.run_jobs_in_slices();
        }
        for _ in 0..12 {
            player.press(KeyCode::BracketRight);
        }
        player.wait_until(1, |player| player.generation_and_population().0 > 0);
        player.press(KeyCode::Space);
        let paused_at = player.generation_and_population().0;
        player.run_seconds(1);
        assert!(!player.resource::<Clock>().is_running());
        assert_eq!(player.generation_and_population().0, paused_at);

        player.press(KeyCode::KeyN);
        player.wait_until(1, |player| player.generation_and_population().0 != paused_at);
        let mut expected = Universe::from_pattern(&start, Engine::Auto).unwrap();
        expected.advance(paused_at + 1).unwrap();
        assert_eq!(player.generation_and_population().0, paused_at + 1);
        assert!(player.live() == expected.to_pattern().cells().collect());
    }
}

#[test]
fn a_leap_goes_on_between_frames() {
    let mut player = Player::on(Screen::Life);
    player.press(KeyCode::KeyG);
    player.type_text("1e12");
    player.waits_for_jobs = false;
    player.queue_keys(&[(KeyCode::Enter, Key::Enter)]);
    for _ in 0..5 {
        if player.resource::<EngineRunner>().leap().is_none() {
            player.app.update();
        }
    }
    player.resource::<EngineRunner>().leap().unwrap().job.wait_for(Duration::from_mins(2));
    player.app.update();
    assert_eq!(player.generation_and_population().0, 1_000_000_000_000);
}

#[test]
fn each_task_is_answered_by_a_worker_that_shares_no_memory() {
    let mut player = Player::on(Screen::TicTacToe);
    player.run_jobs_in_slices();
    player.wait_for_strength();
    player.click("Analysis");
    player.wait_for_words("all proved");
    while player.session().position().outcome().is_none() {
        let square = player.hinted_square();
        player.click_at(player.place_of(square));
        player.wait_for_computer();
    }
    player.wait_until(0, |player| player.resource::<CoachAnswers>().summary().is_some());

    player.press(KeyCode::Digit5);
    player.click("Puzzle of the day");
    player.wait_until(0, |player| !player.shows("Setting today"));
    player.solve_puzzle();

    player.press(KeyCode::Digit3);
    player.press(KeyCode::Space);
    player.wait_for_words("still unmarked");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("r.rle"), "b2o$2o$bo!").unwrap();
    player.drop_file(&folder.path().join("r.rle"));
    player.wait_for_title("r.rle");
    player.press(KeyCode::KeyK);
    player.wait_for_words("8 × block");
    player.choose_from_file_menu("Export a picture…");
    player.click("Export…");
    player.click("Save");
    player.wait_for_words("Exported r.gif.");
}
