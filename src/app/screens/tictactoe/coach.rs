//! What the player has asked of the coach, and the background tasks that answer.

use bevy::prelude::*;

use super::{BoardCommand, mode::Mode, session::TicTacToeSession};
use crate::{
    app::{
        Phase, Screen,
        runtime::{cached_answer::CachedAnswer, job::Jobs},
        screens::common::{
            analyst::{Analyst, Extent},
            thinking::ExplainBestMove,
        },
    },
    tictactoe::{
        Ratings,
        coach::{Mistake, Summary},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Coach>().init_resource::<CoachAnswers>();
    app.add_systems(Update, ask_coach.in_set(Phase::Present).run_if(in_state(Screen::TicTacToe)));
    app.add_systems(OnExit(Screen::TicTacToe), |mut answers: ResMut<CoachAnswers>| answers.stop());
}

/// The kinds of advice that are switched on.
#[derive(Resource, Default)]
pub struct Coach {
    pub shows_analysis: bool,
    pub shows_moves: bool,
    /// The session's revision at which a hint was asked for. The request lapses when the board changes.
    pub hint_for: Option<u64>,
}

impl Coach {
    pub fn wants_hint(&self, session: &TicTacToeSession) -> bool {
        self.hint_for == Some(session.revision()) && session.is_open_to_advice()
    }
}

/// The hint, the analysis and the review all come from the ratings that the analyst keeps, so they agree.
#[derive(Resource, Default)]
pub struct CoachAnswers {
    pub analyst: Analyst,
    pub hint: CachedAnswer<ExplainBestMove>,
}

impl CoachAnswers {
    pub fn has_failed(&self) -> bool {
        self.analyst.has_failed() || self.hint.has_failed()
    }

    fn stop(&mut self) {
        self.analyst.stop();
        self.hint = CachedAnswer::default();
    }

    /// Returns the ratings of the moves on the board, if they are known and advice applies.
    pub fn ratings(&self, session: &TicTacToeSession) -> Option<&Ratings> {
        self.analyst.analyses().get(session.position()).filter(|_| session.is_open_to_advice())
    }

    pub fn mistakes(&self) -> &[Mistake] {
        self.analyst.review().map_or(&[], |review| &review.mistakes)
    }

    pub fn own_mistakes(&self, session: &TicTacToeSession) -> Vec<Mistake> {
        self.mistakes().iter().filter(|mistake| session.current().is_person(mistake.mover)).cloned().collect()
    }

    pub fn summary(&self) -> Option<&Summary> {
        self.analyst.review()?.summary.as_ref()
    }

    /// Returns the mistake to point out on the board: the next move or the last, or else the decisive one.
    pub fn mistake_in_view(&self, session: &TicTacToeSession) -> Option<&Mistake> {
        let game = Some(session.game()).filter(|_| !session.is_in_variation())?;
        let made_after = |played| self.mistakes().iter().find(|mistake| mistake.after == played);
        match self.summary() {
            Some(Summary::Turned(decisive)) if game.is_at_end() => Some(decisive),
            _ => made_after(game.played()).or_else(|| made_after(game.played().checked_sub(1)?)),
        }
    }
}

fn ask_coach(
    session: Res<TicTacToeSession>,
    coach: Res<Coach>,
    mode: Res<Mode>,
    mut answers: ResMut<CoachAnswers>,
    mut reader: MessageReader<BoardCommand>,
    jobs: Res<Jobs>,
) {
    if reader.read().filter(|&&command| command == BoardCommand::Retry).count() > 0 {
        answers.stop();
    }
    let (position, wants_hint) = (session.position(), coach.wants_hint(&session));
    let is_wanted =
        mode.is_playing() && (wants_hint || (coach.shows_analysis && session.is_open_to_advice()));
    let extent = if coach.shows_moves { Extent::WholeGame } else { Extent::Summary };
    answers.analyst.work(is_wanted.then_some(position), session.game_to_review(), extent, &jobs);
    let ratings = answers.ratings(&session).filter(|_| wants_hint).cloned();
    answers.hint.ask(ratings.map(|ratings| ExplainBestMove(position.clone(), ratings)), &jobs);
}
