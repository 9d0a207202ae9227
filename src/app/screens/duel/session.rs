//! The duel on the board and who is playing it, as they are also kept between runs.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::runtime::storage::{self, Folders, Persistent, Portable},
    duel::{self, Board, Strength},
    tictactoe::{Mark, Square},
};

pub fn plugin(app: &mut App) {
    storage::persist_portable::<Session>(app);
}

#[derive(Resource)]
pub struct Session {
    current: Game,
    /// The unfinished one that this took the place of, which Undo brings back until this is begun.
    replaced: Option<Game>,
}

#[derive(Clone)]
pub struct Game {
    /// It plays O. Without it, a second person does.
    computer: Option<Strength>,
    opening: Board,
    moves: Vec<Square>,
}

impl Game {
    fn against(computer: Option<Strength>) -> Self {
        Self { computer, opening: duel::opening(&mut rand::rng()), moves: Vec::new() }
    }
}

impl Default for Session {
    fn default() -> Self {
        Self { current: Game::against(Some(Strength::Easy)), replaced: None }
    }
}

impl Session {
    pub fn board(&self) -> Board {
        self.current.moves.iter().copied().fold(self.current.opening, Board::play)
    }

    pub fn computer(&self) -> Option<Strength> {
        self.current.computer
    }

    pub fn last_move(&self) -> Option<Square> {
        self.current.moves.last().copied()
    }

    pub fn last_move_removed(&self) -> bool {
        let Game { opening, moves, .. } = &self.current;
        moves.split_last().is_some_and(|(&last, earlier)| {
            earlier.iter().copied().fold(*opening, Board::play).mark_at(last).is_some()
        })
    }

    pub fn computer_to_move(&self) -> Option<Strength> {
        self.computer().filter(|_| self.board().to_move() == Some(Mark::O))
    }

    pub fn person_to_move(&self) -> Option<Mark> {
        self.board().to_move().filter(|_| self.computer_to_move().is_none())
    }

    pub fn play(&mut self, square: Square) {
        self.replaced = self.replaced.take().filter(|_| self.computer_to_move().is_some());
        self.current.moves.push(square);
    }

    pub fn new_game(&mut self, computer: Option<Strength>) {
        self.replace(Game::against(computer));
    }

    pub fn to_link(&self) -> StoredGame {
        StoredGame::new(&self.current)
    }

    /// Tells whether Undo will bring back a game of the player's.
    pub fn open_link(&mut self, game: Game) -> bool {
        self.replace(game);
        self.replaced.is_some()
    }

    /// While one is kept, the player has made no move in the current game.
    fn replace(&mut self, game: Game) {
        let is_unfinished = self.last_move().is_some() && self.board().outcome().is_none();
        let old = std::mem::replace(&mut self.current, game);
        self.replaced = self.replaced.take().or(is_unfinished.then_some(old));
    }

    pub fn can_undo(&self) -> bool {
        self.last_move().is_some() || self.replaced.is_some()
    }

    /// Goes to the last time that a person was to move.
    pub fn undo(&mut self) {
        if let Some(replaced) = self.replaced.take() {
            self.current = replaced;
        } else {
            while self.current.moves.pop().is_some() && self.person_to_move().is_none() {}
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredSession {
    game: StoredGame,
    replaced: Option<StoredGame>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredGame {
    computer: Option<Strength>,
    opening: String,
    moves: Vec<[u8; 2]>,
}

impl StoredGame {
    fn new(Game { computer, opening, moves }: &Game) -> Self {
        let moves = moves.iter().map(|square| [square.row, square.col]).collect();
        Self { computer: *computer, opening: opening.to_string(), moves }
    }

    pub fn restore(self) -> Option<Game> {
        let opening = Board::parse(&self.opening)?;
        let moves: Vec<Square> = self.moves.iter().map(|&[row, col]| Square::new(row, col)).collect();
        moves
            .iter()
            .try_fold(opening, |board, &square| board.may_play(square).then(|| board.play(square)))?;
        Some(Game { computer: self.computer, opening, moves })
    }
}

impl Persistent for Session {
    type Stored = StoredSession;
    const VERSION: u32 = 1;
    const WHAT: &str = "the duel";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("duel.json")
    }

    fn store(&self) -> StoredSession {
        StoredSession {
            game: StoredGame::new(&self.current),
            replaced: self.replaced.as_ref().map(StoredGame::new),
        }
    }

    fn restore(StoredSession { game, replaced }: StoredSession) -> Option<Self> {
        let replaced = match replaced {
            Some(replaced) => Some(replaced.restore()?),
            None => None,
        };
        Some(Self { current: game.restore()?, replaced })
    }
}

impl Portable for Session {
    fn merge(&mut self, imported: Self) {
        if !self.can_undo() && imported.can_undo() {
            *self = imported;
        }
    }
}
