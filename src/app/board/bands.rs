//! The line above the board, and the words and buttons below it.

use bevy::prelude::{Commands, DetectChangesMut, ResMut};
use bevy_egui::egui::{self, Align, Rect, RichText, Ui, UiBuilder, vec2};

use super::{layout::Layout, placed::Placed};
use crate::{
    app::{
        Screen,
        ui::{
            Gui, Palette, Stage, drawings,
            keys::Bound,
            widgets::{self, Button, Look, bold},
        },
    },
    tictactoe::Mark,
};

const HEIGHT_ABOVE: f32 = 74.0;
/// It is kept free even when there is nothing to say, so that the board does not jump.
const HEIGHT_BELOW: f32 = 104.0;

pub struct Bands {
    pub board: Placed,
    above: Rect,
    below: Ui,
}

impl Bands {
    /// Shares out what the panels have left of `ui`.
    pub fn new(ui: &mut Ui, gui: &Gui, layout: Layout, screen: Screen, stage: &mut ResMut<Stage>) -> Self {
        let rest = ui.available_rect_before_wrap();
        let room =
            Rect::from_min_max(rest.min + vec2(28.0, HEIGHT_ABOVE), rest.max - vec2(28.0, HEIGHT_BELOW));
        stage.set_if_neq(Stage::new(gui, room, screen));

        // The words stay next to a board that does not fill the height.
        let board = Placed::new(layout, room);
        let band =
            |top: f32, height: f32| Rect::from_x_y_ranges(rest.x_range().shrink(8.0), top..=top + height);
        let below = UiBuilder::new().max_rect(band(board.rect.bottom() + 10.0, HEIGHT_BELOW - 10.0));
        Self {
            above: band(board.rect.top() - HEIGHT_ABOVE, HEIGHT_ABOVE - 8.0),
            below: ui.new_child(below.layout(egui::Layout::top_down(Align::Center))),
            board,
        }
    }

    pub fn headline(&self, ui: &mut Ui, mark: Option<Mark>, words: String) {
        let size = (self.above.width() / 18.0).clamp(12.0, 26.0).floor();
        let text = ui.painter().layout_no_wrap(words, bold(size), Palette::of(ui).text);
        let indent = if mark.is_some() { 1.5 * size } else { 0.0 };
        let corner = self.above.center() - text.size() / 2.0 + vec2(indent / 2.0, 0.0);
        if let Some(mark) = mark {
            drawings::paint_mark(ui, mark, egui::pos2(corner.x - size, self.above.center().y), size);
        }
        ui.place(Rect::from_min_size(corner, text.size()), egui::Label::new(text));
    }

    fn text(&self, words: &str) -> RichText {
        RichText::new(words).size(if self.below.max_rect().width() < 480.0 { 13.0 } else { 15.5 })
    }

    pub fn say(&mut self, words: &str) {
        self.below.label(self.text(words));
    }

    /// Says it faintly.
    pub fn note(&mut self, words: &str) {
        self.below.label(self.text(words).weak());
    }

    /// Each has an icon, a name and a command.
    pub fn buttons<C: Bound>(&mut self, commands: &mut Commands, look: Look, buttons: &[(&str, &str, C)]) {
        let ui = &mut self.below;
        let width = widgets::share_of_row(ui, buttons.len().max(1)).clamp(1.0, 200.0);
        let gap = ui.spacing().item_spacing.x;
        let row = vec2((buttons.len() as f32 * (width + gap) - gap).max(0.0), widgets::CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(row, egui::Layout::left_to_right(Align::Center), |ui| {
            for &(symbol, name, command) in buttons {
                let symbol = if width < 200.0 { "" } else { symbol };
                Button::new(symbol, name).look(look).width(width).sends(ui, commands, command);
            }
        });
    }
}
