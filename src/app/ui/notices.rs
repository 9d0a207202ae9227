//! Errors, in words, in the window. One stays until it is dismissed.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui, Layer, Palette,
    widgets::{self, Button, icon},
};
use crate::wording;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.add_systems(EguiPrimaryContextPass, show_notice.in_set(Layer::Overlay));
}

#[derive(Resource, Default)]
pub struct Notices {
    /// The last one is showing.
    unread: Vec<String>,
}

impl Notices {
    pub fn report(&mut self, message: &str) {
        let message = wording::one_line(message);
        self.unread.retain(|other| *other != message);
        self.unread.push(message);
    }

    /// Tells whether there was one to dismiss.
    pub fn dismiss(&mut self) -> bool {
        self.unread.pop().is_some()
    }
}

fn show_notice(gui: Res<Gui>, mut notices: ResMut<Notices>) {
    let Some(message) = notices.unread.last().cloned() else { return };
    let area = egui::Area::new("notice".into()).anchor(egui::Align2::CENTER_TOP, [0.0, 72.0]);
    area.order(egui::Order::Foreground).show(&gui, |ui| {
        let error = Palette::of(ui).error;
        egui::Frame::popup(ui.style()).stroke((1.5, error)).inner_margin(12).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_min_height(widgets::CONTROL_HEIGHT);
                ui.label(egui::RichText::new(icon::WARNING).font(widgets::icons(24.0)).color(error));
                ui.scope(|ui| {
                    ui.set_max_width((gui.content_rect().width() - 160.0).clamp(1.0, 480.0));
                    ui.add(egui::Label::new(message).wrap());
                });
                if Button::icon_only(icon::X, "Dismiss").show(ui).clicked() {
                    notices.dismiss();
                }
            });
        });
    });
}
