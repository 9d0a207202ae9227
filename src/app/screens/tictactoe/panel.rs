//! The layout of the tic-tac-toe screen, and the panel of controls beside the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Panel, RichText, Ui};

use super::{
    BoardCommand,
    coach::{Coach, CoachAnswers},
    commentary,
    computer::Computer,
    games, move_list, overlay,
    session::{Opponent, Players, Score, Starter, TicTacToeSession},
};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardLayout, captions::BoardArea},
        screens::common::{opponents, side_panel},
        ui::{
            Palette, add_panels, lists,
            widgets::{self, Button, ButtonStyle, icon, panel_frame},
        },
    },
    online::game::GameKind,
    tictactoe::{Level, Mark},
};

pub fn plugin(app: &mut App) {
    add_panels(app, Screen::TicTacToe, show_screen);
}

fn show_screen(
    mut area: BoardArea,
    session: Res<TicTacToeSession>,
    computer: Res<Computer>,
    coach: Res<Coach>,
    answers: Res<CoachAnswers>,
    mut commands: Commands,
) {
    let ui = &mut area.gui.root();
    // On a small screen the panel folds into a single sheet, which must hold the move list too.
    let (shows_moves, has_sheet) = (coach.shows_moves, side_panel::is_folded(ui));
    let contents = |ui: &mut Ui, commands: &mut Commands| {
        panel(ui, &session, &computer, &coach, commands);
        if shows_moves && has_sheet {
            move_list::heading(ui, session.game(), commands);
            move_list::moves(ui, session.game(), &answers, commands);
        }
    };
    let folded = |ui: &mut Ui, commands: &mut Commands| shortcuts(ui, &session, &coach, commands);
    let status = score_in_words(&session, &computer);
    let words = side_panel::show(ui, &mut commands, (Screen::TicTacToe, &status), folded, contents);
    if shows_moves && !has_sheet {
        widgets::side_panel(ui, Panel::right("moves"), 184.0, panel_frame(ui, 10, 9)).show(ui, |ui| {
            let list = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
            move_list::heading(ui, session.game(), &mut commands);
            list.show(ui, |ui| move_list::moves(ui, session.game(), &answers, &mut commands));
        });
    }

    let may_play = |square| session.person_may_play(square);
    let mut captions = area.lay_out(ui, words, BoardLayout::of(session.rules()), Screen::TicTacToe, may_play);
    commentary::above(ui, &captions, &session, &computer);
    commentary::below(ui, &mut captions, &session, &computer, &coach, &answers);
    overlay::show(ui, &captions.board, &session, &coach, &answers);
    let pointed = area.cursor.square.filter(|&square| may_play(square));
    captions.board.next_small_board(ui, session.position(), pointed);
    if pointed.is_some() && ui.rect_contains_pointer(captions.board.rect) {
        ui.set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    area.show(captions, &mut commands);
}

/// Shows the buttons that stay in view when the panel is folded.
fn shortcuts(ui: &mut Ui, session: &TicTacToeSession, coach: &Coach, commands: &mut Commands) {
    let buttons = [
        (undo(session), BoardCommand::Undo, 0.0),
        (hint(session, coach), BoardCommand::Hint, 0.4),
        (new_game(session), BoardCommand::NewGame, 0.6),
    ];
    side_panel::fill_row(ui, commands, &buttons);
}

/// Returns the score in one line, such as `You 2, Easy 1, drawn 0`.
fn score_in_words(session: &TicTacToeSession, computer: &Computer) -> String {
    let Score { wins: [first, second], draws } = session.score();
    match session.opponent() {
        Opponent::Human => format!("X {first}, O {second}, drawn {draws}"),
        opponent @ Opponent::Computer(_) => {
            format!("You {first}, {} {second}, drawn {draws}", computer.describe(opponent, session).0)
        }
    }
}

fn undo(session: &TicTacToeSession) -> Button<'static> {
    Button::new(icon::ARROW_U_UP_LEFT, "Undo").enabled(session.can_undo())
}

fn new_game(session: &TicTacToeSession) -> Button<'static> {
    let look = if session.position().outcome().is_some() { ButtonStyle::Main } else { ButtonStyle::Plain };
    Button::new(icon::ARROWS_CLOCKWISE, "New game").look(look)
}

fn hint(session: &TicTacToeSession, coach: &Coach) -> Button<'static> {
    let can_hint = session.is_open_to_advice();
    Button::new(icon::LIGHTBULB, "Hint")
        .chosen(can_hint && coach.hint_for == Some(session.revision()))
        .enabled(can_hint)
}

