//! The viewer, called as its element calls it.

use super::*;
use crate::life::library;

fn glider_with(script: &str) -> Viewer {
    Viewer::open(format!("x = 3, y = 3\nbo$2bo$3o!\n#C [[ {script} ]]").as_bytes()).unwrap()
}

impl Viewer {
    /// Runs without letting time pass, until the generation that is due has been reached.
    fn catch_up(&mut self) -> String {
        while self.playback.is_behind() {
            self.run(0.0).unwrap();
        }
        self.generation()
    }

    fn frame(&mut self) -> String {
        self.run(0.1).unwrap();
        self.catch_up()
    }

    /// Returns which pixels of a square canvas have the colour of a live cell.
    fn live_pixels(&mut self, side: u16) -> Vec<bool> {
        let pixels = self.draw(side, side, 1.0, true).unwrap();
        pixels.chunks(4).map(|pixel| pixel[..3] == Colours::USUAL.live).collect()
    }
}

#[test]
fn steps_forward_and_back_show_the_same_cells_as_a_plain_run() {
    let acorn: Pattern = "bo$3bo$2o2b3o!".parse().unwrap();
    let mut viewer = Viewer::open(acorn.to_string().as_bytes()).unwrap();
    viewer.go_to("1,000").unwrap();
    viewer.catch_up();
    for (is_forward, generation) in [(false, 999), (false, 998), (true, 999)] {
        viewer.step(is_forward).unwrap();
        viewer.catch_up();
        assert_eq!(
            viewer.shown_text().unwrap().parse::<Pattern>().unwrap(),
            acorn.after(generation).unwrap()
        );
    }
    viewer.reset().unwrap();
    viewer.step(false).unwrap();
    assert_eq!(viewer.catch_up(), "0");
    assert!(viewer.go_to("soon").unwrap_err().contains("whole number"));
}

#[test]
fn a_gun_reaches_a_billion_generations() {
    let mut viewer = Viewer::open(library::named("Gosper glider gun").to_string().as_bytes()).unwrap();
    viewer.go_to("1e9").unwrap();
    assert_eq!((&*viewer.catch_up(), &*viewer.population()), ("1,000,000,000", "166,666,713"));
    assert!(viewer.identify().starts_with("A gun of period 30"));
}

#[test]
fn a_script_sets_the_pace_and_stops_or_loops_at_exactly_its_generation() {
    assert!(!glider_with("GPS 10").is_busy());
    let mut viewer = glider_with("AUTOSTART GPS 10 STEP 7 STOP 16");
    assert_eq!([(); 4].map(|()| viewer.frame()), ["7", "14", "16", "16"]);
    viewer.play(true).unwrap();
    assert_eq!(viewer.frame(), "23");

    let mut viewer = glider_with("AUTOSTART GPS 10 LOOP 3");
    assert_eq!([(); 5].map(|()| viewer.frame()), ["1", "2", "0", "1", "2"]);
}

#[test]
fn cells_are_drawn_where_the_script_asks_and_only_when_something_has_changed() {
    let mut viewer = glider_with("ZOOM 10 X 1 Y 0 LABEL 1 1 10 \"<b>\"");
    let live = viewer.live_pixels(50);
    let rows = [15, 25, 35].map(|y| [5, 15, 25].map(|x| u8::from(live[50 * y + x])));
    assert_eq!(rows, [[0, 1, 0], [0, 0, 1], [1, 1, 1]]);
    assert_eq!((viewer.labels(), &viewer.label_places()[..2]), (vec!["<b>".to_owned()], &[-10.0, 0.0][..]));
    assert_eq!(viewer.draw(50, 50, 1.0, true), None);
    assert_eq!(viewer.draw(50, 50, 1.0, false).unwrap()[..3], Colours::LIGHT.dead);
}

#[test]
fn a_ship_stays_in_view_unless_its_script_fixes_the_view() {
    for (script, stays) in [("TRACK 1/4 1/4", true), ("AUTOFIT", true), ("", true), ("ZOOM 8", false)] {
        let mut viewer = glider_with(script);
        viewer.live_pixels(100);
        viewer.go_to("400").unwrap();
        viewer.catch_up();
        assert_eq!(viewer.live_pixels(100).contains(&true), stays, "{script}");
    }
}

#[test]
fn the_view_of_a_link_is_kept_if_it_shows_the_cells() {
    let mut viewer = glider_with("");
    viewer.set_view(&[4.0, -2.0, 0.25, 0.5, 8.0], 800.0, 600.0);
    viewer.live_pixels(200);
    assert_eq!(viewer.view(), [4.0, -2.0, 0.25, 0.5, 8.0]);
    viewer.set_view(&[40.0, 0.0, 0.0, 0.0, 8.0], 800.0, 600.0);
    assert!(viewer.live_pixels(200).contains(&true));
}

#[test]
fn a_bad_pattern_gives_its_reason() {
    let error = Viewer::open(b"x = 1, y = 1, rule = B9/S\no!").err().unwrap();
    assert!(error.starts_with("This pattern cannot be read") && error.contains("B9/S"), "{error}");
}
