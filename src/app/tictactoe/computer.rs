//! The computer's turn.

use std::time::Duration;

use bevy::prelude::*;

use super::{BoardCommand, session::Session};
use crate::{
    app::{
        Phase, Screen,
        job::{Job, Jobs},
        pace::Pace,
    },
    tictactoe::{Square, budget::Budget, players},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Thinking>();
    app.add_systems(Update, think.in_set(Phase::Input).run_if(in_state(Screen::TicTacToe)));
    app.add_systems(OnExit(Screen::TicTacToe), |mut thinking: ResMut<Thinking>| thinking.0 = None);
}

/// An answer that came at once would look like part of the player's own move.
const PAUSE: Duration = Duration::from_millis(550);

const TIME_LIMIT: Duration = Duration::from_secs(1);

#[derive(Resource, Default)]
struct Thinking(Option<Thought>);

struct Thought {
    revision: u64,
    began: Duration,
    budget: Budget,
    job: Job<Option<Square>>,
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}

fn think(
    session: Res<Session>,
    mut thinking: ResMut<Thinking>,
    mut commands: MessageWriter<BoardCommand>,
    mut pace: ResMut<Pace>,
    time: Res<Time>,
    jobs: Jobs,
) {
    let revision = session.revision();
    thinking.0.take_if(|thought| thought.revision != revision);
    let Some(level) = session.computer_to_move() else { return };
    let thought = thinking.0.get_or_insert_with(|| {
        let (position, budget) = (session.position().clone(), Budget::of(TIME_LIMIT));
        Thought {
            revision,
            began: time.elapsed(),
            budget: budget.clone(),
            job: jobs.start(move || players::choose_within(&position, level, &budget, rand::random())),
        }
    });
    if time.elapsed() < thought.began + PAUSE {
        pace.keep_strolling();
    } else if let Some(square) = thought.job.take().flatten() {
        commands.write(BoardCommand::ComputerPlays { square, revision });
    }
}
