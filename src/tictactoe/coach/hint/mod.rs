//! Hints: a best move from the solver or the search, and a reason for it that is read from the board.

mod words;

use serde::{Deserialize, Serialize};

use super::{
    names,
    threats::{fork, is_fork, owned, threats},
};
use crate::tictactoe::{
    Line, Mark, Outcome, Position, Rating, Ratings, Rules, Square, Value, analysis, budget::Budget,
    small_boards, variant::Algorithms,
};

/// A recommended move, from [`hint`]. It displays as a sentence or two that explain the move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// The square to play.
    pub square: Square,
    /// The player to move.
    pub mover: Mark,
    /// The lines that the explanation refers to, each with the player who could fill it.
    pub lines: Vec<(Mark, Line)>,
    /// How good the move is, and whether that is proved.
    pub rating: Rating,
    rules: Rules,
    reason: Reason,
}

/// Why a move is good. The clearest reasons come first: among equally good moves, the hint is the one with
/// the earliest reason. A `String` is the name of a line or of a small board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Reason {
    Wins,
    BlocksAndForks(String),
    Blocks(String),
    Forks,
    /// The move makes a threat, and a fork follows once that is blocked.
    ForcesThenForks,
    StopsFork,
    /// The opponent has a fork to make, but the move forces a reply that does not make it.
    ForcesPastFork,
    Threatens(String),
    /// Whatever the reply, a fork follows.
    PreparesFork,
    /// The number of replies that lose, and the number of all replies.
    SetsTrap(usize, usize),
    ThreatensFork,
    /// The line, and how many marks the mover now has in it.
    Builds(String, usize),
    /// The line, and how many marks the opponent has in it.
    Spoils(String, usize),
    WinsBoard(String),
    /// The small board that the opponent must play in, or `None` for a free choice.
    SendsTo(Option<String>),
    /// The number of lines through the square that the opponent has not entered.
    JoinsLines(usize),
    AvoidsLine,
    MustMakeLine,
    Idle,
}

/// Recommends a move and explains it. Returns `None` if the game is over.
///
/// On a board that is too large to solve, the search runs until `budget` ends, so give it a deadline.
///
/// ```
/// use std::time::Duration;
///
/// use ninefold::tictactoe::{Budget, Square, coach};
///
/// let hint = coach::hint(&"XX./.O./...".parse()?, &Budget::of(Duration::from_secs(1))).unwrap();
/// assert_eq!(hint.square, Square::new(0, 2));
/// assert_eq!(hint.to_string(), "The top right square blocks the top row. With best play it is a draw.");
/// # Ok::<(), ninefold::tictactoe::PositionError>(())
/// ```
pub fn hint(position: &Position, budget: &Budget) -> Option<Hint> {
    explain(position, &analysis::analyse(position, budget), budget)
}

/// Recommends the best move of `ratings`, which are those of `position`, so that the hint agrees with an analysis
/// that the player has seen. Among moves that are proved equal, it picks one that sets traps and has a clear reason.
pub fn explain(position: &Position, ratings: &Ratings, budget: &Budget) -> Option<Hint> {
    let (mover, &(first, rating)) = (position.to_move()?, ratings.first()?);
    let mut moves = vec![first];
    if matches!(rating, Rating::Exact(_)) {
        moves = ratings.iter().filter(|rated| rated.1 == rating).map(|rated| rated.0).collect();
        if let Some(mut solver) = analysis::solver_for(position, budget) {
            moves = solver.trickiest_of(moves);
        }
    }
    let explain = |square| {
        let candidate =
            Candidate { before: position, after: position.play(square).ok()?, square, mover, rating };
        let (reason, lines) = candidate.reason(budget);
        Some(Hint { square, mover, lines, rules: position.rules(), reason, rating })
    };
    moves.into_iter().filter_map(explain).min_by_key(|hint| hint.reason.clone())
}

/// A reason, and the lines to draw on the board with it.
type Explanation = (Reason, Vec<(Mark, Line)>);

/// A best move that is to be explained.
struct Candidate<'a> {
    before: &'a Position,
    after: Position,
    square: Square,
    mover: Mark,
    rating: Rating,
}

