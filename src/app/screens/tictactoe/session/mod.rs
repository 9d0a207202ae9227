//! The game on the board, the one that it replaced, and the scores.

mod current;
mod stored;

use bevy::{platform::collections::HashMap, prelude::*};

pub use self::{
    current::{Match, Opponent, Players, Starter},
    stored::{StoredMatch, name_of, opponent_named},
};
use crate::{
    app::runtime::storage,
    tictactoe::{
        Game, IllegalMove, Level, Mark, Outcome, Position, Rules, Square, coach::names, record::Record,
    },
};

pub fn plugin(app: &mut App) {
    storage::persist_portable::<TicTacToeSession>(app);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The wins of the player and of the computer, or between two people of X and of O.
    pub wins: [u32; 2],
    pub draws: u32,
}

#[derive(Resource)]
pub struct TicTacToeSession {
    current: Match,
    /// The unfinished game that the current one replaced. Undo brings it back until the player makes a move.
    replaced: Option<Match>,
    scores: HashMap<ScoreKey, Score>,
    /// A counter that every change to the board increments, so that stale answers can be recognised.
    revision: u64,
}

/// A score is kept for each game against each opponent. No opponent stands for that game's random puzzles, which
/// only a stored file can have.
type ScoreKey = (Rules, Option<Opponent>);

impl Default for TicTacToeSession {
    fn default() -> Self {
        let players = Players {
            opponent: Opponent::Computer(Level::Easy),
            side: Mark::X,
            starter: Starter::Always(Mark::X),
        };
        let current = Match::new(Rules::CLASSIC, Mark::X, players);
        Self { current, replaced: None, scores: HashMap::new(), revision: 0 }
    }
}

impl TicTacToeSession {
    pub fn current(&self) -> &Match {
        &self.current
    }

    pub fn record(&self) -> &Record {
        &self.current.record
    }

    /// Returns the line that is on the board: the game, or a variation.
    pub fn game(&self) -> &Game {
        self.record().line()
    }

    pub fn is_in_variation(&self) -> bool {
        self.record().line_index() > 0
    }

    pub fn position(&self) -> &Position {
        self.record().position()
    }

    pub fn rules(&self) -> Rules {
        self.position().rules()
    }

    pub fn players(&self) -> Players {
        self.current.players
    }

    pub fn opponent(&self) -> Opponent {
        self.players().opponent
    }

    pub fn side(&self) -> Mark {
        self.current.side
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn person_may_play(&self, square: Square) -> bool {
        self.current.person_to_move().is_some() && self.position().check(square).is_ok()
    }

    /// Returns whether hints and analysis apply: the sides are chosen, the game is not over, and the computer is
    /// not thinking.
    pub fn is_open_to_advice(&self) -> bool {
        !self.current.is_swapping
            && self.position().outcome().is_none()
            && self.current.computers_duty().is_none()
    }

    /// Returns the game if the coach may review it: it is over, or it came from elsewhere and has not gone on.
    pub fn game_to_review(&self) -> Option<&Game> {
        (self.current.ended.is_some() || self.current.is_as_given()).then(|| self.record().game())
    }

    pub fn score(&self) -> Score {
        self.scores.get(&(self.rules(), Some(self.opponent()))).copied().unwrap_or_default()
    }

    /// Returns the number of random puzzles that the stored scores record as solved, on any board.
    pub fn random_puzzles_solved(&self) -> u64 {
        let puzzles = self.scores.iter().filter(|((_, opponent), _)| opponent.is_none());
        puzzles.map(|(_, score)| u64::from(score.wins[0])).sum()
    }

    /// Plays `square` for whoever is to move.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        self.edit().play(square)?;
        self.note_ending(Some(self.opponent()));
        Ok(())
    }

