//! Any text is refused, or gives a position that is written as it was read and can be played on.

#![no_main]

use std::time::Duration;

use ninefold::tictactoe::{Level, Position, Rules, choose_move};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for position in [text.parse(), Position::parse(text, Rules::ULTIMATE)].into_iter().flatten() {
        assert_eq!(position.to_string(), text.trim().to_uppercase());
        match choose_move(&position, Level::Easy, Duration::ZERO, 0) {
            Some(square) => assert!(position.play(square).is_ok()),
            None => assert!(position.outcome().is_some()),
        }
    }
});
