//! The line above the board, and the words and buttons below it.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Commands, DetectChangesMut, Local, MessageWriter, Res, ResMut},
};
use bevy_egui::egui::{self, Align, FontId, Rect, RichText, Ui, UiBuilder, vec2};

use super::{
    cursor::{Cursor, CursorCommand, SquareChosen},
    layout::Layout,
    placed::Placed,
    scene::Scene,
};
use crate::{
    app::{
        Screen,
        ui::{
            Device, Gui, Palette, Stage, Words, drawings,
            keys::HasShortcuts,
            screen_reader,
            widgets::{self, Button, Look, bold, icon},
        },
    },
    tictactoe::{Mark, Square},
};

const MAX_BUTTON_WIDTH: f32 = 200.0;

/// What a screen needs to lay out its board.
#[derive(SystemParam)]
pub struct BoardArea<'w, 's> {
    pub gui: Res<'w, Gui>,
    pub cursor: Res<'w, Cursor>,
    scene: Res<'w, Scene>,
    stage: ResMut<'w, Stage>,
    chosen: MessageWriter<'w, SquareChosen>,
    last_hint: Local<'s, Option<Square>>,
}

impl BoardArea<'_, '_> {
    /// Shares out what the panels have left of `ui`. Fill the bands, and pass them to [`Self::show`].
    pub fn lay_out(
        &mut self,
        ui: &mut Ui,
        words: Words,
        layout: Layout,
        screen: Screen,
        may_play: impl Fn(Square) -> bool,
    ) -> Bands {
        let (rest, device) = (ui.available_rect_before_wrap(), Device::of(ui));
        let is_over_sheet = matches!(words, Words::OverSheet) && rest.height() < 440.0;
        // The bands are kept free even when there is nothing to say, so that the board does not jump.
        let (margin, height_above, height_below) = match words {
            // The coordinates still need a little.
            Words::InColumn(_) | Words::Hidden => (18.0, 18.0, 6.0),
            _ if is_over_sheet => (18.0, 48.0, 38.0),
            _ if device.is_narrow() => {
                (18.0, 64.0, (rest.height() - rest.width() - 28.0).clamp(112.0, 148.0))
            }
            _ => (28.0, 74.0, if device.is_touched { 148.0 } else { 104.0 }),
        };
        let right_margin = if device.is_short() { 6.0 } else { margin };
        let room = Rect::from_min_max(
            rest.min + vec2(margin, height_above),
            rest.max - vec2(right_margin, height_below),
        );
        let board = Placed::new(layout, room);

        // The words stay next to a board that does not fill the height.
        let band =
            |top: f32, bottom: f32| Rect::from_x_y_ranges(rest.x_range().shrink(8.0), top..=bottom.max(top));
        let centred = |rect| UiBuilder::new().max_rect(rect).layout(egui::Layout::top_down(Align::Center));
        let (above, below, notice_area) = match words {
            Words::InColumn(mut column) => {
                let whole = column.max_rect();
                let (above, below) =
                    whole.split_top_bottom_at_y(whole.top() + (whole.height() * 0.2).min(48.0));
                (Some(above), Some(column.new_child(centred(below))), whole)
            }
            // Over the sheet, under its heading.
            Words::Hidden => {
                (None, None, ui.content_rect().with_min_x(rest.right()).shrink2(vec2(4.0, 52.0)))
            }
            Words::AroundStage | Words::OverSheet => (
                Some(band(board.rect.top() - height_above, board.rect.top() - 12.0)),
                Some(ui.new_child(centred(band(board.rect.bottom() + 6.0, rest.bottom())))),
                rest.shrink(2.0),
            ),
        };
        self.stage.set_if_neq(Stage::new(&self.gui, room, screen).with_notice_area(notice_area));
        self.describe_squares(ui, &board, layout);

        let (lines, buttons) = (Vec::new(), Vec::new());
        let mut bands = Bands { board, hint: None, above, below, lines, buttons, is_over_sheet };
        if let Some(square) = self.cursor.touched().filter(|&square| may_play(square)) {
            let name = format!("Play {}", bands.board.name_of(square));
            bands.buttons(Look::Main, &[(icon::CHECK, &name, CursorCommand::Choose)]);
        }
        bands
    }

    pub fn show(&mut self, bands: Bands, commands: &mut Commands) {
        if let Some(square) = bands.hint.filter(|_| bands.hint != *self.last_hint) {
            commands.write_message(CursorCommand::Suggest(square));
        }
        *self.last_hint = bands.hint;
        let Bands { below: Some(mut ui), lines, buttons, is_over_sheet, .. } = bands else { return };
        ui.spacing_mut().item_spacing.y = if Device::of(&ui).is_small() { 2.0 } else { 6.0 };
        let rows = if is_over_sheet { Vec::new() } else { into_rows(&ui, buttons) };
        let row_height = widgets::control_height(&ui) + ui.spacing().item_spacing.y;
        let height = ui.available_height() - rows.len() as f32 * row_height - 2.0;
        if !lines.is_empty() {
            show_lines(&mut ui, &lines, height);
        }
        for row in rows {
            show_row(&mut ui, row, commands);
        }
    }

