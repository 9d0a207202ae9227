//! The stored form of the game and the scores, for `tictactoe.json`, backups and links.

use std::{ops::Not, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{Match, Opponent, Players, Score, Starter, TicTacToeSession};
use crate::{
    app::runtime::storage::{Folders, Persistent, Portable},
    tictactoe::{Game, Level, Mark, Position, Rules, Square, record::Record},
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

pub fn opponent_named(name: &str) -> Option<Opponent> {
    OPPONENTS.iter().find(|known| known.1 == name)?.0
}

pub fn name_of(opponent: Option<Opponent>) -> String {
    OPPONENTS.iter().find(|known| known.0 == opponent).map_or("best", |known| known.1).to_owned()
}

#[derive(Serialize, Deserialize)]
pub struct StoredSession {
    game: StoredMatch,
    replaced: Option<StoredMatch>,
    /// Before version 3, these do not count the current game.
    scores: Vec<StoredScore>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredMatch {
    rules: Rules,
    opponent: String,
    side: char,
    /// Who begins. Version 1 lacks this and `start_in_turn`, because X always began.
    first: Option<char>,
    #[serde(default)]
    start_in_turn: bool,
    /// The position that a random puzzle starts from, before version 3.
    #[serde(skip_serializing)]
    puzzle: Option<String>,
    /// The moves of the line that is on the board.
    moves: Vec<[u8; 2]>,
    played: usize,
    #[serde(default)]
    given_moves: usize,
    #[serde(flatten)]
    study: StoredStudy,
}

/// The fields that version 3 adds. They are left out of a plain game, which keeps its link short.
#[derive(Serialize, Deserialize)]
struct StoredStudy {
    /// The whole record, if it has variations or `first` does not describe its start.
    #[serde(skip_serializing_if = "Option::is_none")]
    sgf: Option<String>,
    /// The player's mark in this game, if that is not the preferred `side`.
    #[serde(skip_serializing_if = "Option::is_none")]
    playing_as: Option<Mark>,
    /// Whether the player opens, if games start with swap2.
    #[serde(skip_serializing_if = "Option::is_none")]
    opens_swap2: Option<bool>,
    #[serde(default, skip_serializing_if = "Not::not")]
    swapping: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    unscored: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    ended: Option<i64>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct StoredScore {
    rules: Rules,
    opponent: String,
    wins: [u32; 2],
    draws: u32,
}

impl StoredMatch {
    pub fn new(game: &Match) -> Self {
        let Match { ref record, players, side, given_moves, is_scored, is_swapping, ended } = *game;
        let (line, rules) = (record.line(), record.position().rules());
        let letter = |mark| if mark == Mark::X { 'X' } else { 'O' };
        let (first, opens_swap2) = match players.starter {
            Starter::Always(mark) => (mark, None),
            Starter::InTurn => (line.first_mover(), None),
            Starter::Swap2 { person_opens } => (Mark::X, Some(person_opens)),
        };
        let is_plain = record.lines().len() == 1 && *line.start() == Position::opening(rules, first);
        let study = StoredStudy {
            sgf: (!is_plain).then(|| record.to_sgf()),
            playing_as: (side != players.side).then_some(side),
            opens_swap2,
            swapping: is_swapping,
            unscored: !is_scored,
            ended,
        };
        Self {
            rules,
            opponent: name_of(Some(players.opponent)),
            side: letter(players.side),
            first: Some(letter(first)),
            start_in_turn: players.starter == Starter::InTurn,
            puzzle: None,
            moves: line.moves().iter().map(|square| [square.row, square.col]).collect(),
            played: line.played(),
            given_moves,
            study,
        }
    }

    pub fn restore(self) -> Option<Match> {
        let mark = |letter| Some(Mark::BOTH["XO".find(letter)?]);
        let (rules, first, study) = (self.rules, mark(self.first.unwrap_or('X'))?, self.study);
        let mut record = match (&study.sgf, &self.puzzle) {
            (Some(sgf), _) => Record::parse(sgf, rules).ok()?,
            (None, Some(start)) => Record::new(Game::starting_at(Position::parse(start, rules).ok()?)),
            (None, None) => Record::new(Game::starting_at(Position::opening(rules, first))),
        };
        record.go_to(0);
        self.moves.into_iter().try_for_each(|[row, col]| record.play(Square::new(row, col))).ok()?;
        record.go_to(self.played);

        let starter = match study.opens_swap2 {
            Some(person_opens) => Starter::Swap2 { person_opens },
            None if self.start_in_turn => Starter::InTurn,
            None => Starter::Always(first),
        };
        let players = Players { opponent: opponent_named(&self.opponent)?, side: mark(self.side)?, starter };
        if self.puzzle.is_some() {
            // A puzzle is a position that was set up, played against the best level.
            let (players, side) = (
                Players { opponent: Opponent::Computer(Level::Best), ..players },
                record.game().first_mover(),
            );
            return Some(Match { side, given_moves: 0, ..Match::given(record, players) });
        }
        let is_swapping = study.swapping && players.may_use_swap2(rules) && study.sgf.is_none();
        let (side, ended) = (study.playing_as.unwrap_or(players.side), study.ended);
        Some(Match {
            record,
            players,
            side,
            given_moves: self.given_moves,
            is_scored: !study.unscored,
            is_swapping,
            ended,
        })
    }
}

impl Persistent for TicTacToeSession {
    type Stored = StoredSession;
    const VERSION: u32 = 3;
    const WHAT: &str = "the tic-tac-toe game and scores";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("tictactoe.json")
    }

    fn store(&self) -> StoredSession {
        let played = self.scores.iter().filter(|(_, score)| **score != Score::default());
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
        let is_puzzle = game.puzzle.is_some();
        let mut session = Self {
            current: game.restore()?,
            replaced: match replaced {
                Some(replaced) => Some(replaced.restore()?),
                None => None,
            },
            scores: scores.into_iter().map(score).collect::<Option<_>>()?,
            revision: 0,
        };
        // Before version 3, a finished game was added to the scores only when the next one began.
        session.current.is_scored |= is_puzzle && session.record().game().final_outcome().is_some();
        session.note_ending((!is_puzzle).then(|| session.opponent()));
        Some(session)
    }
}

impl Portable for TicTacToeSession {
    /// Takes the larger of each pair of counts. Adding them would count twice the games that both copies
    /// have.
    fn merge(&mut self, imported: Self) {
        for (&score_key, theirs) in &imported.scores {
            let ours = self.scores.entry(score_key).or_default();
            *ours = Score {
                wins: [0, 1].map(|side| ours.wins[side].max(theirs.wins[side])),
                draws: ours.draws.max(theirs.draws),
            };
        }
        if !self.current.is_begun() && imported.current.is_begun() && imported.current.ended.is_none() {
            self.open(imported.current);
        }
    }
}
