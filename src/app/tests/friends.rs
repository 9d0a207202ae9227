//! Games between two windows: live through a server on this machine, and by message.

use std::{fs, net::TcpListener, path::Path};

use bevy::prelude::*;
use tempfile::TempDir;

use super::{
    harness::{CLIPBOARD, Player},
    keeping::{quit, start},
};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardScene, MarkSprite},
        screens::friends::{FriendGames, Host},
    },
    online::{ServerOptions, link::FriendLink, server::Server},
    tictactoe::{Mark, Square},
};

/// Returns the link to a game by message, given as text. The game's id is always the same.
pub fn link_to_moves(game: &str) -> String {
    format!(
        "#play/{}",
        FriendLink::Move { id: "aaaabbbb0000".parse().unwrap(), game: Box::new(game.parse().unwrap()) }
    )
}

impl Player {
    pub fn choose_square(&mut self, row: u8, col: u8) {
        self.click_at(self.place_of(Square::new(row, col)));
    }

    fn wait_for_state(&mut self, state: &str) {
        self.wait_until(0, |player| player.window().title == format!("Ninefold - Friends - {state}"));
    }

    fn offer_game(&mut self, way: &str) {
        self.click("Choose the opponent");
        self.click("A friend elsewhere…");
        self.click(way);
    }

    /// Waits for the invitation, copies it and returns it.
    fn invitation(&mut self) -> String {
        self.wait_for_words("Invite your friend");
        self.click("Copy the link");
        CLIPBOARD.take()
    }

    fn join(&mut self, link: &str) {
        self.paste(link);
        self.click("Join");
    }

    /// Waits for the player's turn, plays, and waits until the server has the move.
    fn take_turn(&mut self, row: u8, col: u8) {
        self.wait_for_state("Your turn");
        self.choose_square(row, col);
        self.wait_until(0, |player| {
            player.resource::<FriendGames>().current().unwrap().live().unwrap().unconfirmed.is_none()
        });
    }

    fn send_move(&mut self, row: u8, col: u8) -> String {
        self.choose_square(row, col);
        self.click("Send your move");
        CLIPBOARD.take()
    }
}

fn server_at(port: u16, data: &Path) -> Server {
    Server::start(&ServerOptions::new(([127, 0, 0, 1], port).into(), data)).unwrap()
}

/// Returns a window that hosts a game of the `screen`, another that has joined it, and the invitation.
fn hosted_game(screen: KeyCode) -> (Player, Player, String, TempDir) {
    let home = tempfile::tempdir().unwrap();
    let (mut host, mut guest) = (start(home.path()), Player::on(Screen::Menu));
    host.press(screen);
    assert!(host.resource::<Host>().server.is_none());
    host.offer_game("Host on this network");
    let link = host.invitation();
    guest.join(&link);
    guest.wait_for_state("Your friend's turn");
    host.wait_for_words("Your friend is here");
    assert!(!host.shows("Invite your friend"));
    (host, guest, link, home)
}

#[test]
fn a_hosted_game_is_played_watched_reviewed_and_played_again_with_sides_swapped() {
    let (mut host, mut guest, link, _home) = hosted_game(KeyCode::Digit2);
    let mut watcher = Player::on(Screen::Life);
    watcher.join(&link);
    watcher.wait_for_state("Watching: X to move");
    watcher.choose_square(2, 2);
    guest.choose_square(2, 1);
    for (col, other) in [(0, 0), (1, 1)] {
        host.take_turn(0, col);
        guest.take_turn(1, other);
    }
    assert!(!guest.shows("coach") && !guest.has_control("Hint"));
    host.take_turn(0, 2);
    host.wait_for_state("You win!");
    guest.wait_for_state("Your friend wins");
    watcher.wait_for_state("Watching: X wins");
    assert_eq!(watcher.count::<MarkSprite>(), 5);

    for player in [&mut host, &mut guest] {
        player.wait_for_words("threw it away");
        player.click("Show me");
        assert!(player.shows("Better") && player.count::<MarkSprite>() < 5);
    }
    guest.click("Play again");
    host.wait_for_words("asks to play again");
    host.click("Accept");
    guest.take_turn(2, 2);
    host.wait_for_state("Your turn");
    assert_eq!(host.resource::<BoardScene>().mark_at(Square::new(2, 2)), Some(Mark::X));
    host.resize(360.0, 640.0);
    assert!(host.shows("You 1, Friend 0, drawn 0"));
}

#[test]
fn a_move_is_taken_back_only_if_the_friend_agrees_and_a_duel_can_be_resigned_and_reviewed() {
    let (mut host, mut guest, _, _home) = hosted_game(KeyCode::Digit6);
    host.take_turn(4, 4);
    host.click("Take back");
    guest.wait_for_words("asks to take a move back");
    guest.click("Decline");
    host.wait_for_words("said no");
    guest.take_turn(5, 5);
    guest.click("Take back");
    host.wait_for_words("asks to take a move back");
    host.click("Accept");
    guest.wait_for_state("Your turn");

    guest.click("Resign");
    guest.click("Yes, resign");
    host.wait_for_state("You win!");
    host.click("One move back");
    assert!(host.shows("Move 1: X played E6. The coach"));
}

