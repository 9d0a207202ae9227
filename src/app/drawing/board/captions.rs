//! The headline above the board, the text and buttons below it, and how they share the space with the board.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Commands, DetectChangesMut, Local, MessageWriter, Res, ResMut},
};
use bevy_egui::egui::{self, Align, FontId, Rect, RichText, Ui, UiBuilder, vec2};

use super::{
    cursor::{BoardCursor, CursorCommand, SquareChosen},
    layout::BoardLayout,
    painter::BoardPainter,
    scene::BoardScene,
};
use crate::{
    app::{
        Screen,
        ui::{
            Device, Gui, Palette, Stage, TextPlacement, drawings,
            keys::HasShortcuts,
            screen_reader,
            widgets::{self, Button, ButtonStyle, bold, icon},
        },
    },
    tictactoe::{Mark, Square},
};

const MAX_BUTTON_WIDTH: f32 = 200.0;

/// The system parameter with which a screen places its board and shows the captions.
#[derive(SystemParam)]
pub struct BoardArea<'w, 's> {
    pub gui: Res<'w, Gui>,
    pub cursor: Res<'w, BoardCursor>,
    scene: Res<'w, BoardScene>,
    stage: ResMut<'w, Stage>,
    chosen: MessageWriter<'w, SquareChosen>,
    last_hint: Local<'s, Option<Square>>,
}

