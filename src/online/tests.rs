//! The rules of rooms, links and games by message. `tests/integration/server.rs` tests the real server.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    address::ServerAddress,
    client::{LiveGame, MessageGame, Reply},
    game::{GameId, GameKind, SharedGame},
    link::{FriendLink, ParseLinkError},
    protocol::RoomView,
    room::{
        Action, ActionError, Room,
        Seat::{self, Guest, Host},
    },
};
use crate::tictactoe::{Mark, Outcome, Rules, Square};

fn classic(moves: &str) -> SharedGame {
    format!("standard-3-3-3/{moves}").parse().unwrap()
}

fn room_after(moves: &str) -> Room {
    Room { has_guest: true, ..Room::new(classic(moves)) }
}

fn after_each(room: &Room, actions: &[(Seat, Action)]) -> Result<Room, ActionError> {
    actions.iter().try_fold(room.clone(), |room, &(seat, action)| room.apply(seat, action))
}

fn random_square(rng: &mut impl RngExt) -> Square {
    Square::new(rng.random_range(0..16), rng.random_range(0..16))
}

#[test]
fn every_kind_of_game_survives_a_link_and_a_spoilt_link_gives_no_other_game() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for kind in Rules::presets().map(GameKind::Board).chain([GameKind::Duel]) {
        let mut game = SharedGame::new(kind);
        while game.outcome().is_none() {
            game.play(random_square(&mut rng));
        }
        let link = FriendLink::Move { id: GameId::random(), game: Box::new(game) };
        let text = link.to_string();
        assert_eq!(text.parse(), Ok(link.clone()));
        assert!(kind != GameKind::Board(Rules::CLASSIC) || "#play/".len() + text.len() < 80, "{text}");
        for _ in 0..50 {
            let (mut spoilt, place) = (text.clone(), rng.random_range(0..text.len()));
            assert_eq!(text[..place].parse::<FriendLink>(), Err(ParseLinkError::Damaged));
            spoilt.replace_range(place..=place, &rng.random_range('!'..'~').to_string());
            assert_eq!(spoilt.parse().unwrap_or(link.clone()), link);
        }
    }
}

#[test]
fn text_that_is_no_legal_game_is_refused() {
    for moves in ["a1a1", "d1", "a0", "a", "1", "a1a2b1b2c1c2", "a999", "é1"] {
        assert!(format!("standard-3-3-3/{moves}").parse::<SharedGame>().is_err(), "{moves}");
    }
    for start in ["standard-3-3-4", "standard-99-3-3", "chess-8-8-3", "duel-a1j10", "duel-k1", "duel", ""] {
        assert!(format!("{start}/").parse::<SharedGame>().is_err(), "{start}");
    }
}

#[test]
fn an_address_is_read_as_people_type_it() {
    for (typed, meant) in [
        ("example.org", "https://example.org/"),
        (" HTTPS://Example.org:443/Games/index.html?a#play ", "https://example.org/Games/"),
        ("192.168.1.5:8909", "http://192.168.1.5:8909/"),
        ("localhost", "http://localhost/"),
        ("wss://example.org/a/b", "https://example.org/a/b/"),
        ("[::1]:8909", "http://[::1]:8909/"),
    ] {
        assert_eq!(typed.parse::<ServerAddress>().unwrap().to_string(), meant);
    }
    for typed in ["", "ftp://example.org", "https://example.org@evil.test", "exämple.org", "a b", "a:99999"]
    {
        assert!(typed.parse::<ServerAddress>().is_err(), "{typed}");
    }
}

#[test]
fn only_a_legal_move_by_the_right_player_on_the_current_board_is_played() {
    let room = room_after("b2");
    let play = |seat, row, revision| room.apply(seat, Action::Move { square: Square::new(row, 1), revision });
    assert_eq!(play(Guest, 0, 0).unwrap().game, classic("b2b1"));
    assert_eq!(play(Host, 0, 0), Err(ActionError::NotYourTurn));
    assert_eq!([play(Guest, 1, 0), play(Guest, 200, 0)], [const { Err(ActionError::IllegalMove) }; 2]);
    assert_eq!(play(Guest, 0, 1), Err(ActionError::Stale));
}

