//! A position: the marks on a board, the moves that are legal, and the result. The rules that all variants
//! share are here, and the rest are delegated to the variant.

use super::{
    IllegalMove, Line, Mark, Outcome, Rules, Square, setup::Setup, small_boards::SmallBoards,
    variant::VariantRules,
};

/// A board and the player to move. Its text form is the rows joined by `/`.
///
/// ```
/// use ninefold::tictactoe::{Mark, Outcome, Position, Square};
///
/// let position: Position = "XX./OO./...".parse()?;
/// let after = position.play(Square::new(0, 2))?;
/// assert_eq!(after.outcome(), Some(Outcome::Win(Mark::X)));
/// assert_eq!(after.to_string(), "XXX/OO./...");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    pub(super) setup: Setup,
    outcome: Option<Outcome>,
}

impl Position {
    /// Returns the empty board, with X to move.
    pub fn new(rules: Rules) -> Self {
        Self::opening(rules, Mark::X)
    }

    /// Returns the empty board, with `first` to move.
    pub fn opening(rules: Rules, first: Mark) -> Self {
        Self::from_marks(rules, vec![None; rules.area()], first)
    }

    /// Builds a position without checking that play could reach it.
    pub(super) fn from_marks(rules: Rules, marks: Vec<Option<Mark>>, turn: Mark) -> Self {
        let setup = Setup { shape: rules.shape, marks, turn, small_boards: None };
        let mut position = Self { rules, setup, outcome: None };
        position.update(None);
        position
    }

    /// Returns the game that this is a position of.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the mark on `square`, or `None` if the square is empty or off the board.
    pub fn mark_at(&self, square: Square) -> Option<Mark> {
        self.setup.mark_at(square)
    }

    /// Returns every mark with its square, in reading order.
    pub fn marks(&self) -> impl Iterator<Item = (Square, Mark)> {
        self.rules.squares().filter_map(|square| Some((square, self.mark_at(square)?)))
    }

    /// Returns whose turn it is, or `None` if the game is over.
    pub fn to_move(&self) -> Option<Mark> {
        self.outcome.is_none().then_some(self.setup.turn)
    }

    /// Returns how the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Returns the squares that may be played, in reading order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Square> {
        self.rules.squares().filter(|&square| self.check(square).is_ok())
    }

    /// Returns the position after the player to move marks `square`.
    pub fn play(&self, square: Square) -> Result<Self, IllegalMove> {
        self.check(square)?;
        let mut next = self.clone();
        next.setup.marks[self.rules.shape.index(square)] = Some(self.setup.turn);
        next.setup.turn = self.setup.turn.other();
        next.update(Some(square));
        Ok(next)
    }

    /// Checks that `square` may be played, without playing it.
    pub fn check(&self, square: Square) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            Err(IllegalMove::GameOver)
        } else if !self.rules.shape.contains(square) {
            Err(IllegalMove::OffBoard)
        } else if self.mark_at(square).is_some() {
            Err(IllegalMove::Taken)
        } else {
            self.variant().check_move(&self.setup, square)
        }
    }

    /// Returns the lines that ended the game, each with its owner. A run of more than `k` marks is several
    /// lines. In Ultimate, a line joins the middle squares of three boards.
    pub fn deciding_lines(&self) -> Vec<(Mark, Line)> {
        self.outcome.map_or_else(Vec::new, |_| self.variant().deciding_lines(&self.setup, None))
    }

    /// In Ultimate, returns the small board that must be played next, as a square of a 3x3 grid.
    pub fn required_board(&self) -> Option<Square> {
        self.small_boards()?.required()
    }

    /// In Ultimate, sends the player to move to a small `board`. If that is `None` or closed, any may be played.
    #[must_use]
    pub fn with_required_board(mut self, board: Option<Square>) -> Self {
        self.setup.small_boards = self.setup.small_boards.map(|boards| boards.requiring(board));
        self
    }

    pub(crate) fn small_boards(&self) -> Option<&SmallBoards> {
        self.setup.small_boards.as_ref()
    }

    pub(super) fn variant(&self) -> &'static dyn VariantRules {
        self.rules.variant().rules()
    }

    /// Brings the variant's state and the outcome up to date after the `last` move, or from scratch.
    fn update(&mut self, last: Option<Square>) {
        let variant = self.variant();
        variant.update(&mut self.setup, last);
        let is_legal = |square| variant.check_move(&self.setup, square).is_ok();
        self.outcome = match variant.deciding_lines(&self.setup, last).first() {
            Some(&(mark, _)) => Some(Outcome::Win(if variant.line_loses() { mark.other() } else { mark })),
            None => (!self.setup.empty_squares().any(is_legal)).then_some(Outcome::Draw),
        };
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::CLASSIC)
    }
}
