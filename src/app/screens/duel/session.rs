//! The duel in progress and its players, and their stored form for `duel.json`, backups and links.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::runtime::storage::{self, Folders, Persistent, Portable},
    duel::{self, Board, Strength},
    tictactoe::{Mark, Outcome, Square},
};

pub fn plugin(app: &mut App) {
    storage::persist_portable::<DuelSession>(app);
}

#[derive(Resource)]
pub struct DuelSession {
    current: DuelGame,
    /// The unfinished duel that the current one replaced. Undo brings it back until the player makes a move.
    replaced: Option<DuelGame>,
}

#[derive(Clone)]
pub struct DuelGame {
    /// The computer, which plays O, or `None` if a second person does.
    computer: Option<Strength>,
    opening: Board,
    moves: Vec<Square>,
}

impl DuelGame {
    fn against(computer: Option<Strength>) -> Self {
        Self { computer, opening: duel::opening(rand::random()), moves: Vec::new() }
    }
}

impl Default for DuelSession {
    fn default() -> Self {
        Self { current: DuelGame::against(Some(Strength::Easy)), replaced: None }
    }
}

impl DuelSession {
    pub fn board(&self) -> Board {
        self.current.moves.iter().copied().fold(self.current.opening, Board::play)
    }

    pub fn computer(&self) -> Option<Strength> {
        self.current.computer
    }

    pub fn last_move(&self) -> Option<Square> {
        self.current.moves.last().copied()
    }

    pub fn board_before_last_move(&self) -> Board {
        let DuelGame { opening, moves, .. } = &self.current;
        moves[..moves.len().saturating_sub(1)].iter().copied().fold(*opening, Board::play)
    }

    pub fn computer_to_move(&self) -> Option<Strength> {
        self.computer().filter(|_| self.board().to_move() == Some(Mark::O))
    }

    pub fn person_to_move(&self) -> Option<Mark> {
        self.board().to_move().filter(|_| self.computer_to_move().is_none())
    }

    pub fn person_may_play(&self, square: Square) -> bool {
        self.person_to_move().is_some() && self.board().may_play(square)
    }

    /// Returns the computer's last move, while it is the player's turn to answer it.
    pub fn computers_last_move(&self) -> Option<Square> {
        self.last_move().filter(|_| self.computer().is_some() && self.board().to_move() == Some(Mark::X))
    }

    /// Returns the next level to offer, if the player has just beaten the computer.
    pub fn next_challenge(&self) -> Option<Strength> {
        self.computer()?.next().filter(|_| self.board().outcome() == Some(Outcome::Win(Mark::X)))
    }

    pub fn play(&mut self, square: Square) {
        self.replaced = self.replaced.take().filter(|_| self.computer_to_move().is_some());
        self.current.moves.push(square);
    }

    pub fn new_game(&mut self, computer: Option<Strength>) {
        self.replace(DuelGame::against(computer));
    }

    pub fn to_link(&self) -> StoredDuel {
        StoredDuel::new(&self.current)
    }

    /// Opens a duel from a link, and returns whether Undo will bring back one of the player's own.
    pub fn open_link(&mut self, game: DuelGame) -> bool {
        self.replace(game);
        self.replaced.is_some()
    }

    /// Starts `game`. A duel that is already set aside stays so, since the player has not moved in the
    /// current one.
    fn replace(&mut self, game: DuelGame) {
        let is_unfinished = self.last_move().is_some() && self.board().outcome().is_none();
        let old = std::mem::replace(&mut self.current, game);
        self.replaced = self.replaced.take().or(is_unfinished.then_some(old));
    }

    pub fn can_undo(&self) -> bool {
        self.last_move().is_some() || self.replaced.is_some()
    }

    /// Brings back the replaced duel if there is one, and otherwise goes back to a person's previous turn.
    pub fn undo(&mut self) {
        if let Some(replaced) = self.replaced.take() {
            self.current = replaced;
        } else {
            while self.current.moves.pop().is_some() && self.person_to_move().is_none() {}
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredDuelSession {
    game: StoredDuel,
    replaced: Option<StoredDuel>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredDuel {
    computer: Option<Strength>,
    opening: String,
    moves: Vec<[u8; 2]>,
}

impl StoredDuel {
    fn new(DuelGame { computer, opening, moves }: &DuelGame) -> Self {
        let moves = moves.iter().map(|square| [square.row, square.col]).collect();
        Self { computer: *computer, opening: opening.to_string(), moves }
    }

    pub fn restore(self) -> Option<DuelGame> {
        let opening = Board::parse_opening(&self.opening).ok()?;
        let moves: Vec<Square> = self.moves.iter().map(|&[row, col]| Square::new(row, col)).collect();
        moves
            .iter()
            .try_fold(opening, |board, &square| board.may_play(square).then(|| board.play(square)))?;
        Some(DuelGame { computer: self.computer, opening, moves })
    }
}

impl Persistent for DuelSession {
    type Stored = StoredDuelSession;
    const VERSION: u32 = 1;
    const WHAT: &str = "the duel";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("duel.json")
    }

    fn store(&self) -> StoredDuelSession {
        StoredDuelSession {
            game: StoredDuel::new(&self.current),
            replaced: self.replaced.as_ref().map(StoredDuel::new),
        }
    }

    fn restore(StoredDuelSession { game, replaced }: StoredDuelSession) -> Option<Self> {
        let replaced = match replaced {
            Some(replaced) => Some(replaced.restore()?),
            None => None,
        };
        Some(Self { current: game.restore()?, replaced })
    }
}

impl Portable for DuelSession {
    fn merge(&mut self, imported: Self) {
        if !self.can_undo() && imported.can_undo() {
            *self = imported;
        }
    }
}
