//! Threats and forks, for the coach's explanations. A *threat* is a line that needs one more mark, and a
//! *fork* is threats on two different squares.

use crate::tictactoe::{Line, Mark, Position, Square, variant::Algorithms};

/// An empty square, and the line that it would complete.
pub(super) type Threat = (Square, Line);

/// Returns the lines of `threats`, each paired with `mark`, as a hint lists them.
pub(super) fn owned(mark: Mark, threats: Vec<Threat>) -> Vec<(Mark, Line)> {
    threats.into_iter().map(|(_, line)| (mark, line)).collect()
}

/// Returns the threat that `mark` has in `line`, if any, supposing that they also hold the square `extra`.
fn threat_in(position: &Position, mark: Mark, line: Line, extra: Option<Square>) -> Option<Threat> {
    let mut lacking =
        line.squares().filter(|&square| position.mark_at(square) != Some(mark) && Some(square) != extra);
    let square = lacking.next().filter(|&square| position.mark_at(square).is_none())?;
    let is_overline =
        || position.rules().algorithms() == Algorithms::ExactlyK && position.setup.is_extended(line, mark);
    (lacking.next().is_none() && !is_overline()).then_some((square, line))
}

pub(super) fn threats(position: &Position, mark: Mark) -> Vec<Threat> {
    position.rules().shape.lines().filter_map(|line| threat_in(position, mark, line, None)).collect()
}

/// Returns whether `threats` make a fork. Threats on a single square do not, because one move blocks them
/// all.
pub(super) fn is_fork(threats: &[Threat]) -> bool {
    threats.iter().any(|(square, _)| *square != threats[0].0)
}

/// Finds a fork that `mark` could make with one move, and returns its threats.
pub(super) fn fork(position: &Position, mark: Mark) -> Option<Vec<Threat>> {
    (position.setup.empty_squares())
        .map(|square| {
            (position.rules().shape)
                .lines_through(square)
                .filter_map(|line| threat_in(position, mark, line, Some(square)))
                .collect()
        })
        .find(|threats: &Vec<Threat>| is_fork(threats))
}
