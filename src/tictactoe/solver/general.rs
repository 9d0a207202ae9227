//! The solver for any variant. It asks the same question as the bitboard solver, but only by playing moves on
//! a [`Position`]. It therefore assumes nothing about the rules, and is far slower.

use hashbrown::HashMap;

use super::{Solver, Value};
use crate::tictactoe::{
    Mark, Outcome, Position, Square,
    budget::{Budget, OutOfBudget},
};

/// The table is cleared at this size. A memory bound: it keeps the table under 512 MB on the largest board,
/// where an entry holds 400 bytes of marks.
const MAX_ENTRIES: usize = 800_000;

pub struct GeneralSolver {
    root: Position,
    /// The transposition table: earlier results of [`Self::wins`], by its arguments.
    table: HashMap<(Mark, Position, u16), bool>,
    budget: Budget,
}

impl GeneralSolver {
    /// Returns `None` if the game is over or has too many empty squares.
    pub fn new(position: &Position, budget: Budget) -> Option<Self> {
        let fits = position.setup.empty_squares().count() <= Solver::TO_THE_END.into();
        position.to_move().filter(|_| fits)?;
        Some(Self { root: position.clone(), table: HashMap::new(), budget })
    }

    /// Returns the value of each legal move, looking `horizon` plies ahead.
    pub fn root_values(&mut self, horizon: u16) -> Result<Vec<(Square, Value)>, OutOfBudget> {
        let root = self.root.clone();
        let horizon = horizon.min(root.setup.empty_squares().count() as u16);
        successors(&root).map(|(square, after)| Ok((square, self.value_of(&after, horizon)?))).collect()
    }

    /// Returns the value of the move that led to `after`, by iterative deepening.
    fn value_of(&mut self, after: &Position, horizon: u16) -> Result<Value, OutOfBudget> {
        let opponent = after.setup.turn;
        for plies in 1..=horizon {
            if self.wins(opponent.other(), after, plies - 1)? {
                return Ok(Value::Win(plies));
            } else if self.wins(opponent, after, plies - 1)? {
                return Ok(Value::Loss(plies));
            }
        }
        Ok(Value::Draw)
    }

    /// Returns whether `attacker` can force a win within `plies`.
    fn wins(&mut self, attacker: Mark, position: &Position, plies: u16) -> Result<bool, OutOfBudget> {
        if plies == 0 || position.outcome().is_some() {
            return Ok(position.outcome() == Some(Outcome::Win(attacker)));
        }
        let key = (attacker, position.clone(), plies);
        if let Some(&wins) = self.table.get(&key) {
            return Ok(wins);
        }
        self.budget.check()?;

        // The attacker needs one move that wins, and the defender one that does not.
        let is_attacking = position.setup.turn == attacker;
        let mut wins = !is_attacking;
        for (_, after) in successors(position) {
            if self.wins(attacker, &after, plies - 1)? == is_attacking {
                wins = is_attacking;
                break;
            }
        }
        if self.table.len() >= MAX_ENTRIES {
            self.table.clear();
        }
        self.table.insert(key, wins);
        Ok(wins)
    }
}

fn successors(position: &Position) -> impl Iterator<Item = (Square, Position)> {
    position.rules().squares().filter_map(|square| Some((square, position.play(square).ok()?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tictactoe::Rules;

    #[test]
    fn it_agrees_with_the_bitboard_solver() {
        for (text, misere) in [(".../.../...", false), ("X../.O./...", true), ("X.../.O../....", false)] {
            let position =
                Position::parse(text, Rules::implied_by(text).unwrap().with_misere(misere)).unwrap();
            for horizon in [2, 5, Solver::TO_THE_END] {
                let expected = Solver::new(&position, Budget::default()).unwrap().solution_within(horizon);
                let values = GeneralSolver::new(&position, Budget::default()).unwrap().root_values(horizon);
                assert_eq!(values.unwrap(), expected.unwrap().moves(), "{text} within {horizon}");
            }
        }
    }
}
