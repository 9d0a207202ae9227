//! The game and the scores as they are kept between runs.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Match, Opponent, Players, Score, Session, Starter};
use crate::{
    app::storage::{Folders, Kept},
    tictactoe::{Level, Mark, Position, Rules, Square, game::Game},
};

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
    /// Of the games before this one.
    scores: Vec<StoredScore>,
}

#[derive(Serialize, Deserialize)]
struct StoredMatch {
    rules: StoredRules,
    opponent: String,
    side: char,
    /// Who begins, unless it is a puzzle. Version 1 has neither this nor the next: X always began.
    first: Option<char>,
    #[serde(default)]
    start_in_turn: bool,
    /// The position that a puzzle starts from.
    puzzle: Option<String>,
    moves: Vec<[u8; 2]>,
    played: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct StoredRules {
    rows: u8,
    columns: u8,
    k: u8,
    misere: bool,
    ultimate: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct StoredScore {
    rules: StoredRules,
    opponent: String,
    wins: [u32; 2],
    draws: u32,
}

impl StoredRules {
    fn new(rules: Rules) -> Self {
        Self {
            rows: rules.rows(),
            columns: rules.columns(),
            k: rules.k(),
            misere: rules.is_misere(),
            ultimate: rules.is_ultimate(),
        }
    }

    fn restore(self) -> Option<Rules> {
        let rules = Rules::new(self.rows, self.columns, self.k).ok()?.with_misere(self.misere);
        Some(if self.ultimate { Rules::ULTIMATE } else { rules })
    }
}

impl StoredMatch {
    fn new(Match { game, players, is_puzzle }: &Match) -> Self {
        let letter = |mark| if mark == Mark::X { 'X' } else { 'O' };
        let first = match players.starter {
            Starter::Always(mark) => mark,
            Starter::InTurn => game.first_mover(),
        };
        Self {
            rules: StoredRules::new(game.position().rules()),
            opponent: name_of(Some(players.opponent)),
            side: letter(players.side),
            first: Some(letter(first)),
            start_in_turn: players.starter == Starter::InTurn,
            puzzle: is_puzzle.then(|| game.positions()[0].to_string()),
            moves: game.moves().iter().map(|square| [square.row, square.col]).collect(),
            played: game.played(),
        }
    }

    fn restore(self) -> Option<Match> {
        let mark = |letter| Some(Mark::BOTH["XO".find(letter)?]);
        let (rules, first) = (self.rules.restore()?, mark(self.first.unwrap_or('X'))?);
        let start = match &self.puzzle {
            Some(text) => Position::parse(text, rules).ok(),
            None => Some(Position::opening(rules, first)),
        };
        let mut game = Game::starting_at(start.filter(|start| start.outcome().is_none())?);
        self.moves.iter().try_for_each(|&[row, col]| game.play(Square::new(row, col))).ok()?;
        game.go_to(self.played);
        let players = Players {
            opponent: OPPONENTS.iter().find(|known| known.1 == self.opponent)?.0?,
            side: mark(self.side)?,
            starter: if self.start_in_turn { Starter::InTurn } else { Starter::Always(first) },
        };
        Some(Match { game, players, is_puzzle: self.puzzle.is_some() })
    }
}

impl Kept for Session {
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
                rules: StoredRules::new(rules),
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
            // There must be room to count more.
            (draws.max(wins[0]).max(wins[1]) < u32::MAX / 2)
                .then_some(((rules.restore()?, opponent), Score { wins, draws }))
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
