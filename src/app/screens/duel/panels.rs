//! The layout of the duel's screen: the panel beside the board, and the captions above and below it.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    play::{DuelCommand, TurnState},
    scene::previewed,
    session::DuelSession,
    words,
};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardLayout, captions::BoardArea},
        screens::common::{opponents, shell::Subtitle, side_panel},
        ui::{
            Palette, add_panels,
            widgets::{self, Button, ButtonStyle, icon},
        },
    },
    duel::Strength,
    online::game::GameKind,
    tictactoe::{Mark, Outcome, coach::names},
    wording::counted,
};

pub fn plugin(app: &mut App) {
    add_panels(app, Screen::Duel, show_screen);
}

fn show_screen(
    mut area: BoardArea,
    session: Res<DuelSession>,
    turn: Res<TurnState>,
    mut subtitle: ResMut<Subtitle>,
    mut commands: Commands,
) {
    let (ui, board) = (&mut area.gui.root(), session.board());
    let state = names::state(board.to_move(), board.outcome());
    subtitle.set_if_neq(Subtitle(format!("Duel - {state}")));
    let shortcuts = |ui: &mut Ui, commands: &mut Commands| {
        side_panel::fill_row(ui, commands, &buttons(&session, &turn));
    };
    let contents = |ui: &mut Ui, commands: &mut Commands| panel(ui, &session, &turn, commands);
    let text = side_panel::show(ui, &mut commands, (Screen::Duel, &standing(&session)), shortcuts, contents);

    let may_play = |square| session.person_may_play(square);
    let mut captions = area.lay_out(ui, text, BoardLayout::DUEL, Screen::Duel, may_play);
    captions.hint = turn.hint;
    let mark = board.to_move().or(board.outcome().and_then(Outcome::winner));
    let headline = match (mark.filter(|_| session.computer().is_some()), board.outcome()) {
        (None, _) => &state,
        (Some(Mark::X), None) => "Your turn",
        (Some(Mark::O), None) => "The computer's turn",
        (Some(Mark::X), Some(_)) => "You win!",
        (Some(Mark::O), Some(_)) => "The computer wins",
    };
    captions.headline(ui, mark, headline);
    if let Some(square) = turn.hint {
        captions.board.frame(ui, square, 1.0, Palette::of(ui).accent);
    }
    let computers_move = session.computers_last_move();
    if let Some(square) = turn.intended.or(computers_move) {
        captions.board.frame(ui, square, 1.0, Palette::of(ui).mark(Mark::O));
    }
    match (board.outcome(), previewed(&session, &turn, &area.cursor)) {
        (Some(_), _) => {
            captions.say(&words::ending(board));
            let harder = session.next_challenge();
            let name = harder.map(|strength| format!("Try {}", strength.name()));
            let mut buttons = vec![(icon::ARROWS_CLOCKWISE, "Play again", DuelCommand::NewGame)];
            buttons.extend(name.as_deref().map(|name| (icon::TREND_UP, name, DuelCommand::Against(harder))));
            captions.buttons(ButtonStyle::Floating, &buttons);
        }
        (None, Some(square)) => {
            let action =
                if session.person_to_move().is_some() { words::action(board, square) } else { "Its move" };
            let names = if session.computer().is_some() { ["you", "the computer"] } else { ["X", "O"] };
            words::preview(&mut captions, board, square, action, names);
        }
        (None, None) if session.person_to_move().is_some() => words::prompt(ui, &mut captions),
        (None, None) => {}
    }
    if let Some(square) = computers_move {
        let action = words::past_move(session.board_before_last_move(), square);
        captions.note(&format!("In the orange frame, the computer {action}."));
    }
    area.show(captions, &mut commands);
}

/// Returns the state of the duel in one line, such as `You 12, Easy 9, 14 turns left`.
fn standing(session: &DuelSession) -> String {
    let (board, (x, o)) =
        (session.board(), session.computer().map_or(("X", "O"), |level| ("You", level.name())));
    let ([crosses, noughts], turns) = (Mark::BOTH.map(|mark| board.count(mark)), board.turns_left());
    format!("{x} {crosses}, {o} {noughts}, {} left", counted(turns.into(), "turn"))
}

/// Returns the main buttons, each with its command and its share of the folded panel's row.
fn buttons(session: &DuelSession, turn: &TurnState) -> [(Button<'static>, DuelCommand, f32); 3] {
    let hint = Button::new(icon::LIGHTBULB, "Hint").enabled(session.person_to_move().is_some());
    [
        (Button::new(icon::ARROW_U_UP_LEFT, "Undo").enabled(session.can_undo()), DuelCommand::Undo, 0.0),
        (hint.chosen(turn.hint.is_some()), DuelCommand::Hint, 0.4),
        (Button::new(icon::ARROWS_CLOCKWISE, "New game"), DuelCommand::NewGame, 0.6),
    ]
}

fn panel(ui: &mut Ui, session: &DuelSession, turn: &TurnState, commands: &mut Commands) {
    let (board, palette, half) = (session.board(), Palette::of(ui), widgets::equal_width(ui, 2));
    let name = |computer: Option<Strength>| computer.map_or("A friend here", Strength::name);
    if !side_panel::is_folded(ui) {
        ui.heading("Duel");
    }
    let all = Strength::ALL.map(Some).into_iter().chain([None]);
    if let Some(picked) = opponents::picker(ui, commands, GameKind::Duel, session.computer(), all, name) {
        commands.write_message(DuelCommand::Against(picked));
    }

    widgets::caption(ui, "Marks");
    let names = if session.computer().is_some() { ["You", "Computer"] } else { ["X", "O"] };
    let side = |mark: Mark| (names[mark as usize], board.count(mark), palette.mark(mark));
    widgets::tallies(
        ui,
        [side(Mark::X), ("Turns left", board.turns_left().into(), palette.text), side(Mark::O)],
    );

    ui.add_space(6.0);
    let widths = [half.floor(), half.floor(), ui.available_width()];
    ui.horizontal_wrapped(|ui| {
        for ((button, command, _), width) in buttons(session, turn).into_iter().zip(widths) {
            button.width(width).show_and_send(ui, commands, command);
        }
    });

    words::how_to_play(ui);
}
