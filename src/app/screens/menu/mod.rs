//! The menu screen: a large card for each of Life and tic-tac-toe, each with two small cards under it for
//! its related screens.

mod soup;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2};

use super::{
    common::{
        course::Track,
        help,
        shell::{ShellCommand, Subtitle},
    },
    friends::FriendGames,
};
use crate::{
    app::{
        Screen,
        feedback::achievements::Achievements,
        ui::{
            Device, Gui, Palette, Stage, add_panels, drawings, key_for,
            keys::HasShortcuts,
            widgets::{self, Button, ButtonStyle, bold, icon},
        },
    },
    duel::Strength,
    life::library,
    tictactoe::{Mark, Rules},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(soup::plugin);
    app.add_systems(OnEnter(Screen::Menu), |mut subtitle: ResMut<Subtitle>| subtitle.0.clear());
    add_panels(app, Screen::Menu, show_menu);
}

struct ModeCard {
    screen: Screen,
    paint_picture: fn(&Ui, Rect),
    /// The screens of the two small cards, each with its icon.
    related: [(Screen, &'static str); 2],
}

const CARDS: [ModeCard; 2] = [
    ModeCard {
        screen: Screen::Life,
        paint_picture: paint_life,
        related: [(Screen::Learn, icon::GRADUATION_CAP), (Screen::Challenges, icon::STAR)],
    },
    ModeCard {
        screen: Screen::TicTacToe,
        paint_picture: paint_tic_tac_toe,
        related: [(Screen::Puzzles, icon::PUZZLE_PIECE), (Screen::Duel, icon::SWORD)],
    },
];

const GAP: f32 = 28.0;
/// The height of a small card.
const SMALL_HEIGHT: f32 = 58.0;
/// The distance from the bottom of a large card to the bottom of its small cards.
const BELOW_CARD: f32 = 10.0 + SMALL_HEIGHT;

/// Returns the rectangles of the two large cards: side by side or, in a narrow window, one above the other.
fn place_cards(window: Rect, device: Device) -> [Rect; 2] {
    let (card, step) = if device.is_narrow() {
        let height = ((window.height() - 340.0) / 2.0).clamp(88.0, 240.0);
        (vec2((window.width() - 32.0).clamp(1.0, 400.0), height), vec2(0.0, height + BELOW_CARD + 18.0))
    } else {
        let gap = if device.is_short() { 10.0 } else { GAP };
        let width = (window.width() / 2.0 - gap * 1.5).clamp(1.0, 350.0);
        (vec2(width, (window.height() - 320.0).clamp(88.0, 330.0)), vec2(width + gap, 0.0))
    };
    let middle = window.center() + vec2(0.0, if device.is_small() { -16.0 } else { 4.0 });
    // In a short window, move the cards up at the expense of the title, so that the buttons below stay in
    // view.
    let bottom = middle.y + step.y.midpoint(card.y) + BELOW_CARD + 14.0 + device.target(36.0);
    let middle = middle - vec2(0.0, (bottom - window.bottom()).max(0.0));
    [-0.5, 0.5].map(|side| Rect::from_center_size(middle + step * side, card))
}

/// Paints the program's name and motto above `bottom`. If space is short, drops the motto and shrinks the
/// name.
fn paint_name(ui: &Ui, bottom: egui::Pos2, device: Device) {
    let (palette, painter) = (Palette::of(ui), ui.painter());
    let (size, mut raised_by) = if device.is_small() { (44.0, 12.0) } else { (64.0, 34.0) };
    if bottom.y > raised_by + 28.0 + 1.2 * size {
        let (motto, font) = ("Nine squares, two games.", FontId::proportional(19.0));
        painter.text(bottom - vec2(0.0, raised_by), Align2::CENTER_BOTTOM, motto, font, palette.faint_text);
        raised_by += 28.0;
    } else {
        raised_by = 4.0;
    }
    let size = ((bottom.y - raised_by) / 1.25).floor().clamp(12.0, size);
    painter.text(bottom - vec2(0.0, raised_by), Align2::CENTER_BOTTOM, "Ninefold", bold(size), palette.text);
}

fn show_menu(
    gui: Res<Gui>,
    achievements: Res<Achievements>,
    friends: Res<FriendGames>,
    mut stage: ResMut<Stage>,
    mut commands: Commands,
) {
    let mut ui = gui.root();
    let window = ui.max_rect();
    stage.set_if_neq(Stage::new(&gui, window, Screen::Menu));

    let device = Device::of(&ui);
    let places = place_cards(window, device);
    let (cards, card) = (places[0].union(places[1]), places[0].size());
    paint_name(&ui, cards.center_top(), device);

    for (contents, rect) in CARDS.iter().zip(places) {
        if large_card(&mut ui, contents, rect) {
            commands.write_message(ShellCommand::Show(contents.screen));
        }
        let row = Rect::from_min_size(rect.left_bottom() + vec2(0.0, 10.0), vec2(card.x, SMALL_HEIGHT));
        for ((screen, symbol), side) in
            contents.related.into_iter().zip([Align2::LEFT_TOP, Align2::RIGHT_TOP])
        {
            let rect = side.align_size_within_rect(vec2((card.x / 2.0 - 5.0).max(1.0), SMALL_HEIGHT), row);
            let progress = match Track::on(screen) {
                Some(track) => track.progress(&achievements),
                None => (achievements.duels.len().min(Strength::ALL.len()), Strength::ALL.len()),
            };
            if small_card(&mut ui, symbol, screen, progress, rect) {
                commands.write_message(ShellCommand::Show(screen));
            }
        }
    }

    let buttons = [
        (icon::GEAR, "Settings", ShellCommand::Settings),
        (icon::QUESTION, "Help", ShellCommand::Help),
        (icon::POWER, "Quit", ShellCommand::Quit),
    ];
    let games = friends.current().map(|_| (icon::USERS, "Friends", ShellCommand::Show(Screen::Friends)));
    let buttons: Vec<_> =
        games.into_iter().chain(buttons).filter(|&(.., command)| command.binding().is_some()).collect();
    let (count, gap) = (buttons.len() as f32, ui.spacing().item_spacing.x);
    let width = ((cards.width() + gap) / count - gap).min(120.0);
    let row = vec2(count * (width + gap) - gap, widgets::control_height(&ui));
    let middle = (cards.bottom() + BELOW_CARD + 42.0).min(window.bottom() - 6.0 - row.y / 2.0);
    let row = Rect::from_center_size(pos2(cards.center().x, middle), row);
    let ui = &mut ui
        .new_child(UiBuilder::new().max_rect(row).layout(egui::Layout::left_to_right(egui::Align::Center)));
    for (icon, name, command) in buttons {
        let button = Button::new(icon, name).look(ButtonStyle::Floating).width(width);
        button.show_and_send(ui, &mut commands, command);
    }
}

/// Paints the background of a clickable card, which rises under the pointer. Returns its response and its
/// raised rectangle.
fn card_background(ui: &mut Ui, title: &str, rect: Rect, radius: u8) -> (egui::Response, Rect) {
    let palette = Palette::of(ui);
    let response = ui.allocate_rect(rect, Sense::click()).on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
    let lift = ui.ctx().animate_bool(response.id, response.hovered() || response.has_focus());
    let rect = rect.translate(vec2(0.0, -4.0 * lift));
    let border = Stroke::new(1.0 + lift, palette.outline.lerp_to_gamma(palette.accent, lift));
    ui.painter().rect(rect, radius, palette.panel, border, StrokeKind::Inside);
    (response, rect)
}

/// Shows a small card with a progress bar, and returns whether it was clicked.
fn small_card(ui: &mut Ui, symbol: &str, screen: Screen, (done, all): (usize, usize), rect: Rect) -> bool {
    let (title, line) = help::summary(screen);
    let (response, rect) = card_background(ui, title, rect, 12);
    let margin = (rect.width() * 0.08).min(14.0);
    let (palette, painter, inside) = (Palette::of(ui), ui.painter(), rect.shrink2(vec2(margin, 10.0)));
    // A narrow card leaves out the icon, to make room for the title.
    let indent = if inside.width() < 100.0 { 0.0 } else { 25.0 };
    if indent > 0.0 {
        painter.text(inside.left_top(), Align2::LEFT_TOP, symbol, widgets::icons(20.0), palette.accent);
    }
    let title = widgets::fitted_line(ui, title, bold(15.5), palette.text, inside.width() - indent + 3.0);
    painter.galley(inside.left_top() + vec2(indent, 10.0 - title.size().y / 2.0), title, palette.text);
    let bottom = inside.right_bottom() - vec2(0.0, 5.0);
    let (text, font) = (format!("{done}/{all}"), FontId::proportional(13.0));
    let count = painter.text(bottom, Align2::RIGHT_CENTER, text, font, palette.faint_text);
    let bar = Rect::from_x_y_ranges(inside.left()..=count.left() - 8.0, bottom.y - 2.0..=bottom.y + 2.0);
    painter.rect_filled(bar, 2, palette.hovered);
    if done > 0 {
        let filled = bar.with_max_x(bar.left() + bar.width() * done as f32 / all as f32);
        painter.rect_filled(filled, 2, palette.accent);
    }
    response.on_hover_text(line).clicked()
}

/// Shows a large card, and returns whether it was clicked.
fn large_card(ui: &mut Ui, card: &ModeCard, rect: Rect) -> bool {
    let (palette, (title, line)) = (Palette::of(ui), help::summary(card.screen));
    let (response, rect) = card_background(ui, title, rect, 20);

    let (picture, words) = rect.shrink(14.0).split_top_bottom_at_y(rect.bottom() - 88.0);
    if picture.size().min_elem() > 40.0 {
        ui.painter().rect_filled(picture, 12, palette.canvas);
        (card.paint_picture)(ui, picture.shrink((picture.height() / 10.0).min(18.0)));
    }
    let left = words.left() + if Device::of(ui).is_small() { 0.0 } else { 8.0 };
    for (text, font, colour, down) in [
        (title, bold(24.0), palette.text, 29.0),
        (line, FontId::proportional(15.5), palette.faint_text, 58.0),
    ] {
        let text = widgets::fitted_line(ui, text, font, colour, words.right() - left);
        ui.painter().galley(pos2(left, words.top() + down - text.size().y / 2.0), text, colour);
    }
    if let Some(key) = key_for(ui, ShellCommand::Show(card.screen)) {
        let cap = Rect::from_center_size(pos2(words.right() - 19.0, words.top() + 29.0), vec2(22.0, 22.0));
        widgets::key_cap(&mut ui.new_child(UiBuilder::new().max_rect(cap)), &key);
    }
    response.clicked()
}

fn paint_life(ui: &Ui, rect: Rect) {
    drawings::paint_pattern(ui, library::named("Pulsar"), rect, f32::INFINITY);
}

/// Paints a game whose marks form a glider, as in the program's icon.
fn paint_tic_tac_toe(ui: &Ui, rect: Rect) {
    const O: Option<Mark> = Some(Mark::O);
    const X: Option<Mark> = Some(Mark::X);
    let pitch = rect.size().min_elem() / 3.0;
    for (square, mark) in Rules::CLASSIC.squares().zip([None, O, None, None, None, O, X, X, X]) {
        let centre = rect.center() + vec2(f32::from(square.col) - 1.0, f32::from(square.row) - 1.0) * pitch;
        let cell = Rect::from_center_size(centre, egui::Vec2::splat(pitch * 0.92));
        ui.painter().rect_filled(cell, pitch * 0.14, Palette::of(ui).square);
        if let Some(mark) = mark {
            drawings::paint_mark(ui, mark, centre, pitch * 0.56);
        }
    }
}
