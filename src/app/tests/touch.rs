//! Fingers and trackpads, and the screen of a phone.

use bevy::{
    input::{
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase::{self, Canceled, Ended, Moved, Started},
    },
    prelude::*,
};

use super::{
    editing::GLIDER,
    harness::Player,
    life::{blank_canvas, cells},
    tictactoe::two_people,
};
use crate::{
    app::{
        Screen,
        screens::{
            lessons::{Attempt, view_of},
            life::{Editor, Viewpoint},
        },
    },
    tictactoe::Square,
};

impl Player {
    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.queue_touch(id, phase, position);
        self.settle();
    }

    /// It is over within one frame.
    pub fn tap_at(&mut self, position: Vec2) {
        self.queue_touch(0, Started, position);
        self.touch(0, Ended, position);
    }

    pub fn tap(&mut self, name: &str) {
        self.tap_at(self.control(name).center());
    }

    pub fn on_phone(mut self) -> Self {
        self.resize(390.0, 844.0);
        self.tap_at(Vec2::ONE);
        self
    }

    fn scale(&self) -> f64 {
        self.resource::<Viewpoint>().view.scale()
    }
}

#[test]
fn one_finger_draws_by_tapping_and_by_dragging() {
    let mut player = blank_canvas().on_phone();
    for (x, y) in GLIDER.into_iter().take(2) {
        player.tap_at(player.spot(x as i8, y as i8));
    }
    for (phase, x) in [(Started, 0), (Moved, 2), (Ended, 2)] {
        player.touch(7, phase, player.spot(x, 2));
    }
    assert_eq!(player.live(), cells(GLIDER));
}

#[test]
fn two_fingers_pan_and_pinch_and_leave_no_cell_even_if_the_first_had_moved() {
    for slip in [0.0, 40.0] {
        let mut player = blank_canvas().on_phone();
        let (middle, half) = (player.spot(0, 0), Vec2::X * 50.0);
        let (cell, revision) = (player.cell_under(middle), player.resource::<Editor>().revision());
        player.touch(1, Started, middle - half - Vec2::Y * slip);
        player.touch(1, Moved, middle - half);
        player.touch(2, Started, middle + half);
        let moved = middle + Vec2::new(20.0, 90.0);
        player.touch(1, Moved, moved - 2.0 * half);
        player.touch(2, Moved, moved + 2.0 * half);
        player.touch(1, Ended, moved - 2.0 * half);
        // The one that is lifted last has no stroke of its own.
        player.touch(2, Moved, moved);
        player.touch(2, Ended, moved);
        assert_eq!((player.live().len(), player.resource::<Editor>().revision()), (0, revision));
        assert_eq!((player.cell_under(moved), player.scale().round()), (cell, 32.0));
    }
}

#[test]
fn a_finger_carries_a_stamp_and_puts_it_down_where_it_is_lifted() {
    let mut player = blank_canvas().on_phone();
    player.paste("3o!");
    player.paste("2o$2o!");
    for phase in [Started, Moved] {
        player.touch(0, phase, player.spot(-5, if phase == Started { -9 } else { -6 }));
    }
    assert_eq!(player.live().len(), 3);
    player.touch(0, Ended, player.spot(-5, -6));
    assert!(player.live().contains(&player.cell_under(player.spot(-5, -6))));
    assert_eq!(player.live().len(), 7);
}

#[test]
fn a_trackpad_pans_where_a_wheel_zooms() {
    let mut player = blank_canvas();
    let (at, swipe) = (player.spot(0, 0), Vec2::new(48.0, -32.0));
    let cell = player.cell_under(at);
    player.point_at(at);
    let window = player.window_entity();
    player.send(MouseWheel { unit: MouseScrollUnit::Pixel, x: swipe.x, y: swipe.y, window, phase: Moved });
    player.settle();
    assert_eq!((player.cell_under(at + swipe), player.scale()), (cell, 16.0));
}

#[test]
fn a_tap_plays_a_large_square_and_only_chooses_a_small_one() {
    let mut player = two_people().on_phone();
    player.tap_at(player.place_of(Square::new(1, 1)));
    player.touch(0, Started, player.place_of(Square::new(0, 0)));
    player.touch(0, Canceled, player.place_of(Square::new(0, 0)));
    assert_eq!(player.board(), ".../.X./...");

    for name in ["More", "Choose the game", "Gomoku", "Less"] {
        player.tap(name);
    }
    for square in [Square::new(7, 8), Square::new(7, 7)] {
        player.tap_at(player.place_of(square));
    }
    assert_eq!(player.session().game().moves(), []);
    player.tap("Play H8");
    for _ in 0..2 {
        player.tap_at(player.place_of(Square::new(0, 14)));
    }
    assert_eq!(player.session().game().moves(), [Square::new(7, 7), Square::new(0, 14)]);
}

#[test]
fn in_the_duel_the_first_tap_shows_what_would_happen() {
    let mut player = Player::on(Screen::Duel);
    let (before, square) = (player.duel(), Square::new(4, 4));
    player.tap_at(Vec2::ONE);
    player.tap_at(player.place_of(square));
    assert!(player.shows("will be born"));
    assert_eq!(player.duel(), before);
    player.tap_at(player.place_of(square));
    assert_eq!(player.duel(), before.play(square));
}

#[test]
fn a_pinch_in_a_challenge_zooms_and_marks_nothing() {
    let mut player = Player::on(Screen::Challenges).on_phone();
    let view = |player: &Player| view_of(player.resource(), player.resource());
    let (whole, cell) = (view(&player), *player.resource::<Attempt>().exercise().scene.area.first().unwrap());
    let at = player.stage().center() + whole.centre_of(cell);
    player.touch(1, Started, at);
    player.touch(1, Moved, at + 12.0);
    assert!(!player.resource::<Attempt>().marks.is_empty());
    player.touch(2, Started, at + 60.0);
    player.touch(2, Moved, at + 80.0);
    assert!(view(&player).scale() > whole.scale());
    assert!(player.resource::<Attempt>().marks.is_empty());
}

#[test]
fn on_a_phone_or_a_tablet_every_control_takes_a_finger_and_the_stage_keeps_most_of_the_screen() {
    let mut player = Player::on(Screen::Menu).on_phone();
    for (width, height) in [(390.0, 844.0), (844.0, 390.0), (820.0, 1180.0), (1180.0, 820.0)] {
        player.resize(width, height);
        for name in ["Life", "Tic-tac-toe", "Learn", "Challenges", "Puzzles", "Duel"] {
            player.tap(name);
            for control in player.controls() {
                let is_whole = control.min.x >= 0.0 && control.max.x <= width;
                assert!(is_whole && control.size().min_element() > 43.9, "{name} at {width}: {control:?}");
            }
            let share = player.stage().size() / Vec2::new(width, height);
            assert!(share.max_element() > 0.7, "{name} at {width}: {share}");
            player.tap("Menu");
        }
    }
}
