//! Positions as text: the rows joined by `/`, as in `X.O/.X./...`.

use std::{fmt, str::FromStr};

use super::{Line, Mark, Position, Rules, RulesError, Square, ultimate};

/// Why some text is not a position that play could reach. Its message gives the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct PositionError(#[from] Reason);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Reason {
    #[error("{0:?} is not a square: write X, O, or . for an empty one")]
    Symbol(char),
    #[error("the rows must be equally long, but one has {0} squares and another {1}")]
    Ragged(usize, usize),
    #[error("{0}; join the rows with /, as in X.O/.X./...")]
    Size(RulesError),
    #[error("the board should have {} rows of {} squares", .0.rows(), .0.columns())]
    OtherBoard(Rules),
    #[error("X has {0} and O has {1}, but they take turns, so neither can be two marks ahead")]
    Turns(usize, usize),
    #[error("{0} has more marks than {other}, so {other} cannot have moved first", other = .0.other())]
    NotFirst(Mark),
    #[error("X and O both have a line, but the game ends at the first")]
    BothHaveLines,
    #[error("{0} has a line, but {other} has moved since", other = .0.other())]
    PlayedOn(Mark),
    #[error("{0} has lines that no single move could have completed together")]
    SeparateLines(Mark),
    #[error("in the small board at {0}: {1}")]
    InBoard(Square, Box<Self>),
    #[error("the last move was {0}'s, but {1} has no {0}")]
    NotLast(Mark, Square),
}

/// The squares as written, before it is known which game they are from.
struct Picture {
    rows: u8,
    columns: u8,
    marks: Vec<Option<Mark>>,
}

impl Picture {
    fn parse(text: &str) -> Result<Self, Reason> {
        let rows: Vec<Vec<_>> = (text.trim().split('/'))
            .map(|row| row.chars().map(parse_square).collect())
            .collect::<Result<_, _>>()?;
        let columns = rows[0].len();
        if let Some(odd) = rows.iter().find(|row| row.len() != columns) {
            return Err(Reason::Ragged(columns, odd.len()));
        }
        let side = |length| u8::try_from(length).unwrap_or(u8::MAX);
        Ok(Self { rows: side(rows.len()), columns: side(columns), marks: rows.concat() })
    }

    fn turn(&self, first: Option<Mark>) -> Result<Mark, Reason> {
        let [crosses, noughts] =
            Mark::BOTH.map(|mark| self.marks.iter().filter(|&&found| found == Some(mark)).count());
        let ahead = if crosses > noughts { Mark::X } else { Mark::O };
        match crosses.abs_diff(noughts) {
            0 => Ok(first.unwrap_or(Mark::X)),
            1 if first == Some(ahead.other()) => Err(Reason::NotFirst(ahead)),
            1 => Ok(ahead.other()),
            _ => Err(Reason::Turns(crosses, noughts)),
        }
    }
}

fn parse_square(symbol: char) -> Result<Option<Mark>, Reason> {
    match symbol {
        'X' | 'x' => Ok(Some(Mark::X)),
        'O' | 'o' => Ok(Some(Mark::O)),
        '.' => Ok(None),
        _ => Err(Reason::Symbol(symbol)),
    }
}

impl Rules {
    /// The usual game on the board in `text`: a line is as long as the shorter side, at most 5.
    pub(crate) fn implied_by(text: &str) -> Result<Self, PositionError> {
        let Picture { rows, columns, .. } = Picture::parse(text)?;
        Ok(Self::new(rows, columns, rows.min(columns).min(5)).map_err(Reason::Size)?)
    }
}

impl Position {
    /// Reads `text` as a position of the game `rules`. Whoever has more marks moved first, and if
    /// neither has, X did.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, PositionError> {
        Self::parse_with_first(text, rules, None)
    }

    /// The same, where it may be known who moved `first`.
    pub(crate) fn parse_with_first(
        text: &str,
        rules: Rules,
        first: Option<Mark>,
    ) -> Result<Self, PositionError> {
        let picture = Picture::parse(text)?;
        if (picture.rows, picture.columns) != (rules.rows(), rules.columns()) {
            return Err(Reason::OtherBoard(rules).into());
        }
        let turn = picture.turn(first)?;
        let position = Self::from_marks(rules, picture.marks, turn);
        check_reachable(&position)?;
        Ok(position)
    }

    /// Says which mark was made last. In Ultimate that decides where the next may go, which a
    /// picture does not show: without it, any open board may be played.
    pub fn with_last_move(mut self, last: Square) -> Result<Self, PositionError> {
        let mover = self.last_mover();
        if self.mark_at(last) != Some(mover) {
            return Err(Reason::NotLast(mover, last).into());
        }
        self.follow(last);
        Ok(self)
    }
}

/// In Ultimate this does not look for an order of moves that sends each player to the right board.
fn check_reachable(position: &Position) -> Result<(), Reason> {
    let mut lines: Vec<_> = position.complete_lines().collect();
    if let Some(boards) = position.boards() {
        for board in Rules::CLASSIC.squares() {
            let within: Vec<_> =
                lines.iter().copied().filter(|(_, line)| ultimate::board_of(line.start) == board).collect();
            check_one_ending(&within).map_err(|reason| Reason::InBoard(board, reason.into()))?;
        }
        lines = boards.complete_lines().collect();
    }
    match check_one_ending(&lines)? {
        Some(owner) if owner != position.last_mover() => Err(Reason::PlayedOn(owner)),
        _ => Ok(()),
    }
}

/// Checks that one move made all the `lines`, and tells whose it was.
fn check_one_ending(lines: &[(Mark, Line)]) -> Result<Option<Mark>, Reason> {
    let Some(&(owner, first)) = lines.first() else {
        return Ok(None);
    };
    if lines.iter().any(|&(mark, _)| mark != owner) {
        Err(Reason::BothHaveLines)
    } else if first.squares().any(|square| lines.iter().all(|(_, line)| line.contains(square))) {
        Ok(Some(owner))
    } else {
        Err(Reason::SeparateLines(owner))
    }
}

/// The picture gives the size of the board. A line is as long as the shorter side, at most 5.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::parse(text, Rules::implied_by(text)?)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.rules().squares() {
            if square.col == 0 && square.row > 0 {
                f.write_str("/")?;
            }
            match self.mark_at(square) {
                Some(mark) => mark.fmt(f)?,
                None => f.write_str(".")?,
            }
        }
        Ok(())
    }
}
