//! What is sent to the speaker.

use std::sync::mpsc;

use bevy::prelude::*;

use super::{harness::Player, tictactoe::two_people};
use crate::{app::feedback::sound::Speaker, platform::Voice};

const RATE: u16 = 48_000;

/// Gives the lengths in milliseconds of the sounds since it was last asked, each of which must be soft.
fn record(player: &mut Player) -> impl Fn() -> Vec<usize> + use<> {
    let (sender, voices) = mpsc::channel::<Voice>();
    player.app.insert_resource(Speaker(Box::new(move |voice| sender.send(voice).unwrap())));
    move || {
        let length = |voice: Voice| {
            let samples: Vec<f32> = (0..).map_while(|index| voice(index as f32 / f32::from(RATE))).collect();
            assert!((0.02..0.3).contains(&samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))));
            assert!(samples[0].abs().max(samples[samples.len() - 1].abs()) < 0.001, "it would click");
            samples.len() / usize::from(RATE / 1000)
        };
        voices.try_iter().map(length).collect()
    }
}

#[test]
fn marks_wins_drawing_and_stars_are_heard_unless_muted() {
    let mut player = two_people();
    let heard = record(&mut player);
    player.play(&[0, 3, 1, 4]);
    assert_eq!(heard().len(), 4);
    player.play(&[2]);
    assert!(matches!(heard()[..], [500..1000, ..200]));

    player.press(KeyCode::Digit1);
    player.click_at(player.spot(9, 9));
    assert!(matches!(heard()[..], [..50]));
    player.press(KeyCode::Digit4);
    player.solve_exercise();
    assert!(matches!(heard()[..], [.., 800..1000]));

    player.press_with_ctrl(KeyCode::Comma);
    player.click("Muted");
    player.press(KeyCode::Digit2);
    player.click("New game");
    player.play(&[0, 3, 1, 4, 2]);
    assert_eq!(heard(), [0; 0]);
}