#[test]
fn a_move_is_taken_back_only_with_consent_which_is_asked_for_once() {
    let (room, ask) = (room_after("b2a1c3"), |seat| (seat, Action::TakeBack));
    assert_eq!(after_each(&room, &[ask(Host), (Guest, Action::Accept)]).unwrap().game, classic("b2a1"));
    assert_eq!(after_each(&room, &[ask(Guest), (Host, Action::Accept)]).unwrap().game, classic("b2"));
    for actions in [
        &[ask(Host), (Host, Action::Accept)][..],
        &[ask(Host), (Guest, Action::Decline), ask(Host)],
        &[ask(Host), (Guest, Action::Decline), (Guest, Action::Accept)],
    ] {
        assert_eq!(after_each(&room, actions), Err(ActionError::NotNow));
    }
}

#[test]
fn playing_again_swaps_sides_and_keeps_the_score_by_seat() {
    let again = [(Guest, Action::Resign), (Host, Action::PlayAgain), (Guest, Action::PlayAgain)];
    let second = after_each(&room_after("b2"), &again).unwrap();
    assert_eq!((&second.game, second.mark_of(Guest), second.wins), (&classic(""), Mark::X, [1, 0]));
    let resigned = second.apply(Guest, Action::Resign).unwrap();
    assert_eq!((resigned.outcome(), resigned.wins), (Some(Outcome::Win(Mark::O)), [2, 0]));
}

#[test]
fn whatever_the_players_try_each_finished_game_is_scored_once() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let (mut room, mut games) = (room_after(""), 0);
    for _ in 0..20_000 {
        let square = Square::new(rng.random_range(0..4), rng.random_range(0..3));
        let others = [Action::Resign, Action::TakeBack, Action::PlayAgain, Action::Accept, Action::Decline];
        let action = if rng.random_bool(if room.outcome().is_some() { 0.2 } else { 0.9 }) {
            Action::Move { square, revision: room.revision }
        } else {
            *others.choose(&mut rng).unwrap()
        };
        let Ok(next) = room.apply(*[Host, Guest].choose(&mut rng).unwrap(), action) else { continue };
        games += u32::from(next.x != room.x);
        assert_eq!(next.wins[0] + next.wins[1] + next.draws, games + u32::from(next.outcome().is_some()));
        assert_eq!(
            next.revision != room.revision,
            (&next.game, next.resigned, next.x) != (&room.game, room.resigned, room.x)
        );
        room = next;
    }
    assert!(games > 100 && room.draws > 0);
}

#[test]
fn a_live_move_shows_at_once_and_waits_until_the_server_has_it() {
    let view = |room: &Room| RoomView { seat: Some(Host), present: [true; 2], room: room.clone() };
    let (mut live, room) = (LiveGame::inviting("localhost".parse().unwrap(), classic("")), room_after(""));
    assert!(live.join_message().contains("create"));
    live.receive(view(&room));
    assert!(!live.join_message().contains("create"));

    let action = live.play(Square::new(1, 1)).unwrap();
    assert_eq!((live.receive(view(&room)), live.unconfirmed), (None, Some(action)));
    assert_eq!((live.room().unwrap().game, live.play(Square::new(0, 0))), (classic("b2"), None));
    let reply = Action::Move { square: Square::new(0, 0), revision: 1 };
    let later = after_each(&room, &[(Host, action), (Guest, reply)]).unwrap();
    assert_eq!((live.receive(view(&later)), live.unconfirmed), (Some("Your turn"), None));
}

#[test]
fn a_reply_by_message_must_add_the_friends_move_and_nothing_else() {
    let mut own = MessageGame::new(GameId::random(), classic("b2a1"));
    assert_eq!(own.compare(&classic("b2a1c3")), Reply::Altered(3));
    own.play(Square::new(2, 2));
    for (moves, reply) in [
        ("b2a1c3c1", Reply::Next),
        ("b2a1c3", Reply::Seen),
        ("b2a1", Reply::Seen),
        ("b2a3c3c1", Reply::Altered(2)),
        ("b2a1c2c1", Reply::Altered(3)),
        ("b2a1c3c1a3b1", Reply::Altered(5)),
    ] {
        assert_eq!(own.compare(&classic(moves)), reply, "{moves}");
    }
    assert_eq!(own.compare(&"misere-3-3-3/b2a1c3c1".parse().unwrap()), Reply::Altered(0));
}
