//! What the player has asked of the coach, and the background tasks that answer.

use bevy::prelude::*;

use super::{BoardCommand, session::TicTacToeSession};
use crate::app::{
    Phase, Screen,
    runtime::{cached_answer::CachedAnswer, job::Jobs},
    screens::common::thinking::{GiveHint, RateMoves, ReviewGame},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Coach>().init_resource::<CoachAnswers>();
    app.add_systems(Update, ask_coach.in_set(Phase::Present).run_if(in_state(Screen::TicTacToe)));
    app.add_systems(OnExit(Screen::TicTacToe), |mut answers: ResMut<CoachAnswers>| {
        *answers = CoachAnswers::default()
    });
}

/// The kinds of advice that are switched on.
#[derive(Resource, Default)]
pub struct Coach {
    pub shows_analysis: bool,
    pub shows_moves: bool,
    /// The session's revision at which a hint was asked for. The request lapses when the board changes.
    pub hint_for: Option<u64>,
}

#[derive(Resource, Default)]
pub struct CoachAnswers {
    pub analysis: CachedAnswer<RateMoves>,
    pub hint: CachedAnswer<GiveHint>,
    pub review: CachedAnswer<ReviewGame>,
}

impl CoachAnswers {
    pub fn has_failed(&self) -> bool {
        self.analysis.has_failed() || self.hint.has_failed() || self.review.has_failed()
    }
}

fn ask_coach(
    session: Res<TicTacToeSession>,
    coach: Res<Coach>,
    mut answers: ResMut<CoachAnswers>,
    mut reader: MessageReader<BoardCommand>,
    jobs: Res<Jobs>,
) {
    if reader.read().filter(|&&command| command == BoardCommand::Retry).count() > 0 {
        answers.analysis.retry();
        answers.hint.retry();
        answers.review.retry();
    }
    let game_if =
        |is_wanted: bool| (is_wanted && session.is_open_to_advice()).then(|| session.game().clone());
    answers.analysis.ask(game_if(coach.shows_analysis).map(RateMoves), &jobs);
    let hinted = game_if(coach.hint_for == Some(session.revision()));
    answers.hint.ask(hinted.map(|game| GiveHint { game, is_timed: true }), &jobs);

    // Review the game at its last move, so that stepping through it does not start a new review.
    let mut finished = session.game().final_outcome().map(|_| session.game().clone());
    if let Some(game) = &mut finished {
        game.go_to(usize::MAX);
    }
    answers.review.ask(finished.map(ReviewGame), &jobs);
}
