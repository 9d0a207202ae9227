//! The banner that offers the lessons, on the first visit to Life.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Panel, Ui};

use crate::app::{
    Screen,
    feedback::achievements::Achievements,
    screens::common::shell::ShellCommand,
    ui::{
        Device, Palette,
        widgets::{Button, ButtonStyle, control_height, icon, panel_frame},
    },
};

#[derive(SystemParam)]
pub struct LessonsOffer<'w, 's> {
    achievements: ResMut<'w, Achievements>,
    is_open: Local<'s, bool>,
}

impl LessonsOffer<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        if !self.achievements.was_offered_lessons {
            (self.achievements.was_offered_lessons, *self.is_open) = (true, true);
        }
        if !(*self.is_open && self.achievements.lessons.is_empty()) {
            return;
        }
        let margin = if Device::of(ui).is_small() { 6 } else { 16 };
        let frame = panel_frame(ui, margin, 4).fill(Palette::of(ui).chosen());
        Panel::top("lessons").frame(frame).show(ui, |ui| {
            let offer = |ui: &mut Ui| {
                let more = " Learn how it works, in lessons of a minute each.";
                ui.label(format!("New to Life?{}", if ui.available_width() > 620.0 { more } else { "" }));
                let start =
                    Button::new(icon::GRADUATION_CAP, "Start the lessons").look(ButtonStyle::Floating);
                let start = start.width(ui.available_width().clamp(1.0, 180.0));
                start.show_and_send(ui, commands, ShellCommand::Show(Screen::Learn));
            };
            let dismiss = |ui: &mut Ui| Button::icon_only(icon::X, "No lessons now").show(ui).clicked();
            let ((), is_dismissed) =
                egui::Sides::new().height(control_height(ui)).shrink_left().show(ui, offer, dismiss);
            *self.is_open = !is_dismissed;
        });
    }
}