fn panel(
    ui: &mut Ui,
    session: &TicTacToeSession,
    computer: &Computer,
    coach: &Coach,
    commands: &mut Commands,
) {
    widgets::caption(ui, "Game");
    games::picker(ui, session.rules(), commands);
    if !session.is_puzzle() {
        players(ui, session, computer, commands);
    }
    score(ui, session);
    actions(ui, session, commands);
    coach_buttons(ui, session, coach, commands);
}

fn players(ui: &mut Ui, session: &TicTacToeSession, computer: &Computer, commands: &mut Commands) {
    let in_words = |opponent| computer.describe(opponent, session);
    let (kind, current) = (GameKind::Board(session.rules()), session.opponent());
    let all = Level::ALL.map(Opponent::Computer).into_iter().chain([Opponent::Human]);
    let opponent = opponents::picker(ui, commands, kind, current, all, |opponent| in_words(opponent).0);
    ui.label(RichText::new(in_words(current).1).small().weak());

    let (chosen, has_side) = (session.players(), session.opponent() != Opponent::Human);
    let sides = [(Mark::X, "As X"), (Mark::O, "As O")];
    let starters = [
        (Starter::Always(Mark::X), "X starts"),
        (Starter::Always(Mark::O), "O starts"),
        (Starter::InTurn, "In turn"),
    ];
    if ui.available_width() < 220.0 {
        ui.spacing_mut().button_padding.x = 5.0;
    }
    let players = ui.columns(1 + usize::from(has_side), |columns| Players {
        opponent: opponent.unwrap_or(chosen.opponent),
        side: if has_side { choose(&mut columns[0], "You play", chosen.side, &sides) } else { chosen.side },
        starter: choose(&mut columns[usize::from(has_side)], "First move", chosen.starter, &starters),
    });
    if players != chosen {
        commands.write_message(BoardCommand::SetPlayers(players));
    }
}

fn choose<T: Copy + PartialEq>(ui: &mut Ui, caption: &str, current: T, options: &[(T, &str)]) -> T {
    widgets::caption(ui, caption);
    let label = options.iter().find(|(option, _)| *option == current).map_or("", |(_, name)| name);
    let options = options.iter().map(|&(option, name)| (option, name.to_owned()));
    lists::drop_down(ui, &format!("Choose: {caption}"), label, &current, options).unwrap_or(current)
}

fn score(ui: &mut Ui, session: &TicTacToeSession) {
    widgets::caption(ui, if session.is_puzzle() { "Score in puzzles" } else { "Score" });
    let (palette, score) = (Palette::of(ui), session.score());
    let (names, first) = match session.opponent() {
        Opponent::Human => (["X", "O"], Mark::X),
        Opponent::Computer(_) => (["You", "Computer"], session.side()),
    };
    let tallies = [
        (names[0], score.wins[0], palette.mark(first)),
        ("Draws", score.draws, palette.text),
        (names[1], score.wins[1], palette.mark(first.other())),
    ];
    widgets::tallies(ui, tallies);
}

fn actions(ui: &mut Ui, session: &TicTacToeSession, commands: &mut Commands) {
    ui.add_space(6.0);
    let redo = Button::new(icon::ARROW_U_UP_RIGHT, "Redo").enabled(session.can_redo());
    widgets::equal_row(ui, commands, &[(undo(session), BoardCommand::Undo), (redo, BoardCommand::Redo)]);
    new_game(session).width(ui.available_width()).show_and_send(ui, commands, BoardCommand::NewGame);
}

fn coach_buttons(ui: &mut Ui, session: &TicTacToeSession, coach: &Coach, commands: &mut Commands) {
    widgets::caption(ui, "Coach");
    let analysis = Button::new(icon::SCALES, "Analysis").chosen(coach.shows_analysis);
    let advice = [(hint(session, coach), BoardCommand::Hint), (analysis, BoardCommand::ToggleAnalysis)];
    widgets::equal_row(ui, commands, &advice);
    let puzzles = Button::new(icon::PUZZLE_PIECE, "Puzzles");
    let moves = Button::new(icon::LIST_NUMBERS, "Moves").chosen(coach.shows_moves);
    widgets::equal_row(ui, commands, &[(puzzles, BoardCommand::Puzzles), (moves, BoardCommand::ToggleMoves)]);
}
