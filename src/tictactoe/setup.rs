//! The contents of a board, before any rule is applied to them. This is all that a variant's rules see.

use super::{Line, Mark, Square, shape::BoardShape, small_boards::SmallBoards};

/// The marks on a board and the player to move. Unlike a `Position`, it need not be reachable by play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Setup {
    pub shape: BoardShape,
    /// One entry for each square, in reading order.
    pub marks: Vec<Option<Mark>>,
    /// The player whose turn it is, or would be if the game went on.
    pub turn: Mark,
    /// The state of the small boards, for a variant that has them.
    pub small_boards: Option<SmallBoards>,
}

impl Setup {
    /// Returns `None` for a square that is empty or off the board.
    pub fn mark_at(&self, square: Square) -> Option<Mark> {
        self.shape.contains(square).then(|| self.marks[self.shape.index(square)])?
    }

    pub fn empty_squares(&self) -> impl Iterator<Item = Square> {
        self.shape.squares().filter(|&square| self.mark_at(square).is_none())
    }

    /// Returns whether `mark` is next to either end of `line`, so that filling it would make a longer run.
    pub fn is_extended(&self, line: Line, mark: Mark) -> bool {
        line.flanks().any(|square| self.mark_at(square) == Some(mark))
    }

    /// Returns the lines that one player has filled: all of them, or only those `through` one square.
    /// A run of more than `k` marks counts as several overlapping lines.
    pub fn filled_lines(&self, through: Option<Square>) -> Vec<(Mark, Line)> {
        let with_owner = |line: Line| Some((line.owner(|square| self.mark_at(square))?, line));
        match through {
            Some(square) => self.shape.lines_through(square).filter_map(with_owner).collect(),
            None => self.shape.lines().filter_map(with_owner).collect(),
        }
    }
}

/// Checks that a single move could have completed all the `lines`, and returns who made it.
/// The error is a message for the user.
pub(super) fn check_single_ending(lines: &[(Mark, Line)]) -> Result<Option<Mark>, String> {
    let Some(&(owner, first)) = lines.first() else {
        return Ok(None);
    };
    if lines.iter().any(|&(mark, _)| mark != owner) {
        Err("X and O both have a line, but the game ends at the first".to_owned())
    } else if first.squares().any(|square| lines.iter().all(|(_, line)| line.contains(square))) {
        Ok(Some(owner))
    } else {
        Err(format!("{owner} has lines that no single move could have completed together"))
    }
}
