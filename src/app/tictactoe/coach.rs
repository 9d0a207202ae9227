//! What the player has asked the coach for, and its answers.

use std::time::Duration;

use bevy::prelude::*;

use super::{computer::THINKING_TIME, session::Session};
use crate::{
    app::{Phase, Screen, cached_answer::CachedAnswer, job::Jobs},
    tictactoe::{
        Position, Square, analysis,
        coach::{self, Hint, Review},
        game::Game,
        rating::Ratings,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Coach>().init_resource::<Answers>();
    app.add_systems(Update, consult.in_set(Phase::Present).run_if(in_state(Screen::TicTacToe)));
    app.add_systems(OnExit(Screen::TicTacToe), |mut answers: ResMut<Answers>| *answers = Answers::default());
}

const REVIEW_TIME: Duration = Duration::from_secs(6);

/// A request for a hint names the revision that it was made at, and lapses when the board changes.
#[derive(Resource, Default)]
pub struct Coach {
    pub shows_analysis: bool,
    pub shows_moves: bool,
    pub hint_for: Option<u64>,
}

#[derive(Resource, Default)]
pub struct Answers {
    pub analysis: CachedAnswer<Position, Ratings>,
    pub hint: CachedAnswer<Position, Option<Hint>>,
    pub review: CachedAnswer<(Position, Vec<Square>), Review>,
}

fn consult(session: Res<Session>, coach: Res<Coach>, mut answers: ResMut<Answers>, jobs: Res<Jobs>) {
    let revision = session.revision();
    let position_if =
        |is_wanted: bool| (is_wanted && session.is_open_to_advice()).then(|| session.position().clone());

    answers.analysis.ask(position_if(coach.shows_analysis), &jobs, |position, budget| {
        analysis::analyse(&position, &budget.at_most(THINKING_TIME))
    });
    answers.hint.ask(position_if(coach.hint_for == Some(revision)), &jobs, |position, budget| {
        coach::hint(&position, &budget.at_most(THINKING_TIME))
    });

    // Looking back through the game does not make it another one.
    let game = session.game();
    let finished = game.final_outcome().map(|_| (game.positions()[0].clone(), game.moves().to_vec()));
    answers.review.ask(finished, &jobs, |(start, moves), budget| {
        let mut game = Game::starting_at(start);
        moves.into_iter().try_for_each(|square| game.play(square)).ok();
        coach::review(&game, &budget.at_most(REVIEW_TIME))
    });
}
