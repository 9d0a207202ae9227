//! Records of games: a game with its variations, and the forms in which players exchange them.
//!
//! | Form | Example | Holds |
//! |---|---|---|
//! | A list of moves | `h8 i7 i8`, or the columns `4453` where marks fall | The moves of one line |
//! | SGF | `(;GM[4]SZ[15];B[hh];W[ii])` | Everything |
//! | Gomocup's `.psq` | `Piskvorky 20x20, 11:11, 0`, and then a move to a line | One game of gomoku |
//!
//! ```
//! use ninefold::tictactoe::{Rules, record::Record};
//!
//! let mut record = Record::parse("1. h8 i7 2. i8", Rules::GOMOKU)?;
//! record.go_to(2);
//! record.play(ninefold::tictactoe::Square::new(7, 6))?;
//! assert_eq!(record.to_move_list().unwrap(), "h8 i7 g8");
//! assert!(record.to_sgf().contains(";B[hh];W[ii](;B[ih])(;B[gh])"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod move_list;
mod psq;
mod sgf;
#[cfg(test)]
mod tests;
mod variations;

use std::io::Read;

use self::error::Fault;
pub use self::{error::RecordError, move_list::move_name, variations::Record};
use super::{Position, Rules};

/// The longest record that is read. The longest game with the most variations takes less.
const MAX_BYTES: usize = 1_000_000;

impl Record {
    /// The extensions of the files that hold records.
    pub const EXTENSIONS: &[&str] = &["sgf", "psq"];

    /// Reads a record in any of the three forms, and shows the end of its game.
    ///
    /// A list of moves does not name its game. It is taken to be of `usual` if its moves fit that board, and
    /// otherwise of gomoku or, if they are columns, of four in a row.
    pub fn parse(text: &str, usual: Rules) -> Result<Self, RecordError> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let record = if text.len() > MAX_BYTES {
            Err(Fault::TooLong)
        } else if psq::is_psq(text) {
            psq::parse(text)
        } else if let Some(tree) = sgf::find_in(text) {
            sgf::parse(tree)
        } else {
            return Self::parse_moves(text, Position::new(Self::rules_of_moves(text, usual)?));
        };
        Ok(record?)
    }

    /// Returns the game that [`Self::parse`] takes a list of moves to be of.
    pub fn rules_of_moves(text: &str, usual: Rules) -> Result<Rules, RecordError> {
        Ok(move_list::rules_for(text, usual)?)
    }

    /// Reads a list of moves that are played from `start`.
    pub fn parse_moves(text: &str, start: Position) -> Result<Self, RecordError> {
        Ok(Self::new(move_list::parse(text, start)?))
    }

    /// Reads a file of up to 1 MB, as [`Self::parse`] does text.
    pub fn read(file: impl Read, usual: Rules) -> Result<Self, RecordError> {
        let mut bytes = Vec::new();
        let read = crate::platform::as_utf8(file)
            .and_then(|text| text.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| Fault::Unreadable(crate::wording::io_error(&error)))?;
        if bytes.len() > MAX_BYTES {
            return Err(Fault::TooLong.into());
        }
        Self::parse(&String::from_utf8_lossy(&bytes), usual)
    }

    /// Returns the moves of the current line. It is `None` unless X began on an empty board, which a list cannot say.
    pub fn to_move_list(&self) -> Option<String> {
        self.starts_as_usual().then(|| move_list::write(self.line()))
    }

    /// Returns the whole record as SGF.
    pub fn to_sgf(&self) -> String {
        sgf::write(self)
    }

    /// Returns the game as a `.psq` file, without its variations. It is `None` unless X began a game of gomoku on an
    /// empty board.
    pub fn to_psq(&self) -> Option<String> {
        (self.starts_as_usual() && self.game().start().rules().is_gomoku()).then(|| psq::write(self.game()))
    }

    fn starts_as_usual(&self) -> bool {
        *self.game().start() == Position::new(self.game().start().rules())
    }
}
