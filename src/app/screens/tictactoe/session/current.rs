//! One game with its players: whose turn it is, and what a move does to the record.

use serde::{Deserialize, Serialize};

use crate::{
    app::screens::common::thinking::Duty,
    tictactoe::{
        Game, IllegalMove, Level, Mark, Position, Rules, Square,
        record::Record,
        swap2::{EXTENDED_MARKS, OPENING_MARKS},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Opponent {
    /// A second person at the same mouse.
    Human,
    Computer(Level),
}

/// Who makes the first move of a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starter {
    Always(Mark),
    InTurn,
    /// The swap2 opening. Where that is not offered, X starts.
    Swap2 {
        person_opens: bool,
    },
}

/// The choices that carry over from one game to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Players {
    pub opponent: Opponent,
    /// The mark that the player prefers against the computer.
    pub side: Mark,
    pub starter: Starter,
}

impl Players {
    pub fn may_use_swap2(self, rules: Rules) -> bool {
        rules.is_gomoku() && self.opponent != Opponent::Human
    }

    pub fn opens_with_swap2(self, rules: Rules) -> bool {
        matches!(self.starter, Starter::Swap2 { .. }) && self.may_use_swap2(rules)
    }
}

#[derive(Clone)]
pub struct Match {
    pub record: Record,
    pub players: Players,
    /// The player's mark in this game. Swap2, or a position from elsewhere, can override the preference.
    pub side: Mark,
    /// The number of opening moves that were not played here, or were part of swap2. Undo stops at them.
    pub given_moves: usize,
    /// Whether the game counts for the score: it began on an empty board, and has had only one opponent.
    pub is_scored: bool,
    /// Whether this is a swap2 opening in which the sides have yet to be chosen.
    pub is_swapping: bool,
    /// When the game ended or its record was opened, in milliseconds since 1970. From then on its moves are fixed,
    /// and this identifies it among the past games.
    pub ended: Option<i64>,
}

impl Match {
    pub fn new(rules: Rules, first: Mark, players: Players) -> Self {
        let record = Record::new(Game::starting_at(Position::opening(rules, first)));
        let is_swapping = players.opens_with_swap2(rules);
        Self { side: players.side, is_scored: true, is_swapping, ..Self::given(record, players) }
    }

    /// Returns a game that comes from elsewhere. The player takes the side that is to move at its end.
    pub fn given(record: Record, players: Players) -> Self {
        let game = record.game();
        let side = game.positions().last().and_then(Position::to_move).unwrap_or(players.side);
        let given_moves = game.moves().len();
        Self { record, players, side, given_moves, is_scored: false, is_swapping: false, ended: None }
    }

    pub fn is_person(&self, mark: Mark) -> bool {
        self.players.opponent == Opponent::Human || mark == self.side
    }

    /// Returns whether it is for a person to act after `played` moves of `line`.
    fn is_persons_turn(&self, line: &Game, played: usize) -> bool {
        match self.players.starter {
            Starter::Swap2 { person_opens } if self.is_swapping => {
                person_opens != (OPENING_MARKS..EXTENDED_MARKS).contains(&played)
            }
            _ => line.positions()[played].to_move().is_some_and(|mark| self.is_person(mark)),
        }
    }

    /// Returns whether the moves after the current position must be kept, so that another move makes a variation.
    fn is_under_study(&self) -> bool {
        self.ended.is_some() || self.record.line_index() > 0 || self.record.line().played() < self.given_moves
    }

    /// Returns the mark that a click would place. In the middle of a game that is being studied, that is either.
    pub fn person_to_move(&self) -> Option<Mark> {
        let line = self.record.line();
        let may_play =
            self.is_persons_turn(line, line.played()) || (self.is_under_study() && !line.is_at_end());
        line.position()
            .to_move()
            .filter(|_| may_play && !(self.is_swapping && line.played() == EXTENDED_MARKS))
    }

    pub fn person_may_choose_side(&self) -> bool {
        let line = self.record.line();
        self.is_swapping
            && [OPENING_MARKS, EXTENDED_MARKS].contains(&line.played())
            && self.is_persons_turn(line, line.played())
    }

    /// Returns what the computer should be thinking about. It waits while earlier moves are being viewed.
    pub fn computers_duty(&self) -> Option<Duty> {
        let (line, Opponent::Computer(level)) = (self.record.line(), self.players.opponent) else {
            return None;
        };
        if !line.is_at_end() || line.final_outcome().is_some() || self.is_persons_turn(line, line.played()) {
            return None;
        }
        let has_followed_book =
            self.is_scored && self.ended.is_none() && line.start().rules().has_opening_book();
        Some(match line.played() {
            0 if self.is_swapping => Duty::OpenSwap2,
            _ if self.is_swapping => Duty::ChooseSide,
            _ if level == Level::Best && has_followed_book => Duty::PlayPerfectly,
            _ => Duty::Play(level),
        })
    }

    /// Plays `square` for whoever is to move. In a game that is still being played, it replaces any moves that
    /// were undone.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        self.record.position().check(square)?;
        if !self.is_under_study() {
            self.record.discard_undone();
        }
        let line = self.record.line();
        let is_own_move = self.is_persons_turn(line, line.played());
        if self.ended.is_some() { self.record.try_move(square) } else { self.record.play(square) }?;
        // A player who repeats a move gets the reply that the computer gave before.
        let (line, played) = (self.record.line(), self.record.line().played());
        if is_own_move && !self.is_persons_turn(line, played) {
            self.record.go_to(played + 1);
        }
        Ok(())
    }

    /// Ends swap2, with the player on `side`.
    pub fn take_side(&mut self, side: Mark) {
        self.record.discard_undone();
        (self.side, self.is_swapping, self.given_moves) = (side, false, self.record.line().played());
    }

    /// Returns whether the game has moves from elsewhere, and none has been added.
    pub fn is_as_given(&self) -> bool {
        !self.is_scored && self.given_moves > 0 && self.given_moves == self.record.game().moves().len()
    }

    /// Returns whether a person has made a move in the game, even one that has since been undone.
    pub fn is_begun(&self) -> bool {
        let game = self.record.game();
        (self.given_moves..game.moves().len()).any(|played| self.is_persons_turn(game, played))
            || (self.ended.is_none() && self.record.lines().len() > 1)
    }

    /// Returns the numbers of moves of the current line after which a person acts, apart from the given ones.
    pub fn persons_turns(&self) -> impl Iterator<Item = usize> {
        let (line, index) = (self.record.line(), self.record.line_index());
        let branch = (index > 0).then(|| self.record.branch_point(index));
        let first = branch.map_or(self.given_moves, |branch| branch.min(self.given_moves));
        (first..=line.moves().len())
            .filter(move |&played| Some(played) == branch || self.is_persons_turn(line, played))
    }
}
