//! Where a finished game turned.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

use super::names;
use crate::tictactoe::{
    Mark, Outcome, Position, Rules, Square, analysis::analyse, budget::Budget, game::Game, rating::Rating,
};

/// The time for one position that cannot be solved at once.
const TIME_EACH: Duration = Duration::from_millis(300);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Review {
    Turned(Blunder),
    /// This player could not have saved the game at any point.
    LostFromStart(Mark),
    /// A draw in which it is proved that nobody missed a win.
    Flawless,
    /// Neither a mistake nor its absence could be shown.
    Unclear,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Blunder {
    /// How many moves came before it.
    pub after: usize,
    pub mover: Mark,
    pub played: Square,
    pub better: Square,
    #[serde(with = "crate::tictactoe::stored_rules")]
    rules: Rules,
    /// What the better move would have brought.
    missed: Rating,
}

/// Finds the loser's last chance to save the game, or in a draw the last win that was let go.
pub(crate) fn review(game: &Game, budget: &Budget) -> Review {
    let loser = game.final_outcome().and_then(Outcome::winner).map(Mark::other);
    let mut is_all_proved = true;
    let turns: Vec<(usize, (&Position, &Square))> =
        game.positions().iter().zip(game.moves()).enumerate().collect();
    for &(after, (position, &played)) in turns.iter().rev() {
        let Some(mover) = position.to_move().filter(|&mover| loser.is_none_or(|loser| loser == mover)) else {
            continue;
        };
        let rules = position.rules();
        if !rules.is_small() && budget.check().is_err() {
            return Review::Unclear;
        }
        let ratings = analyse(
            position,
            &if rules.is_small() { budget.without_deadline() } else { budget.at_most(TIME_EACH) },
        );
        let actual = ratings.iter().find(|&&(square, _)| square == played).map(|&(_, rating)| rating);
        let Some(&(better, missed)) = ratings.iter().find(|&&(square, _)| square != played) else { continue };
        is_all_proved &= ratings.iter().all(|(_, rating)| rating.proved().is_some());
        let is_turning_point = match loser {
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
        let (played, better) = (names::square(*rules, *played), names::square(*rules, *better));
        let better = if rules.is_three_by_three() { format!("The {better} square") } else { better };
        write!(f, "Move {}, {mover} at {played}, ", after + 1)?;
        match missed.proved() {
            _ if missed.is_proved_win() => write!(f, "threw away a win. {better} would have won."),
            Some(_) => write!(f, "threw it away. {better} would have held the draw."),
            None => write!(f, "probably threw it away. {better} looks better."),
        }
    }
}