#[test]
fn a_move_made_while_the_server_is_down_arrives_after_both_have_restarted() {
    let (data, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let server = server_at(0, data.path());
    let address = server.local_address();
    let (mut host, mut guest) = (start(home.path()), Player::on(Screen::Menu));
    host.press(KeyCode::Digit2);
    host.offer_game("Play live through a server…");
    host.type_text(address.host());
    host.press(KeyCode::Enter);
    host.click("Play live");
    guest.join(&host.invitation());
    host.take_turn(0, 0);
    guest.take_turn(1, 1);
    host.wait_for_state("Your turn");

    drop(server);
    host.wait_for_words("Reconnecting");
    host.choose_square(0, 1);
    quit(host);
    let _server = server_at(address.port().unwrap(), data.path());
    guest.wait_for_words("Your friend is away");
    guest.press(KeyCode::Escape);
    let mut host = start(home.path());
    host.press(KeyCode::Digit7);
    host.wait_for_words("Your friend is here");
    guest.wait_for_words("Your turn. The game is under Friends.");
    guest.click("Friends");
    assert_eq!(guest.count::<MarkSprite>(), 3);
}

#[test]
fn nothing_connects_or_listens_until_the_player_agrees() {
    let stranger = TcpListener::bind("127.0.0.1:0").unwrap();
    stranger.set_nonblocking(true).unwrap();
    let (host, mut guest, _, home) = hosted_game(KeyCode::Digit2);
    quit(host);
    let mut host = start(home.path());
    host.paste(&format!("http://{}/#play/k3v9x2abq0zt", stranger.local_addr().unwrap()));
    host.click("Cancel");
    assert_eq!(host.resource::<FriendGames>().all().len(), 1);
    assert!(host.resource::<Host>().server.is_none());

    host.click("Host it again");
    host.take_turn(0, 0);
    guest.wait_for_state("Your turn");
    assert!(stranger.accept().is_err());
}

#[test]
fn a_game_by_message_goes_on_from_each_reply() {
    let (mut first, mut second) = (Player::on(Screen::TicTacToe), Player::on(Screen::Menu));
    first.offer_game("Play by message");
    first.click("Copy link");
    assert!(first.shows("Make your move first") && CLIPBOARD.take().is_empty());
    first.click("Dismiss");
    first.choose_square(2, 2);
    assert!(first.shows("Your friend pastes it in Ninefold"));
    first.click("Take back");
    for col in 0..2 {
        second.paste(&first.send_move(0, col));
        first.paste(&format!("{}\nSent from my phone", second.send_move(1, col)));
    }
    let last = first.send_move(0, 2);
    assert!(last.len() < 80, "{last}");
    assert!(first.has_control("Send again"));
    second.paste(&last);
    second.wait_for_state("Your friend wins");
    assert_eq!((second.count::<MarkSprite>(), second.resource::<FriendGames>().all().len()), (5, 1));
}

#[test]
fn several_games_are_kept_in_a_list_until_they_are_removed() {
    let mut player = Player::on(Screen::Friends);
    for name in ["New game", "Play by message", "New game", "Classic", "Ultimate", "Play by message"] {
        player.click(name);
    }
    player.choose_square(4, 4);
    player.click("Your turn, Classic");
    assert_eq!(player.count::<MarkSprite>(), 0);
    player.click("Remove this game…");
    player.click("Remove");
    assert_eq!((player.count::<MarkSprite>(), player.resource::<FriendGames>().all().len()), (1, 1));
}

#[test]
fn a_reply_that_rewrites_the_game_or_is_cut_short_changes_nothing() {
    let mut player = Player::on(Screen::Menu);
    player.paste(&link_to_moves("standard-3-3-3/b2"));
    player.send_move(0, 0);
    player.paste(&link_to_moves("standard-3-3-3/b2b1c3"));
    assert!(player.shows("From move 2, the link is not the game that you played"));
    player.click("Keep my game");
    let honest = link_to_moves("standard-3-3-3/b2a1c3");
    player.paste(&honest[..honest.len() - 3]);
    assert!(player.shows("it is damaged"));
    player.paste(&link_to_moves("standard-3-3-3/b2"));
    assert!(player.shows("no new move"));
    assert_eq!(player.count::<MarkSprite>(), 2);
    player.paste(&honest);
    assert_eq!(player.count::<MarkSprite>(), 3);
}

#[test]
fn the_sample_of_version_1_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    fs::copy("tests/samples/friends-v1.json", home.path().join("friends.json")).unwrap();
    let mut player = start(home.path());
    player.press(KeyCode::Digit7);
    assert!(player.has_control("Host it again"));
    assert_eq!(player.resource::<BoardScene>().mark_at(Square::new(0, 0)), Some(Mark::O));
    assert_eq!(player.resource::<FriendGames>().usual_server().unwrap().host(), "games.example.org");
    player.click("Send your move, Duel");
    assert_eq!(player.resource::<BoardScene>().layout.rows, 10);
}
