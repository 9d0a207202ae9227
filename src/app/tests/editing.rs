//! Tests of lines, selections, pasting and stamping, and going back in time.

use std::collections::HashSet;

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
};

use super::{
    harness::Player,
    life::{blank_canvas, cells},
};
use crate::{
    app::{
        Screen,
        input::clipboard::ClipboardWriter,
        screens::life::{Clock, LiveCells},
    },
    life::Cell,
};

pub const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

impl Player {
    pub fn draw(&mut self, places: impl IntoIterator<Item = (i64, i64)>) {
        self.click("Draw");
        for (x, y) in places {
            self.click_at(self.spot(x as i8, y as i8));
        }
    }

    pub fn double_click(&mut self, x: i8, y: i8) {
        self.click("Select");
        self.click_at(self.spot(x, y));
        self.click_at(self.spot(x, y));
    }

    pub fn drag_between(&mut self, (x, y): (i8, i8), (to_x, to_y): (i8, i8)) {
        self.drag(MouseButton::Left, &[self.spot(x, y), self.spot(to_x, to_y)]);
    }
}

pub fn moved(places: &[(i64, i64)], right: i64, down: i64) -> Vec<(i64, i64)> {
    places.iter().map(|&(x, y)| (x + right, y + down)).collect()
}

#[test]
fn a_line_is_only_its_last_position_and_one_undo() {
    let mut player = blank_canvas();
    player.click("Line");
    player.drag(MouseButton::Left, &[player.spot(0, 0), player.spot(9, -7), player.spot(4, 4)]);
    assert_eq!(player.live(), cells((0..5).map(|step| (step, step))));
    player.click("Undo");
    assert_eq!(player.live(), cells([]));
}

#[test]
fn a_rectangle_is_dragged_turned_flipped_and_deleted_and_each_is_undone() {
    let mut player = blank_canvas();
    player.draw(GLIDER.into_iter().chain([(-9, 0)]));
    player.click("Select");
    player.drag_between((2, 2), (0, 0));
    assert!(player.shows("3 × 3"));
    let mut seen = vec![player.live()];
    let mut expect = |player: &Player, glider: [(i64, i64); 5]| {
        assert_eq!(player.live(), cells(moved(&glider, 5, -4).into_iter().chain([(-9, 0)])));
        seen.push(player.live());
    };
    player.drag_between((1, 1), (6, -3));
    expect(&player, GLIDER);
    player.click("Turn");
    expect(&player, GLIDER.map(|(x, y)| (2 - y, x)));
    player.click("Flip left to right");
    expect(&player, GLIDER.map(|(x, y)| (y, x)));
    player.press(KeyCode::KeyY);
    expect(&player, GLIDER.map(|(x, y)| (y, 2 - x)));
    player.click("Delete");
    assert_eq!(player.live(), cells([(-9, 0)]));

    for before in seen.iter().rev() {
        player.click("Undo");
        assert_eq!(&player.live(), before);
    }
}

#[test]
fn an_object_passes_over_another_and_leaves_it_whole() {
    let (mut player, block) = (blank_canvas(), [(6, 1), (7, 1), (6, 2), (7, 2)]);
    player.draw(GLIDER.into_iter().chain(block));
    player.double_click(1, 0);
    for _ in 0..11 {
        player.press(KeyCode::ArrowRight);
    }
    assert_eq!(player.live(), cells(moved(&GLIDER, 11, 0).into_iter().chain(block)));

    // Escape puts back what is being carried, and does not leave the mode.
    let before = player.live();
    player.point_at(player.spot(12, 1));
    player.set_button(MouseButton::Left, ButtonState::Pressed);
    player.point_at(player.spot(-5, 5));
    assert_eq!(player.live(), cells(block));
    player.press(KeyCode::Escape);
    assert_eq!((player.live(), player.screen()), (before, Screen::Life));
}

