//! Tests of the aids to building patterns: changing phase, paste modes, typed positions, History, the step
//! size and the forecast.

use std::collections::HashSet;

use bevy::prelude::*;

use super::{
    editing::{GLIDER, moved},
    harness::Player,
    life::{blank_canvas, cells},
};
use crate::{
    app::{Screen, screens::life::Forecast},
    life::Cell,
};

const BLOCK: [(i64, i64); 4] = [(-9, 0), (-8, 0), (-9, 1), (-8, 1)];

impl Player {
    fn repeat_click(&mut self, name: &str, times: usize) {
        (0..times).for_each(|_| self.click(name));
    }

    /// Opens the Place and size dialog, types `numbers` into its first fields, and confirms.
    fn type_place(&mut self, numbers: &[&str]) {
        self.press(KeyCode::KeyP);
        for (index, number) in numbers.iter().enumerate() {
            if index > 0 {
                self.press(KeyCode::Tab);
            }
            self.type_text(number);
        }
        self.press(KeyCode::Enter);
    }

    fn ghost(&self) -> Option<HashSet<Cell>> {
        Some(self.resource::<Forecast>().ghost.as_ref()?.cells().collect())
    }
}

#[test]
fn a_floating_glider_goes_forward_and_back_past_its_start_and_lands_as_shown() {
    let mut player = blank_canvas();
    player.draw(BLOCK);
    player.paste("bo$2bo$3o!");
    player.point_at(player.spot(1, 1));
    for (key, times) in [(KeyCode::KeyN, 3), (KeyCode::KeyB, 7)] {
        (0..times).for_each(|_| player.press_with_shift(key));
    }
    player.click_at(player.spot(1, 1));
    assert_eq!(player.live(), cells(moved(&GLIDER, -1, -1).into_iter().chain(BLOCK)));
    assert_eq!(player.generation_and_population().0, 0);
}

#[test]
fn the_selection_or_the_rest_advances_alone_and_only_what_is_known_is_rewound() {
    let (mut player, pentomino) = (blank_canvas(), [(9, 0), (10, 0), (8, 1), (9, 1), (9, 2)]);
    player.draw(GLIDER.into_iter().chain(pentomino));
    player.double_click(9, 1);
    player.repeat_click("Advance these cells", 2);
    assert_eq!(player.generation_and_population(), (0, 5 + 7));
    player.repeat_click("Rewind these cells", 3);
    assert!(player.shows("do not repeat"));
    (0..4).for_each(|_| player.press_with_shift(KeyCode::KeyO));
    assert_eq!(player.live(), cells(moved(&GLIDER, 1, 1).into_iter().chain(pentomino)));
    player.repeat_click("Undo", 4);
    assert_eq!(player.live(), cells(GLIDER.into_iter().chain(pentomino)));
}

#[test]
fn a_paste_goes_to_a_typed_place_in_the_chosen_mode_and_the_next_is_measured_from_it() {
    let mut player = blank_canvas();
    player.draw([(-1, 2), (0, 2)]);
    player.paste("2o!");
    player.click("Paste: Add");
    player.click("Paste: Replace");
    player.type_place(&["0", "2"]);
    player.press(KeyCode::Enter);
    assert_eq!(player.live(), cells([(-1, 2), (1, 2)]));
    player.paste("2o!");
    player.type_place(&["-7", "1,002"]);
    assert!(player.shows("x -7, y 1,002"));
    assert!(player.shows("7 left, 1,000 down from the last"));
}

#[test]
fn a_selection_is_typed_shrunk_moved_inverted_and_kept_alone() {
    let mut player = blank_canvas();
    player.draw(GLIDER.into_iter().chain(BLOCK));
    player.type_place(&["-2", "-3", "0", "9"]);
    assert!(player.shows("a size is at least 1"));
    player.press(KeyCode::Escape);
    player.type_place(&["-2", "-3", "8", "9"]);
    assert!(player.shows("8 × 9, 5 alive"));
    player.click("More for the selection");
    player.click("Shrink the selection to fit");
    assert!(player.shows("x 0, y 0") && player.shows("3 × 3"));
    player.type_place(&["4"]);
    player.press_with_shift(KeyCode::KeyV);
    player.press_with_shift(KeyCode::Delete);
    assert_eq!(player.live(), cells([(4, 0), (6, 0), (4, 1), (5, 1)]));
}

#[test]
fn one_key_records_where_cells_have_been_and_the_same_key_forgets_it() {
    let mut player = blank_canvas();
    player.draw([(0, 0), (1, 0), (2, 0)]);
    player.press_with_shift(KeyCode::KeyH);
    player.press(KeyCode::KeyN);
    player.run_seconds(1);
    player.press(KeyCode::KeyJ);
    player.press(KeyCode::KeyJ);
    player.click_at(player.spot(1, 0));
    assert_eq!((player.rule().as_str(), player.states()), ("LifeHistory", vec![1, 2, 3, 2, 1]));
    player.press_with_shift(KeyCode::KeyH);
    assert_eq!((player.rule().as_str(), player.states()), ("B3/S23", vec![1, 1, 1]));
}

#[test]
fn stepping_and_playing_by_its_period_keeps_a_gun_still() {
    let mut player = Player::on(Screen::Life);
    player.click("Reset");
    let gun = player.live();
    player.press(KeyCode::KeyQ);
    player.wait_for_words("A gun of period 30");
    player.click("Step by its period");
    player.repeat_click("Step", 3);
    player.wait_until(1, |player| player.generation_and_population().0 == 90);
    player.click("Step back");
    player.wait_until(1, |player| player.generation_and_population().0 == 60);
    player.click("Play");
    for _ in 0..40 {
        player.run_frames(1, 2);
        assert!(player.live().is_superset(&gun));
    }
    assert!(player.generation_and_population().0 > 300);
    player.click("Step 30");
    player.click("1");
    assert!(!player.shows("Step 30"));
}

#[test]
fn the_ghost_and_its_words_follow_each_nudge_and_go_with_the_cells() {
    let mut player = blank_canvas();
    player.draw(BLOCK);
    player.paste("bo$2bo$3o!");
    player.point_at(player.spot(1, 1));
    player.wait_for_words("In the end: a glider and a block.");
    assert_eq!(player.ghost(), Some(cells(moved(&GLIDER, 25, 25).into_iter().chain(BLOCK))));
    player.press(KeyCode::ArrowLeft);
    player.click("100 ahead");
    player.type_text("8");
    player.press(KeyCode::Enter);
    player.type_place(&["-1", "0"]);
    player
        .wait_until(0, |player| player.ghost() == Some(cells(moved(&GLIDER, 1, 2).into_iter().chain(BLOCK))));
    player.type_place(&["-13", "-5"]);
    player.wait_until(0, |player| player.shows("In the end") && !player.shows("a glider and a block"));
    player.press(KeyCode::Escape);
    assert_eq!((player.ghost(), player.live()), (None, cells(BLOCK)));
}

#[test]
fn an_apgcode_is_pasted_and_identify_gives_its_figures_and_periods() {
    let mut player = blank_canvas();
    player.paste("xp15_4r4z4r4");
    player.press(KeyCode::KeyQ);
    player.wait_for_words("22.4");
    assert!(player.shows("Period 15: "));
}
