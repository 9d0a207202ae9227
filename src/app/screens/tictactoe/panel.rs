//! The layout of the tic-tac-toe screen, and the panel of controls beside the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Panel, RichText, Ui};

use super::{
    BoardCommand,
    coach::{Coach, CoachAnswers},
    commentary,
    computer::Computer,
    games,
    mode::Mode,
    move_list, overlay,
    session::{Opponent, Score, Starter, TicTacToeSession},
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
    mode: Res<Mode>,
    mut commands: Commands,
) {
    let ui = &mut area.gui.root();
    // On a small screen the panel folds into a single sheet, which must hold the move list too.
    let has_sheet = side_panel::is_folded(ui);
    // The list would give away the answers to the practice, and the sheet would hide the buttons of either mode.
    let shows_moves = coach.shows_moves && mode.is_playing();
    if mode.is_changed() && !mode.is_playing() {
        side_panel::close_sheet(ui);
    }
    let contents = |ui: &mut Ui, commands: &mut Commands| {
        // A review is what the player has opened the sheet for, so it goes above the controls.
        let controls_first = !(shows_moves && has_sheet && answers.analyst.review().is_some());
        if controls_first {
            panel(ui, &session, &computer, &coach, commands);
        }
        if shows_moves && has_sheet {
            move_list::heading(ui, &session, &answers, commands);
            move_list::moves(ui, &session, &answers, commands);
        }
        if !controls_first {
            panel(ui, &session, &computer, &coach, commands);
        }
    };
    let folded = |ui: &mut Ui, commands: &mut Commands| shortcuts(ui, &session, &coach, commands);
    let status = score_in_words(&session, &computer);
    let words = side_panel::show(ui, &mut commands, (Screen::TicTacToe, &status), folded, contents);
    if shows_moves && !has_sheet {
        widgets::side_panel(ui, Panel::right("moves"), 212.0, panel_frame(ui, 10, 9)).show(ui, |ui| {
            let list = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
            move_list::heading(ui, &session, &answers, &mut commands);
            list.show(ui, |ui| move_list::moves(ui, &session, &answers, &mut commands));
        });
    }

    let may_play = |square| mode.may_choose(square, &session);
    let mut captions =
        area.lay_out(ui, words, BoardLayout::of(mode.rules(&session)), Screen::TicTacToe, may_play);
    let pointed = area.cursor.square.filter(|&square| may_play(square));
    captions.board.coordinates(ui);
    match &*mode {
        Mode::Playing => {
            commentary::above(ui, &captions, &session, &computer);
            commentary::below(ui, &mut captions, &session, &computer, &coach, &answers);
            overlay::show(ui, &captions.board, &session, &coach, &answers);
            captions.board.next_small_board(ui, session.position(), pointed);
        }
        Mode::SettingUp(set_up) => set_up.describe(ui, &mut captions),
        Mode::Practising(practice) => practice.describe(ui, &mut captions),
    }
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
    Button::new(icon::LIGHTBULB, "Hint")
        .chosen(coach.wants_hint(session))
        .enabled(session.is_open_to_advice())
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
    players(ui, session, computer, commands);
    score(ui, session);
    actions(ui, session, commands);
    coach_buttons(ui, session, coach, commands);
}

fn players(ui: &mut Ui, session: &TicTacToeSession, computer: &Computer, commands: &mut Commands) {
    let in_words = |opponent| computer.describe(opponent, session);
    let (kind, current) = (GameKind::Board(session.rules()), session.opponent());
    let all = Level::ALL.map(Opponent::Computer).into_iter().chain([Opponent::Human]);
    let opponent = opponents::picker(ui, commands, kind, current, all, |opponent| in_words(opponent).0);
    if let Some(opponent) = opponent {
        commands.write_message(BoardCommand::SetOpponent(opponent));
    }
    ui.label(RichText::new(in_words(current).1).small().weak());

    let (chosen, has_side) = (session.players(), session.opponent() != Opponent::Human);
    let sides = [(Mark::X, "As X"), (Mark::O, "As O")];
    let mut starters = vec![
        (Starter::Always(Mark::X), "X starts"),
        (Starter::Always(Mark::O), "O starts"),
        (Starter::InTurn, "In turn"),
    ];
    if chosen.may_use_swap2(session.rules()) {
        let swap2 = |person_opens| Starter::Swap2 { person_opens };
        starters.extend([(swap2(true), "Swap2: you open"), (swap2(false), "Swap2: computer opens")]);
    }
    if ui.available_width() < 220.0 {
        ui.spacing_mut().button_padding.x = 5.0;
    }
    // In swap2 the sides are chosen on the board.
    let has_side = has_side && !session.current().is_swapping && !chosen.opens_with_swap2(session.rules());
    ui.columns(1 + usize::from(has_side), |columns| {
        if has_side && let Some(side) = choose(&mut columns[0], "You play", session.side(), &sides) {
            commands.write_message(BoardCommand::SetSide(side));
        }
        if let Some(starter) =
            choose(&mut columns[usize::from(has_side)], "First move", chosen.starter, &starters)
        {
            commands.write_message(BoardCommand::SetStarter(starter));
        }
    });
}

/// Shows a list, and returns the option that was just picked if it is new. If `current` is not among the options, the
/// first is shown.
fn choose<T: Copy + PartialEq>(ui: &mut Ui, caption: &str, current: T, options: &[(T, &str)]) -> Option<T> {
    widgets::caption(ui, caption);
    let &(shown, label) = options.iter().find(|(option, _)| *option == current).unwrap_or(&options[0]);
    let options = options.iter().map(|&(option, name)| (option, name.to_owned()));
    lists::drop_down(ui, &format!("Choose: {caption}"), label, &shown, options)
        .filter(|&picked| picked != current)
}

fn score(ui: &mut Ui, session: &TicTacToeSession) {
    widgets::caption(ui, if session.current().is_scored { "Score" } else { "Score, without this game" });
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
    let redo = Button::new(icon::ARROW_U_UP_RIGHT, "Redo").enabled(!session.game().is_at_end());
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
