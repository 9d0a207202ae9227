//! Fuzzes the tic-tac-toe parser: any input must be rejected, or yield a position that prints as it was read
//! and in which the computer finds a legal move unless the game is over.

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
