//! The bar of buttons for the selection or the floating cells, at the foot of the canvas.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2, Ui, vec2};

use crate::{
    app::{
        screens::life::{
            analysis::{AnalysisCommand, Forecast},
            editing::{CanvasPointer, ClipboardCommand, EditCommand, InHand},
            files::FileCommand,
            search::SearchCommand,
            simulation::LiveCells,
        },
        ui::{
            Device, Palette, key_for,
            keys::HasShortcuts,
            lists, screen_reader,
            widgets::{self, Button, ButtonStyle, icon},
        },
    },
    life::{Bounds, Cell},
    wording::grouped,
};

/// The bar has a fixed width, so that its buttons stay in place as the numbers change.
const WIDTH: f32 = 500.0;

#[derive(SystemParam)]
pub struct EditBar<'w> {
    pub in_hand: Res<'w, InHand>,
    cells: Res<'w, LiveCells>,
    forecast: Res<'w, Forecast>,
    pointer: Res<'w, CanvasPointer>,
}

/// Shows the bar, and returns whether there was anything in hand to show it for. `ahead` is how many
/// generations the forecast looks ahead.
pub fn show(ui: &Ui, canvas: egui::Rect, bar: &EditBar, ahead: u64, commands: &mut Commands) -> bool {
    let (Some(outline), is_floating) = (bar.in_hand.outline(), bar.in_hand.is_floating()) else {
        return false;
    };
    let area = egui::Area::new(egui::Id::new(("edit bar", is_floating))).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(canvas.center_bottom() - vec2(0.0, 10.0)).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).inner_margin(5).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = widgets::control_height(ui);
            ui.spacing_mut().item_spacing = vec2(1.0, 0.0);
            ui.set_width(
                (canvas.width() - 24.0).clamp(100.0, WIDTH + 12.0 * (widgets::control_height(ui) - 36.0)),
            );
            if bar.forecast.is_active() {
                ui.horizontal(|ui| forecast(ui, &bar.forecast.words, ahead, commands));
            }
            if Device::of(ui).is_short() {
                one_row(ui, bar, outline, commands);
            } else {
                ui.horizontal(|ui| figures(ui, bar, outline, commands));
                ui.horizontal_wrapped(|ui| {
                    buttons(ui, bar, commands);
                    let_go(ui, commands);
                });
            }
        });
    });
    true
}

/// The layout for a phone in landscape, where more rows would hide the cells. The row scrolls, except for the
/// Let go button.
fn one_row(ui: &mut Ui, bar: &EditBar, outline: Bounds, commands: &mut Commands) {
    let height = widgets::control_height(ui);
    ui.horizontal_top(|ui| {
        ui.allocate_ui(vec2(ui.available_width() - height - 2.0, height), |ui| {
            widgets::scrolling_row(ui, |ui| {
                buttons(ui, bar, commands);
                figures(ui, bar, outline, commands);
            });
        });
        let_go(ui, commands);
    });
}

fn forecast(ui: &mut Ui, words: &str, ahead: u64, commands: &mut Commands) {
    let name = if ahead == 0 { "No ghost".to_owned() } else { format!("{} ahead", grouped(ahead)) };
    let button = Button::new("", &name).look(ButtonStyle::Quiet).swatch(Palette::of(ui).series(1));
    button.show_and_send(ui, commands, AnalysisCommand::AskLookAhead);
    screen_reader::announce(&ui.add(egui::Label::new(widgets::detail(words)).wrap()));
}

