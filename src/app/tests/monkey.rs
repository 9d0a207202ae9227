//! Random clicks, taps, drags, keys and resizes, several to a frame.
//!
//! `NINEFOLD_EVENTS` and `NINEFOLD_SEED` make a longer or another run.

use bevy::{
    input::{ButtonState, keyboard::Key, touch::TouchPhase},
    prelude::*,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::harness::Player;
use crate::{
    app::{
        Launch, Screen,
        drawing::{
            board::{BoardCursor, BoardScene},
            cells::Canvas,
        },
        runtime::storage::Folders,
        screens::{
            friends::ServerDialog,
            life::{Clock, Editor, FileBrowserDialog, LiveCells, Viewpoint},
        },
        ui::dialog,
    },
    tictactoe::{Mark, Position},
};

const BUTTONS: [MouseButton; 5] =
    [MouseButton::Left, MouseButton::Left, MouseButton::Left, MouseButton::Right, MouseButton::Middle];

const SYMBOLS: &str = "abcdefghijklmnopqrstuvwxyz111222334567[]]+-,.?";

#[rustfmt::skip]
const UNPRINTED: [KeyCode; 13] = [
    KeyCode::PageDown,
    KeyCode::Space, KeyCode::Enter, KeyCode::Escape, KeyCode::Escape, KeyCode::Tab, KeyCode::Delete,
    KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::ArrowUp, KeyCode::ArrowDown, KeyCode::Numpad5, KeyCode::Numpad9,
];

const SCREEN_KEYS: [KeyCode; 7] = [
    KeyCode::Digit1,
    KeyCode::Digit2,
    KeyCode::Digit3,
    KeyCode::Digit4,
    KeyCode::Digit5,
    KeyCode::Digit6,
    KeyCode::Digit7,
];

const BOARD_KEYS: [KeyCode; 5] =
    [KeyCode::ArrowDown, KeyCode::ArrowRight, KeyCode::Enter, KeyCode::PageDown, KeyCode::KeyH];

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}

#[test]
fn no_run_of_input_panics_or_breaks_a_game() {
    let folder = tempfile::tempdir().unwrap();
    // The browser opens beside the last file, and an Enter in its first frame writes there.
    let recent = serde_json::json!({ "version": 1, "files": [folder.path().join("last.rle")] });
    std::fs::write(folder.path().join("recent.json"), recent.to_string()).unwrap();
    let folders = Folders { settings: folder.path().to_owned(), data: folder.path().to_owned() };
    let mut player = Player::launching(Launch { folders: Some(folders), ..default() });
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(setting("NINEFOLD_SEED", 1));
    let (mut events, mut screens, mut max_marks) = (0, [0; 8], 0);
    let wanted = setting("NINEFOLD_EVENTS", 8000);
    while events < wanted || max_marks < 2 || screens.iter().any(|&frames| frames <= 10) {
        assert!(events < 10 * wanted, "it went nowhere: {screens:?}, {max_marks}");
        player.is_hasty = rng.random_bool(0.5);
        for _ in 0..rng.random_range(1..12) {
            events += act(&mut player, &mut rng);
        }
        // The computer's moves and a lesson's run need a slow frame.
        let ticks = if rng.random_bool(0.05) { 40 } else { u32::from(rng.random_bool(0.3)) };
        player.run_frames(1, ticks);
        // The browser would let it write anywhere, and the server's dialog connect anywhere.
        if player.count::<FileBrowserDialog>() + player.count::<ServerDialog>() > 0 {
            dialog::close(&mut player.app.world_mut().commands());
            player.app.world_mut().flush();
        }
        max_marks = check_invariants(&mut player).max(max_marks);
        screens[player.screen() as usize] += 1;
    }
}

