//! The end of a game: its celebration, the coach's verdict, and stepping back through the moves. The coach says
//! nothing before that.

use bevy::prelude::*;

use super::games::FriendGames;
use crate::{
    app::{
        Phase, Screen,
        drawing::board::SetScene,
        feedback::cue::Cue,
        runtime::job::Jobs,
        screens::common::analyst::{Analyst, Extent},
    },
    duel,
    online::{
        client::FriendGame,
        game::{AnyPosition, GameId, SharedGame},
    },
    tictactoe::{Outcome, Square},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<GameReview>();
    app.add_systems(
        Update,
        follow_game.in_set(Phase::Present).before(SetScene).run_if(in_state(Screen::Friends)),
    );
    app.add_systems(OnExit(Screen::Friends), |mut review: ResMut<GameReview>| {
        *review = GameReview::default()
    });
}

#[derive(Resource, Default)]
pub struct GameReview {
    /// The game on the board, if it is over.
    finished: Option<SharedGame>,
    /// The game on the board in the last frame, if it was not over then.
    unfinished: Option<GameId>,
    /// The earlier point of the game that the player has stepped back to.
    pub earlier: Option<SharedGame>,
    /// The move that the coach would make at that point of a duel.
    pub suggestion: Option<Square>,
    /// The source of the coach's verdict on a board game.
    pub analyst: Analyst,
}

impl GameReview {
    /// Returns the number of moves that are showing, and the number in the whole game, if that is over.
    pub fn progress(&self) -> Option<(usize, usize)> {
        let whole = self.finished.as_ref()?;
        Some((self.earlier.as_ref().unwrap_or(whole).moves().len(), whole.moves().len()))
    }

    pub fn go_to(&mut self, played: usize) {
        self.earlier =
            self.finished.as_ref().filter(|game| played < game.moves().len()).map(|game| game.after(played));
        // The search takes a few milliseconds, so it needs no background task.
        self.suggestion = match self.earlier.as_ref().map(SharedGame::position) {
            Some(&AnyPosition::Duel(board)) => Some(duel::best_move(board)),
            _ => None,
        };
    }
}

fn follow_game(
    games: Res<FriendGames>,
    mut review: ResMut<GameReview>,
    mut cues: MessageWriter<Cue>,
    jobs: Res<Jobs>,
) {
    let (id, standing) =
        (games.current().map(FriendGame::id), games.current().and_then(FriendGame::standing));
    let outcome = standing.as_ref().and_then(|standing| standing.outcome);
    if let (Some(Outcome::Win(winner)), Some(side)) =
        (outcome, standing.as_ref().and_then(|standing| standing.side))
        && review.unfinished == id
    {
        cues.write(if winner == side { Cue::Win } else { Cue::Loss });
    }
    review.unfinished = id.filter(|_| standing.is_some() && outcome.is_none());

    let finished = standing.filter(|_| outcome.is_some()).map(|standing| standing.game);
    let board_game = finished.as_ref().and_then(SharedGame::to_board_game);
    review.analyst.work(None, board_game.as_ref(), Extent::Summary, &jobs);
    if review.finished != finished {
        review.finished = finished;
        review.go_to(usize::MAX);
    }
}