fn figures(ui: &mut Ui, bar: &EditBar, outline: Bounds, commands: &mut Commands) {
    let place = format!("x {}, y {}", grouped(outline.x), grouped(outline.y));
    let button = Button::new(icon::RULER, &place).look(ButtonStyle::Quiet);
    button.show_and_send(ui, commands, EditCommand::AskPlace);
    let words = match (bar.in_hand.is_floating(), bar.pointer.last_place) {
        (true, Some(last)) => distance(last, outline.top_left()),
        (true, None) if Device::of(ui).is_touched => "Drag or tap".to_owned(),
        (true, None) => key_for(ui, EditCommand::Enter)
            .map_or_else(|| "Click".to_owned(), |key| format!("Click or press {key}")),
        (false, _) => {
            let count = bar.in_hand.selected(&bar.cells).ok().flatten().map_or(0, |cells| cells.population());
            format!("{} × {}, {} alive", grouped(outline.width), grouped(outline.height), grouped(count))
        }
    };
    let label = egui::Label::new(widgets::detail(words).weak());
    ui.add(if Device::of(ui).is_short() { label.extend() } else { label.truncate() });
}

fn distance(from: Cell, to: Cell) -> String {
    let along = |from: i64, to: i64, less, more| {
        format!("{} {}", grouped(from.abs_diff(to)), if to < from { less } else { more })
    };
    format!("{}, {} from the last", along(from.x, to.x, "left", "right"), along(from.y, to.y, "up", "down"))
}

fn buttons(ui: &mut Ui, bar: &EditBar, commands: &mut Commands) {
    for (symbol, name, command) in [
        (icon::ARROW_CLOCKWISE, "Turn", EditCommand::TURN),
        (icon::FLIP_HORIZONTAL, "Flip left to right", EditCommand::FLIP_ACROSS),
        (icon::FLIP_VERTICAL, "Flip top to bottom", EditCommand::FLIP_DOWN),
        (icon::CARET_CIRCLE_LEFT, "Rewind these cells", EditCommand::REWIND),
        (icon::CARET_CIRCLE_RIGHT, "Advance these cells", EditCommand::ADVANCE),
    ] {
        Button::icon_only(symbol, name).show_and_send(ui, commands, command);
    }
    ui.add_space(8.0);
    if bar.in_hand.is_floating() {
        let mode = format!("Paste: {}", bar.pointer.paste_mode.words().0);
        let next_mode = Button::new("", &mode).look(ButtonStyle::Quiet).width(120.0);
        next_mode.show_and_send(ui, commands, EditCommand::NextPasteMode);
        let collide = Button::icon_only(icon::SPARKLE, "Find a collision");
        collide.show_and_send(ui, commands, SearchCommand::Collide);
        let open = Button::icon_only(icon::FILE_PLUS, "Open by itself");
        open.show_and_send(ui, commands, EditCommand::OpenFloating);
    } else {
        Button::icon_only(icon::SCISSORS, "Cut").show_and_send(ui, commands, ClipboardCommand::Cut);
        Button::icon_only(icon::COPY, "Copy").show_and_send(ui, commands, ClipboardCommand::COPY);
        Button::icon_only(icon::BACKSPACE, "Delete").show_and_send(ui, commands, EditCommand::Delete);
        Button::icon_only(icon::DICE_THREE, "Random fill").show_and_send(ui, commands, EditCommand::AskFill);
        let identify = Button::icon_only(icon::MAGNIFYING_GLASS, "Identify it");
        identify.show_and_send(ui, commands, AnalysisCommand::IDENTIFY);
        let more =
            Button::icon_only(icon::DOTS_THREE, "More for the selection").show(ui).on_hover_text("More");
        lists::menu(&more, |ui| {
            lists::item(ui, commands, EditCommand::Shrink);
            lists::item(ui, commands, EditCommand::ClearOutside);
            lists::item(ui, commands, EditCommand::Invert);
            if bar.cells.rule.state_count() > 2 {
                lists::item(ui, commands, EditCommand::Recolour);
            }
            lists::item(ui, commands, EditCommand::AdvanceOutside);
            lists::item(ui, commands, ClipboardCommand::AskFormat);
            lists::item(ui, commands, FileCommand::SaveStamp);
            ui.separator();
            for search in SearchCommand::BINDINGS {
                lists::item(ui, commands, search.command);
            }
        });
    }
    ui.add_space(8.0);
}

fn let_go(ui: &mut Ui, commands: &mut Commands) {
    Button::icon_only(icon::X, "Let go").show_and_send(ui, commands, EditCommand::LetGo);
}