/// Queues some events, and tells how many.
fn act(player: &mut Player, rng: &mut Xoshiro256PlusPlus) -> u64 {
    let anywhere =
        Vec2::new(rng.random_range(-0.05..1.05), rng.random_range(-0.05..1.05)) * player.window().size();
    let (button, roll) = (*BUTTONS.choose(rng).unwrap(), rng.random_range(0..1000));
    match roll {
        0..200 => player.slide_to(anywhere),
        200..235 => {
            for phase in [TouchPhase::Started, TouchPhase::Ended] {
                player.queue_touch(0, phase, anywhere);
            }
            return 2;
        }
        // Another screen's key, with keys for that screen straight after it.
        235..250 => {
            let mut keys = vec![*SCREEN_KEYS.choose(rng).unwrap()];
            keys.extend((0..3).map(|_| *BOARD_KEYS.choose(rng).unwrap()));
            player.queue_keys(&keys.into_iter().map(|code| (code, Key::Dead(None))).collect::<Vec<_>>());
            return 4;
        }
        250..400 => {
            player.set_button(button, *[ButtonState::Pressed, ButtonState::Released].choose(rng).unwrap())
        }
        400..700 => {
            let controls = player.controls();
            let control = controls.choose(rng).filter(|_| roll < 550);
            player.slide_to(control.map_or(anywhere, Rect::center));
            player.set_button(MouseButton::Left, ButtonState::Pressed);
            player.set_button(MouseButton::Left, ButtonState::Released);
            return 3;
        }
        700..730 => player.turn_wheel(rng.random_range(-12.0..12.0)),
        730..850 => {
            let symbol = &SYMBOLS[rng.random_range(0..SYMBOLS.len())..][..1];
            let keys = [(KeyCode::ShiftLeft, Key::Shift), (KeyCode::F35, Key::Character(symbol.into()))];
            player.queue_keys(&keys[usize::from(roll < 820)..]);
        }
        850..880 => {
            let code = *[
                KeyCode::KeyZ,
                KeyCode::KeyZ,
                KeyCode::KeyY,
                KeyCode::KeyA,
                KeyCode::KeyR,
                KeyCode::KeyE,
                KeyCode::KeyF,
                KeyCode::KeyD,
            ]
            .choose(rng)
            .unwrap();
            player.queue_keys(&[(KeyCode::ControlLeft, Key::Control), (code, Key::Dead(None))]);
        }
        880..994 => player.queue_keys(&[(*UNPRINTED.choose(rng).unwrap(), Key::Dead(None))]),
        _ => {
            let sides = [1.0, 2.0, 37.0, 300.0, 640.0, 800.0, 900.0, 1000.0, 1280.0, 1280.0];
            player.queue_resize(*sides.choose(rng).unwrap(), *sides.choose(rng).unwrap());
        }
    }
    1
}

/// Gives the number of marks on the board.
fn check_invariants(player: &mut Player) -> usize {
    let (canvases, sprites, screen) = (player.count::<Canvas>(), player.count::<Sprite>(), player.screen());
    let has_board = matches!(screen, Screen::TicTacToe | Screen::Puzzles | Screen::Duel | Screen::Friends);
    assert!(if has_board { canvases == 0 } else { (canvases, sprites) == (1, 0) });

    let (cursor, layout) = (player.resource::<BoardCursor>().square, player.resource::<BoardScene>().layout);
    assert!(cursor.is_none_or(|cursor| layout.squares().any(|square| square == cursor)));

    let (game, rules) = (player.session().game(), player.session().rules());
    let replayed = game.moves()[..game.played()]
        .iter()
        .try_fold(game.positions()[0].clone(), |position, &square| position.play(square));
    assert_eq!(replayed.as_ref(), Ok(game.position()));
    assert!(Position::parse(&player.board(), rules).is_ok());
    let count =
        |mark| rules.squares().filter(|&square| game.position().mark_at(square) == Some(mark)).count();

    let (cells, editor) = (player.resource::<LiveCells>(), player.resource::<Editor>());
    assert!(editor.start().generation() <= *editor.history().span().start());
    let is_going_back = player.resource::<Clock>().replay_goal().is_some();
    assert!(is_going_back || editor.history().span().contains(&cells.generation()));
    assert_eq!(cells.is_blank(), cells.bounds().is_none());
    let on_grid = cells.rule().grid.zip(cells.bounds());
    assert!(on_grid.is_none_or(|(grid, bounds)| grid.bounds().union(bounds) == grid.bounds()));
    assert!(player.resource::<Viewpoint>().view.scale().is_normal());
    count(Mark::X) + count(Mark::O)
}
