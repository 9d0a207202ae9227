//! One card of the hunt's gallery: an object or a soup, with a menu to stamp or copy it.

use bevy::prelude::Commands;
use bevy_egui::egui::{CursorIcon, Rect, RichText, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, pos2};

use crate::{
    app::{
        screens::life::{
            editing::{CopyPattern, FloatPattern, from_the_origin},
            hunt::OpenSoup,
        },
        ui::{
            Palette, drawings, lists,
            widgets::{self, Button, ButtonStyle, icon},
        },
    },
    life::{
        Pattern, Rule,
        analysis::hunt::{Recipe, is_linear_growth, phases_of},
    },
};

pub struct FindCard {
    pub title: String,
    pub detail: String,
    /// The recipe and the number of the soup that a click opens.
    pub soup: Option<(Recipe, u64)>,
    /// The object's apgcode, or `None` on the card of a soup.
    pub apgcode: Option<String>,
}

impl FindCard {
    pub const HEIGHT: f32 = 108.0;
    pub const MIN_WIDTH: f32 = 118.0;

    pub fn key(&self) -> String {
        let soup =
            self.soup.as_ref().map(|(recipe, soup)| format!("Soup {soup} of the seed {:.60}", recipe.seed));
        self.apgcode.clone().or(soup).unwrap_or_default()
    }

    /// Returns the code of the object to draw. That of a gun or a puffer holds no cells, so its card shows the soup.
    fn drawn_code(&self) -> Option<&str> {
        self.apgcode.as_deref().filter(|code| !is_linear_growth(code))
    }

    /// Returns the frames of its picture.
    pub fn phases(&self, rule: Rule) -> Vec<Pattern> {
        match self.drawn_code() {
            Some(apgcode) => phases_of(apgcode, rule),
            None => self.soup.iter().map(|(recipe, soup)| recipe.soup(*soup)).collect(),
        }
    }

    /// Shows the card in `rect`, with its picture at the frame that `time` chooses.
    pub fn show(&self, ui: &mut Ui, rect: Rect, phases: &[Pattern], time: usize, commands: &mut Commands) {
        let (palette, key) = (Palette::of(ui), self.key());
        let (main, side) = rect.split_left_right_at_x(rect.right() - widgets::control_height(ui));
        let response = ui.interact(main, ui.id().with(&key), Sense::click());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.detail.clone()),
            ..WidgetInfo::labeled(WidgetType::Button, true, &self.title)
        });
        widgets::scroll_to_focus(&response);
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, widgets::RADIUS, palette.hovered);
        }
        widgets::focus_ring(ui, &response, rect);
        let picture = rect.shrink(4.0).with_max_y(rect.bottom() - 42.0);
        ui.painter().rect_filled(picture, 6, palette.canvas);
        paint_phase(ui, phases, time, picture.shrink(5.0).with_max_x(side.left() + 4.0));
        for (text, down, colour) in
            [(&self.title, 3.0, palette.text), (&self.detail, 20.0, palette.faint_text)]
        {
            let at = pos2(picture.left() + 2.0, picture.bottom() + down);
            drawings::paint_line(ui, RichText::new(text).size(13.0), at, rect.right() - 2.0, colour);
        }
        let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
            ui.label(RichText::new(&self.title).font(widgets::bold(14.5)));
            ui.label(widgets::detail(&key));
        });
        if let Some((recipe, soup)) = self.soup.clone().filter(|_| response.clicked()) {
            // Give up the focus, so that the next keys go to the canvas.
            response.surrender_focus();
            commands.write_message(OpenSoup { recipe, soup, apgcode: self.apgcode.clone() });
        }
        if let Some(first) = phases.first() {
            let side = side.translate([-2.0, 4.0].into()).with_min_x(side.left());
            self.menu(&mut ui.new_child(UiBuilder::new().id_salt(&key).max_rect(side)), first, commands);
        }
    }

    fn menu(&self, ui: &mut Ui, pattern: &Pattern, commands: &mut Commands) {
        let name = format!("Stamp or copy: {}", self.title);
        let more = Button::icon_only(icon::DOTS_THREE, &name).look(ButtonStyle::Faint).show(ui);
        let what = if self.drawn_code().is_some() { "it" } else { "the soup" };
        lists::menu(&more, |ui| {
            if widgets::list_row(ui, icon::STAMP, &format!("Stamp {what}"), false).clicked() {
                commands.write_message(FloatPattern(pattern.clone()));
            }
            if widgets::list_row(ui, icon::COPY, &format!("Copy {what}"), false).clicked() {
                commands.write_message(CopyPattern(from_the_origin(pattern.clone())));
            }
            if let Some(apgcode) = &self.apgcode
                && widgets::list_row(ui, icon::HASH, "Copy its code", false).clicked()
            {
                ui.copy_text(apgcode.clone());
            }
        });
    }
}

/// Paints one of the `phases`, within the bounds of them all, so that the animation does not jump about.
fn paint_phase(ui: &Ui, phases: &[Pattern], time: usize, rect: Rect) {
    let tiling = phases.first().map(|phase| phase.rule.tiling()).unwrap_or_default();
    let frames = phases.iter().filter_map(|phase| tiling.frame_of(&phase.cells));
    if let Some(frame) = frames.reduce(|all, frame| tiling.union(all, frame)) {
        drawings::paint_area(ui, &phases[time % phases.len()], frame, rect, 8.0);
    }
}