    fn describe_squares(&mut self, ui: &Ui, board: &Placed, layout: Layout) {
        let describe = |square| {
            let mark = self.scene.mark_at(square).map_or_else(|| "empty".to_owned(), |mark| mark.to_string());
            format!("{}: {mark}", board.name_of(square))
        };
        for square in layout.squares() {
            let rect = Rect::from_center_size(board.centre_of(square), egui::Vec2::splat(board.side));
            if screen_reader::square(ui, egui::Id::new(square), rect, || describe(square)) {
                self.chosen.write(SquareChosen(square));
            }
        }
        screen_reader::say(ui, self.cursor.chosen_by_keys().map(describe).unwrap_or_default());
    }
}

pub struct Bands {
    pub board: Placed,
    /// The square that a hint points at. A square that the player had chosen before moves to it.
    pub hint: Option<Square>,
    above: Option<Rect>,
    below: Option<Ui>,
    lines: Vec<Line>,
    buttons: Vec<BandButton>,
    is_over_sheet: bool,
}

struct Line {
    words: String,
    is_faint: bool,
}

struct BandButton {
    symbol: &'static str,
    name: String,
    look: Look,
    /// Shows the button with its command, whose type differs from one to the next.
    show: Box<dyn FnOnce(Button, &mut Ui, &mut Commands)>,
}

impl BandButton {
    fn min_width(&self, ui: &Ui) -> f32 {
        Button::new(self.symbol, &self.name).look(self.look).min_width(ui)
    }
}

impl Bands {
    pub fn headline(&self, ui: &mut Ui, mark: Option<Mark>, words: &str) {
        let Some(above) = self.above else { return };
        let size = (0.65 * above.height()).clamp(12.0, 26.0).floor();
        let indent = if mark.is_some() { 1.4 * size } else { 0.0 };
        let text = widgets::fitted_line(ui, words, bold(size), Palette::of(ui).text, above.width() - indent);
        let corner = above.center() - text.size() / 2.0 + vec2(indent / 2.0, 0.0);
        if let Some(mark) = mark {
            drawings::paint_mark(ui, mark, egui::pos2(corner.x - 0.9 * size, above.center().y), size);
        }
        screen_reader::announce(&ui.place(Rect::from_min_size(corner, text.size()), egui::Label::new(text)));
    }

    pub fn say(&mut self, words: &str) {
        self.lines.push(Line { words: words.to_owned(), is_faint: false });
    }

    /// Says it faintly.
    pub fn note(&mut self, words: &str) {
        self.lines.push(Line { words: words.to_owned(), is_faint: true });
    }

    /// Each has an icon, a name and a command.
    pub fn buttons<C: HasShortcuts>(&mut self, look: Look, buttons: &[(&'static str, &str, C)]) {
        self.buttons.extend(buttons.iter().map(|&(symbol, name, command)| BandButton {
            symbol,
            name: name.to_owned(),
            look,
            show: Box::new(move |button, ui, commands| _ = button.sends(ui, commands, command)),
        }));
    }
}

/// Words that are too tall for `height` are made smaller, and then scroll, so that the buttons stay in view.
fn show_lines(ui: &mut Ui, lines: &[Line], height: f32) {
    let device = Device::of(ui);
    let height_of = |line: &Line| {
        let (font, colour) = (FontId::proportional(15.5), Palette::of(ui).text);
        ui.painter().layout(line.words.clone(), font, colour, ui.available_width()).size().y
    };
    let gaps = ui.spacing().item_spacing.y * (lines.len() - 1) as f32;
    let size = if lines.iter().map(height_of).sum::<f32>() + gaps > height { 13.0 } else { 15.5 };
    widgets::low_scroll_area(height).show(ui, |ui| {
        for Line { words, is_faint } in lines {
            let text = RichText::new(device.adapt(words)).size(size);
            if *is_faint {
                ui.label(text.weak());
            } else {
                screen_reader::announce(&ui.label(text));
            }
        }
    });
}

/// As few rows as let every button show its name.
fn into_rows(ui: &Ui, buttons: Vec<BandButton>) -> Vec<Vec<BandButton>> {
    let (mut rows, mut room) = (Vec::<Vec<_>>::new(), 0.0);
    for button in buttons {
        let width = button.min_width(ui);
        match rows.last_mut() {
            Some(row) if width <= room => row.push(button),
            _ => {
                rows.push(vec![button]);
                room = ui.available_width();
            }
        }
        room -= width + ui.spacing().item_spacing.x;
    }
    rows
}

/// Each button gets what its name needs, and an equal share of the rest.
fn show_row(ui: &mut Ui, row: Vec<BandButton>, commands: &mut Commands) {
    let (gaps, count) = (ui.spacing().item_spacing.x * (row.len() - 1) as f32, row.len() as f32);
    let spare = ui.available_width() - gaps - row.iter().map(|button| button.min_width(ui)).sum::<f32>();
    let widths: Vec<f32> = row
        .iter()
        .map(|button| (button.min_width(ui) + spare / count).floor().clamp(1.0, MAX_BUTTON_WIDTH))
        .collect();
    let size = vec2(widths.iter().sum::<f32>() + gaps, widgets::control_height(ui));
    ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(Align::Center), |ui| {
        for (BandButton { symbol, name, look, show }, width) in row.into_iter().zip(widths) {
            show(Button::new(symbol, &name).look(look).width(width), ui, commands);
        }
    });
}
