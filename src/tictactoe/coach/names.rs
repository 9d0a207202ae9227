//! The names that the coach and the window use for squares, lines and results.

#[cfg(feature = "gui")]
use crate::tictactoe::{Mark, Outcome};
use crate::{
    tictactoe::{Direction, Line, Rules, Square, Value, small_boards},
    wording::capitalised,
};

const PLACES: [[&str; 3]; 3] = [
    ["top left", "top", "top right"],
    ["left", "centre", "right"],
    ["bottom left", "bottom", "bottom right"],
];

/// Names a square of a 3x3 board, or one of Ultimate's small boards.
pub(crate) fn place(square: Square) -> &'static str {
    PLACES[usize::from(square.row)][usize::from(square.col)]
}

/// Returns the label of a column: its number from 1 where marks fall, and otherwise its letter.
pub(crate) fn column(col: u8, has_gravity: bool) -> String {
    if has_gravity { (col + 1).to_string() } else { char::from(b'A' + col).to_string() }
}

/// Returns the coach's name for `square`: such as `top left` on a 3x3 board, `column 4` where marks fall, and
/// otherwise `C4`, with columns lettered from the left and rows numbered from 1 at the bottom.
///
/// # Panics
///
/// Panics if `square` is off the board.
pub fn square_name(rules: Rules, square: Square) -> String {
    assert!(rules.shape.contains(square), "{square} is off the board");
    if rules.has_gravity() {
        format!("column {}", column(square.col, true))
    } else if rules.is_three_by_three() {
        place(square).to_owned()
    } else {
        square.coordinates(rules.rows())
    }
}

/// Names `square` at the start of a sentence: such as `The top left square`, `Column 4` or `C4`.
pub(super) fn square_as_subject(rules: Rules, square: Square) -> String {
    let name = square_name(rules, square);
    if rules.is_three_by_three() && !rules.has_gravity() {
        format!("The {name} square")
    } else {
        capitalised(&name)
    }
}

/// Names a line: such as `the top row` on a 3x3 board, and `row 4` on a larger one.
pub(super) fn line(rules: Rules, line: Line) -> String {
    if rules.has_small_boards() {
        return format!("a line in the {} board", place(small_boards::board_of(line.start)));
    }
    let Square { row: down, col: across } = line.start;
    match (line.direction, rules.is_three_by_three()) {
        (Direction::Right, true) => format!("the {} row", ["top", "middle", "bottom"][usize::from(down)]),
        (Direction::Down, true) => format!("the {} column", ["left", "middle", "right"][usize::from(across)]),
        (Direction::Right, false) => format!("row {}", rules.rows() - down),
        (Direction::Down, false) => format!("column {}", column(across, rules.has_gravity())),
        (Direction::DownRight | Direction::DownLeft, _) => {
            format!("the diagonal from {}", square_name(rules, line.start))
        }
    }
}

/// Returns the number of turns until the game ends, where a move and its reply are one turn.
pub(crate) fn turns(value: Value) -> u16 {
    value.plies().unwrap_or(0).div_ceil(2)
}

/// Describes the state of a game, as `X to move`, `O wins` or `Draw`.
#[cfg(feature = "gui")]
pub(crate) fn state(to_move: Option<Mark>, outcome: Option<Outcome>) -> String {
    match (to_move, outcome) {
        (Some(mark), _) => format!("{mark} to move"),
        (None, Some(Outcome::Win(mark))) => format!("{mark} wins"),
        (None, _) => "Draw".to_owned(),
    }
}
