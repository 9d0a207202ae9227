//! The stored form of the game and the scores, for `tictactoe.json`, backups and links.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Match, Opponent, Players, Score, Starter, TicTacToeSession};
use crate::{
    app::runtime::storage::{Folders, Persistent, Portable},
    tictactoe::{
        Level, Mark, Rules,
        game::{Game, GameRecord},
    },
};

/// The stored name of each opponent.
const OPPONENTS: [(Option<Opponent>, &str); 6] = [
    (None, "puzzles"),
    (Some(Opponent::Human), "human"),
    (Some(Opponent::Computer(Level::Easy)), "easy"),
    (Some(Opponent::Computer(Level::Medium)), "medium"),
    (Some(Opponent::Computer(Level::Hard)), "hard"),
    (Some(Opponent::Computer(Level::Best)), "best"),
];

fn name_of(opponent: Option<Opponent>) -> String {
    OPPONENTS.iter().find(|known| known.0 == opponent).map_or("best", |known| known.1).to_owned()
}

#[derive(Serialize, Deserialize)]
pub struct StoredSession {
    game: StoredMatch,
    replaced: Option<StoredMatch>,
    /// The scores, not counting the current game.
    scores: Vec<StoredScore>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredMatch {
    rules: Rules,
    opponent: String,
    side: char,
    /// Who begins, unless it is a puzzle. Version 1 lacks this and `start_in_turn`, because X always began.
    first: Option<char>,
    #[serde(default)]
    start_in_turn: bool,
    /// The position that a puzzle starts from.
    puzzle: Option<String>,
    moves: Vec<[u8; 2]>,
    played: usize,
    #[serde(default)]
    given_moves: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct StoredScore {
    rules: Rules,
    opponent: String,
    wins: [u32; 2],
    draws: u32,
}

impl StoredMatch {
    pub(super) fn new(Match { game, players, given_moves, .. }: &Match) -> Self {
        let letter = |mark| if mark == Mark::X { 'X' } else { 'O' };
        let first = match players.starter {
            Starter::Always(mark) => mark,
            Starter::InTurn => game.first_mover(),
        };
        let GameRecord { rules, start, moves, played, .. } = game.clone().into();
        Self {
            rules,
            opponent: name_of(Some(players.opponent)),
            side: letter(players.side),
            first: Some(letter(first)),
            start_in_turn: players.starter == Starter::InTurn,
            puzzle: start,
            moves,
            played,
            given_moves: *given_moves,
        }
    }

    pub(super) fn restore(self) -> Option<Match> {
        let mark = |letter| Some(Mark::BOTH["XO".find(letter)?]);
        let (rules, first) = (self.rules, mark(self.first.unwrap_or('X'))?);
        let is_puzzle = self.puzzle.is_some();
        let game = Game::try_from(GameRecord {
            rules,
            first,
            start: self.puzzle,
            moves: self.moves,
            played: self.played,
        })
        .ok()?;
        let players = Players {
            opponent: OPPONENTS.iter().find(|known| known.1 == self.opponent)?.0?,
            side: mark(self.side)?,
            starter: if self.start_in_turn { Starter::InTurn } else { Starter::Always(first) },
        };
        Some(Match { game, players, is_puzzle, given_moves: self.given_moves })
    }
}

impl Persistent for TicTacToeSession {
    type Stored = StoredSession;
    const VERSION: u32 = 2;
    const WHAT: &str = "the tic-tac-toe game and scores";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("tictactoe.json")
    }

    fn store(&self) -> StoredSession {
        let played = self.earlier.iter().filter(|(_, score)| **score != Score::default());
        let mut scores: Vec<StoredScore> = played
            .map(|(&(rules, opponent), &Score { wins, draws })| StoredScore {
                rules,
                opponent: name_of(opponent),
                wins,
                draws,
            })
            .collect();
        scores.sort_unstable();
        StoredSession {
            game: StoredMatch::new(&self.current),
            replaced: self.replaced.as_ref().map(StoredMatch::new),
            scores,
        }
    }

    fn restore(StoredSession { game, replaced, scores }: StoredSession) -> Option<Self> {
        let score = |StoredScore { rules, opponent, wins, draws }| {
            let opponent = OPPONENTS.iter().find(|known| known.1 == opponent)?.0;
            // Reject counts so large that further games could overflow them.
            (draws.max(wins[0]).max(wins[1]) < u32::MAX / 2)
                .then_some(((rules, opponent), Score { wins, draws }))
        };
        Some(Self {
            current: game.restore()?,
            replaced: match replaced {
                Some(replaced) => Some(replaced.restore()?),
                None => None,
            },
            earlier: scores.into_iter().map(score).collect::<Option<_>>()?,
            revision: 0,
        })
    }
}

impl Portable for TicTacToeSession {
    /// Takes the larger of each pair of counts. Adding them would count twice the games that both copies
    /// have.
    fn merge(&mut self, mut imported: Self) {
        imported.earlier.insert(imported.score_key(), imported.score());
        for (&score_key, theirs) in &imported.earlier {
            let with_current = (score_key == self.score_key()).then(|| self.score());
            let earlier = self.earlier.entry(score_key).or_default();
            let ours = with_current.unwrap_or(*earlier);
            earlier.draws += theirs.draws.saturating_sub(ours.draws);
            for side in 0..2 {
                earlier.wins[side] += theirs.wins[side].saturating_sub(ours.wins[side]);
            }
        }
        if !self.is_begun() && imported.is_begun() && imported.game().final_outcome().is_none() {
            self.current = imported.current;
            self.revision += 1;
        }
    }
}