    /// If the game has just ended, dates it and adds it to the score against `opponent`. That happens only once.
    fn note_ending(&mut self, opponent: Option<Opponent>) {
        let Some(outcome) = self.record().game().final_outcome().filter(|_| self.current.ended.is_none())
        else {
            return;
        };
        self.current.ended = Some(chrono::Utc::now().timestamp_millis());
        if self.current.is_scored && self.current.is_begun() {
            let first = if opponent == Some(Opponent::Human) { Mark::X } else { self.side() };
            let score = self.scores.entry((self.rules(), opponent)).or_default();
            match outcome {
                Outcome::Win(mark) => score.wins[usize::from(mark != first)] += 1,
                Outcome::Draw => score.draws += 1,
            }
        }
    }

    /// Returns the current game for a change, which makes any answer about the board stale.
    pub fn edit(&mut self) -> &mut Match {
        self.revision += 1;
        &mut self.current
    }

    pub fn new_game(&mut self, rules: Rules, players: Players) {
        let last_first = self.game().first_mover();
        let first = match players.starter {
            Starter::Always(mark) => mark,
            // A game that no person moved in has not used up a turn.
            Starter::InTurn if self.current.is_begun() => last_first.other(),
            Starter::InTurn => last_first,
            Starter::Swap2 { .. } => Mark::X,
        };
        self.open(Match::new(rules, first, players));
    }

    /// Puts `game` on the board, and returns whether Undo will bring back an unfinished one.
    pub fn open(&mut self, game: Match) -> bool {
        let old = std::mem::replace(self.edit(), game);
        // A finished game is among the past games. One from elsewhere does not displace the player's own.
        if old.is_begun() || (!old.is_scored && self.replaced.is_none()) {
            self.replaced = old.ended.is_none().then_some(old);
        }
        self.replaced.is_some()
    }

    /// Starts a new game against `opponent`, unless the game on the board is against them already.
    pub fn challenge(&mut self, opponent: Opponent) {
        if opponent != self.opponent() {
            self.new_game(self.rules(), Players { opponent, ..self.players() });
        }
    }

    /// Hands the game on the board over to `opponent`.
    pub fn set_opponent(&mut self, opponent: Opponent) {
        if opponent != self.opponent() {
            self.change_players(Players { opponent, ..self.players() }, self.side());
        }
    }

    pub fn set_side(&mut self, side: Mark) {
        let players = Players { side, ..self.players() };
        // Changing sides in one's own finished game would turn its loss into a win.
        if self.current.is_scored && self.current.ended.is_some() {
            return self.new_game(self.rules(), players);
        }
        self.change_players(players, side);
    }

    /// Keeps the board, unless only the computer has played on it. The game then counts against neither opponent.
    fn change_players(&mut self, players: Players, side: Mark) {
        if self.current.is_scored && !self.current.is_begun() && self.current.given_moves == 0 {
            return self.new_game(self.rules(), players);
        }
        let current = self.edit();
        current.is_scored &= current.ended.is_some();
        (current.players, current.side, current.is_swapping) = (players, side, false);
    }

    pub fn can_undo(&self) -> bool {
        self.undo_target().is_some() || (self.replaced.is_some() && !self.current.is_begun())
    }

    /// Goes back to a person's previous turn, or if there is none to the game that this one replaced.
    pub fn undo(&mut self) {
        if let Some(played) = self.undo_target() {
            self.go_to(played);
        } else if self.can_undo()
            && let Some(replaced) = self.replaced.take()
        {
            *self.edit() = replaced;
        }
    }

    /// Goes forward to a person's next turn, or to the last move if there is none.
    pub fn redo(&mut self) {
        let next = self.current.persons_turns().find(|&played| played > self.game().played());
        self.go_to(next.unwrap_or(usize::MAX));
    }

    pub fn go_to(&mut self, played: usize) {
        if played.min(self.game().moves().len()) != self.game().played() {
            self.edit().record.go_to(played);
        }
    }

    fn undo_target(&self) -> Option<usize> {
        self.current.persons_turns().take_while(|&played| played < self.game().played()).last()
    }

    pub fn state_in_words(&self) -> String {
        names::state(self.position().to_move(), self.position().outcome())
    }
}