#[test]
fn a_paste_is_a_ghost_until_it_is_put_down_as_it_was_turned() {
    let mut player = blank_canvas();
    player.draw([(-9, 0)]);
    player.paste("x = 3, y = 3\nbo$2bo$3o!");
    player.point_at(player.spot(3, 3));
    player.press(KeyCode::KeyT);
    assert!(player.shows("Click or press Enter") && player.live() == cells([(-9, 0)]));
    player.click_at(player.spot(8, -5));
    let turned = GLIDER.map(|(x, y)| (2 - y, x));
    assert_eq!(player.live(), cells(moved(&turned, 7, -6).into_iter().chain([(-9, 0)])));

    let before = player.live();
    player.paste("x = 3, y = 1, rule = Seeds\n3o!");
    assert!(player.shows("It was made for B2/S"));
    player.press(KeyCode::Escape);
    assert!(!player.shows("Click or press Enter") && player.live() == before);
}

#[test]
fn a_hexagonal_oscillator_survives_turns_and_flips_and_six_turns_bring_it_back() {
    let mut player = blank_canvas();
    player.paste("xp12_387/b2s34h");
    player.wait_for_title("xp12_387");
    player.press_with_ctrl(KeyCode::KeyA);
    let code = |player: &Player| crate::life::analysis::apgcode_of(player.resource::<LiveCells>());
    let (start, start_code) = (player.live(), code(&player).unwrap());
    for turns in 1..=6 {
        player.press(KeyCode::KeyT);
        assert_eq!((code(&player).as_ref(), player.live() == start), (Some(&start_code), turns == 6));
    }
    for flip in [KeyCode::KeyX, KeyCode::KeyY] {
        let before = player.live();
        player.press(flip);
        assert!(code(&player).as_ref() == Some(&start_code) && player.live() != before);
    }
}

#[test]
fn the_library_is_searched_and_stamped_from_by_keyboard_or_mouse() {
    let mut player = blank_canvas();
    player.click("Library");
    player.click("Search");
    player.type_text("c/7 EPPSTEIN");
    assert!(player.shows("Weekender") && !player.shows("Loafer"));
    player.press(KeyCode::F1);
    player.click("Close");
    player.click("Stamp weekender into the pattern");
    player.press(KeyCode::ArrowUp);
    player.press(KeyCode::Enter);
    assert_eq!((player.live().len(), player.window().title.as_str()), (36, "Ninefold - Life - Untitled"));
}

#[test]
fn a_cut_deletes_nothing_if_the_copy_fails() {
    let mut player = blank_canvas();
    player.app.insert_resource(ClipboardWriter(|_, done| done(Err("it is locked".to_owned()))));
    player.draw(GLIDER);
    player.double_click(1, 0);
    player.click("Cut");
    player.wait_for_words("Nothing was copied: it is locked.");
    assert_eq!(player.live(), cells(GLIDER));
}

#[test]
fn a_cut_takes_only_the_selection_and_a_fill_drops_what_is_in_hand() {
    let mut player = blank_canvas();
    player.draw(GLIDER.into_iter().chain([(-9, 0)]));
    player.double_click(1, 0);
    player.click("Cut");
    player.wait_for_words("Copied, as text");
    assert_eq!(player.live(), cells([(-9, 0)]));

    player.paste("3o!");
    player.press_with_ctrl(KeyCode::KeyR);
    player.click("Fill");
    assert!(player.live().len() > 200 && !player.shows("Click or press Enter"));
}

#[test]
fn a_paste_that_arrives_in_mid_stroke_keeps_the_stroke() {
    let mut player = blank_canvas();
    player.draw([(-9, 0)]);
    player.point_at(player.spot(0, 0));
    player.set_button(MouseButton::Left, ButtonState::Pressed);
    player.point_at(player.spot(2, 0));
    player.paste("3o!");
    assert_eq!(player.live(), cells([(-9, 0), (0, 0), (1, 0), (2, 0)]));
}

