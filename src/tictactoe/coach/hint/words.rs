//! The wording of hints.

use std::fmt;

use super::{Hint, Reason};
use crate::tictactoe::{Value, coach::names, rating::Rating};

impl Hint {
    /// Returns a sentence that says what the move does, without how the game then stands.
    pub fn reason(&self) -> String {
        let (subject, other) = (names::square_as_subject(self.rules, self.square), self.mover.other());
        let predicate = fmt::from_fn(|f| match &self.reason {
            Reason::Wins => f.write_str("wins"),
            Reason::MustMakeLine => f.write_str("makes a line and loses, but so does every other move"),
            Reason::BlocksAndForks(line) => write!(f, "blocks {line} and makes two threats at once"),
            Reason::Blocks(line) => write!(f, "blocks {line}"),
            Reason::Forks => f.write_str("makes two threats at once"),
            Reason::ForcesThenForks => f.write_str("forces a reply, and a fork follows"),
            Reason::StopsFork => f.write_str("stops a fork"),
            Reason::ForcesPastFork => f.write_str("forces a reply that leaves no fork"),
            Reason::Threatens(line) => write!(f, "threatens {line}"),
            Reason::PreparesFork => write!(f, "prepares a fork that {other} cannot stop"),
            Reason::SetsTrap(losing, replies) => {
                write!(f, "sets a trap: {other} loses with {losing} of {replies} replies")
            }
            Reason::ThreatensFork => f.write_str("threatens a fork"),
            Reason::Builds(line, marks) => write!(f, "makes {marks} of {} in {line}", self.rules.k()),
            Reason::Spoils(line, marks) => write!(f, "spoils {line}, where {other} has {marks}"),
            Reason::WinsBoard(board) => write!(f, "wins the {board} board"),
            Reason::SendsTo(Some(board)) => write!(f, "sends {other} to the {board} board"),
            Reason::SendsTo(None) => write!(f, "lets {other} choose a board, yet is the best on offer"),
            Reason::JoinsLines(1) => f.write_str("is on 1 line that is still open"),
            Reason::JoinsLines(lines) => write!(f, "is on {lines} lines that are still open"),
            Reason::AvoidsLine => f.write_str("makes no line"),
            Reason::Idle => f.write_str("is as good as any"),
        });
        format!("{subject} {predicate}.")
    }
}

/// Writes what the move does and, unless it ends the game, how the game then stands.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason())?;
        let (mover, other) = (self.mover, self.mover.other());
        let bound = if matches!(self.rating, Rating::Within(_)) { " at most" } else { "" };
        match self.rating.proved() {
            _ if matches!(self.reason, Reason::Wins | Reason::MustMakeLine) => Ok(()),
            Some(value @ Value::Win(_)) => write!(f, " {mover} wins in {}{bound}.", names::turns(value)),
            Some(Value::Draw) => f.write_str(" With best play it is a draw."),
            Some(value) => write!(f, " Even so, {other} can win in {}{bound}.", names::turns(value)),
            None => f.write_str(" It looks best, but that is not proved."),
        }
    }
}
