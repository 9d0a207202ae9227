//! Tests of drawing and editing on hexagons and triangles, and of the tools that change many states at once.

use bevy::prelude::*;

use super::{
    harness::Player,
    life::{blank_canvas, cells},
};
use crate::{
    app::screens::life::{LiveCells, Viewpoint},
    life::{Cell, Pattern},
};

const TRIANGLES: &str = "R1,C2,S3-5,B4,NL";

impl Player {
    /// Returns the window position of the middle of a cell, whatever its shape and the view.
    pub fn middle_of(&self, x: i64, y: i64) -> Vec2 {
        self.stage().center() + self.resource::<Viewpoint>().view.centre_of(Cell::new(x, y))
    }

    fn pattern(&self) -> Pattern {
        Pattern::clone(self.resource::<LiveCells>())
    }
}

fn canvas_with(rule: &str, rows: &str) -> Player {
    let mut player = blank_canvas();
    player.paste(&format!("x = 0, y = 0, rule = {rule}\n{rows}"));
    player
}

#[test]
fn a_click_draws_the_hexagon_or_the_triangle_that_is_under_it() {
    let mut player = canvas_with("B2/S34H", "o!");
    let origin = player.middle_of(0, 0);
    // The six neighbours lie round the first cell at equal distances.
    for sixth in 0_u8..6 {
        player.click_at(origin + Vec2::from_angle(f32::from(sixth) * 60_f32.to_radians()) * 16.0);
    }
    assert_eq!(player.live(), cells([(0, 0), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]));

    // The first triangle points down, so it is wide at the top, and its neighbours are wide at the bottom.
    let mut player = canvas_with(TRIANGLES, "o!");
    let origin = player.middle_of(0, 0);
    player.click_at(origin + Vec2::new(5.0, 8.0));
    assert_eq!(player.live(), cells([(0, 0), (1, 0)]));
    player.click_at(origin + Vec2::new(8.0, -9.0));
    assert_eq!(player.live(), cells([(1, 0)]));
}

#[test]
fn turning_and_moving_a_selection_leave_its_behaviour_as_it_was() {
    for rule in ["B2/S34H", TRIANGLES] {
        let mut player = canvas_with(rule, "5o$2ob3o$b4o$o2b2o!");
        let future =
            |player: &Player| [1, 2, 5].map(|time| player.pattern().after(time).unwrap().population());
        let (before, start) = (future(&player), player.pattern().at_origin().unwrap());
        player.run_command("Select all");
        for turn in 1..=6 {
            player.click("Turn");
            player.press(if turn % 2 == 0 { KeyCode::ArrowRight } else { KeyCode::ArrowDown });
            assert_eq!(future(&player), before, "{rule}");
            assert_eq!(player.pattern().at_origin().unwrap() == start, turn == 6, "{rule}");
        }
    }
}

#[test]
fn a_flood_fill_stays_inside_a_closed_shape_and_refuses_an_open_one() {
    let mut player = canvas_with("Life", "5o$o3bo$o3bo$5o!");
    assert!(!player.has_control("Flood fill"));
    player.choose_from_file_menu("Flood fill");
    player.click_at(player.middle_of(7, 1));
    player.wait_until(0, |player| player.shows("not closed in"));
    player.click_at(player.middle_of(2, 1));
    player.wait_until(0, |player| player.live().len() == 20);
    player.click("Undo");
    assert_eq!(player.live().len(), 14);
}

#[test]
fn a_selection_is_recoloured_and_the_trail_is_cleared_without_the_other_marks() {
    let mut player = canvas_with("LifeHistory", "ABDA2.AB!");
    player.click("Select");
    player.drag(MouseButton::Left, &[player.middle_of(0, -1), player.middle_of(4, 1)]);
    player.click("3 marked, alive");
    player.click("More for the selection");
    player.click("Recolour to the chosen state");
    assert_eq!(player.states(), [3, 2, 4, 3, 1, 2]);
    player.click("Let go");
    player.click("Clear the trail");
    assert_eq!(player.states(), [3, 4, 3, 1]);
}

#[test]
fn why_explains_hexagons_triangles_and_wires() {
    for (rule, rows, words) in [
        ("B2/S34H", "2o!", "This dead cell has 2 live neighbours. Under this rule it comes to life."),
        (TRIANGLES, "3o$o!", "This dead cell has 4 live neighbours. Under this rule it comes to life."),
        ("WireWorld", "BA$.C!", "This wire touches 1 head."),
    ] {
        let mut player = canvas_with(rule, rows);
        player.click("Why?");
        player.point_at(player.middle_of(1, 1));
        assert!(player.shows(words), "{rule}");
    }
}
