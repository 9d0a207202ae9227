//! The marks on a board, and what may happen next.

use super::{
    Line, Mark, Outcome, Rules, Square,
    ultimate::{self, Boards},
};

/// A board that play could have reached.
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
    marks: Vec<Option<Mark>>,
    /// Whose turn it is, or would be if the game went on.
    turn: Mark,
    outcome: Option<Outcome>,
    /// Only in Ultimate.
    boards: Option<Boards>,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// There is no such square.
    #[error("that square is off the board")]
    OffBoard,
    /// The square already has a mark.
    #[error("that square is taken")]
    Taken,
    /// In Ultimate, the square is not in a board that may be played.
    #[error("that square is not in a board that may be played")]
    WrongBoard,
}

impl Position {
    /// The empty board, with X to move.
    pub fn new(rules: Rules) -> Self {
        Self::opening(rules, Mark::X)
    }

    pub(crate) fn opening(rules: Rules, first: Mark) -> Self {
        Self::from_marks(rules, vec![None; rules.area()], first)
    }

    /// Does not check that play could reach it.
    pub(super) fn from_marks(rules: Rules, marks: Vec<Option<Mark>>, turn: Mark) -> Self {
        let mut position = Self { rules, marks, turn, outcome: None, boards: None };
        position.boards = rules.is_ultimate().then(|| Boards::of(|square| position.mark_at(square)));
        position.outcome = position.judge(rules.lines());
        position
    }

    /// The game that this is a position of.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The mark on `square`, if it is on the board and has one.
    pub fn mark_at(&self, square: Square) -> Option<Mark> {
        self.rules.contains(square).then(|| self.marks[self.rules.index(square)])?
    }

    /// Whose turn it is, unless the game is over.
    pub fn to_move(&self) -> Option<Mark> {
        self.outcome.is_none().then_some(self.turn)
    }

    /// Who moved last, or on an empty board who moves second.
    pub(super) fn last_mover(&self) -> Mark {
        self.turn.other()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The squares that may be played, in reading order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Square> {
        self.rules.squares().filter(|&square| self.check(square).is_ok())
    }

    /// The position after the player to move marks `square`.
    pub fn play(&self, square: Square) -> Result<Self, IllegalMove> {
        self.check(square)?;
        let mut next = self.clone();
        next.marks[self.rules.index(square)] = Some(self.turn);
        next.turn = self.turn.other();
        next.boards = self.boards.map(|boards| boards.after(square, |square| next.mark_at(square)));
        next.outcome = next.judge(self.rules.lines_through(square));
        Ok(next)
    }

    pub(crate) fn check(&self, square: Square) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            Err(IllegalMove::GameOver)
        } else if !self.rules.contains(square) {
            Err(IllegalMove::OffBoard)
        } else if self.mark_at(square).is_some() {
            Err(IllegalMove::Taken)
        } else if self.boards.is_some_and(|boards| !boards.is_playable(ultimate::board_of(square))) {
            Err(IllegalMove::WrongBoard)
        } else {
            Ok(())
        }
    }

    /// The lines that one player has filled. A run longer than `k` is several of them.
    pub(crate) fn complete_lines(&self) -> impl Iterator<Item = (Mark, Line)> {
        self.rules.lines().filter_map(|line| Some((self.owner(line)?, line)))
    }

    /// The state of the small boards, in Ultimate.
    pub(crate) fn boards(&self) -> Option<&Boards> {
        self.boards.as_ref()
    }

    /// Sends the player to move where a move at `last` does.
    pub(super) fn follow(&mut self, last: Square) {
        self.boards = self.boards.map(|boards| boards.after(last, |square| self.mark_at(square)));
    }

    /// The lines that ended the game. In Ultimate they run through the middles of three boards.
    pub(crate) fn deciding_lines(&self) -> Vec<(Mark, Line)> {
        match (&self.boards, self.outcome) {
            (_, None) => Vec::new(),
            (None, _) => self.complete_lines().collect(),
            (Some(boards), _) => (boards.complete_lines())
                .map(|(mark, line)| {
                    (mark, Line { start: ultimate::middle_of(line.start), length: 7, ..line })
                })
                .collect(),
        }
    }

    fn owner(&self, line: Line) -> Option<Mark> {
        line.owner(|square| self.mark_at(square))
    }

    /// The outcome, given that no line but these can be complete.
    fn judge(&self, mut lines: impl Iterator<Item = Line>) -> Option<Outcome> {
        if let Some(boards) = &self.boards {
            return boards.outcome();
        }
        match lines.find_map(|line| self.owner(line)) {
            Some(mark) if self.rules.is_misere() => Some(Outcome::Win(mark.other())),
            Some(mark) => Some(Outcome::Win(mark)),
            None => (!self.marks.contains(&None)).then_some(Outcome::Draw),
        }
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new(Rules::CLASSIC)
    }
}
