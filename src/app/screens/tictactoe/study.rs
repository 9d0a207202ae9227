//! The system that carries out a [`StudyCommand`], apart from those for files and the clipboard.

use bevy::prelude::*;

use super::{
    coach::CoachAnswers,
    command::StudyCommand,
    mode::Mode,
    past_games::{PastGames, PastGamesDialog},
    practice::Practice,
    records::{self, GameOpener},
    session::{Match, TicTacToeSession},
    set_up::SetUp,
};
use crate::{
    app::{
        Phase, Screen,
        input::commands,
        runtime::pace::FramePacer,
        screens::common::{shell::ShellCommand, side_panel},
        ui::{
            Gui,
            dialog::{self, Dialog},
        },
    },
    tictactoe::{Game, record::Record},
};

pub fn plugin(app: &mut App) {
    let systems = (
        apply_commands,
        records::apply_commands,
        records::read_and_write,
        records::exchange_links,
        keep_finished_game,
    );
    commands::register::<StudyCommand, _>(app, &[Screen::TicTacToe], systems.chain());
    app.add_systems(
        Update,
        stop_on_escape.after(Phase::Input).before(Phase::Apply).run_if(in_state(Screen::TicTacToe)),
    );
}

fn stop_on_escape(
    mut shell: MessageReader<ShellCommand>,
    mut study: MessageWriter<StudyCommand>,
    dialogs: Query<(), With<Dialog>>,
    gui: Res<Gui>,
) {
    let is_pressed = shell.read().filter(|&&command| command == ShellCommand::Back).count() > 0;
    study.write_batch(
        (is_pressed && dialogs.is_empty() && !gui.has_popup_or_focus()).then_some(StudyCommand::Stop),
    );
}

fn apply_commands(
    mut reader: MessageReader<StudyCommand>,
    mut opener: GameOpener,
    mut pace: ResMut<FramePacer>,
    mut commands: Commands,
    answers: Res<CoachAnswers>,
    gui: Res<Gui>,
) {
    for &command in reader.read() {
        pace.request_frames();
        let (players, session) = (opener.session.players(), &mut opener.session);
        match (command, &mut *opener.mode) {
            (StudyCommand::ShowLine(index, played), _) => session.edit().record.select(index, played),
            (StudyCommand::ShowReview, _) => {
                opener.coach.shows_moves = true;
                side_panel::open_sheet(&gui, Screen::TicTacToe);
            }
            (StudyCommand::LeaveVariation, _) => session.edit().record.leave_variation(),
            (StudyCommand::DeleteVariation, _) => {
                session.edit().record.delete_variation();
                opener.past.overwrite(session.current());
            }
            (StudyCommand::ListPastGames, _) => dialog::open(&mut commands, PastGamesDialog),
            (StudyCommand::OpenPastGame(ended), _) => match opener.past.open(ended, players) {
                Some(game) => opener.open(game),
                None => opener.notices.report("Could not open that game: its record is damaged."),
            },

            (StudyCommand::SetUp, Mode::Playing | Mode::Practising(_)) => {
                *opener.mode = Mode::SettingUp(SetUp::of(session.position()))
            }
            (StudyCommand::ClearSetUp, Mode::SettingUp(set_up)) => set_up.marks.clear(),
            (StudyCommand::SwitchTurn, Mode::SettingUp(set_up)) => set_up.turn = set_up.turn.other(),
            (StudyCommand::SwitchSmallBoard, Mode::SettingUp(set_up)) => set_up.switch_small_board(),
            (StudyCommand::FinishSetUp, Mode::SettingUp(set_up)) => match set_up.finish() {
                Ok(start) => opener.open(Match::given(Record::new(Game::starting_at(start)), players)),
                Err(cause) => opener.notices.report(&format!("This position cannot be played: {cause}.")),
            },

            (StudyCommand::Practise, _) => {
                match session
                    .game_to_review()
                    .and_then(|game| Practice::new(game, answers.own_mistakes(session)))
                {
                    Some(practice) => *opener.mode = Mode::Practising(practice),
                    None => {
                        opener.notices.confirm("The coach has found no mistake of yours in a finished game.")
                    }
                }
            }
            (StudyCommand::ShowAnswer, Mode::Practising(practice)) => practice.give_up(),
            (StudyCommand::NextMistake, Mode::Practising(practice)) if practice.has_next() => {
                practice.advance()
            }
            (StudyCommand::Stop, _) | (StudyCommand::NextMistake, Mode::Practising(_)) => {
                *opener.mode = Mode::Playing
            }
            _ => {}
        }
    }
}

fn keep_finished_game(session: Res<TicTacToeSession>, mut past: ResMut<PastGames>) {
    if session.is_changed() {
        PastGames::keep(&mut past, session.current());
    }
}
