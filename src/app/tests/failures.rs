//! Background work that fails, and the notices of errors.

use bevy::prelude::*;

use super::{harness::Player, life::blank_canvas, tictactoe::two_people};
use crate::{
    app::{
        Screen,
        runtime::{Notices, job::Jobs},
    },
    tictactoe::puzzle::Verdict,
};

impl Player {
    /// From now on each task ends with no answer, as when a browser stops its worker.
    fn break_workers(&mut self) {
        self.app.world_mut().resource_mut::<Jobs>().worker = Some(|_, _, _| {});
    }

    fn mend_workers(&mut self) {
        self.app.world_mut().resource_mut::<Jobs>().worker = None;
    }

    fn report(&mut self, message: &str) {
        self.app.world_mut().resource_mut::<Notices>().report(message);
        self.settle();
        assert!(self.shows(message));
    }
}

#[test]
fn the_computer_and_the_coach_say_that_they_failed_and_can_be_asked_again() {
    let mut player = Player::on(Screen::TicTacToe);
    player.break_workers();
    player.play(&[4]);
    player.wait_for_words("The computer could not");
    assert!(!player.shows("thinking"));
    player.mend_workers();
    player.click("Ask again");
    player.wait_for_computer();

    player.break_workers();
    player.click("Analysis");
    player.wait_for_words("The coach could not");
    assert!(!player.shows("Analysing"));
    player.mend_workers();
    player.click("Ask again");
    player.wait_for_words("all proved");
}

#[test]
fn a_puzzle_and_a_lesson_whose_verdict_failed_can_go_on() {
    let mut player = Player::on(Screen::Puzzles);
    player.break_workers();
    let position = player.puzzle().game.position().clone();
    let square = position.rules().squares().find(|&square| position.check(square).is_ok()).unwrap();
    player.click_at(player.place_of(square));
    player.wait_for_words("could not work that out");
    player.mend_workers();
    player.click("Ask again");
    player.wait_until(6, |player| {
        matches!(player.puzzle().verdict, Some(Verdict::Solved | Verdict::Refuted(_)))
    });

    player.press(KeyCode::Digit3);
    player.break_workers();
    player.click("Check");
    player.wait_for_words("could not be worked out");
    player.mend_workers();
    player.click("Check");
    player.wait_for_words("still unmarked");
}

#[test]
fn a_job_that_fails_unnoticed_by_its_owner_is_reported_but_a_cancelled_one_is_not() {
    let mut player = Player::on(Screen::Life);
    let cancelled = player.resource::<Jobs>().start(async |_| std::future::pending::<()>().await);
    cancelled.cancel_and_wait();
    player.settle();
    assert!(!player.shows("failed"));

    let panicking = player.resource::<Jobs>().start::<()>(async |_| panic!("this job is meant to panic"));
    assert_eq!(panicking.wait(), None);
    player.settle();
    player.click("Dismiss");

    player.break_workers();
    player.press(KeyCode::KeyQ);
    player.wait_for_words("the work on it failed");
}

#[test]
fn an_error_ends_with_its_screen_with_a_success_and_soon_after_the_next_move() {
    let mut player = two_people();
    player.report("Trouble.");
    player.run_seconds(60);
    assert!(player.shows("Trouble."), "nobody may have seen it yet");
    player.press(KeyCode::Digit6);
    assert!(!player.shows("Trouble."));

    player.press(KeyCode::Digit2);
    player.report("Trouble.");
    player.play(&[1]);
    assert!(player.shows("Trouble.") && player.board() == ".X./.../...");
    player.run_seconds(2);
    assert!(!player.shows("Trouble."));

    player.report("Trouble.");
    player.copy_link();
    player.run_seconds(3);
    assert!(!player.shows("Trouble."));
}

#[test]
fn opening_a_pattern_ends_the_error_of_the_one_before() {
    let mut player = blank_canvas();
    player.drop_file("no such file.rle".as_ref());
    player.wait_for_words("Could not open");
    player.drop_file("assets/patterns/acorn.rle".as_ref());
    player.wait_for_title("Acorn");
    assert!(!player.shows("Could not open"));
}