impl Candidate<'_> {
    fn reason(&self, budget: &Budget) -> Explanation {
        let rules = self.before.rules();
        if self.after.outcome() == Some(Outcome::Win(self.mover)) {
            (Reason::Wins, self.after.deciding_lines())
        } else if self.after.outcome() == Some(Outcome::Win(self.mover.other())) {
            (Reason::MustMakeLine, self.after.deciding_lines())
        } else if rules.has_small_boards() {
            self.on_small_boards()
        } else if rules.line_loses() {
            let barred = threats(self.before, self.mover);
            self.trap(budget).unwrap_or((Reason::AvoidsLine, owned(self.mover, barred)))
        } else if rules.has_gravity() {
            self.tactic_with_gravity().or_else(|| self.fullest_line()).unwrap_or_else(|| self.placement())
        } else if rules.algorithms() == Algorithms::General {
            // Nothing is said about forks, since the variant may forbid the moves that would complete them.
            let block = self.blocked_lines().next().map(|line| self.block(line));
            block.or_else(|| self.trap(budget)).unwrap_or_else(|| self.placement())
        } else {
            self.tactic()
                .or_else(|| self.trap(budget))
                .or_else(|| self.groundwork())
                .unwrap_or_else(|| self.placement())
        }
    }

    /// Returns the lines that the opponent would have completed on this square.
    fn blocked_lines(&self) -> impl Iterator<Item = Line> {
        let opposing = threats(self.before, self.mover.other()).into_iter();
        opposing.filter(|&(square, _)| square == self.square).map(|(_, line)| line)
    }

    fn block(&self, line: Line) -> Explanation {
        (Reason::Blocks(names::line(self.before.rules(), line)), vec![(self.mover.other(), line)])
    }

    /// Explains a move by the threats and forks that it makes or stops, if there are any.
    fn tactic(&self) -> Option<Explanation> {
        let (rules, other) = (self.before.rules(), self.mover.other());
        let made = threats(&self.after, self.mover);
        let made_lines = owned(self.mover, made.clone());
        if let Some(line) = self.blocked_lines().next() {
            return Some(if is_fork(&made) && threats(&self.after, other).is_empty() {
                (Reason::BlocksAndForks(names::line(rules, line)), [vec![(other, line)], made_lines].concat())
            } else {
                self.block(line)
            });
        }
        if is_fork(&made) {
            return Some((Reason::Forks, made_lines));
        }

        let reply = made.first().and_then(|&(square, _)| self.after.play(square).ok());
        let wins_by_fork = self.rating.proved() == Some(Value::Win(5));
        if let Some(fork) = reply.as_ref().filter(|_| wins_by_fork).and_then(|reply| fork(reply, self.mover))
        {
            return Some((Reason::ForcesThenForks, [made_lines, owned(self.mover, fork)].concat()));
        }
        if let Some(danger) = fork(self.before, other) {
            if fork(&self.after, other).is_none() {
                return Some((Reason::StopsFork, owned(other, danger)));
            }
            if reply.is_some_and(|reply| !is_fork(&threats(&reply, other))) {
                return Some((Reason::ForcesPastFork, made_lines));
            }
        }
        if let Some(&(_, line)) = made.first() {
            return Some((Reason::Threatens(names::line(rules, line)), made_lines));
        }
        wins_by_fork.then(|| (Reason::PreparesFork, self.placement().1))
    }

    /// Explains a move where marks fall. A threat counts only if a mark can land on it, now or after a block.
    fn tactic_with_gravity(&self) -> Option<Explanation> {
        if let Some(line) = self.blocked_lines().next() {
            return Some(self.block(line));
        }
        let mut made = threats(&self.after, self.mover);
        let &(first, line) = made.iter().find(|&&(square, _)| self.after.check(square).is_ok())?;
        made.retain(|&(square, _)| {
            self.after.check(square).is_ok() || first == Square::new(square.row + 1, square.col)
        });
        let reason = if is_fork(&made) {
            Reason::Forks
        } else {
            Reason::Threatens(names::line(self.before.rules(), line))
        };
        Some((reason, owned(self.mover, made)))
    }

    /// Explains a drawing move by how many replies to it lose, if any do.
    fn trap(&self, budget: &Budget) -> Option<Explanation> {
        if self.rating != Rating::Exact(Value::Draw) {
            return None;
        }
        let replies = analysis::solver_for(&self.after, budget)?.solution().ok()?;
        let losing = replies.moves().iter().filter(|(_, value)| *value < Value::Draw).count();
        (losing > 0).then(|| (Reason::SetsTrap(losing, replies.moves().len()), Vec::new()))
    }

    /// Explains a quiet move on a board larger than 3x3, where the count of open lines from [`Self::placement`]
    /// would say little.
    fn groundwork(&self) -> Option<Explanation> {
        if self.before.rules().is_three_by_three() {
            return None;
        }
        if let Some(threats) =
            fork(&self.after, self.mover).filter(|_| fork(self.before, self.mover).is_none())
        {
            return Some((Reason::ThreatensFork, owned(self.mover, threats)));
        }
        self.fullest_line()
    }

    /// Explains a move by the fullest line that it extends or spoils.
    fn fullest_line(&self) -> Option<Explanation> {
        let rules = self.before.rules();
        let count = |line: Line, mark| {
            line.squares().filter(|&square| self.before.mark_at(square) == Some(mark)).count()
        };
        let lines = [self.mover.other(), self.mover]
            .into_iter()
            .flat_map(|mark| rules.shape.lines_through(self.square).map(move |line| (mark, line)));
        let (mark, line) = lines
            .filter(|&(mark, line)| count(line, mark.other()) == 0)
            .max_by_key(|&(mark, line)| count(line, mark))?;
        let reason = match count(line, mark) {
            0 => return None,
            marks if mark == self.mover => Reason::Builds(names::line(rules, line), marks + 1),
            marks => Reason::Spoils(names::line(rules, line), marks),
        };
        Some((reason, vec![(mark, line)]))
    }

    /// Explains a move by the open lines that pass through it. This is the last resort.
    fn placement(&self) -> Explanation {
        let is_open =
            |line: &Line| line.squares().all(|square| self.after.mark_at(square) != Some(self.mover.other()));
        let through = self.after.rules().shape.lines_through(self.square);
        let lines: Vec<_> = through.filter(is_open).map(|line| (self.mover, line)).collect();
        (if lines.is_empty() { Reason::Idle } else { Reason::JoinsLines(lines.len()) }, lines)
    }

    /// Explains a move in Ultimate.
    fn on_small_boards(&self) -> Explanation {
        let board = small_boards::board_of(self.square);
        let is_in_board = |line| small_boards::board_containing(line) == Some(board);
        let mut won = self.after.setup.filled_lines(None);
        won.retain(|&(_, line)| is_in_board(line));
        if !won.is_empty() {
            (Reason::WinsBoard(names::place(board).to_owned()), won)
        } else if let Some(line) = self.blocked_lines().find(|&line| is_in_board(line)) {
            self.block(line)
        } else if self.after.outcome().is_some() {
            (Reason::Idle, Vec::new())
        } else {
            let next = self.after.required_board();
            (Reason::SendsTo(next.map(|board| names::place(board).to_owned())), Vec::new())
        }
    }
}
