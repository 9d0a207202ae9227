//! The computer's turn: asking a background task for a move, and playing it after a short pause.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    BoardCommand,
    mode::Mode,
    session::{Opponent, TicTacToeSession},
};
use crate::{
    app::{
        Phase, Screen,
        runtime::{cached_answer::CachedAnswer, job::Jobs, pace::FramePacer},
        screens::common::thinking::{FindUnbeatableSides, TakeTurn},
    },
    tictactoe::{Level, Position},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Computer>();
    app.add_systems(Update, think.in_set(Phase::Input).run_if(in_state(Screen::TicTacToe)));
    app.add_systems(OnExit(Screen::TicTacToe), |mut computer: ResMut<Computer>| {
        *computer = Computer::default();
    });
}

/// The least time before the computer moves. An instant reply would look like part of the player's own move.
const PAUSE: Duration = Duration::from_millis(550);

#[derive(Resource, Default)]
pub struct Computer {
    choice: CachedAnswer<TakeTurn>,
    /// The revision of the board that the computer is answering, and the time when its turn began.
    turn: Option<(u64, Duration)>,
    unbeatable_sides: CachedAnswer<FindUnbeatableSides>,
}

impl Computer {
    /// Returns the name of `opponent`, and a line about how it plays. The best level is called Unbeatable
    /// only where that has been proved for the session's game and side.
    pub fn describe(&self, opponent: Opponent, session: &TicTacToeSession) -> (&'static str, &'static str) {
        // The proof is of the empty board, so it says nothing about a game that the best level joined later.
        let is_covered = session.current().is_scored;
        let is_unbeatable = is_covered
            && self.unbeatable_sides.answer().is_some_and(|sides| sides.contains(&session.side().other()));
        match opponent {
            Opponent::Human => ("A friend here", "Take turns at this screen."),
            Opponent::Computer(Level::Easy) => ("Easy", "Sees only one move ahead."),
            Opponent::Computer(Level::Medium) => ("Medium", "Can be caught in a trap."),
            Opponent::Computer(Level::Hard) => ("Hard", "Only a deep plan beats it."),
            Opponent::Computer(Level::Best) if is_unbeatable => ("Unbeatable", "Proved never to lose."),
            Opponent::Computer(Level::Best) if is_covered && session.rules().has_opening_book() => {
                ("Strongest", "Punishes every mistake.")
            }
            Opponent::Computer(Level::Best) => ("Strongest", "As well as it can play."),
        }
    }

    /// Returns whether it is the computer's turn, and the task that chooses its move has failed.
    pub fn has_failed(&self) -> bool {
        self.choice.has_failed()
    }

    #[cfg(test)]
    pub fn knows_its_strength(&self) -> bool {
        self.unbeatable_sides.answer().is_some()
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn think(
    mode: Res<Mode>,
    session: Res<TicTacToeSession>,
    mut computer: ResMut<Computer>,
    mut reader: MessageReader<BoardCommand>,
    mut commands: Commands,
    mut pace: ResMut<FramePacer>,
    time: Res<Time>,
    jobs: Res<Jobs>,
) {
    if reader.read().filter(|&&command| command == BoardCommand::Retry).count() > 0 {
        computer.choice.retry();
        computer.unbeatable_sides.retry();
    }
    computer.unbeatable_sides.ask(
        Some(FindUnbeatableSides(Position::opening(session.rules(), session.game().first_mover()))),
        &jobs,
    );

    let (revision, duty) =
        (session.revision(), session.current().computers_duty().filter(|_| mode.is_playing()));
    let question = duty.map(|duty| TakeTurn { position: session.position().clone(), duty, revision });
    let is_its_turn = question.is_some();
    computer.choice.ask(question, &jobs);
    computer.turn.take_if(|(answered, _)| *answered != revision);
    if !is_its_turn {
        return;
    }

    let (_, began) = *computer.turn.get_or_insert((revision, time.elapsed()));
    if time.elapsed() < began + PAUSE {
        pace.request_slow_frames();
    } else if let Some(&Some(action)) = computer.choice.answer() {
        commands.write_message(BoardCommand::ComputerActs { action, revision });
    }
}
