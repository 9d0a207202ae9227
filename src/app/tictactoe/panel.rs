//! The panel beside the board, and the line above it.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Layout, Panel, RichText, Ui, vec2},
};

use super::{
    BoardCommand,
    board::Cursor,
    session::{Opponent, Session},
};
use crate::{
    app::{
        Screen,
        screen::{Dialog, ShellCommand},
        ui::{
            Gui, Layer, Palette, Stage,
            widgets::{self, Button, Look, bold, icon, panel_frame},
        },
    },
    tictactoe::{Level, Mark, Outcome},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_panel.in_set(Layer::Panels).run_if(in_state(Screen::TicTacToe)),
    );
}

fn show_panel(
    gui: Res<Gui>,
    session: Res<Session>,
    cursor: Res<Cursor>,
    mut stage: ResMut<Stage>,
    mut commands: MessageWriter<BoardCommand>,
    mut shell: MessageWriter<ShellCommand>,
) {
    let ui = &mut gui.root();
    Panel::left("tic-tac-toe").resizable(false).exact_size(252.0).frame(panel_frame(ui, 16, 9)).show(
        ui,
        |ui| {
            ui.horizontal(|ui| {
                Button::new(icon::HOUSE, "Menu").sends(ui, &mut shell, ShellCommand::Show(Screen::Menu));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    Button::icon_only(icon::QUESTION, "Help").sends(
                        ui,
                        &mut shell,
                        ShellCommand::Toggle(Dialog::Help),
                    );
                });
            });
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                players(ui, &session, &mut commands);
                score(ui, &session);
                actions(ui, &session, &mut commands);
            });
        },
    );

    let rest = ui.available_rect_before_wrap();
    let margin = (rest.size().min_elem() * 0.05).max(0.0);
    let (above, board) = rest.split_top_bottom_at_y(rest.top() + 56.0 + margin);
    let board = board.shrink2(vec2(margin, 0.0)).with_max_y(rest.bottom() - margin);
    stage.set_if_neq(Stage::new(&gui, board, Screen::TicTacToe));

    // The line stays just above a board that does not fill the height.
    let board_height =
        board.width() * f32::from(session.rules().rows()) / f32::from(session.rules().columns());
    let slack = (board.height() - board_height).max(0.0) / 2.0;
    headline(ui, above.translate(vec2(0.0, slack)), &session);

    let is_playable = cursor.square.is_some_and(|square| session.position().check(square).is_ok());
    if is_playable && session.person_to_move().is_some() && ui.rect_contains_pointer(board) {
        gui.set_cursor_icon(egui::CursorIcon::PointingHand);
    }
}

fn headline(ui: &mut Ui, rect: egui::Rect, session: &Session) {
    let position = session.position();
    let mark = position.to_move().or(position.outcome().and_then(Outcome::winner));
    let words = match (mark.map(|mark| session.is_person(mark)), position.outcome()) {
        _ if session.opponent() == Opponent::Human => session.state_in_words(),
        (Some(true), None) => "Your turn".to_owned(),
        (Some(false), None) => "The computer is thinking…".to_owned(),
        (Some(true), Some(_)) => "You win!".to_owned(),
        (Some(false), Some(_)) => "The computer wins".to_owned(),
        (None, _) => session.state_in_words(),
    };
    let text = ui.painter().layout_no_wrap(words, bold(26.0), Palette::of(ui).text);
    let indent = if mark.is_some() { 40.0 } else { 0.0 };
    let corner = rect.center() - text.size() / 2.0 + vec2(indent / 2.0, 0.0);
    if let Some(mark) = mark {
        widgets::paint_mark(ui, mark, egui::pos2(corner.x - 26.0, rect.center().y), 26.0);
    }
    ui.put(egui::Rect::from_min_size(corner, text.size()), egui::Label::new(text));
}

fn opponent_in_words(opponent: Opponent) -> (&'static str, &'static str) {
    match opponent {
        Opponent::Human => ("A friend", "Take turns at this mouse."),
        Opponent::Computer(Level::Easy) => ("Easy", "Blocks, but plans nothing."),
        Opponent::Computer(Level::Medium) => ("Medium", "Often walks into a fork."),
        Opponent::Computer(Level::Hard) => ("Hard", "Only a deep plan beats it."),
        Opponent::Computer(Level::Best) => ("Unbeatable", "Never loses. Can you draw?"),
    }
}

fn players(ui: &mut Ui, session: &Session, commands: &mut MessageWriter<BoardCommand>) {
    widgets::caption(ui, "Opponent");
    let (name, character) = opponent_in_words(session.opponent());
    let list = egui::ComboBox::from_id_salt("opponent")
        .width(ui.available_width())
        .selected_text(name)
        .show_ui(ui, |ui| {
            for opponent in Level::ALL.map(Opponent::Computer).into_iter().chain([Opponent::Human]) {
                if ui
                    .selectable_label(opponent == session.opponent(), opponent_in_words(opponent).0)
                    .clicked()
                {
                    commands.write(BoardCommand::SetOpponent(opponent));
                }
            }
        });
    list.response
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, "Choose the opponent"));
    ui.label(RichText::new(character).small().weak());

    if session.opponent() != Opponent::Human {
        widgets::caption(ui, "You play");
        let mut side = session.side();
        widgets::choice(ui, &mut side, &[(Mark::X, "X, first"), (Mark::O, "O, second")]);
        if side != session.side() {
            commands.write(BoardCommand::SetSide(side));
        }
    }
}

fn score(ui: &mut Ui, session: &Session) {
    widgets::caption(ui, "Score");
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
    egui::Frame::new()
        .fill(palette.canvas)
        .corner_radius(widgets::RADIUS)
        .inner_margin(egui::Margin::symmetric(4, 10))
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            ui.columns(3, |columns| {
                for (ui, (name, count, colour)) in columns.iter_mut().zip(tallies) {
                    ui.vertical_centered(|ui| {
                        ui.label(RichText::new(count.to_string()).font(bold(26.0)).color(colour));
                        ui.label(RichText::new(name).small().weak());
                    });
                }
            });
        });
}

fn actions(ui: &mut Ui, session: &Session, commands: &mut MessageWriter<BoardCommand>) {
    ui.add_space(10.0);
    let half = widgets::share_of_row(ui, 2);
    ui.horizontal(|ui| {
        let undo = Button::new(icon::ARROW_U_UP_LEFT, "Undo").enabled(session.undo_target().is_some());
        undo.width(half).sends(ui, commands, BoardCommand::Undo);
        let redo = Button::new(icon::ARROW_U_UP_RIGHT, "Redo").enabled(session.redo_target().is_some());
        redo.width(half).sends(ui, commands, BoardCommand::Redo);
    });
    let look = if session.position().outcome().is_some() { Look::Main } else { Look::Plain };
    let new_game = Button::new(icon::ARROWS_CLOCKWISE, "New game").look(look).width(ui.available_width());
    new_game.sends(ui, commands, BoardCommand::NewGame);
}
