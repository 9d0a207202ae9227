//! Puzzles: positions in which the player to move can force a win, or save a draw, but must find how.

mod daily;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use self::daily::of_day;
use super::{
    Budget, Game, Outcome, Position, Ratings, Rules, Square, Value, analysis,
    coach::{self, Hint},
    variant::stored::StoredVariant,
};
use crate::course::Course;

/// The built-in puzzles, in chapters.
pub(crate) static LADDER: LazyLock<Course<Puzzle>> =
    LazyLock::new(|| Course::from_asset(include_str!("../../../assets/courses/puzzles.json")));

/// Returns the built-in puzzles, in the order in which the window presents them.
pub fn ladder() -> &'static [Puzzle] {
    &LADDER.items
}

/// A position, and what the player to move must achieve from it.
///
/// ```
/// use ninefold::tictactoe::{
///     Budget, Game, Square,
///     puzzle::{Puzzle, Verdict},
/// };
///
/// let puzzle = Puzzle { start: "XX./OO./...".parse()?, turns: Some(1) };
/// assert_eq!(puzzle.task(), "X to play and win");
///
/// let mut game = Game::starting_at(puzzle.start.clone());
/// game.play(Square::new(0, 2))?;
/// assert_eq!(puzzle.respond(&game, &Budget::default()).verdict, Verdict::Solved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredPuzzle", try_from = "StoredPuzzle")]
pub struct Puzzle {
    /// The position that is set.
    pub start: Position,
    /// The number of turns in which the player must win. `None` asks for one move that saves the draw.
    pub turns: Option<u16>,
}

#[derive(Serialize, Deserialize)]
struct StoredPuzzle {
    position: String,
    k: u8,
    #[serde(flatten)]
    variant: StoredVariant,
    /// In Ultimate, the small board that must be played.
    small_board: Option<Square>,
    turns: Option<u16>,
}

impl From<Puzzle> for StoredPuzzle {
    fn from(Puzzle { start, turns }: Puzzle) -> Self {
        let (position, rules) = (start.to_string(), start.rules());
        Self {
            position,
            k: rules.k(),
            variant: StoredVariant::new(rules.variant()),
            small_board: start.required_board(),
            turns,
        }
    }
}

impl TryFrom<StoredPuzzle> for Puzzle {
    type Error = Box<dyn std::error::Error>;

    fn try_from(
        StoredPuzzle { position, k, variant, small_board, turns }: StoredPuzzle,
    ) -> Result<Self, Self::Error> {
        let board = Rules::implied_by(&position)?;
        let rules = Rules::new(board.rows(), board.columns(), k)?.with_variant(variant.restore());
        Ok(Self { start: Position::parse(&position, rules)?.with_required_board(small_board), turns })
    }
}

/// A puzzle's answer to one of the player's moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Response {
    /// The opponent's best reply, or `None` if the game is over or the draw has been saved.
    pub reply: Option<Square>,
    /// How the attempt stands after the reply.
    pub verdict: Verdict,
}

/// How an attempt at a puzzle stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// The moves have been right, and more are needed.
    RightSoFar,
    /// The task is achieved.
    Solved,
    /// The last move was wrong, for the reason given in the coach's words.
    Refuted(String),
}

impl Puzzle {
    /// Returns the task in words, such as `X to play and win in 2`.
    pub fn task(&self) -> String {
        let player = self.start.setup.turn;
        let aim = match self.turns {
            Some(1) => "win".to_owned(),
            Some(turns) => format!("win in {turns}"),
            None => "save the draw".to_owned(),
        };
        if self.start.rules().line_loses() {
            format!("A line loses! {player} to {aim}")
        } else {
            format!("{player} to play and {aim}")
        }
    }

    /// Returns the first moves that achieve the task. `budget` should have no deadline.
    pub fn answers(&self, budget: &Budget) -> Vec<Square> {
        let wanted = self.turns.map_or(Value::Draw, |turns| Value::Win(2 * turns));
        let ratings = self.rate(&Game::starting_at(self.start.clone()), budget);
        ratings.into_iter().filter(|rated| rated.1.proved() >= Some(wanted)).map(|rated| rated.0).collect()
    }

    /// Returns a proved best move in `game`, which must have started from this puzzle. `budget` should have no
    /// deadline.
    pub fn hint(&self, game: &Game, budget: &Budget) -> Option<Hint> {
        coach::explain(game.position(), &self.rate(game, budget), budget)
    }

    /// Rates the moves in `game`, looking at least as far as the turn by which the player must have won.
    fn rate(&self, game: &Game, budget: &Budget) -> Ratings {
        let last_ply = 2 * self.turns.unwrap_or(1) - 1;
        analysis::rate_within(game.position(), last_ply.saturating_sub(game.played() as u16).max(1), budget)
    }

    /// Judges the last move of `game`, which must have started from this puzzle and end with a move by the
    /// player. The verdict needs a proof, so `budget` should have no deadline.
    pub fn respond(&self, game: &Game, budget: &Budget) -> Response {
        let (position, player) = (game.position(), game.first_mover());
        let Some(hint) = self.hint(game, budget) else {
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
            (None, _) => Verdict::Refuted(format!(
                "That does not win in time. {} replies: {}",
                player.other(),
                hint.reason()
            )),
            _ => refuted("That lets the win slip."),
        };
        Response { reply: Some(hint.square), verdict }
    }
}
