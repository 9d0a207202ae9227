//! The duel's commands and their shortcuts, and the playing of both sides' moves.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::session::{DuelSession, StoredDuel};
use crate::{
    app::{
        Screen,
        drawing::board::SquareChosen,
        feedback::{achievements::Achievements, cue::Cue},
        input::{commands, link::Links},
        runtime::pace::FramePacer,
        ui::keys::{Binding, Chord, HasShortcuts},
    },
    duel::{self, Strength},
    tictactoe::{Mark, Outcome, Square},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<TurnState>();
    let systems = (exchange_links, apply_commands, play.run_if(in_state(Screen::Duel))).chain();
    commands::register::<DuelCommand, _>(app, &[Screen::Duel], systems);
}

/// The computer shows its square after `POINTS_AFTER` and plays it after `PLAYS_AFTER`, so that the player
/// can follow what each move does.
const POINTS_AFTER: Duration = Duration::from_millis(350);
const PLAYS_AFTER: Duration = Duration::from_millis(900);

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum DuelCommand {
    Undo,
    NewGame,
    /// Starts a game against this computer player, or with `None` against a second person.
    Against(Option<Strength>),
    Hint,
}

impl HasShortcuts for DuelCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("new-game", &[Chord::Key(Key::N)], Self::NewGame, "New game"),
        Binding::new("undo", &[Chord::Ctrl(Key::Z)], Self::Undo, "Undo").repeating(),
        Binding::new("hint", &[Chord::Key(Key::H)], Self::Hint, "Hint"),
    ];
}

/// The state of the current turn, which is reset whenever the board changes.
#[derive(Resource, Default)]
pub struct TurnState {
    pub hint: Option<Square>,
    /// The square that the computer is about to play.
    pub intended: Option<Square>,
    /// The move to play in this frame.
    chosen: Option<Square>,
    waited: Duration,
}

fn exchange_links(mut links: Links, mut session: ResMut<DuelSession>, mut turn: ResMut<TurnState>) {
    if let Some(game) = links.exchange(Screen::Duel, || session.to_link(), StoredDuel::restore) {
        *turn = TurnState::default();
        if session.open_link(game) {
            links.notices.confirm("This is the duel from the link. Undo brings back yours.");
        }
    }
}

fn apply_commands(
    mut reader: MessageReader<DuelCommand>,
    mut chosen: MessageReader<SquareChosen>,
    mut session: ResMut<DuelSession>,
    mut turn: ResMut<TurnState>,
    screen: Res<State<Screen>>,
) {
    for &SquareChosen(square) in chosen.read().filter(|_| *screen == Screen::Duel) {
        if session.person_may_play(square) {
            turn.chosen = Some(square);
        }
    }
    for &command in reader.read() {
        let computer = session.computer();
        match command {
            DuelCommand::Undo => session.undo(),
            DuelCommand::NewGame => session.new_game(computer),
            DuelCommand::Against(other) if other != computer => session.new_game(other),
            DuelCommand::Against(_) => continue,
            DuelCommand::Hint => {
                // The search takes a few milliseconds, so it needs no background task.
                let is_wanted = turn.hint.is_none() && session.person_to_move().is_some();
                turn.hint = is_wanted.then(|| duel::best_move(session.board()));
                continue;
            }
        }
        *turn = TurnState::default();
    }
}

fn play(
    mut session: ResMut<DuelSession>,
    mut turn: ResMut<TurnState>,
    mut achievements: ResMut<Achievements>,
    mut cues: MessageWriter<Cue>,
    mut pace: ResMut<FramePacer>,
    time: Res<Time>,
) {
    let (board, turn) = (session.board(), &mut *turn);
    if let Some(strength) = session.computer_to_move() {
        pace.request_frames();
        turn.waited += time.delta();
        if turn.waited >= POINTS_AFTER {
            // The search takes under a millisecond, so it needs no background task.
            let square = *turn.intended.get_or_insert_with(|| strength.choose_move(board, rand::random()));
            turn.chosen = (turn.waited >= PLAYS_AFTER).then_some(square);
        }
    }
    let Some(square) = turn.chosen else { return };
    session.play(square);
    *turn = TurnState::default();
    pace.request_frames();
    match (session.board().outcome().and_then(Outcome::winner), session.computer()) {
        (None, _) => {}
        (Some(Mark::O), Some(_)) => _ = cues.write(Cue::Loss),
        (Some(_), beaten) => {
            achievements.duels.extend(beaten.map(|strength| (strength.name().to_lowercase(), 1)));
            cues.write(Cue::Win);
        }
    }
}