impl BoardArea<'_, '_> {
    /// Divides the space that the panels have left in `ui` between the board and its captions. The caller
    /// fills the captions, and passes them to [`Self::show`].
    pub fn lay_out(
        &mut self,
        ui: &mut Ui,
        words: TextPlacement,
        layout: BoardLayout,
        screen: Screen,
        may_play: impl Fn(Square) -> bool,
    ) -> Captions {
        let (rest, device) = (ui.available_rect_before_wrap(), Device::of(ui));
        let is_over_sheet = matches!(words, TextPlacement::OverSheet) && rest.height() < 440.0;
        // Space is reserved even for empty captions, so that the board does not jump when text appears.
        let (margin, height_above, height_below) = match words {
            // Only the coordinates need a margin.
            TextPlacement::InColumn(_) | TextPlacement::Hidden => (18.0, 18.0, 6.0),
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
        let board = BoardPainter::new(layout, room);

        // If the board does not fill the height, the captions stay next to it.
        let band =
            |top: f32, bottom: f32| Rect::from_x_y_ranges(rest.x_range().shrink(8.0), top..=bottom.max(top));
        let centred = |rect| UiBuilder::new().max_rect(rect).layout(egui::Layout::top_down(Align::Center));
        let (above, below, notice_area) = match words {
            TextPlacement::InColumn(mut column) => {
                let whole = column.max_rect();
                let (above, below) =
                    whole.split_top_bottom_at_y(whole.top() + (whole.height() * 0.2).min(48.0));
                (Some(above), Some(column.new_child(centred(below))), whole)
            }
            // Notices go over the sheet, below its heading.
            TextPlacement::Hidden => {
                (None, None, ui.content_rect().with_min_x(rest.right()).shrink2(vec2(4.0, 52.0)))
            }
            TextPlacement::AroundStage | TextPlacement::OverSheet => (
                Some(band(board.rect.top() - height_above, board.rect.top() - 12.0)),
                Some(ui.new_child(centred(band(board.rect.bottom() + 6.0, rest.bottom())))),
                rest.shrink(2.0),
            ),
        };
        self.stage.set_if_neq(Stage::new(&self.gui, room, screen).with_notice_area(notice_area));
        self.describe_squares(ui, &board, layout);

        let (lines, buttons) = (Vec::new(), Vec::new());
        let mut captions = Captions { board, hint: None, above, below, lines, buttons, is_over_sheet };
        if let Some(square) = self.cursor.touched().filter(|&square| may_play(square)) {
            let name = format!("Play {}", captions.board.name_of(square));
            captions.buttons(ButtonStyle::Main, &[(icon::CHECK, &name, CursorCommand::Choose)]);
        }
        captions
    }

    /// Shows the text and buttons below the board, and moves the selection to a hint that is new.
    pub fn show(&mut self, captions: Captions, commands: &mut Commands) {
        if let Some(square) = captions.hint.filter(|_| captions.hint != *self.last_hint) {
            commands.write_message(CursorCommand::Suggest(square));
        }
        *self.last_hint = captions.hint;
        let Captions { below: Some(mut ui), lines, buttons, is_over_sheet, .. } = captions else { return };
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

    /// Exposes each square to screen readers, as a button that plays it.
    fn describe_squares(&mut self, ui: &Ui, board: &BoardPainter, layout: BoardLayout) {
        let describe = |square| {
            let mark = self.scene.mark_at(square).map_or_else(|| "empty".to_owned(), |mark| mark.to_string());
            format!("{}: {mark}", board.name_of(square))
        };
        for square in layout.squares() {
            let rect = Rect::from_center_size(board.centre_of(square), egui::Vec2::splat(board.side));
            if screen_reader::square(ui, egui::Id::new(square), rect, || describe(square)) {
                self.chosen.write(SquareChosen(self.scene.target(square)));
            }
        }
        screen_reader::say(ui, self.cursor.chosen_by_keys().map(describe).unwrap_or_default());
    }
}

/// What a screen says round its board in this frame.
pub struct Captions {
    pub board: BoardPainter,
    /// The square that a hint points at. A selection made by finger or keys moves to it.
    pub hint: Option<Square>,
    above: Option<Rect>,
    below: Option<Ui>,
    lines: Vec<TextLine>,
    buttons: Vec<CaptionButton>,
    /// Whether an open sheet has left so little height that the buttons are omitted.
    is_over_sheet: bool,
}

struct TextLine {
    words: String,
    is_faint: bool,
}

struct CaptionButton {
    symbol: &'static str,
    name: String,
    look: ButtonStyle,
    /// Shows the button and writes its command. It is boxed because the commands differ in type.
    show: Box<dyn FnOnce(Button, &mut Ui, &mut Commands)>,
}

impl CaptionButton {
    fn min_width(&self, ui: &Ui) -> f32 {
        Button::new(self.symbol, &self.name).look(self.look).min_width(ui)
    }
}

impl Captions {
    /// Draws `words` above the board, after a picture of `mark`.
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

    /// Adds a line of text below the board, which screen readers announce.
    pub fn say(&mut self, words: &str) {
        self.lines.push(TextLine { words: words.to_owned(), is_faint: false });
    }

    /// Adds a line of faint text below the board, which is not announced.
    pub fn note(&mut self, words: &str) {
        self.lines.push(TextLine { words: words.to_owned(), is_faint: true });
    }

    /// Adds buttons below the text, each given as an icon, a label and a command.
    pub fn buttons<C: HasShortcuts>(&mut self, look: ButtonStyle, buttons: &[(&'static str, &str, C)]) {
        self.buttons.extend(buttons.iter().map(|&(symbol, name, command)| CaptionButton {
            symbol,
            name: name.to_owned(),
            look,
            show: Box::new(move |button, ui, commands| _ = button.show_and_send(ui, commands, command)),
        }));
    }
}

/// Shows the text. If it is taller than `height` it shrinks, and then scrolls, so that the buttons stay in
/// view.
fn show_lines(ui: &mut Ui, lines: &[TextLine], height: f32) {
    let device = Device::of(ui);
    let height_of = |line: &TextLine| {
        let (font, colour) = (FontId::proportional(15.5), Palette::of(ui).text);
        ui.painter().layout(line.words.clone(), font, colour, ui.available_width()).size().y
    };
    let gaps = ui.spacing().item_spacing.y * (lines.len() - 1) as f32;
    let size = if lines.iter().map(height_of).sum::<f32>() + gaps > height { 13.0 } else { 15.5 };
    widgets::short_scroll_area(height).show(ui, |ui| {
        for TextLine { words, is_faint } in lines {
            let text = RichText::new(device.adapt(words)).size(size);
            if *is_faint {
                ui.label(text.weak());
            } else {
                screen_reader::announce(&ui.label(text));
            }
        }
    });
}

/// Wraps the buttons into as few rows as let each show its whole label.
fn into_rows(ui: &Ui, buttons: Vec<CaptionButton>) -> Vec<Vec<CaptionButton>> {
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

/// Shows a row of buttons. Each gets the width that its label needs, and an equal share of the rest.
fn show_row(ui: &mut Ui, row: Vec<CaptionButton>, commands: &mut Commands) {
    let (gaps, count) = (ui.spacing().item_spacing.x * (row.len() - 1) as f32, row.len() as f32);
    let spare = ui.available_width() - gaps - row.iter().map(|button| button.min_width(ui)).sum::<f32>();
    let widths: Vec<f32> = row
        .iter()
        .map(|button| (button.min_width(ui) + spare / count).floor().clamp(1.0, MAX_BUTTON_WIDTH))
        .collect();
    let size = vec2(widths.iter().sum::<f32>() + gaps, widgets::control_height(ui));
    ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(Align::Center), |ui| {
        for (CaptionButton { symbol, name, look, show }, width) in row.into_iter().zip(widths) {
            // The id comes from the name, and not the position. The coach may add a button at any moment, which must not
            // take over another's keyboard focus, or a press from a screen reader.
            let scope = UiBuilder::new().id(egui::Id::new(("caption button", &name)));
            ui.scope_builder(scope, |ui| {
                show(Button::new(symbol, &name).look(look).width(width), ui, commands)
            });
        }
    });
}
