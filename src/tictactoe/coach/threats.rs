//! Threats and forks, as a player would see them on the board.

use crate::tictactoe::{Line, Mark, Position, Square};

/// An empty square, and the line that it would complete.
pub(super) type Threat = (Square, Line);

pub(super) fn owned(mark: Mark, threats: Vec<Threat>) -> Vec<(Mark, Line)> {
    threats.into_iter().map(|(_, line)| (mark, line)).collect()
}

/// The one square of `line` that `mark` lacks, taking `extra` as theirs, if it is empty.
fn threat_in(position: &Position, mark: Mark, line: Line, extra: Option<Square>) -> Option<Threat> {
    let mut lacking =
        line.squares().filter(|&square| position.mark_at(square) != Some(mark) && Some(square) != extra);
    let square = lacking.next().filter(|&square| position.mark_at(square).is_none())?;
    lacking.next().is_none().then_some((square, line))
}

pub(super) fn threats(position: &Position, mark: Mark) -> Vec<Threat> {
    position.rules().lines().filter_map(|line| threat_in(position, mark, line, None)).collect()
}

/// Two threats on one square can be blocked together, so they are no fork.
pub(super) fn is_fork(threats: &[Threat]) -> bool {
    threats.iter().any(|(square, _)| *square != threats[0].0)
}

/// The threats of a fork that `mark` could make with one move.
pub(super) fn fork(position: &Position, mark: Mark) -> Option<Vec<Threat>> {
    let rules = position.rules();
    (rules.squares().filter(|&square| position.mark_at(square).is_none()))
        .map(|square| {
            rules
                .lines_through(square)
                .filter_map(|line| threat_in(position, mark, line, Some(square)))
                .collect()
        })
        .find(|threats: &Vec<Threat>| is_fork(threats))
}
