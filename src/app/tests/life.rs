//! Tests of drawing, running and viewing Life by mouse and keyboard, and helpers for the other tests of Life.

use std::collections::HashSet;

use bevy::{input::ButtonState, prelude::*};

use super::harness::Player;
use crate::{
    app::{
        Launch, PatternSource, Screen,
        input::clipboard::Pasted,
        screens::life::{Clock, Editor, LiveCells, Viewpoint},
    },
    life::{Cell, reference},
};

impl Player {
    pub fn generation_and_population(&self) -> (u128, u128) {
        let cells = self.resource::<LiveCells>();
        (cells.generation(), cells.population())
    }

    pub fn live(&self) -> HashSet<Cell> {
        self.resource::<LiveCells>().cells().collect()
    }

    pub fn cell_under(&self, position: Vec2) -> Cell {
        self.resource::<Viewpoint>().view.cell_at(position - self.stage().center())
    }

    /// Pastes `text`, bypassing the system's clipboard, which the tests do not have.
    pub fn paste(&mut self, text: &str) {
        self.app.world_mut().write_message(Pasted(text.to_owned()));
        self.settle();
        self.wait_until(0, |player| !player.shows("Opening"));
    }

    /// Returns the window position of the middle of a cell, on a cleared canvas whose view has not been
    /// moved.
    pub fn spot(&self, x: i8, y: i8) -> Vec2 {
        self.stage().center() + (Vec2::new(x.into(), y.into()) + 0.5) * 16.0
    }
}

pub fn blank_canvas() -> Player {
    let mut player = Player::on(Screen::Life);
    player.click("Clear");
    player
}

fn opening(name: &str, contents: &str) -> Player {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    let mut player = Player::launching(Launch {
        screen: Screen::Life,
        source: Some(PatternSource::File(path)),
        ..default()
    });
    player.wait_until(0, |player| !player.live().is_empty() || player.shows("Could not open"));
    player
}

pub fn cells(places: impl IntoIterator<Item = (i64, i64)>) -> HashSet<Cell> {
    places.into_iter().map(Cell::from).collect()
}

#[test]
fn speed_does_not_depend_on_the_frame_rate() {
    for (frames, ticks_each) in [(180, 1), (60, 3), (15, 12)] {
        let mut player = Player::on(Screen::Life);
        player.run_frames(frames, ticks_each);
        assert_eq!(player.generation_and_population(), (60, 46), "{ticks_each} ticks a frame");
    }
}

#[test]
fn the_slider_goes_from_one_generation_a_second_to_flat_out() {
    let mut player = Player::on(Screen::Life);
    let slider = player.control("Speed");
    player.click_at(Vec2::new(slider.min.x + 1.0, slider.center().y));
    player.run_frames(59, 1);
    assert_eq!(player.generation_and_population().0, 0);
    player.run_frames(121, 1);
    assert_eq!(player.generation_and_population().0, 3);

    player.click_at(Vec2::new(slider.max.x - 1.0, slider.center().y));
    assert!(player.shows("Fastest"));
    player.wait_until(1, |player| player.generation_and_population().0 > 20_000);
}

#[test]
fn a_drawing_is_stepped_played_paused_and_reset() {
    let mut player = blank_canvas();
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    for (x, y) in glider {
        player.click_at(player.spot(x as i8, y as i8));
    }
    assert_eq!(player.live(), cells(glider));

    player.click("Step");
    player.run_seconds(1);
    assert_eq!(player.live(), reference::next_generation(&cells(glider)));
    player.click("Play");
    player.run_frames(21, 1);
    player.click("Pause");
    player.run_seconds(1);
    assert_eq!(player.live(), cells(glider.map(|(x, y)| (x + 2, y + 2))));

    player.click("Reset");
    assert_eq!((player.live(), player.generation_and_population()), (cells(glider), (0, 5)));
}

#[test]
fn a_fast_stroke_has_no_gaps_and_can_be_rubbed_out() {
    let mut player = blank_canvas();
    let path = [player.spot(-20, -10), player.spot(20, -10), player.spot(5, 5)];
    player.drag(MouseButton::Left, &path);
    let across = (-20..=20).map(|x| (x, -10));
    let slant = (0..=15).map(|step| (20 - step, -10 + step));
    assert_eq!(player.live(), cells(across.chain(slant.clone())));

    // The pencil erases when it starts on a live cell.
    player.drag(MouseButton::Left, &[path[0], player.spot(19, -10)]);
    assert_eq!(player.live(), cells(slant));
    player.click("Erase");
    player.drag(MouseButton::Left, &[player.spot(22, -12), player.spot(3, 7)]);
    assert_eq!(player.live(), cells([]));
}

#[test]
fn a_drag_belongs_to_where_it_began() {
    let mut player = blank_canvas();
    let on_panel = Vec2::new(player.stage().max.x + 100.0, player.stage().max.y - 40.0);
    player.drag(MouseButton::Left, &[on_panel, player.spot(0, 0)]);
    player.click_at(on_panel);
    assert_eq!(player.live(), cells([]));

    let before = player.resource::<Viewpoint>().view;
    player.scroll(3.0);
    assert_eq!(player.resource::<Viewpoint>().view, before);
}

#[test]
fn time_waits_for_a_stroke_and_escape_takes_it_back() {
    let mut player = Player::on(Screen::Life);
    let gun = player.live();
    player.point_at(player.spot(0, 12));
    player.set_button(MouseButton::Left, ButtonState::Pressed);
    player.point_at(player.spot(9, 12));
    player.run_seconds(1);
    assert_eq!(player.generation_and_population(), (0, 46));

    player.press(KeyCode::Escape);
    player.point_at(player.spot(9, 15));
    assert_eq!((player.live(), player.screen()), (gun, Screen::Life));
}

