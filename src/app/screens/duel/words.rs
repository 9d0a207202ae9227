//! What is said about a duel, whoever the opponent is.

use std::cmp::Ordering;

use bevy_egui::egui::Ui;

use crate::{
    app::{
        drawing::board::captions::Captions,
        ui::{Device, widgets},
    },
    duel::{Board, TURNS},
    tictactoe::{Mark, Square},
};

/// Says how to move, while no square is previewed.
pub fn prompt(ui: &Ui, captions: &mut Captions) {
    captions.say("Click an empty square to place a mark, or any mark to remove it.");
    captions.note(if Device::of(ui).is_touched {
        "The first tap only shows what would happen."
    } else {
        "Point at a square first, to see what would happen."
    });
}

/// Returns the name of the move at `square`, for [`preview`].
pub fn action(board: Board, square: Square) -> &'static str {
    if board.mark_at(square).is_some() { "Remove this mark" } else { "Place a mark here" }
}

/// Says how playing `square` would change each side's number of marks. `names` has what X and O are called.
pub fn preview(captions: &mut Captions, board: Board, square: Square, action: &str, names: [&str; 2]) {
    let [crosses, noughts] = Mark::BOTH.map(|mark| {
        let (name, now, then) = (names[mark as usize], board.count(mark), board.play(square).count(mark));
        let ending = if name == "you" { "" } else { "s" };
        match then.cmp(&now) {
            Ordering::Greater => format!("{name} gain{ending} {}", then - now),
            Ordering::Less => format!("{name} lose{ending} {}", now - then),
            Ordering::Equal => format!("{name} keep{ending} {now}"),
        }
    });
    captions.say(&format!("{action}: {crosses}, and {noughts}."));
    captions.note("Small marks will be born, and faded ones will die.");
}

/// Describes the move at `square` that was made on the board `before`, in the past tense.
pub fn past_move(before: Board, square: Square) -> &'static str {
    match (before.mark_at(square).is_some(), before.play(square).mark_at(square).is_some()) {
        (true, true) => "removed a mark, and a new one was born",
        (true, false) => "removed a mark",
        (false, true) => "placed a mark",
        (false, false) => "placed a mark, which then died",
    }
}

pub fn ending(board: Board) -> String {
    let [crosses, noughts] = Mark::BOTH.map(|mark| board.count(mark));
    format!("It ends with {crosses} marks for X and {noughts} for O.")
}

pub fn how_to_play(ui: &mut Ui) {
    widgets::caption(ui, "How to play");
    for rule in [
        "After each move, a generation of Life passes: a mark lives on with two or three neighbours.",
        "A square with three neighbours gets the mark that most of them have.",
        &format!("Wipe out the other side, or have more marks after {TURNS} turns."),
    ] {
        ui.label(widgets::detail(rule));
    }
}