#[test]
fn a_random_fill_has_its_symmetry_and_comes_again_from_its_seed() {
    let fill = |seed: &str| {
        let mut player = blank_canvas();
        player.click("Select");
        player.drag_between((-10, -6), (10, 6));
        player.click("Random fill");
        for _ in 0..6 {
            player.press(KeyCode::Backspace);
        }
        player.type_text(seed);
        player.click("Half turn");
        player.click("Fill");
        player.live()
    };
    let soup = fill("7");
    assert!(
        soup.len() > 60
            && soup.iter().all(|cell| cell.x.abs() <= 10 && soup.contains(&Cell::new(-cell.x, -cell.y)))
    );
    assert!(soup == fill("7") && soup != fill("8"));
}

#[test]
fn stepping_back_and_scrubbing_give_the_cells_that_were_there_as_far_as_the_last_edit() {
    let mut player = Player::on(Screen::Life);
    player.run_seconds(1);
    player.click_at(player.spot(0, 12));
    let mut seen: Vec<HashSet<Cell>> = vec![player.live()];
    for _ in 0..40 {
        player.run_frames(3, 1);
        seen.push(player.live());
    }
    let expect = |player: &mut Player, generation: u128| {
        player.wait_until(0, |player| !player.shows("Going to"));
        player.run_frames(3, 1);
        assert_eq!(player.generation_and_population().0, generation);
        assert_eq!(player.live(), seen[generation as usize - 20]);
    };
    player.click("Step back");
    expect(&mut player, 59);
    let timeline = player.control("Timeline");
    for (x, generation) in [(timeline.center().x, 40), (timeline.max.x - 1.0, 60), (timeline.min.x + 1.0, 20)]
    {
        player.click_at(Vec2::new(x, timeline.center().y));
        expect(&mut player, generation);
    }
    player.press(KeyCode::KeyB);
    expect(&mut player, 20);
    // A tap on a touchpad is over within a frame.
    player.point_at(timeline.center());
    player.set_button(MouseButton::Left, ButtonState::Pressed);
    player.set_button(MouseButton::Left, ButtonState::Released);
    player.settle();
    expect(&mut player, 40);

    // Play goes on from where the timeline was clicked, even before the cells are there.
    player.queue_keys(&[(KeyCode::KeyB, Key::Dead(None))]);
    player.waits_for_jobs = false;
    player.press(KeyCode::Space);
    player.waits_for_jobs = true;
    player.wait_until(0, |player| player.resource::<Clock>().is_running());
    assert_eq!(player.generation_and_population().0, 39);

    // Undoing the edit opens the time before it again.
    player.click("Undo");
    player.press(KeyCode::KeyB);
    player.run_frames(3, 1);
    assert_eq!(player.generation_and_population().0, 19);
}

#[test]
fn a_step_back_from_a_trillion_generations_is_exact() {
    let mut player = Player::on(Screen::Life);
    player.press(KeyCode::KeyG);
    player.type_text("999999999991");
    player.press(KeyCode::Enter);
    player.wait_until(1, |player| player.generation_and_population().0 == 999_999_999_991);
    player.click("Step back");
    player.wait_until(1, |player| player.generation_and_population().0 == 999_999_999_990);
    assert_eq!(player.generation_and_population().1, 36 + 5 * (999_999_999_990 / 30));
}

#[test]
fn two_gliders_are_collided_stepped_back_shifted_and_collided_again() {
    let oncoming = GLIDER.map(|(x, y)| (9 - x, 9 - y));
    let mut player = blank_canvas();
    player.draw(GLIDER.into_iter().chain(oncoming));
    player.click("Play");
    player.run_seconds(2);
    let first = player.live();
    let timeline = player.control("Timeline");
    player.click_at(Vec2::new(timeline.min.x + 1.0, timeline.center().y));
    player.double_click(1, 0);
    player.press(KeyCode::ArrowRight);
    player.click("Play");
    player.run_seconds(2);
    let shifted = cells(moved(&GLIDER, 1, 0).into_iter().chain(oncoming));
    let expected = (0..40).fold(shifted, |cells, _| crate::life::reference::next_generation(&cells));
    assert_eq!((player.live(), player.generation_and_population().0), (expected, 40));
    assert!(first.len() != 10);
}