#[test]
fn panning_and_zooming_keep_the_cell_under_the_pointer() {
    let mut player = Player::on(Screen::Life);
    let (from, to) = (player.spot(-7, 4) + 3.0, player.spot(11, -9));
    let (gun, cell) = (player.live(), player.cell_under(from));
    player.drag(MouseButton::Right, &[from, to]);
    assert_eq!(player.cell_under(to), cell);
    player.drag(MouseButton::Middle, &[to, from]);
    for notches in [5.0, -40.0] {
        player.scroll(notches);
        assert_eq!(player.cell_under(from), cell);
    }
    let (first, last) = (player.cell_under(player.stage().min), player.cell_under(player.stage().max));
    assert!(last.x - first.x > 400_000, "only {} columns are in view", last.x - first.x);
    // So far out, the left button pans.
    player.drag(MouseButton::Left, &[from, to]);
    assert_eq!(player.live(), gun);

    player.click("Fit");
    let (first, last) = (player.cell_under(player.stage().min), player.cell_under(player.stage().max));
    assert!(first.x < 0 && (36..45).contains(&last.x) && first.y < 0 && last.y >= 9);
}

#[test]
fn nothing_is_lost_to_clear_soup_or_the_library() {
    let mut player = blank_canvas();
    player.drag(MouseButton::Left, &[player.spot(0, 0), player.spot(4, 0)]);
    let drawing = player.live();
    player.click("Random");
    let soup = player.live();
    player.click("Random");
    assert!(soup.len() > 5000 && player.live() != soup && player.resource::<Clock>().is_running());
    player.click("Library");
    player.click("Acorn");
    assert_eq!(player.window().title, "Ninefold - Life - Acorn");
    player.click("Clear");

    for _ in 0..4 {
        player.click("Undo");
    }
    assert_eq!(player.live(), drawing);
    player.click("Redo");
    assert_eq!(player.live(), soup);
}

#[test]
fn a_file_opens_running_in_view_and_under_its_own_name() {
    let mut player = opening(
        "far.rle",
        "#CXRLE Pos=4000000000000000001,-7 Gen=1000\n#C <b>Its</b> notes\nx = 3, y = 1\n3o!",
    );
    assert_eq!(player.window().title, "Ninefold - Life - far.rle");
    player.click("Inspector");
    assert!(player.shows("<b>Its</b> notes") && player.shows("1,000"));
    assert_eq!(player.cell_under(player.stage().center()), Cell::new(4_000_000_000_000_000_002, -7));
    player.run_seconds(1);
    assert_eq!(player.generation_and_population(), (1020, 3));
}

#[test]
fn a_bad_file_is_explained_in_the_window() {
    let mut player = opening("bad.rle", "x = 3, y = 3\nbo$\n2b?!");
    assert!(player.shows("Could not open bad.rle: line 3: unexpected '?'"));
    player.click("Dismiss");
    assert!(!player.shows("Could not open") && player.live().is_empty());
}

#[test]
fn go_to_generation_leaps_far_ahead_and_back() {
    let mut player = Player::on(Screen::Life);
    player.click("Go to generation");
    player.type_text("1e12x");
    assert!(player.shows("Write a whole number"));
    player.press(KeyCode::Backspace);
    player.press(KeyCode::Enter);
    player.wait_until(1, |player| !player.shows("Going to generation"));
    // The gun adds five cells every 30 generations, and has 48 at generation 10.
    assert_eq!(player.generation_and_population(), (1_000_000_000_000, 48 + 5 * (1_000_000_000_000 / 30)));
    player.click("Inspector");
    assert!(player.shows("HashLife engine, using") && !player.resource::<Clock>().is_running());

    player.press(KeyCode::KeyG);
    player.type_text("60");
    player.click("Go");
    player.wait_until(1, |player| !player.shows("Going to generation"));
    assert_eq!(player.generation_and_population(), (60, 46));
}

#[test]
fn on_a_long_way_to_a_generation_one_can_pan_draw_and_cancel() {
    let mut player = blank_canvas();
    player.paste("x = 3, y = 3, rule = B3/S23:T100,100\nbo$2bo$3o!");
    player.wait_until(0, |player| player.live().len() == 5);
    player.press(KeyCode::KeyG);
    player.type_text("2^60");
    player.press(KeyCode::Enter);
    player.run_frames(3, 1);
    // The glider may be anywhere on its diagonal, where a click could rub out one of its cells.
    let (from, to) = (player.spot(4, -4), player.spot(7, -1));
    let cell = player.cell_under(from);
    player.drag(MouseButton::Right, &[from, to]);
    player.click_at(to);
    assert_eq!(player.resource::<Editor>().last_edit().population(), 6);
    assert_eq!(player.cell_under(to), cell);
    assert!(player.shows("Going to"));

    player.click("Cancel");
    let reached = player.generation_and_population().0;
    player.run_seconds(1);
    assert!(reached > 0 && player.generation_and_population().0 == reached);
}

#[test]
fn a_fitted_pattern_stays_in_view_beside_a_panel_until_the_view_is_moved() {
    let mut player = Player::on(Screen::Life);
    let is_all_in_view = |player: &Player| {
        let area = player.resource::<Viewpoint>().view.area(player.stage().size());
        player.live().iter().all(|&cell| area.contains(cell))
    };
    player.resize(800.0, 600.0);
    assert!(is_all_in_view(&player) && player.stage().width() > 500.0);
    player.press(KeyCode::ArrowUp);
    let view = player.resource::<Viewpoint>().view;
    player.click("Inspector");
    assert_eq!(player.resource::<Viewpoint>().view, view);
}
