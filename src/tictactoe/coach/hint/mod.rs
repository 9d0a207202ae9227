//! A best move, and why, read from the position.

mod words;

use serde::{Deserialize, Serialize};

use super::{
    names,
    threats::{fork, is_fork, owned, threats},
};
use crate::tictactoe::{
    Level, Line, Mark, Outcome, Position, Rules, Square, Value, analysis,
    budget::Budget,
    rating::Rating,
    search::{self, Effort},
    ultimate,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hint {
    pub square: Square,
    pub mover: Mark,
    /// The lines that the reason speaks of, each with the player who could fill it.
    pub lines: Vec<(Mark, Line)>,
    pub rating: Rating,
    #[serde(with = "crate::tictactoe::stored_rules")]
    rules: Rules,
    reason: Reason,
}

/// The plainest reasons come first, and decide between moves that are equally good.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Reason {
    Wins,
    BlocksAndForks(String),
    Blocks(String),
    Forks,
    /// A threat, and when it has been blocked, a fork.
    ForcesThenForks,
    StopsFork,
    ForcesPastFork,
    Threatens(String),
    /// Whatever the reply, a fork follows.
    PreparesFork,
    /// So many of so many replies lose.
    SetsTrap(usize, usize),
    ThreatensFork,
    /// The line, and how many marks the mover now has in it.
    Builds(String, usize),
    /// The line, and how many marks the opponent has in it.
    Spoils(String, usize),
    WinsBoard(String),
    SendsTo(Option<String>),
    JoinsLines(usize),
    AvoidsLine,
    MustMakeLine,
    Idle,
}

/// `None` if the game is over.
pub(crate) fn hint(position: &Position, budget: &Budget) -> Option<Hint> {
    let mover = position.to_move()?;
    let exact = analysis::solver_for(position, budget).and_then(|mut solver| {
        let solution = solver.solution().ok()?;
        Some((solver.trickiest_moves(&solution), Rating::Exact(solution.value()?)))
    });
    let (moves, rating) = exact.or_else(|| {
        let &(square, rating) = search::rate(position, Effort::Play(Level::Best), budget, 0).first()?;
        Some((vec![square], rating))
    })?;
    let explain = |square| {
        let case = Case { before: position, after: position.play(square).ok()?, square, mover, rating };
        let (reason, lines) = case.reason(budget);
        Some(Hint { square, mover, lines, rules: position.rules(), reason, rating })
    };
    moves.into_iter().filter_map(explain).min_by_key(|hint| hint.reason.clone())
}

type Explanation = (Reason, Vec<(Mark, Line)>);

/// One move to be explained.
struct Case<'a> {
    before: &'a Position,
    after: Position,
    square: Square,
    mover: Mark,
    rating: Rating,
}

impl Case<'_> {
    fn reason(&self, budget: &Budget) -> Explanation {
        let rules = self.before.rules();
        if self.after.outcome() == Some(Outcome::Win(self.mover)) {
            (Reason::Wins, self.after.deciding_lines())
        } else if self.after.outcome() == Some(Outcome::Win(self.mover.other())) {
            (Reason::MustMakeLine, self.after.deciding_lines())
        } else if rules.is_ultimate() {
            self.in_ultimate()
        } else if rules.is_misere() {
            let barred = threats(self.before, self.mover);
            self.trap(budget).unwrap_or((Reason::AvoidsLine, owned(self.mover, barred)))
        } else {
            self.tactic()
                .or_else(|| self.trap(budget))
                .or_else(|| self.groundwork())
                .unwrap_or_else(|| self.placement())
        }
    }

    fn blocked(&self) -> Option<Line> {
        let mut opposing = threats(self.before, self.mover.other()).into_iter();
        opposing.find(|&(square, _)| square == self.square).map(|(_, line)| line)
    }

    fn tactic(&self) -> Option<Explanation> {
        let (rules, other) = (self.before.rules(), self.mover.other());
        let made = threats(&self.after, self.mover);
        let made_lines = owned(self.mover, made.clone());
        if let Some(line) = self.blocked() {
            let (name, blocked) = (names::line(rules, line), vec![(other, line)]);
            return Some(if is_fork(&made) && threats(&self.after, other).is_empty() {
                (Reason::BlocksAndForks(name), [blocked, made_lines].concat())
            } else {
                (Reason::Blocks(name), blocked)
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

    fn trap(&self, budget: &Budget) -> Option<Explanation> {
        if self.rating != Rating::Exact(Value::Draw) {
            return None;
        }
        let replies = analysis::solver_for(&self.after, budget)?.solution().ok()?;
        let losing = replies.moves().iter().filter(|(_, value)| *value < Value::Draw).count();
        (losing > 0).then(|| (Reason::SetsTrap(losing, replies.moves().len()), Vec::new()))
    }

    /// On a larger board most moves are quiet, and a count of open lines would say little.
    fn groundwork(&self) -> Option<Explanation> {
        let rules = self.before.rules();
        if rules.is_three_by_three() {
            return None;
        }
        if let Some(threats) =
            fork(&self.after, self.mover).filter(|_| fork(self.before, self.mover).is_none())
        {
            return Some((Reason::ThreatensFork, owned(self.mover, threats)));
        }
        let count = |line: Line, mark| {
            line.squares().filter(|&square| self.before.mark_at(square) == Some(mark)).count()
        };
        let lines = [self.mover.other(), self.mover]
            .into_iter()
            .flat_map(|mark| rules.lines_through(self.square).map(move |line| (mark, line)));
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

    fn placement(&self) -> Explanation {
        let is_open =
            |line: &Line| line.squares().all(|square| self.after.mark_at(square) != Some(self.mover.other()));
        let lines: Vec<_> = self
            .after
            .rules()
            .lines_through(self.square)
            .filter(is_open)
            .map(|line| (self.mover, line))
            .collect();
        (if lines.is_empty() { Reason::Idle } else { Reason::JoinsLines(lines.len()) }, lines)
    }

    fn in_ultimate(&self) -> Explanation {
        let board = ultimate::board_of(self.square);
        let won: Vec<_> =
            self.after.complete_lines().filter(|(_, line)| line.contains(self.square)).collect();
        if !won.is_empty() {
            (Reason::WinsBoard(names::place(board).to_owned()), won)
        } else if let Some(line) = self.blocked() {
            (Reason::Blocks(names::line(Rules::ULTIMATE, line)), vec![(self.mover.other(), line)])
        } else if self.after.outcome().is_some() {
            (Reason::Idle, Vec::new())
        } else {
            (
                Reason::SendsTo(
                    self.after
                        .boards()
                        .and_then(ultimate::Boards::required)
                        .map(names::place)
                        .map(str::to_owned),
                ),
                Vec::new(),
            )
        }
    }
}
