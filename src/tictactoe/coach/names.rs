//! What people call squares, lines and results.

use crate::tictactoe::{Direction, Line, Mark, Outcome, Rules, Square, Value, ultimate};

const PLACES: [[&str; 3]; 3] = [
    ["top left", "top", "top right"],
    ["left", "centre", "right"],
    ["bottom left", "bottom", "bottom right"],
];

/// A place on a 3x3 board, or one of Ultimate's small boards.
pub(crate) fn place(square: Square) -> &'static str {
    PLACES[usize::from(square.row)][usize::from(square.col)]
}

pub(crate) fn column(col: u8) -> char {
    char::from(b'A' + col)
}

pub(crate) fn row(row: u8) -> u8 {
    row + 1
}

/// `top left` on a 3x3 board, and `C4` on a larger one.
pub(crate) fn square(rules: Rules, square: Square) -> String {
    if rules.is_three_by_three() {
        place(square).to_owned()
    } else {
        format!("{}{}", column(square.col), row(square.row))
    }
}

/// `the top row` on a 3x3 board, and `row 4` on a larger one.
pub(super) fn line(rules: Rules, line: Line) -> String {
    if rules.is_ultimate() {
        return format!("a line in the {} board", place(ultimate::board_of(line.start)));
    }
    let Square { row: down, col: across } = line.start;
    match (line.direction, rules.is_three_by_three()) {
        (Direction::Right, true) => format!("the {} row", ["top", "middle", "bottom"][usize::from(down)]),
        (Direction::Down, true) => format!("the {} column", ["left", "middle", "right"][usize::from(across)]),
        (Direction::Right, false) => format!("row {}", row(down)),
        (Direction::Down, false) => format!("column {}", column(across)),
        (Direction::DownRight | Direction::DownLeft, _) => {
            format!("the diagonal from {}", square(rules, line.start))
        }
    }
}

/// In how many turns the game ends, counted as puzzles count them: a move and its reply are one.
pub(crate) fn turns(value: Value) -> u16 {
    value.plies().unwrap_or(0).div_ceil(2)
}

/// `X to move`, `O wins` or `Draw`.
pub(crate) fn state(to_move: Option<Mark>, outcome: Option<Outcome>) -> String {
    match (to_move, outcome) {
        (Some(mark), _) => format!("{mark} to move"),
        (None, Some(Outcome::Win(mark))) => format!("{mark} wins"),
        (None, _) => "Draw".to_owned(),
    }
}
