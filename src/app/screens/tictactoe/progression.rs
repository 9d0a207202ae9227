//! When to offer the player something harder, and what to offer.

use super::{
    BoardCommand,
    computer::Computer,
    session::{Opponent, TicTacToeSession},
};
use crate::tictactoe::{Level, Outcome, Rules};

/// Something harder is offered once the player has won or drawn this many games against one opponent.
const GAMES_TO_MASTER: u32 = 3;

/// Returns the name of the next level, or after the best level of a larger game, with the command that starts
/// it. Returns `None` unless the player has just won or drawn, and has mastered this opponent.
pub fn next_challenge(session: &TicTacToeSession, computer: &Computer) -> Option<(String, BoardCommand)> {
    let Opponent::Computer(level) = session.opponent() else { return None };
    let is_lost = session.position().outcome()? == Outcome::Win(session.side().other());
    if is_lost
        || session.is_in_variation()
        || session.score().wins[0] + session.score().draws < GAMES_TO_MASTER
    {
        return None;
    }
    if let Some(opponent) = Level::ALL.into_iter().find(|&next| next > level).map(Opponent::Computer) {
        return Some((computer.describe(opponent, session).0.to_owned(), BoardCommand::Challenge(opponent)));
    }
    // The step up from 3x3 skips 4x4.
    let larger = Rules::presets().filter(|preset| preset.area() > session.rules().area().max(16));
    larger.min_by_key(|preset| preset.area()).map(|rules| (rules.title(), BoardCommand::SetRules(rules)))
}
