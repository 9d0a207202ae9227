//! The rules that Ultimate adds. Its nine small boards are named as the squares of a 3x3 board are.

use super::{Line, Mark, Outcome, Rules, Square};

const CLASSIC: Rules = Rules::CLASSIC;

/// The small board that `square` is in.
pub(crate) fn board_of(square: Square) -> Square {
    Square::new(square.row / 3, square.col / 3)
}

/// Where `square` is within its board, which is also the board that it sends the opponent to.
pub(crate) fn place_of(square: Square) -> Square {
    Square::new(square.row % 3, square.col % 3)
}

pub(crate) fn square_at(board: Square, place: Square) -> Square {
    Square::new(3 * board.row + place.row, 3 * board.col + place.col)
}

pub(crate) fn middle_of(board: Square) -> Square {
    square_at(board, Square::new(1, 1))
}

/// Which small boards are closed, and which one must be played next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Boards {
    outcomes: [Option<Outcome>; 9],
    required: Option<Square>,
}

impl Boards {
    /// With a free choice of board.
    pub(super) fn of(marks: impl Fn(Square) -> Option<Mark>) -> Self {
        let mut boards = Self { outcomes: [None; 9], required: None };
        for board in CLASSIC.squares() {
            boards.outcomes[CLASSIC.index(board)] = judge(&marks, board);
        }
        boards
    }

    /// `marks` already has the one at `last`.
    pub(super) fn after(mut self, last: Square, marks: impl Fn(Square) -> Option<Mark>) -> Self {
        self.outcomes[CLASSIC.index(board_of(last))] = judge(&marks, board_of(last));
        // Only now, since the move may have closed the very board that it names.
        self.required = Some(place_of(last)).filter(|&board| self.outcome_of(board).is_none());
        self
    }

    /// A board that has an outcome is closed.
    pub fn outcome_of(&self, board: Square) -> Option<Outcome> {
        self.outcomes[CLASSIC.index(board)]
    }

    pub fn winner_of(&self, board: Square) -> Option<Mark> {
        self.outcome_of(board)?.winner()
    }

    pub fn required(&self) -> Option<Square> {
        self.required
    }

    pub fn is_playable(&self, board: Square) -> bool {
        self.outcome_of(board).is_none() && self.required.is_none_or(|required| required == board)
    }

    /// Lines of boards that one player has won.
    pub fn complete_lines(&self) -> impl Iterator<Item = (Mark, Line)> {
        CLASSIC.lines().filter_map(|line| Some((line.owner(|board| self.winner_of(board))?, line)))
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let won = self.complete_lines().next().map(|(mark, _)| Outcome::Win(mark));
        won.or_else(|| (!self.outcomes.contains(&None)).then_some(Outcome::Draw))
    }
}

fn judge(marks: impl Fn(Square) -> Option<Mark>, board: Square) -> Option<Outcome> {
    let mark_at = |place| marks(square_at(board, place));
    let won = CLASSIC.lines().find_map(|line| line.owner(mark_at)).map(Outcome::Win);
    won.or_else(|| CLASSIC.squares().all(|place| mark_at(place).is_some()).then_some(Outcome::Draw))
}
