//! A game and its variations.

use crate::tictactoe::{Game, IllegalMove, Position, Square};

/// A game, the variations that have been tried in it, and the position that is being looked at.
///
/// Each *line* is a whole [`Game`] from the start: the first is the game itself, and the others are variations.
/// The [module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    lines: Vec<Game>,
    /// The index of the current line.
    current: usize,
}

impl Record {
    /// The most variations that a record can have.
    pub const MAX_VARIATIONS: usize = 200;

    /// Returns a record of `game`, with no variations.
    pub fn new(game: Game) -> Self {
        Self { lines: vec![game], current: 0 }
    }

    /// Returns the game itself.
    pub fn game(&self) -> &Game {
        &self.lines[0]
    }

    /// Returns the game, and then each variation.
    pub fn lines(&self) -> &[Game] {
        &self.lines
    }

    /// Returns the current line: the game or a variation.
    pub fn line(&self) -> &Game {
        &self.lines[self.current]
    }

    /// Returns the index of the current line, which is 0 for the game.
    pub fn line_index(&self) -> usize {
        self.current
    }

    /// Returns the position that is being looked at.
    pub fn position(&self) -> &Position {
        self.line().position()
    }

    /// Returns how many moves line `index` shares with the earlier line that is most like it: 0 for the game.
    pub fn branch_point(&self, index: usize) -> usize {
        self.lines[..index].iter().map(|line| shared_moves(line, &self.lines[index])).max().unwrap_or(0)
    }

    /// Looks at the position after `played` moves of the current line, or at its last if it has fewer.
    pub fn go_to(&mut self, played: usize) {
        self.lines[self.current].go_to(played);
    }

    /// Makes line `index` current, or the game if there is no such line, and goes to its position after `played` moves.
    pub fn select(&mut self, index: usize, played: usize) {
        self.current = if index < self.lines.len() { index } else { 0 };
        self.go_to(played);
    }

    /// Plays `square` without losing any move. It follows a line that has this move, or extends the current line from
    /// its end, or else starts a variation.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        self.follow_or_add(square, true)
    }

    /// Plays `square` as [`Self::play`] does, except that it never extends the game. That suits one that was resigned.
    pub fn try_move(&mut self, square: Square) -> Result<(), IllegalMove> {
        self.follow_or_add(square, self.current > 0)
    }

    /// Adds the lines of `other`, a record of the same game, as far as there is room for them.
    pub fn merge(&mut self, other: &Self) {
        let (index, played) = (self.current, self.line().played());
        for line in &other.lines {
            self.select(0, 0);
            line.moves().iter().try_for_each(|&square| self.try_move(square)).ok();
        }
        self.select(index, played);
    }

    fn follow_or_add(&mut self, square: Square, may_extend: bool) -> Result<(), IllegalMove> {
        let played = self.line().played();
        let wanted = [&self.line().moves()[..played], &[square]].concat();
        let mut candidates = [self.current].into_iter().chain(0..self.lines.len());
        if let Some(index) = candidates.find(|&index| self.lines[index].moves().starts_with(&wanted)) {
            self.select(index, played + 1);
        } else if may_extend && self.line().is_at_end() {
            self.lines[self.current].play(square)?;
        } else if self.lines.len() > Self::MAX_VARIATIONS {
            return Err(IllegalMove::Forbidden("a game can have only 200 variations"));
        } else {
            let mut variation = self.line().clone();
            variation.play(square)?;
            self.current = self.lines.len();
            self.lines.push(variation);
        }
        Ok(())
    }

    /// Discards the moves of the current line that follow the position, as when a player takes them back for good.
    pub fn discard_undone(&mut self) {
        self.lines[self.current].discard_undone();
    }

    /// Deletes the current line, unless it is the game, and goes to where it left the game.
    pub fn delete_variation(&mut self) {
        if self.current > 0 {
            let variation = self.lines.remove(self.current);
            self.select(0, shared_moves(&variation, self.game()));
        }
    }

    /// Returns to the game, at the point where the current line left it.
    pub fn leave_variation(&mut self) {
        self.select(0, shared_moves(self.line(), self.game()).min(self.line().played()));
    }
}

fn shared_moves(one: &Game, other: &Game) -> usize {
    one.moves().iter().zip(other.moves()).take_while(|(a, b)| a == b).count()
}
