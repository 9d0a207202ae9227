//! Why a record could not be read.

use crate::{
    tictactoe::{IllegalMove, PositionError, RulesError},
    wording::one_line,
};

/// Why some text is not the record of a game. Its message gives the reason, and names the move at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RecordError(#[from] Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("move {number}, \"{text}\", cannot be played: {cause}")]
    Move { number: usize, text: String, cause: IllegalMove },
    #[error("there are no moves in it; write them as h8 i7 i8, or as columns such as 4453")]
    NoMoves,
    #[error("it is over the limit of 1 MB")]
    TooLong,
    #[error("{0}")]
    Unreadable(String),
    #[error("{0}")]
    Syntax(&'static str),
    #[error("it is a game of {0}, which Ninefold does not play")]
    OtherGame(&'static str),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("its starting position is impossible: {0}")]
    Start(#[from] PositionError),
}

impl Fault {
    /// Blames the move that follows `played` others, and is written as `text`.
    pub(super) fn of_move(played: usize, text: &str, cause: IllegalMove) -> Self {
        Self::Move { number: played + 1, text: one_line(&format!("{text:.20}")), cause }
    }
}
