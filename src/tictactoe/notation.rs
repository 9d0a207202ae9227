//! Positions as text: the rows joined by `/`, as in `X.O/.X./...`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Mark, Position, Rules, RulesError, Square, setup::check_single_ending};

/// Why some text is not a position that play could reach. Its message gives the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct PositionError(#[from] Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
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
    #[error("{0} has a line, but {other} has moved since", other = .0.other())]
    PlayedOn(Mark),
    #[error("{0}")]
    Unreachable(String),
    #[error("the last move was {0}'s, but {1} has no {0}")]
    NotLast(Mark, Square),
    #[error("{0} is off the board")]
    OffBoard(Square),
}

/// The squares as written, before it is known which game they are from.
struct Diagram {
    rows: u8,
    columns: u8,
    marks: Vec<Option<Mark>>,
}

impl Diagram {
    fn parse(text: &str) -> Result<Self, Fault> {
        let rows: Vec<Vec<_>> = (text.trim().split('/'))
            .map(|row| row.chars().map(parse_square).collect())
            .collect::<Result<_, _>>()?;
        let columns = rows[0].len();
        if let Some(odd) = rows.iter().find(|row| row.len() != columns) {
            return Err(Fault::Ragged(columns, odd.len()));
        }
        let side = |length| u8::try_from(length).unwrap_or(u8::MAX);
        Ok(Self { rows: side(rows.len()), columns: side(columns), marks: rows.concat() })
    }

    fn parse_for(text: &str, rules: Rules) -> Result<Self, Fault> {
        let diagram = Self::parse(text)?;
        let fits = (diagram.rows, diagram.columns) == (rules.rows(), rules.columns());
        fits.then_some(diagram).ok_or(Fault::OtherBoard(rules))
    }

    /// Works out whose turn it is from the numbers of marks, and from who moved `first` if that is known.
    fn turn(&self, first: Option<Mark>) -> Result<Mark, Fault> {
        let [crosses, noughts] =
            Mark::BOTH.map(|mark| self.marks.iter().filter(|&&found| found == Some(mark)).count());
        let ahead = if crosses > noughts { Mark::X } else { Mark::O };
        match crosses.abs_diff(noughts) {
            0 => Ok(first.unwrap_or(Mark::X)),
            1 if first == Some(ahead.other()) => Err(Fault::NotFirst(ahead)),
            1 => Ok(ahead.other()),
            _ => Err(Fault::Turns(crosses, noughts)),
        }
    }
}

fn parse_square(symbol: char) -> Result<Option<Mark>, Fault> {
    match symbol {
        'X' | 'x' => Ok(Some(Mark::X)),
        'O' | 'o' => Ok(Some(Mark::O)),
        '.' => Ok(None),
        _ => Err(Fault::Symbol(symbol)),
    }
}

impl Rules {
    /// Returns the standard game on the board that `text` shows, with lines as long as the board's shorter
    /// side, but at most 5.
    pub fn implied_by(text: &str) -> Result<Self, PositionError> {
        let Diagram { rows, columns, .. } = Diagram::parse(text)?;
        Ok(Self::new(rows, columns, rows.min(columns).min(5)).map_err(Fault::Size)?)
    }
}

impl Position {
    /// Reads `text` as a position of the game `rules`. Whoever has more marks is taken to have moved first,
    /// or X if the numbers are equal.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, PositionError> {
        Self::parse_with_first(text, rules, None)
    }

    /// Reads `text` as [`Self::parse`] does, except that `first`, if given, says who moved first.
    pub fn parse_with_first(text: &str, rules: Rules, first: Option<Mark>) -> Result<Self, PositionError> {
        let diagram = Diagram::parse_for(text, rules)?;
        let turn = diagram.turn(first)?;
        let position = Self::from_marks(rules, diagram.marks, turn);
        check_reachable(&position)?;
        Ok(position)
    }

    /// Returns the position with these `marks`, in which it is the `turn` of either player. Unlike a parsed
    /// position it may have any numbers of marks, as a composed problem does.
    ///
    /// ```
    /// use ninefold::tictactoe::{Mark, Position, Rules, Square};
    ///
    /// let marks = [(Square::new(0, 0), Mark::X), (Square::new(2, 2), Mark::X)];
    /// assert_eq!(Position::set_up(Rules::CLASSIC, marks, Mark::O)?.to_string(), "X../.../..X");
    /// # Ok::<(), ninefold::tictactoe::PositionError>(())
    /// ```
    pub fn set_up(
        rules: Rules,
        marks: impl IntoIterator<Item = (Square, Mark)>,
        turn: Mark,
    ) -> Result<Self, PositionError> {
        let mut board = vec![None; rules.area()];
        for (square, mark) in marks {
            if !rules.shape.contains(square) {
                return Err(Fault::OffBoard(square).into());
            }
            board[rules.shape.index(square)] = Some(mark);
        }
        let position = Self::from_marks(rules, board, turn);
        check_reachable(&position)?;
        Ok(position)
    }

    /// Records which mark was placed last, which the text form does not show. In Ultimate that decides the
    /// board for the next move; without it, any open board may be played.
    pub fn with_last_move(mut self, last: Square) -> Result<Self, PositionError> {
        let mover = self.setup.turn.other();
        if self.mark_at(last) != Some(mover) {
            return Err(Fault::NotLast(mover, last).into());
        }
        self.variant().update(&mut self.setup, Some(last));
        Ok(self)
    }
}

/// Checks the variant's own conditions, and that play stopped at the first deciding line.
fn check_reachable(position: &Position) -> Result<(), Fault> {
    position.variant().check_setup(&position.setup).map_err(Fault::Unreachable)?;
    match check_single_ending(&position.deciding_lines()).map_err(Fault::Unreachable)? {
        Some(owner) if owner == position.setup.turn => Err(Fault::PlayedOn(owner)),
        _ => Ok(()),
    }
}

/// Reads a position of the game that [`Rules::implied_by`] finds for the text.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::parse(text, Rules::implied_by(text)?)
    }
}

/// A [`Position`] as it is serialised: its text, and all that the text leaves out.
#[derive(Serialize, Deserialize)]
struct StoredPosition {
    rules: Rules,
    board: String,
    turn: Mark,
    #[serde(skip_serializing_if = "Option::is_none")]
    small_board: Option<Square>,
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rules, board, small_board) = (self.rules(), self.to_string(), self.required_board());
        StoredPosition { rules, board, turn: self.setup.turn, small_board }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPosition { rules, board, turn, small_board } = StoredPosition::deserialize(deserializer)?;
        let marks = Diagram::parse_for(&board, rules).map_err(D::Error::custom)?.marks;
        let marks = rules.squares().zip(marks).filter_map(|(square, mark)| Some((square, mark?)));
        Ok(Self::set_up(rules, marks, turn).map_err(D::Error::custom)?.with_required_board(small_board))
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
