//! The Help dialog, which explains how to play the current screen and lists its shortcuts.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::app::{
    Screen,
    input::shortcuts::Shortcuts,
    ui::{Device, Gui, Keymap, dialog, widgets},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<WinningRule>();
    dialog::register::<HelpDialog, _>(app, show_help);
}

#[derive(Component)]
pub struct HelpDialog;

/// A sentence or two on how the current variant of tic-tac-toe is won. That screen keeps it up to date.
#[derive(Resource, Default, PartialEq)]
pub struct WinningRule(pub String);

const LIFE: &str = "Draw some cells and press Play. A live cell survives with two or three live neighbours, \
    and a dead one is born with three.";

const MOUSE: &str = "The left button draws, the right or middle button pans, and the wheel zooms.";
const FINGERS: &str = "One finger draws, and two pan and zoom. Hold a button to see its name.";

const TIC_TAC_TOE: &str =
    "Take turns to click an empty square. A fork is two threats at once, which cannot both be blocked.";

const EXERCISE: &str = "Click inside the outlined area to add or remove cells, then run them. Orange frames are \
    the target. Nothing here changes your own pattern in Life.";

const PUZZLES: &str = "Find the move that wins, or saves the draw, against the best defence. \"Win in 2\" is \
    two of your own moves.";

const DUEL: &str = "Place a mark of yours on an empty square, or remove any mark. Then a generation of Life \
    passes. The side that is wiped out loses, or else the smaller when the turns run out.";

const FRIENDS: &str = "In a live game, the first to open your invitation plays you, and anyone later watches. By \
    message, you send a link after each move. Either way a game can wait for days, and the coach is silent until \
    it ends.";

/// Each screen with its title, its one-line summary and its introduction. The menu's help shows every
/// summary, and the first two sections in full.
const SECTIONS: [(Screen, &str, &str, &str); 7] = [
    (Screen::Life, "Life", "Draw cells and watch them live.", LIFE),
    (Screen::TicTacToe, "Tic-tac-toe", "Play a friend or the computer.", TIC_TAC_TOE),
    (Screen::Learn, "Learn", "How Life works, in lessons of a minute each.", EXERCISE),
    (Screen::Challenges, "Challenges", "Solve problems in Life, and earn stars.", EXERCISE),
    (Screen::Puzzles, "Puzzles", "Find the winning move in tic-tac-toe.", PUZZLES),
    (Screen::Duel, "Duel", "X against O under Life's rules, with three levels to beat.", DUEL),
    (Screen::Friends, "Friends", "Play someone who is elsewhere, with one link.", FRIENDS),
];

/// Returns the title and the one-line summary of a screen. Both are empty for the menu.
pub fn summary(screen: Screen) -> (&'static str, &'static str) {
    let section = SECTIONS.into_iter().find(|&(candidate, ..)| candidate == screen);
    section.map(|(_, title, summary, _)| (title, summary)).unwrap_or_default()
}

fn show_help(
    gui: Res<Gui>,
    screen: Res<State<Screen>>,
    shortcuts: Res<Shortcuts>,
    keymap: Res<Keymap>,
    winning_rule: Res<WinningRule>,
    mut commands: Commands,
) {
    let rows = |screen| {
        let rows = shortcuts.of(screen).map(|shortcut| (&shortcut.label[..], shortcut.key_names(&keymap)));
        rows.filter(|(_, keys)| !keys.is_empty()).collect::<Vec<_>>()
    };
    dialog::show(&gui, &mut commands, "Help", 680.0, |ui| {
        if *screen == Screen::Menu {
            summaries(ui);
        }
        for (index, (mode, title, _, introduction)) in SECTIONS.into_iter().enumerate() {
            if *screen == mode || (*screen == Screen::Menu && index < 2) {
                let device = Device::of(ui);
                let more = match mode {
                    Screen::Life if device.is_touched => FINGERS,
                    Screen::Life => MOUSE,
                    Screen::TicTacToe => &winning_rule.0,
                    _ => "",
                };
                let introduction = format!("{} {more}", device.adapt(introduction));
                section(ui, title, Some(&introduction), &rows(Some(mode)));
            }
        }
        if has_keys(ui) {
            section(ui, "Everywhere", None, &rows(None));
        }
    });
}

/// Shows each screen's title, with its summary beside it or, in a narrow dialog, under it.
fn summaries(ui: &mut egui::Ui) {
    const TITLE_WIDTH: f32 = 110.0;
    let is_narrow = ui.available_width() < 480.0;
    for (_, title, summary, _) in SECTIONS {
        let row = |ui: &mut egui::Ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
            let title = ui.label(egui::RichText::new(title).font(widgets::bold(15.5)));
            if !is_narrow {
                ui.add_space(TITLE_WIDTH - title.rect.width());
            }
            ui.add(egui::Label::new(summary).wrap());
        };
        let layout = if is_narrow { *ui.layout() } else { egui::Layout::left_to_right(egui::Align::Min) };
        ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 0.0), layout, row);
    }
}

/// Returns whether the player probably has a keyboard. A small touch screen is assumed to have none.
fn has_keys(ui: &egui::Ui) -> bool {
    let device = Device::of(ui);
    !(device.is_touched && device.is_small())
}

fn section(ui: &mut egui::Ui, title: &str, introduction: Option<&str>, rows: &[(&str, Vec<String>)]) {
    widgets::caption(ui, title);
    if let Some(introduction) = introduction {
        ui.label(introduction);
    }
    if !has_keys(ui) {
        return;
    }
    let count = if ui.available_width() > 600.0 { 2 } else { 1 };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 32.0;
        ui.columns(count, |columns| {
            for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(count).max(1))) {
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
                for (label, keys) in rows {
                    egui::Sides::new().height(22.0).shrink_left().wrap().show(
                        ui,
                        |ui| ui.label(*label),
                        |ui| keys.iter().rev().for_each(|key| widgets::key_cap(ui, key)),
                    );
                }
            }
        });
    });
}
