//! The games that have been finished, stored in `games.json`, and the dialog that opens one again.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::prelude::*;
use bevy_egui::egui;
use serde::{Deserialize, Serialize};

use super::{
    command::StudyCommand,
    session::{Match, Opponent, Players, name_of, opponent_named},
};
use crate::{
    app::{
        runtime::storage::{self, Folders, Persistent, Portable},
        ui::{Gui, Palette, dialog, drawings, widgets},
    },
    tictactoe::{Mark, Outcome, Rules, record::Record},
    wording::{capitalised, counted},
};

pub fn plugin(app: &mut App) {
    storage::persist_portable::<PastGames>(app);
    dialog::register::<PastGamesDialog, _>(app, show_dialog);
}

const MAX_GAMES: usize = 500;

/// The games, by the time at which they ended, in milliseconds since 1970.
#[derive(Resource, Default)]
pub struct PastGames(BTreeMap<i64, PastGame>);

/// A game with what the list says about it, so that no game is replayed until it is opened.
#[derive(Clone, Serialize, Deserialize)]
pub struct PastGame {
    ended: i64,
    rules: Rules,
    opponent: String,
    /// The player's mark, or `None` if the game came from elsewhere.
    side: Option<Mark>,
    winner: Option<Mark>,
    /// Whether the record stops before the end, as that of a resigned game does.
    #[serde(default)]
    unfinished: bool,
    moves: usize,
    sgf: String,
}

impl PastGames {
    /// Keeps `game` if it has ended. If it is kept already, only its new variations are added.
    pub fn keep(games: &mut ResMut<Self>, game: &Match) {
        let (Some(ended), line) = (game.ended, game.record.game()) else { return };
        let past = match games.0.get(&ended) {
            Some(kept) => kept.merged_with(&game.record),
            None => PastGame {
                ended,
                rules: line.start().rules(),
                opponent: name_of(Some(game.players.opponent)),
                side: game.is_begun().then_some(game.side),
                winner: line.final_outcome().and_then(Outcome::winner),
                unfinished: line.final_outcome().is_none(),
                moves: line.moves().len(),
                sgf: game.record.to_sgf(),
            },
        };
        // An unchanged resource is not written out again.
        if games.0.get(&ended).is_none_or(|kept| kept.sgf != past.sgf) {
            games.insert(past);
        }
    }

    /// Gives the kept copy of `game` exactly its variations, after one has been deleted.
    pub fn overwrite(&mut self, game: &Match) {
        if let Some(kept) = game.ended.and_then(|ended| self.0.get_mut(&ended)) {
            kept.sgf = game.record.to_sgf();
        }
    }

    /// Fixes the moves of a `game` from elsewhere. If the same game is kept already, it becomes that one, and gains its
    /// variations.
    pub fn adopt(&self, game: &mut Match) {
        let line = game.record.game();
        let same = |past: &PastGame| {
            let record = (past.moves == line.moves().len()).then(|| past.record())??;
            (record.game().positions() == line.positions()).then_some((past.ended, record))
        };
        game.ended = Some(match self.0.values().rev().find_map(same) {
            Some((ended, record)) => {
                game.record.merge(&record);
                ended
            }
            None => chrono::Utc::now().timestamp_millis(),
        });
    }

    fn insert(&mut self, game: PastGame) {
        self.0.insert(game.ended, game);
        if self.0.len() > MAX_GAMES {
            self.0.pop_first();
        }
    }

    /// Returns the game that `ended` then, with its own opponent and side in place of those of `players`.
    pub fn open(&self, ended: i64, players: Players) -> Option<Match> {
        let past = self.0.get(&ended)?;
        let players = Players { opponent: opponent_named(&past.opponent)?, ..players };
        let game = Match::given(past.record()?, players);
        Some(Match { side: past.side.unwrap_or(game.side), ended: Some(ended), ..game })
    }
}

impl PastGame {
    fn record(&self) -> Option<Record> {
        Record::parse(&self.sgf, self.rules).ok()
    }

