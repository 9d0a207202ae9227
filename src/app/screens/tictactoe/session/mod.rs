//! The game on the board, who is playing it, and the score.

mod stored;

use bevy::{platform::collections::HashMap, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        Phase, Screen,
        drawing::board::{BoardCursor, BoardScene, SetScene},
        input::link::Links,
        runtime::storage,
        screens::common::shell::Subtitle,
        ui::Settings,
    },
    tictactoe::{Game, Level, Mark, Outcome, Position, Rules, Square, coach::names},
};

pub fn plugin(app: &mut App) {
    storage::persist_portable::<TicTacToeSession>(app);
    app.add_systems(Update, exchange_links.after(Phase::Apply).before(Phase::Present));
    app.add_systems(Update, show_game.in_set(SetScene).run_if(in_state(Screen::TicTacToe)));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Opponent {
    /// A second person at the same mouse.
    Human,
    Computer(Level),
}

impl Default for Opponent {
    fn default() -> Self {
        Self::Computer(Level::Easy)
    }
}

/// Who makes the first move of a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starter {
    Always(Mark),
    InTurn,
}

/// The choices that carry over from one game to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Players {
    pub opponent: Opponent,
    /// The player's mark against the computer.
    pub side: Mark,
    pub starter: Starter,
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
    /// The scores of earlier games. The current game's result is added on demand, so it cannot count twice.
    earlier: HashMap<ScoreKey, Score>,
    /// A counter that every change to the board increments, so that stale answers can be recognised.
    revision: u64,
}

/// One game and its players.
#[derive(Clone)]
struct Match {
    game: Game,
    players: Players,
    /// Whether this is a random puzzle, which can only come from a stored file. A puzzle overrides the
    /// opponent and side in `players`, which are kept for the next game.
    is_puzzle: bool,
    /// The number of opening moves that came from a link. Undo and the score ignore them.
    given_moves: usize,
}

/// A score is kept for each game against each opponent. No opponent stands for that game's random puzzles.
type ScoreKey = (Rules, Option<Opponent>);

impl Default for TicTacToeSession {
    fn default() -> Self {
        let game = Game::starting_at(Position::default());
        let players =
            Players { opponent: Opponent::default(), side: Mark::X, starter: Starter::Always(Mark::X) };
        let current = Match { game, players, is_puzzle: false, given_moves: 0 };
        Self { current, replaced: None, earlier: HashMap::new(), revision: 0 }
    }
}

impl TicTacToeSession {
    pub fn game(&self) -> &Game {
        &self.current.game
    }

    pub fn is_puzzle(&self) -> bool {
        self.current.is_puzzle
    }

    pub fn position(&self) -> &Position {
        self.game().position()
    }

    pub fn rules(&self) -> Rules {
        self.position().rules()
    }

    /// Returns the players as chosen in the panel, even during a puzzle that overrides them.
    pub fn players(&self) -> Players {
        self.current.players
    }

    pub fn opponent(&self) -> Opponent {
        if self.is_puzzle() { Opponent::Computer(Level::Best) } else { self.players().opponent }
    }

