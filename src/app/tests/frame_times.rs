//! A benchmark, not run with the tests: frame times at top speed with no renderer.
//! `docs/performance.md` gives the command.

use std::time::{Duration, Instant};

use bevy::{prelude::*, time::TimeUpdateStrategy};

use super::harness::Player;
use crate::{
    app::{Launch, Screen, Source},
    life::{Engine, Pattern, Universe},
};

const FRAME: Duration = Duration::from_micros(16_667);

/// The generation at which speed is compared. Later, HashLife passes the top of the scale.
const COMPARED_AT: u128 = 10_000;

/// Also gives the path of the pattern.
pub fn at_top_speed() -> (Player, String) {
    let path = std::env::var("NINEFOLD_PATTERN").expect("NINEFOLD_PATTERN names the file to run");
    let mut player = Player::launching(Launch {
        screen: Screen::Life,
        source: Some(Source::File(path.clone().into())),
        ..default()
    });
    player.wait_until(0, |player| player.generation_and_population().1 > 0);
    let panels = player.window().size() - player.stage().size();
    player.resize(1920.0 + panels.x, 1080.0 + panels.y);
    player.press(KeyCode::KeyF);
    for _ in 0..20 {
        player.press(KeyCode::BracketRight);
    }
    assert_eq!(player.stage().size(), Vec2::new(1920.0, 1080.0));

    player.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    (player, path)
}

/// Runs a frame as on a display that shows sixty a second, and tells how long its work took.
pub fn paced_frame(player: &mut Player) -> Duration {
    let start = Instant::now();
    player.app.update();
    let taken = start.elapsed();
    std::thread::sleep(FRAME.saturating_sub(taken));
    taken
}

#[test]
#[ignore = "a benchmark"]
fn frames_stay_short_at_top_speed() {
    let (mut player, path) = at_top_speed();
    let (start, mut compared) = (Instant::now(), (Duration::ZERO, 0));
    let mut frames = Vec::new();
    for _ in 0..600 {
        frames.push(paced_frame(&mut player));
        if compared.1 < COMPARED_AT {
            compared = (start.elapsed(), player.generation_and_population().0);
        }
    }
    let (in_window, generations) = compared;
    frames.sort_unstable();

    let mut universe = Universe::from_pattern(&Pattern::open(path).unwrap(), Engine::Auto).unwrap();
    let start = Instant::now();
    universe.advance(generations).unwrap();
    let share = start.elapsed().as_secs_f64() / in_window.as_secs_f64();
    println!("frames: median {:?}, 99% {:?}, worst {:?}", frames[300], frames[593], frames[599]);
    println!("{generations} generations, at {:.0}% of the speed without a window", 100.0 * share);
    assert!(frames[593] < Duration::from_millis(16));
}
