//! The review of a finished game, which works backwards to find the move that decided it.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

use super::names;
use crate::tictactoe::{
    Mark, Outcome, Rules, Square, analysis::analyse, budget::Budget, game::Game, rating::Rating,
};

/// The time spent on each position of a game too large to solve at once. It is an estimate, which trades the
/// depth of each verdict against how far back a review gets within its budget.
const TIME_PER_POSITION: Duration = Duration::from_millis(300);

/// The coach's verdict on a game, from [`review`]. It displays as a sentence or two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Review {
    /// This mistake decided the game.
    Turned(Blunder),
    /// This player could not have saved the game at any point.
    LostFromStart(Mark),
    /// A draw in which it is proved that nobody missed a win.
    Flawless,
    /// Neither a mistake nor its absence could be shown.
    Unclear,
}

/// A move that threw away a win or a draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blunder {
    /// The number of moves that came before the mistake.
    pub after: usize,
    /// The player who made the mistake.
    pub mover: Mark,
    /// The square that was played.
    pub played: Square,
    /// The square that should have been played.
    pub better: Square,
    rules: Rules,
    /// The rating of the better move.
    missed: Rating,
}

/// Finds the loser's last chance to save a finished `game`, or in a draw the last win that was missed.
///
/// ```
/// use ninefold::tictactoe::{Budget, Game, Position, Square, coach};
///
/// let mut game = Game::starting_at(Position::default());
/// for (row, col) in [(0, 0), (0, 1), (1, 1), (2, 2), (2, 0), (1, 0), (0, 2)] {
///     game.play(Square::new(row, col))?;
/// }
/// assert_eq!(
///     coach::review(&game, &Budget::default()).to_string(),
///     "Move 2, O at top, threw it away. The centre square would have held the draw."
/// );
/// # Ok::<(), ninefold::tictactoe::IllegalMove>(())
/// ```
pub fn review(game: &Game, budget: &Budget) -> Review {
    let loser = game.final_outcome().and_then(Outcome::winner).map(Mark::other);
    let mut is_all_proved = true;
    for (after, (position, &played)) in game.positions().iter().zip(game.moves()).enumerate().rev() {
        let Some(mover) = position.to_move().filter(|&mover| loser.is_none_or(|loser| loser == mover)) else {
            continue;
        };
        let rules = position.rules();
        let ratings = if rules.is_quickly_solved() {
            analyse(position, &budget.without_deadline())
        } else if budget.check().is_ok() {
            analyse(position, &budget.at_most(TIME_PER_POSITION))
        } else {
            return Review::Unclear;
        };
        let actual = ratings.iter().find(|&&(square, _)| square == played).map(|&(_, rating)| rating);
        let Some(&(better, missed)) = ratings.iter().find(|&&(square, _)| square != played) else { continue };
        is_all_proved &= ratings.iter().all(|(_, rating)| rating.proved().is_some());
        let is_turning_point = match loser {
            // An alternative that is estimated to score under 5% would hardly have saved the game.
            Some(_) => !missed.is_proved_loss() && !matches!(missed, Rating::Estimate(..0.05)),
            None => missed.is_proved_win() && !actual.is_some_and(Rating::is_proved_win),
        };
        if is_turning_point {
            return Review::Turned(Blunder { after, mover, played, better, rules, missed });
        }
    }
    match loser {
        _ if !is_all_proved => Review::Unclear,
        Some(loser) => Review::LostFromStart(loser),
        None => Review::Flawless,
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Blunder { after, mover, played, better, rules, missed } = match self {
            Self::Turned(blunder) => blunder,
            Self::LostFromStart(loser) => {
                return write!(f, "No move threw it away: against best play, {loser} loses from the start.");
            }
            Self::Flawless => return f.write_str("Well played: neither side let a win slip."),
            Self::Unclear => return f.write_str("The coach found no move that clearly threw it away."),
        };
        let (played, better) = (names::square_name(*rules, *played), names::square_name(*rules, *better));
        let better = if rules.is_three_by_three() { format!("The {better} square") } else { better };
        write!(f, "Move {}, {mover} at {played}, ", after + 1)?;
        match missed.proved() {
            _ if missed.is_proved_win() => write!(f, "threw away a win. {better} would have won."),
            Some(_) => write!(f, "threw it away. {better} would have held the draw."),
            None => write!(f, "probably threw it away. {better} looks better."),
        }
    }
}
