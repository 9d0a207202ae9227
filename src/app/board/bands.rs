//! The line above the board, and the words and buttons below it.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Commands, DetectChangesMut, MessageWriter, Res, ResMut},
};
use bevy_egui::egui::{self, Align, Rect, RichText, Ui, UiBuilder, vec2};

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
            Device, FINGER, Gui, Palette, Stage, drawings,
            keys::Bound,
            screen_reader,
            widgets::{self, Button, Look, bold, icon},
        },
    },
    tictactoe::{Mark, Square},
};

const HEIGHT_ABOVE: f32 = 74.0;
/// It is kept free even when there is nothing to say, so that the board does not jump.
const HEIGHT_BELOW: f32 = 104.0;

/// On a short screen they are at the right instead, in a column this wide.
const WIDTH_BESIDE: f32 = 220.0;

/// What a screen needs to lay out its board.
#[derive(SystemParam)]
pub struct BoardArea<'w> {
    pub gui: Res<'w, Gui>,
    pub cursor: Res<'w, Cursor>,
    scene: Res<'w, Scene>,
    stage: ResMut<'w, Stage>,
    chosen: MessageWriter<'w, SquareChosen>,
    commands: MessageWriter<'w, CursorCommand>,
}

impl BoardArea<'_> {
    /// Shares out what the panels have left of `ui`.
    pub fn lay_out(
        &mut self,
        ui: &mut Ui,
        layout: Layout,
        screen: Screen,
        may_play: impl Fn(Square) -> bool,
    ) -> Bands {
        let (rest, device) = (ui.available_rect_before_wrap(), Device::of(ui));
        // An open sheet leaves room for only a few words.
        let is_over_sheet =
            device.has_sheets() && rest.height() < (0.65 * ui.content_rect().height()).min(440.0);
        let (room, beside) = if device.is_short() {
            let (room, beside) = rest.split_left_right_at_x(rest.right() - WIDTH_BESIDE);
            (
                Rect::from_min_max(room.min + vec2(22.0, 18.0), room.max - vec2(4.0, 8.0)),
                Some(beside.shrink(6.0)),
            )
        } else {
            let margin = if device.is_narrow() { 18.0 } else { 28.0 };
            let below = match (is_over_sheet, device.is_touched) {
                (true, _) => 56.0,
                (_, true) => HEIGHT_BELOW + FINGER,
                (_, false) => HEIGHT_BELOW,
            };
            (Rect::from_min_max(rest.min + vec2(margin, HEIGHT_ABOVE), rest.max - vec2(margin, below)), None)
        };
        self.stage.set_if_neq(Stage::new(&self.gui, room, screen));

        // The words stay next to a board that does not fill the height.
        let board = Placed::new(layout, room);
        let band =
            |top: f32, bottom: f32| Rect::from_x_y_ranges(rest.x_range().shrink(8.0), top..=bottom.max(top));
        let (above, below) = match beside {
            Some(beside) => beside.split_top_bottom_at_y(beside.top() + 48.0),
            None => (
                band(board.rect.top() - HEIGHT_ABOVE, board.rect.top() - 8.0),
                band(board.rect.bottom() + 10.0, rest.bottom()),
            ),
        };
        let mut below =
            ui.new_child(UiBuilder::new().max_rect(below).layout(egui::Layout::top_down(Align::Center)));
        below.set_clip_rect(rest);
        if let Some(square) = self.cursor.touched().filter(|&square| may_play(square)) {
            let name = format!("Play {}", board.name_of(square));
            if Button::new(icon::CHECK, &name).look(Look::Main).width(200.0).show(&mut below).clicked() {
                self.commands.write(CursorCommand::Choose);
            }
        }
        self.describe_squares(ui, &board, layout);
        Bands { board, above, below, has_room_for_buttons: !is_over_sheet || beside.is_some() }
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
    above: Rect,
    below: Ui,
    has_room_for_buttons: bool,
}

impl Bands {
    pub fn headline(&self, ui: &mut Ui, mark: Option<Mark>, words: String) {
        let size = (1.55 * self.above.width() / (words.chars().count() + 3) as f32).clamp(12.0, 26.0).floor();
        let text = ui.painter().layout_no_wrap(words, bold(size), Palette::of(ui).text);
        let indent = if mark.is_some() { 1.5 * size } else { 0.0 };
        let corner = self.above.center() - text.size() / 2.0 + vec2(indent / 2.0, 0.0);
        if let Some(mark) = mark {
            drawings::paint_mark(ui, mark, egui::pos2(corner.x - size, self.above.center().y), size);
        }
        screen_reader::announce(&ui.place(Rect::from_min_size(corner, text.size()), egui::Label::new(text)));
    }

    fn text(&self, words: &str) -> RichText {
        let device = Device::of(&self.below);
        let is_cramped = self.below.max_rect().width() < 480.0 && !device.is_narrow();
        RichText::new(device.adapt(words)).size(if is_cramped { 13.0 } else { 15.5 })
    }

    pub fn say(&mut self, words: &str) {
        screen_reader::announce(&self.below.label(self.text(words)));
    }

    /// Says it faintly.
    pub fn note(&mut self, words: &str) {
        self.below.label(self.text(words).weak());
    }

    /// Each has an icon, a name and a command.
    pub fn buttons<C: Bound>(&mut self, commands: &mut Commands, look: Look, buttons: &[(&str, &str, C)]) {
        if !self.has_room_for_buttons {
            return;
        }
        let ui = &mut self.below;
        if buttons.len() > 1
            && ui.available_width() < 170.0 * buttons.len() as f32
            && ui.available_height() > 100.0
        {
            let (first, rest) = buttons.split_at(buttons.len() / 2);
            self.buttons(commands, look, first);
            return self.buttons(commands, look, rest);
        }
        let width = widgets::share_of_row(ui, buttons.len().max(1)).clamp(1.0, 200.0);
        let gap = ui.spacing().item_spacing.x;
        let row = vec2((buttons.len() as f32 * (width + gap) - gap).max(0.0), widgets::control_height(ui));
        ui.allocate_ui_with_layout(row, egui::Layout::left_to_right(Align::Center), |ui| {
            for &(symbol, name, command) in buttons {
                let symbol = if width < 200.0 { "" } else { symbol };
                Button::new(symbol, name).look(look).width(width).sends(ui, commands, command);
            }
        });
    }
}
