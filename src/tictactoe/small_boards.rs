//! The nine small boards of Ultimate tic-tac-toe: their geometry, and which of them are open.
//!
//! A *board* (one of the nine) and a *place* (a square within a board) are both written as a [`Square`] of a
//! 3x3 grid. Square (4, 8) of the whole board is place (1, 2) of board (1, 2).

use super::{Line, Mark, Outcome, Square, shape::BoardShape};

pub(super) const WHOLE_BOARD: BoardShape = BoardShape::new(9, 9, 3);
const CLASSIC: BoardShape = BoardShape::CLASSIC;

/// Returns the small board that `square` is in.
pub(crate) fn board_of(square: Square) -> Square {
    Square::new(square.row / 3, square.col / 3)
}

/// Returns the small board that holds all of `line`, or `None` if the line crosses from one to another.
pub(super) fn board_containing(line: Line) -> Option<Square> {
    Some(board_of(line.start)).filter(|&board| board == board_of(line.end()))
}

pub(crate) fn square_at(board: Square, place: Square) -> Square {
    Square::new(3 * board.row + place.row, 3 * board.col + place.col)
}

pub(crate) fn middle_of(board: Square) -> Square {
    square_at(board, Square::new(1, 1))
}

/// Which small boards are closed, and which one must be played next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SmallBoards {
    outcomes: [Option<Outcome>; 9],
    required: Option<Square>,
}

impl SmallBoards {
    /// Reads the boards from their marks, and leaves the player a free choice of board.
    pub(super) fn new(mark_at: impl Fn(Square) -> Option<Mark>) -> Self {
        let mut boards = Self { outcomes: [None; 9], required: None };
        for board in CLASSIC.squares() {
            boards.outcomes[CLASSIC.index(board)] = judge(&mark_at, board);
        }
        boards
    }

    /// Returns the state after a move at `last`, which `mark_at` must already include.
    pub(super) fn after(mut self, last: Square, mark_at: impl Fn(Square) -> Option<Mark>) -> Self {
        self.outcomes[CLASSIC.index(board_of(last))] = judge(&mark_at, board_of(last));
        // This must come second, because the move may have closed the very board that it points to.
        self.requiring(Some(Square::new(last.row % 3, last.col % 3)))
    }

    /// Sends the player to `board`, or gives a free choice if that is not an open one.
    pub(super) fn requiring(self, board: Option<Square>) -> Self {
        Self {
            required: board.filter(|&board| CLASSIC.contains(board) && self.outcome_of(board).is_none()),
            ..self
        }
    }

    /// Returns the result of a small board. A board that has one is closed to further moves.
    pub fn outcome_of(&self, board: Square) -> Option<Outcome> {
        self.outcomes[CLASSIC.index(board)]
    }

    pub fn winner_of(&self, board: Square) -> Option<Mark> {
        self.outcome_of(board)?.winner()
    }

    /// Returns the board that must be played next, or `None` if any open board may be.
    pub fn required(&self) -> Option<Square> {
        self.required
    }

    pub fn is_playable(&self, board: Square) -> bool {
        self.outcome_of(board).is_none() && self.required.is_none_or(|required| required == board)
    }

    /// Returns the lines of three boards that one player has won.
    pub fn won_lines(&self) -> impl Iterator<Item = (Mark, Line)> {
        CLASSIC.lines().filter_map(|line| Some((line.owner(|board| self.winner_of(board))?, line)))
    }
}

/// Returns the result of one small board, if it is won or full.
fn judge(mark_at: impl Fn(Square) -> Option<Mark>, board: Square) -> Option<Outcome> {
    let in_board = |place| mark_at(square_at(board, place));
    let won = CLASSIC.lines().find_map(|line| line.owner(in_board)).map(Outcome::Win);
    won.or_else(|| CLASSIC.squares().all(|place| in_board(place).is_some()).then_some(Outcome::Draw))
}
