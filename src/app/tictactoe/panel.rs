//! The panel beside the board, and how the rest of the screen is shared out.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Panel, RichText, Ui, vec2},
};

use super::{
    BoardCommand, commentary, games,
    layout::Layout,
    move_list,
    overlay::{self, Placed},
    session::{Opponent, Players, Session, Starter},
    shown::Shown,
};
use crate::{
    app::{
        Screen,
        shell::ShellCommand,
        ui::{
            Gui, Layer, Palette, Stage, lists,
            widgets::{self, Button, Look, bold, icon, panel_frame},
        },
    },
    tictactoe::{Level, Mark},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_screen.in_set(Layer::Panels).run_if(in_state(Screen::TicTacToe)),
    );
}

fn show_screen(gui: Res<Gui>, shown: Shown, mut stage: ResMut<Stage>, mut commands: Commands) {
    let (ui, session) = (&mut gui.root(), &shown.session);
    widgets::side_panel(Panel::left("tic-tac-toe"), 256.0, panel_frame(ui, 14, 9))
        .show(ui, |ui| panel(ui, &shown, &mut commands));
    if shown.coach.shows_moves {
        widgets::side_panel(Panel::right("moves"), 184.0, panel_frame(ui, 10, 9))
            .show(ui, |ui| move_list::show(ui, &shown, &mut commands));
    }

    let rest = ui.available_rect_before_wrap();
    let room = egui::Rect::from_min_max(
        rest.min + vec2(28.0, commentary::HEIGHT_ABOVE),
        rest.max - vec2(28.0, commentary::HEIGHT_BELOW),
    );
    stage.set_if_neq(Stage::new(&gui, room, Screen::TicTacToe));

    // The words stay next to a board that does not fill the height.
    let board = Placed::new(Layout(session.rules()), room);
    let band =
        |top: f32, height: f32| egui::Rect::from_x_y_ranges(rest.x_range().shrink(8.0), top..=top + height);
    commentary::above(
        ui,
        band(board.rect.top() - commentary::HEIGHT_ABOVE, commentary::HEIGHT_ABOVE - 8.0),
        &shown,
    );
    commentary::below(
        ui,
        band(board.rect.bottom() + 10.0, commentary::HEIGHT_BELOW - 10.0),
        &board,
        &shown,
        &mut commands,
    );
    overlay::show(ui, &board, &shown);

    let is_playable = shown.cursor.square.is_some_and(|square| session.person_may_play(square));
    if is_playable && ui.rect_contains_pointer(board.rect) {
        gui.set_cursor_icon(egui::CursorIcon::PointingHand);
    }
}

fn panel(ui: &mut Ui, shown: &Shown, commands: &mut Commands) {
    ui.horizontal(|ui| {
        Button::new(icon::HOUSE, "Menu").sends(ui, commands, ShellCommand::Show(Screen::Menu));
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            Button::icon_only(icon::QUESTION, "Help").sends(ui, commands, ShellCommand::Help);
        });
    });
    if ui.available_height() < 640.0 {
        ui.spacing_mut().item_spacing.y = 4.0;
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        widgets::caption(ui, "Game");
        games::picker(ui, shown.session.rules(), commands);
        if !shown.session.is_puzzle() {
            players(ui, shown, commands);
        }
        score(ui, &shown.session);
        actions(ui, &shown.session, commands);
        coach(ui, shown, commands);
    });
}

/// A name, and a line about how that opponent plays.
fn opponent_in_words(opponent: Opponent, is_unbeatable: bool) -> (&'static str, &'static str) {
    match opponent {
        Opponent::Human => ("A friend", "Take turns at this mouse."),
        Opponent::Computer(Level::Easy) => ("Easy", "Sees only one move ahead."),
        Opponent::Computer(Level::Medium) => ("Medium", "Can be caught in a trap."),
        Opponent::Computer(Level::Hard) => ("Hard", "Only a deep plan beats it."),
        Opponent::Computer(Level::Best) if is_unbeatable => ("Unbeatable", "Proved never to lose."),
        Opponent::Computer(Level::Best) => ("Strongest", "As well as it can play."),
    }
}

fn players(ui: &mut Ui, shown: &Shown, commands: &mut Commands) {
    let session = &shown.session;
    let in_words =
        |opponent| opponent_in_words(opponent, shown.computer.is_unbeatable_as(session.side().other()));
    widgets::caption(ui, "Opponent");
    let (name, character) = in_words(session.opponent());
    let opponents = Level::ALL.map(Opponent::Computer).into_iter().chain([Opponent::Human]);
    let options = opponents.map(|opponent| (opponent, in_words(opponent).0.to_owned()));
    let opponent = lists::drop_down(ui, "Choose the opponent", name, &session.opponent(), options);
    ui.label(RichText::new(character).small().weak());

    let (chosen, has_side) = (session.players(), session.opponent() != Opponent::Human);
    let sides = [(Mark::X, "As X"), (Mark::O, "As O")];
    let starters = [
        (Starter::Always(Mark::X), "X starts"),
        (Starter::Always(Mark::O), "O starts"),
        (Starter::InTurn, "In turn"),
    ];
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
    let shown = options.iter().find(|(option, _)| *option == current).map_or("", |(_, name)| name);
    let options = options.iter().map(|&(option, name)| (option, name.to_owned()));
    lists::drop_down(ui, &format!("Choose: {caption}"), shown, &current, options).unwrap_or(current)
}

fn score(ui: &mut Ui, session: &Session) {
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

fn actions(ui: &mut Ui, session: &Session, commands: &mut Commands) {
    ui.add_space(6.0);
    let half = widgets::share_of_row(ui, 2);
    ui.horizontal(|ui| {
        let undo = Button::new(icon::ARROW_U_UP_LEFT, "Undo").enabled(session.can_undo());
        undo.width(half).sends(ui, commands, BoardCommand::Undo);
        let redo = Button::new(icon::ARROW_U_UP_RIGHT, "Redo").enabled(session.can_redo());
        redo.width(half).sends(ui, commands, BoardCommand::Redo);
    });
    let look = if session.position().outcome().is_some() { Look::Main } else { Look::Plain };
    let new_game = Button::new(icon::ARROWS_CLOCKWISE, "New game").look(look).width(ui.available_width());
    new_game.sends(ui, commands, BoardCommand::NewGame);
}

fn coach(ui: &mut Ui, shown: &Shown, commands: &mut Commands) {
    widgets::caption(ui, "Coach");
    let (session, coach, half) = (&shown.session, &shown.coach, widgets::share_of_row(ui, 2));
    let button = |symbol, name, is_on| Button::new(symbol, name).width(half).chosen(is_on);
    ui.horizontal(|ui| {
        let can_hint = session.is_open_to_advice();
        let is_hinting = can_hint && coach.hint_for == Some(session.revision());
        button(icon::LIGHTBULB, "Hint", is_hinting).enabled(can_hint).sends(ui, commands, BoardCommand::Hint);
        button(icon::SCALES, "Analysis", coach.shows_analysis).sends(
            ui,
            commands,
            BoardCommand::ToggleAnalysis,
        );
    });
    ui.horizontal(|ui| {
        button(icon::PUZZLE_PIECE, "Puzzle", false).sends(ui, commands, BoardCommand::NewPuzzle);
        button(icon::LIST_NUMBERS, "Moves", coach.shows_moves).sends(ui, commands, BoardCommand::ToggleMoves);
    });
}
