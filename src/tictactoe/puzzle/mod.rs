//! Positions in which the player to move can force a win, or save a draw, but has to find how.

mod daily;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use self::daily::of_day;
use super::{Outcome, Position, Rules, Square, Value, budget::Budget, coach, game::Game};
use crate::course::Course;

pub static LADDER: LazyLock<Course<Puzzle>> =
    LazyLock::new(|| Course::from_asset(include_str!("../../../assets/courses/puzzles.json")));

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "WrittenPuzzle", try_from = "WrittenPuzzle")]
pub struct Puzzle {
    pub start: Position,
    /// Within which it must be won. With `None`, one move saves the draw.
    pub turns: Option<u16>,
}

#[derive(Serialize, Deserialize)]
struct WrittenPuzzle {
    position: String,
    k: u8,
    #[serde(default)]
    misere: bool,
    turns: Option<u16>,
}

impl From<Puzzle> for WrittenPuzzle {
    fn from(Puzzle { start, turns }: Puzzle) -> Self {
        Self { position: start.to_string(), k: start.rules().k(), misere: start.rules().is_misere(), turns }
    }
}

impl TryFrom<WrittenPuzzle> for Puzzle {
    type Error = Box<dyn std::error::Error>;

    fn try_from(WrittenPuzzle { position, k, misere, turns }: WrittenPuzzle) -> Result<Self, Self::Error> {
        let board = Rules::implied_by(&position)?;
        let rules = Rules::new(board.rows(), board.columns(), k)?.with_misere(misere);
        Ok(Self { start: Position::parse(&position, rules)?, turns })
    }
}

/// What a move comes to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Response {
    /// The opponent's best move, unless nothing is left to show.
    pub reply: Option<Square>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    RightSoFar,
    Solved,
    /// With the reason, in the coach's words.
    Refuted(String),
}

impl Puzzle {
    /// Such as `X to play and win in 2`.
    pub fn task(&self) -> String {
        let player = self.start.last_mover().other();
        let aim = match self.turns {
            Some(1) => "win".to_owned(),
            Some(turns) => format!("win in {turns}"),
            None => "save the draw".to_owned(),
        };
        if self.start.rules().is_misere() {
            format!("A line loses! {player} to {aim}")
        } else {
            format!("{player} to play and {aim}")
        }
    }

    /// To the last move of `game`, which is the player's.
    pub fn respond(&self, game: &Game, budget: &Budget) -> Response {
        let (position, player) = (game.position(), game.first_mover());
        let Some(hint) = coach::hint(position, budget) else {
            let verdict = match (position.outcome().and_then(Outcome::winner), self.turns) {
                (Some(winner), _) if winner != player => {
                    Verdict::Refuted("That makes a line, and loses.".to_owned())
                }
                (None, Some(_)) => Verdict::Refuted("That is only a draw.".to_owned()),
                _ => Verdict::Solved,
            };
            return Response { reply: None, verdict };
        };
        let is_over = position.play(hint.square).is_ok_and(|after| after.outcome().is_some());
        let refuted = |what: &str| Verdict::Refuted(format!("{what} {} replies: {hint}", player.other()));
        let verdict = match (hint.rating.proved(), self.turns) {
            (Some(Value::Loss(plies)), Some(turns)) if (game.played() as u16 + plies).div_ceil(2) > turns => {
                refuted("That takes too long.")
            }
            (Some(Value::Loss(_)), Some(_)) if is_over => Verdict::Solved,
            (Some(Value::Loss(_)), Some(_)) => Verdict::RightSoFar,
            (Some(Value::Loss(_) | Value::Draw), None) => {
                return Response { reply: None, verdict: Verdict::Solved };
            }
            (Some(Value::Win(_)), _) => refuted("That loses."),
            _ => refuted("That lets the win slip."),
        };
        Response { reply: Some(hint.square), verdict }
    }
}
