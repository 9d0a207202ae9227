//! One card of the hunt's gallery: an object or a soup, with a menu to stamp or copy it.

use bevy::prelude::Commands;
use bevy_egui::egui::{
    CursorIcon, FontId, Rect, RichText, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, pos2, text::LayoutJob,
};

use crate::{
    app::{
        screens::life::{
            editing::{CopyPattern, FloatPattern, from_the_origin},
            hunt::OpenSoup,
        },
        ui::{
            Device, Palette, drawings, lists,
            widgets::{self, Button, ButtonStyle, icon},
        },
    },
    life::{Pattern, analysis::hunt::Recipe},
};

/// The room under the picture, for a title of two lines and the detail.
const TEXT_HEIGHT: f32 = 58.0;

pub struct FindCard {
    pub title: String,
    pub detail: String,
    /// The recipe and the number of the soup that a click opens.
    pub soup: Option<(Recipe, u64)>,
    /// The object's apgcode, or `None` on the card of a soup.
    pub apgcode: Option<String>,
}

impl FindCard {
    pub const MIN_WIDTH: f32 = 118.0;

    /// A phone in landscape gets a smaller picture, so that a whole card is in view.
    pub fn height(ui: &Ui) -> f32 {
        TEXT_HEIGHT + if Device::of(ui).is_short() { 46.0 } else { 66.0 }
    }

    pub fn key(&self) -> String {
        let soup =
            self.soup.as_ref().map(|(recipe, soup)| format!("Soup {soup} of the seed {:.60}", recipe.seed));
        self.apgcode.clone().or(soup).unwrap_or_default()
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
        let picture = rect.shrink(4.0).with_max_y(rect.bottom() - TEXT_HEIGHT);
        ui.painter().rect_filled(picture, 6, palette.canvas);
        paint_phase(ui, phases, time, picture.shrink(5.0).with_max_x(side.left() + 4.0));
        let mut at = pos2(picture.left() + 2.0, picture.bottom() + 3.0);
        for (text, max_rows, colour) in
            [(&self.title, 2, palette.text), (&self.detail, 1, palette.faint_text)]
        {
            let mut job = LayoutJob::simple(
                text.clone(),
                FontId::proportional(13.0),
                colour,
                rect.right() - 2.0 - at.x,
            );
            job.wrap.max_rows = max_rows;
            let lines = ui.painter().layout_job(job);
            ui.painter().galley(at, lines.clone(), colour);
            at.y += lines.size().y + 1.0;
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
        let side = side.translate([-2.0, 4.0].into()).with_min_x(side.left());
        self.menu(&mut ui.new_child(UiBuilder::new().id_salt(&key).max_rect(side)), phases.first(), commands);
    }

    fn menu(&self, ui: &mut Ui, pattern: Option<&Pattern>, commands: &mut Commands) {
        let name = format!("Stamp or copy: {}", self.title);
        let more = Button::icon_only(icon::DOTS_THREE, &name).look(ButtonStyle::Faint).show(ui);
        let what = if self.apgcode.is_some() { "it" } else { "the soup" };
        lists::menu(&more, |ui| {
            if let Some(pattern) = pattern {
                if widgets::list_row(ui, icon::STAMP, &format!("Stamp {what}"), false).clicked() {
                    commands.write_message(FloatPattern(pattern.clone()));
                }
                if widgets::list_row(ui, icon::COPY, &format!("Copy {what}"), false).clicked() {
                    commands.write_message(CopyPattern(from_the_origin(pattern.clone())));
                }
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
