//! What the computer and the coach are asked, in tic-tac-toe and its puzzles.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    app::runtime::task::Task,
    progress::Progress,
    tictactoe::{
        Level, Mark, Square, analysis,
        budget::Budget,
        coach::{self, Hint, Review},
        game::Game,
        players,
        puzzle::{self, Puzzle, Response},
        rating::Ratings,
    },
};

const THINKING_TIME: Duration = Duration::from_secs(1);
const REVIEW_TIME: Duration = Duration::from_secs(6);

fn budget(progress: &Arc<Progress>) -> Budget {
    Budget::until_cancelled(Arc::clone(progress))
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChooseMove {
    pub game: Game,
    pub level: Level,
    /// So that the same board in another game is asked anew.
    pub revision: u64,
}

impl Task for ChooseMove {
    type Answer = Option<Square>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        let (position, budget) = (self.game.position(), budget(progress));
        // Small games are solved well within the time. On a slow machine, late is better than beaten.
        let budget = if position.rules().is_small() { budget } else { budget.at_most(THINKING_TIME) };
        players::choose_within(position, self.level, &budget, rand::random())
    }
}

/// Of a game that has not begun.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct FindUnbeatableSides(pub Game);

impl Task for FindUnbeatableSides {
    type Answer = Vec<Mark>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        players::unbeatable_sides(self.0.position().clone(), &budget(progress))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RateMoves(pub Game);

impl Task for RateMoves {
    type Answer = Ratings;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        analysis::analyse(self.0.position(), &budget(progress).at_most(THINKING_TIME))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct GiveHint {
    pub game: Game,
    /// A puzzle's hint must be right, however long that takes.
    pub is_timed: bool,
}

impl Task for GiveHint {
    type Answer = Option<Hint>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        let time = if self.is_timed { THINKING_TIME } else { Duration::MAX };
        coach::hint(self.game.position(), &budget(progress).at_most(time))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ReviewGame(pub Game);

impl Task for ReviewGame {
    type Answer = Review;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        coach::review(&self.0, &budget(progress).at_most(REVIEW_TIME))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct AnswerPuzzleMove(pub Puzzle, pub Game);

impl Task for AnswerPuzzleMove {
    type Answer = Response;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        self.0.respond(&self.1, &budget(progress))
    }
}

/// By the number of the day.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SetDailyPuzzle(pub u64);

impl Task for SetDailyPuzzle {
    type Answer = Option<Puzzle>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        puzzle::of_day(self.0, &budget(progress))
    }
}
