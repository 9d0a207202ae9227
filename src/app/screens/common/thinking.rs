//! The background tasks of tic-tac-toe and its puzzles: each question for the computer or the coach, with
//! its time limit. The tasks are serialisable, because a browser runs them in a worker.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    app::runtime::task::Task,
    progress::Progress,
    tictactoe::{
        self, Budget, Game, Level, Mark, Position, Ratings, Square,
        coach::{self, Hint},
        puzzle::{self, Puzzle, Response},
        swap2,
    },
};

const THINKING_TIME: Duration = Duration::from_secs(1);

fn budget(progress: &Arc<Progress>) -> Budget {
    Budget::until_cancelled(Arc::clone(progress))
}

/// Small games get no deadline, so that a slow machine answers late instead of wrongly.
fn timed_budget(position: &Position, progress: &Arc<Progress>) -> Budget {
    let time = if position.rules().is_quickly_solved() { Duration::MAX } else { THINKING_TIME };
    budget(progress).at_most(time)
}

/// What the computer is asked to do on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Duty {
    Play(Level),
    /// Play as the best level with no deadline. That is quick in a game that has followed its opening book.
    PlayPerfectly,
    OpenSwap2,
    ChooseSide,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ComputerAction {
    Play(Square),
    Open([Square; swap2::OPENING_MARKS]),
    Take(Mark),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TakeTurn {
    pub position: Position,
    pub duty: Duty,
    /// The session's revision, which stops a cached answer being reused when the same board comes up again.
    pub revision: u64,
}

impl Task for TakeTurn {
    type Answer = Option<ComputerAction>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        let (position, timed, seed) =
            (&self.position, timed_budget(&self.position, progress), rand::random());
        let play = |level, budget| {
            tictactoe::choose_move_within(position, level, &budget, seed).map(ComputerAction::Play)
        };
        match self.duty {
            Duty::Play(level) => play(level, timed),
            Duty::PlayPerfectly => play(Level::Best, budget(progress)),
            Duty::OpenSwap2 => Some(ComputerAction::Open(swap2::open(position, &timed, seed))),
            Duty::ChooseSide => Some(ComputerAction::Take(swap2::choose_side(position, &timed))),
        }
    }
}

/// Asks as which sides the best level cannot lose from this position.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct FindUnbeatableSides(pub Position);

impl Task for FindUnbeatableSides {
    type Answer = Vec<Mark>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        tictactoe::unbeatable_sides(&self.0, &budget(progress))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RateMoves(pub Position);

impl Task for RateMoves {
    type Answer = Ratings;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        tictactoe::analyse(&self.0, &timed_budget(&self.0, progress))
    }
}

/// Asks for a hint that explains the best of these ratings.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ExplainBestMove(pub Position, pub Ratings);

impl Task for ExplainBestMove {
    type Answer = Option<Hint>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        coach::explain(&self.0, &self.1, &budget(progress).at_most(THINKING_TIME))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct GivePuzzleHint(pub Puzzle, pub Game);

impl Task for GivePuzzleHint {
    type Answer = Option<Hint>;

    fn run(self, progress: &Arc<Progress>) -> Self::Answer {
        self.0.hint(&self.1, &budget(progress))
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
