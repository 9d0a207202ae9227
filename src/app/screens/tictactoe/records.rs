//! Copying and pasting games and links to them, and opening and saving them as files.

use std::{io::Write, path::Path};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    coach::Coach,
    command::StudyCommand,
    mode::Mode,
    past_games::PastGames,
    session::{Match, StoredMatch, TicTacToeSession},
};
use crate::{
    app::{
        Screen,
        input::{
            clipboard::{Clipboard, Pasted},
            link::{self, Links},
        },
        runtime::Notices,
        screens::life::{Picked, Purpose},
    },
    platform::files,
    tictactoe::{Rules, record::Record},
    wording,
};

/// The system parameter that puts a game from elsewhere on the board.
#[derive(SystemParam)]
pub struct GameOpener<'w> {
    pub session: ResMut<'w, TicTacToeSession>,
    pub notices: ResMut<'w, Notices>,
    pub coach: ResMut<'w, Coach>,
    pub mode: ResMut<'w, Mode>,
    pub past: ResMut<'w, PastGames>,
}

impl GameOpener<'_> {
    /// Opens `game`, with its moves listed if it has any.
    pub fn open(&mut self, game: Match) {
        self.coach.shows_moves |= !game.record.game().moves().is_empty();
        *self.mode = Mode::Playing;
        self.notices.note_success();
        if self.session.open(game) {
            self.notices.confirm("Undo brings back the game that was on the board.");
        }
    }

    fn open_record(&mut self, source: &str, record: Result<Record, String>) {
        match record {
            Ok(record) => {
                let mut game = Match::given(record, self.session.players());
                // A record with no moves is a position to play from.
                if game.given_moves > 0 || game.record.lines().len() > 1 {
                    self.past.adopt(&mut game);
                }
                self.open(game);
            }
            Err(cause) => self.notices.report(&format!("Could not open {source}: {cause}.")),
        }
    }
}

pub fn apply_commands(
    mut reader: MessageReader<StudyCommand>,
    mut purposes: MessageWriter<Purpose>,
    mut notices: ResMut<Notices>,
    session: Res<TicTacToeSession>,
    clipboard: Clipboard,
) {
    let record = session.record();
    for command in reader.read() {
        match command {
            StudyCommand::CopyMoves => {
                let (text, done) = match record.to_move_list() {
                    Some(list) if list.is_empty() => {
                        return notices.confirm("There are no moves to copy yet.");
                    }
                    Some(list) => (list, "Copied the moves."),
                    None => (
                        record.to_sgf(),
                        "Copied the game as SGF, since a list of moves cannot say how it starts.",
                    ),
                };
                clipboard.copy(&text, move |world| world.resource_mut::<Notices>().confirm(done));
            }
            StudyCommand::PasteMoves => clipboard.ask_for_text(),
            StudyCommand::OpenFile => _ = purposes.write(Purpose::OpenGame),
            StudyCommand::SaveSgf => {
                _ = purposes.write(Purpose::SaveGame { extension: "sgf", text: record.to_sgf() })
            }
            StudyCommand::SavePsq => match record.to_psq() {
                Some(text) => _ = purposes.write(Purpose::SaveGame { extension: "psq", text }),
                None => notices.report(
                    "A .psq file holds only gomoku that X began on an empty board. Save this as SGF.",
                ),
            },
            _ => {}
        }
    }
}

/// Opens pasted text and picked files, and saves to picked files. A record is at most 1 MB, so that needs no job.
pub fn read_and_write(
    mut pastes: MessageReader<Pasted>,
    mut picks: MessageReader<Picked>,
    mut opener: GameOpener,
    mut next_screen: ResMut<NextState<Screen>>,
    screen: Res<State<Screen>>,
) {
    for Pasted(text) in
        pastes.read().filter(|pasted| *screen == Screen::TicTacToe && link::find_in(&pasted.0).is_none())
    {
        let record = Record::parse(text, opener.session.rules());
        opener.open_record("the pasted game", record.map_err(|error| error.to_string()));
    }
    for Picked { purpose, path } in picks.read() {
        let name = wording::file_name(path);
        match purpose {
            Purpose::OpenGame => {
                opener.open_record(&name, read(path, opener.session.rules()));
                NextState::set_if_neq(&mut next_screen, Screen::TicTacToe);
            }
            Purpose::SaveGame { text, .. } => {
                match files::replace(path, |file| file.write_all(text.as_bytes())) {
                    Ok(()) => opener.notices.confirm(&format!("Saved {name}.")),
                    Err(error) => opener
                        .notices
                        .report(&format!("Could not save {name}: {}.", wording::io_error(&error))),
                }
            }
            _ => {}
        }
    }
}

/// Copies the game as a link when asked to, and opens the game from a link that was followed. An unfinished game can be
/// played on.
pub fn exchange_links(
    mut links: Links,
    mut session: ResMut<TicTacToeSession>,
    mut mode: ResMut<Mode>,
    past: Res<PastGames>,
) {
    // A link says that the game has ended, but not when.
    let store = || {
        StoredMatch::new(&Match { ended: session.current().ended.and(Some(0)), ..session.current().clone() })
    };
    let Some(linked) = links.exchange(Screen::TicTacToe, store, StoredMatch::restore) else { return };
    let mut game = Match { side: linked.side, ..Match::given(linked.record, linked.players) };
    if linked.ended.is_some() || game.record.game().final_outcome().is_some() || game.record.lines().len() > 1
    {
        past.adopt(&mut game);
    }
    *mode = Mode::Playing;
    if session.open(game) {
        links.notices.confirm("This is the game from the link. Undo brings back yours.");
    }
}

fn read(path: &Path, usual: Rules) -> Result<Record, String> {
    let (file, _) = files::open(path).map_err(|error| wording::io_error(&error))?;
    Record::read(file, usual).map_err(|error| error.to_string())
}
