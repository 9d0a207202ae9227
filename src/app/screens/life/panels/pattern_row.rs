//! One pattern in a list: its picture, its name, a few words, and a button at the end.

use bevy_egui::egui::{CursorIcon, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2};

use crate::{
    app::ui::{
        Palette, drawings,
        widgets::{self, Button, ButtonStyle, control_height},
    },
    life::Pattern,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Clicked {
    Row,
    Button,
}

pub struct PatternRow<'a> {
    pub picture: &'a Pattern,
    pub name: &'a str,
    pub summary: &'a str,
    /// The icon and the name of the button at its end.
    pub button: (&'a str, &'a str),
    pub is_current: bool,
}

impl PatternRow<'_> {
    pub const HEIGHT: f32 = 44.0;

    /// Shows the row, and returns the part that was clicked. `key` must be unique in the list, and `about`
    /// fills the tooltip.
    pub fn show(self, ui: &mut Ui, key: &str, about: impl FnOnce(&mut Ui)) -> Option<Clicked> {
        let palette = Palette::of(ui);
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), Self::HEIGHT), Sense::hover());
        let (rect, side) = whole.split_left_right_at_x(whole.right() - control_height(ui));
        let response = ui.interact(rect, ui.id().with(key), Sense::click());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.summary.to_owned()),
            ..WidgetInfo::selected(WidgetType::Button, true, self.is_current, self.name)
        });
        widgets::scroll_to_focus(&response);
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(whole, widgets::RADIUS, palette.hovered);
        } else if self.is_current {
            ui.painter().rect_filled(whole, widgets::RADIUS, palette.chosen());
        }
        drawings::paint_pattern_row(ui, rect, self.picture, self.name.into(), self.summary);
        let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(about);
        widgets::focus_ring(ui, &response, whole);

        let side = side.shrink2(vec2(0.0, (Self::HEIGHT - control_height(ui)) / 2.0));
        let side = &mut ui.new_child(UiBuilder::new().id_salt(key).max_rect(side));
        let (symbol, name) = self.button;
        let button = Button::icon_only(symbol, name).look(ButtonStyle::Faint).show(side).on_hover_text(name);
        let (control, chosen) = [(response, Clicked::Row), (button, Clicked::Button)]
            .into_iter()
            .find(|(control, _)| control.clicked())?;
        // Give up the focus, so that the next keys go to the canvas.
        control.surrender_focus();
        Some(chosen)
    }
}
