//! A second copy of the program hands its request to the first.

use std::{path::Path, thread};

use super::{
    harness::Player,
    keeping::{start, with_samples},
};
use crate::{
    app::{
        Opponent, PatternSource, Screen,
        instance::{InstanceClaim, LaunchRequest, claim},
    },
    tictactoe::Level,
};

/// Makes the request as a second copy does, while the window of the first runs.
fn hand_over(player: &mut Player, data: &Path, mut request: LaunchRequest) {
    thread::scope(|scope| {
        let second = scope.spawn(|| claim(data, &mut request).unwrap());
        player.wait_until(0, |_| second.is_finished());
        assert!(matches!(second.join().unwrap(), InstanceClaim::HandedOver));
    });
}

#[test]
fn the_first_copy_shows_what_later_ones_are_asked_for() {
    let home = with_samples();
    let lock = claim(home.path(), &mut LaunchRequest::default()).unwrap();
    assert!(matches!(lock, InstanceClaim::Sole(Some(_))));
    let mut player = start(home.path());

    let game = LaunchRequest { screen: Screen::TicTacToe, opponent: Some(Opponent::Human), source: None };
    hand_over(&mut player, home.path(), game);
    hand_over(&mut player, home.path(), LaunchRequest::default());
    assert_eq!((player.screen(), player.session().opponent()), (Screen::TicTacToe, Opponent::Human));

    let sources = [
        PatternSource::File("assets/patterns/acorn.rle".into()),
        PatternSource::Piped(b"#N Row\n3o!"[..].into()),
    ];
    for (source, name) in sources.into_iter().zip(["Acorn", "Row"]) {
        hand_over(
            &mut player,
            home.path(),
            LaunchRequest { screen: Screen::Life, source: Some(source), opponent: None },
        );
        player.wait_for_title(name);
    }
    assert_eq!(player.tab_names(), ["Café glider", "Acorn", "Row"]);
}

#[test]
fn asking_for_a_different_opponent_starts_a_new_game_that_can_be_undone() {
    let home = tempfile::tempdir().unwrap();
    let _lock = claim(home.path(), &mut LaunchRequest::default()).unwrap();
    let mut player = start(home.path());
    let ask_for = |player: &mut Player, opponent| {
        let request = LaunchRequest { screen: Screen::TicTacToe, opponent: Some(opponent), source: None };
        hand_over(player, home.path(), request);
        player.run_seconds(1);
        player.board()
    };
    ask_for(&mut player, Opponent::Human);
    player.play(&[4, 0]);
    assert_eq!(ask_for(&mut player, Opponent::Human), "O../.X./...");
    assert_eq!(ask_for(&mut player, Opponent::Computer(Level::Best)), ".../.../...");
    player.click("Undo");
    assert_eq!(player.board(), "O../.X./...");
}

#[test]
fn a_copy_that_starts_while_the_first_is_quitting_takes_its_place() {
    let home = tempfile::tempdir().unwrap();
    let first = claim(home.path(), &mut LaunchRequest::default()).unwrap();
    let requests = || std::fs::read_dir(home.path().join("requests")).map_or(0, Iterator::count);
    thread::scope(|scope| {
        let second = scope.spawn(|| claim(home.path(), &mut LaunchRequest::default()).unwrap());
        while requests() == 0 && !second.is_finished() {
            thread::yield_now();
        }
        drop(first);
        assert!(matches!(second.join().unwrap(), InstanceClaim::Sole(Some(_))));
    });
    assert_eq!(requests(), 0);
}
