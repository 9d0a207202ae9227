//! The background tasks of tic-tac-toe and its puzzles: each question for the computer or the coach, with
//! its time limit. The tasks are serialisable, because a browser runs them in a worker.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    app::runtime::task::Task,
    progress::Progress,
    tictactoe::{
        self, Budget, Game, Level, Mark, Ratings, Square,
        coach::{self, Hint, Review},
        puzzle::{self, Puzzle, Response},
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
    /// The session's revision, which stops a cached answer being reused when the same board comes up again.
    pub revision: u64,
}

impl Task for ChooseMove {
    type Answer = Option<Square>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        let (position, budget) = (self.game.position(), budget(progress));
        // Small games get no deadline, so that a slow machine answers late instead of playing badly.
        let budget =
            if position.rules().is_quickly_solved() { budget } else { budget.at_most(THINKING_TIME) };
        tictactoe::choose_move_within(position, self.level, &budget, rand::random())
    }
}

/// Asks as which sides the best level cannot lose the given game, which must have no moves yet.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct FindUnbeatableSides(pub Game);

impl Task for FindUnbeatableSides {
    type Answer = Vec<Mark>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        tictactoe::unbeatable_sides(self.0.position(), &budget(progress))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RateMoves(pub Game);

impl Task for RateMoves {
    type Answer = Ratings;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        tictactoe::analyse(self.0.position(), &budget(progress).at_most(THINKING_TIME))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct GiveHint {
    pub game: Game,
    /// Whether there is a time limit. A puzzle has none, because its hint must be right.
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

/// Asks for the puzzle of the day with this number.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SetDailyPuzzle(pub u64);

impl Task for SetDailyPuzzle {
    type Answer = Option<Puzzle>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        puzzle::of_day(self.0, &budget(progress))
    }
}