    fn merged_with(&self, other: &Record) -> Self {
        let mut record = self.record().unwrap_or_else(|| other.clone());
        record.merge(other);
        Self { sgf: record.to_sgf(), ..self.clone() }
    }

    /// Returns the two lines of the game's row, such as `Gomoku: won against Hard` and `1 Jan 2027, 21:05, 31 moves`.
    fn describe(&self) -> (String, String) {
        let against = match opponent_named(&self.opponent) {
            Some(Opponent::Computer(_)) if self.opponent == "best" => Some("the top level".to_owned()),
            Some(Opponent::Computer(_)) => Some(capitalised(&self.opponent)),
            _ => None,
        };
        let result = match (self.side.zip(against), self.winner) {
            _ if self.unfinished => "unfinished".to_owned(),
            (Some((side, level)), Some(winner)) if side == winner => format!("won against {level}"),
            (Some((_, level)), Some(_)) => format!("lost to {level}"),
            (Some((_, level)), None) => format!("drew with {level}"),
            (None, Some(winner)) => format!("{winner} won"),
            (None, None) => "drawn".to_owned(),
        };
        let time = chrono::DateTime::from_timestamp_millis(self.ended)
            .unwrap_or_default()
            .with_timezone(&chrono::Local);
        let detail = format!("{}, {}", time.format("%-d %b %Y, %H:%M"), counted(self.moves as u64, "move"));
        (format!("{}: {result}", self.rules.title()), detail)
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredGames {
    games: Vec<PastGame>,
}

impl Persistent for PastGames {
    type Stored = StoredGames;
    const VERSION: u32 = 1;
    const WHAT: &str = "your past games";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("games.json")
    }

    fn store(&self) -> StoredGames {
        StoredGames { games: self.0.values().cloned().collect() }
    }

    fn restore(stored: StoredGames) -> Option<Self> {
        Some(Self(stored.games.into_iter().map(|game| (game.ended, game)).collect()))
    }
}

impl Portable for PastGames {
    fn merge(&mut self, imported: Self) {
        for game in imported.0.into_values() {
            match self.0.get(&game.ended) {
                None => self.insert(game),
                Some(kept) if let Some(record) = game.record() => self.insert(kept.merged_with(&record)),
                Some(_) => {}
            }
        }
    }
}

#[derive(Component)]
pub struct PastGamesDialog;

fn show_dialog(gui: Res<Gui>, games: Res<PastGames>, mut commands: Commands) {
    let chosen = dialog::ask(&gui, &mut commands, "Past games", 440.0, |ui| {
        if games.0.is_empty() {
            ui.weak(format!("The games that you finish will be here, up to the last {MAX_GAMES}."));
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut chosen = None;
        for game in games.0.values().rev() {
            let size = egui::vec2(ui.available_width(), 48.0);
            let (rect, row) = ui.allocate_exact_size(size, egui::Sense::click());
            if ui.is_rect_visible(rect) {
                let (title, detail) = game.describe();
                paint_row(ui, &row, &title, &detail);
            }
            widgets::scroll_to_focus(&row);
            chosen = chosen.or(row.clicked().then_some(game.ended));
        }
        chosen
    });
    if let Some(ended) = chosen {
        commands.write_message(StudyCommand::OpenPastGame(ended));
    }
}

fn paint_row(ui: &egui::Ui, row: &egui::Response, title: &str, detail: &str) {
    let (palette, rect) = (Palette::of(ui), row.rect);
    ui.painter().rect_filled(
        rect,
        widgets::RADIUS,
        if row.hovered() { palette.hovered } else { palette.raised },
    );
    let lines = [
        (egui::RichText::new(title), 5.0, palette.text),
        (widgets::detail(detail), 26.0, palette.faint_text),
    ];
    for (text, down, colour) in lines {
        drawings::paint_line(ui, text, rect.min + egui::vec2(10.0, down), rect.right() - 10.0, colour);
    }
    widgets::focus_ring(ui, row, rect);
    row.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
}