    pub fn side(&self) -> Mark {
        if self.is_puzzle() { self.game().first_mover() } else { self.players().side }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_person(&self, mark: Mark) -> bool {
        self.opponent() == Opponent::Human || mark == self.side()
    }

    /// Returns the mark that a click would place, or `None` if it is not a person's turn.
    pub fn person_to_move(&self) -> Option<Mark> {
        self.position().to_move().filter(|&mark| self.is_person(mark))
    }

    pub fn person_may_play(&self, square: Square) -> bool {
        self.person_to_move().is_some() && self.position().check(square).is_ok()
    }

    /// Returns whether hints and analysis apply: the game is not over, and the computer is not thinking.
    pub fn is_open_to_advice(&self) -> bool {
        self.position().outcome().is_none() && self.computer_to_move().is_none()
    }

    /// Returns the level that should be thinking now. The computer waits while earlier moves are being
    /// viewed.
    pub fn computer_to_move(&self) -> Option<Level> {
        let Opponent::Computer(level) = self.opponent() else { return None };
        let is_latest = self.game().played() == self.game().moves().len();
        (is_latest && self.position().to_move() == Some(self.side().other())).then_some(level)
    }

    fn score_key(&self) -> ScoreKey {
        (self.rules(), (!self.is_puzzle()).then_some(self.players().opponent))
    }

    pub fn score(&self) -> Score {
        let mut score = self.earlier.get(&self.score_key()).copied().unwrap_or_default();
        match self.game().final_outcome().filter(|_| self.is_begun()) {
            Some(Outcome::Win(mark)) if self.opponent() == Opponent::Human => score.wins[mark as usize] += 1,
            Some(Outcome::Win(mark)) => score.wins[usize::from(mark != self.side())] += 1,
            Some(Outcome::Draw) => score.draws += 1,
            None => {}
        }
        score
    }

    /// Returns the number of random puzzles that the stored scores record as solved, on any board.
    pub fn random_puzzles_solved(&self) -> u64 {
        let puzzles = self.earlier.iter().filter(|((_, opponent), _)| opponent.is_none());
        puzzles.map(|(_, score)| u64::from(score.wins[0])).sum()
    }

    /// Plays `square` for whoever is to move, or does nothing if the move is illegal.
    pub fn play(&mut self, square: Square) {
        if self.current.game.play(square).is_ok() {
            self.current.given_moves = self.current.given_moves.min(self.game().played() - 1);
            self.revision += 1;
        }
    }

    pub fn new_game(&mut self, rules: Rules) {
        self.start(self.next_opening(rules, self.players().starter));
    }

    pub fn set_rules(&mut self, rules: Rules) {
        if rules != self.rules() || self.is_puzzle() {
            self.new_game(rules);
        }
    }

    /// Changes the players, and starts a new game so that each game counts against only one opponent.
    pub fn set_players(&mut self, players: Players) {
        if players != self.players() || self.is_puzzle() {
            self.start(self.next_opening(self.rules(), players.starter));
            self.current.players = players;
        }
    }

    pub fn set_opponent(&mut self, opponent: Opponent) {
        self.set_players(Players { opponent, ..self.players() });
    }

    fn next_opening(&self, rules: Rules, starter: Starter) -> Position {
        let first = match starter {
            Starter::Always(mark) => mark,
            // A game that no person moved in has not used up a turn.
            Starter::InTurn if self.is_begun() => self.game().first_mover().other(),
            Starter::InTurn => self.game().first_mover(),
        };
        Position::opening(rules, first)
    }

    fn start(&mut self, position: Position) {
        self.earlier.insert(self.score_key(), self.score());
        if self.is_begun() {
            self.replaced = self.game().final_outcome().is_none().then(|| self.current.clone());
        }
        let game = Game::starting_at(position);
        self.current = Match { game, players: self.players(), is_puzzle: false, given_moves: 0 };
        self.revision += 1;
    }

    /// Returns whether a person has made a move in this game, even one that has since been undone.
    fn is_begun(&self) -> bool {
        self.persons_turns().any(|played| played < self.game().moves().len())
    }

    pub fn can_undo(&self) -> bool {
        self.undo_target().is_some() || (self.replaced.is_some() && !self.is_begun())
    }

    pub fn can_redo(&self) -> bool {
        self.game().played() < self.game().moves().len()
    }

    /// Goes back to a person's previous turn, or if there is none to the game that this one replaced.
    pub fn undo(&mut self) {
        if let Some(played) = self.undo_target() {
            self.go_to(played);
        } else if self.can_undo()
            && let Some(replaced) = self.replaced.take()
        {
            self.current = replaced;
            self.revision += 1;
        }
    }

    /// Goes forward to a person's next turn, or to the last move if there is none.
    pub fn redo(&mut self) {
        let next = self.persons_turns().find(|&played| played > self.game().played());
        self.go_to(next.unwrap_or(usize::MAX));
    }

    pub fn go_to(&mut self, played: usize) {
        let before = self.game().played();
        self.current.game.go_to(played);
        self.revision += u64::from(self.game().played() != before);
    }

    fn undo_target(&self) -> Option<usize> {
        self.persons_turns().take_while(|&played| played < self.game().played()).last()
    }

    /// Returns the indices of the positions in which a person is to move, apart from those within a link's
    /// moves.
    fn persons_turns(&self) -> impl Iterator<Item = usize> {
        let turns =
            self.game().positions().iter().map(Position::to_move).enumerate().skip(self.current.given_moves);
        turns.filter(|&(_, mover)| mover.is_some_and(|mark| self.is_person(mark))).map(|(played, _)| played)
    }

    pub fn state_in_words(&self) -> String {
        names::state(self.position().to_move(), self.position().outcome())
    }
}

/// Copies the game as a link when asked to, and opens the game from a link that was followed.
fn exchange_links(mut links: Links, mut session: ResMut<TicTacToeSession>) {
    let store = || stored::StoredMatch::new(&session.current);
    if let Some(linked) = links.exchange(Screen::TicTacToe, store, stored::StoredMatch::restore) {
        session.start(Position::default());
        session.current = Match { given_moves: linked.game.moves().len(), ..linked };
        if session.replaced.is_some() {
            links.notices.confirm("This is the game from the link. Undo brings back yours.");
        }
    }
}

fn show_game(
    session: Res<TicTacToeSession>,
    cursor: Res<BoardCursor>,
    settings: Res<Settings>,
    mut scene: ResMut<BoardScene>,
    mut subtitle: ResMut<Subtitle>,
) {
    let pointed = cursor.square.filter(|&square| session.person_may_play(square));
    scene.set_if_neq(BoardScene::of_game(session.game(), pointed, settings.palette()));
    subtitle.set_if_neq(Subtitle(format!("Tic-tac-toe - {}", session.state_in_words())));
}
