//! Shows a card, with a progress bar and a Cancel button, for each job that the player is waiting for.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::{
    app::{
        runtime::{job::Jobs, pace::FramePacer},
        ui::{
            Gui, Stage, UiLayer,
            widgets::{self, Button},
        },
    },
    wording,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_cards.in_set(UiLayer::Overlay));
}

/// The gap below the cards, which leaves room for Life's status line and edit bar.
const BOTTOM_MARGIN: f32 = 140.0;

fn show_cards(gui: Res<Gui>, jobs: Res<Jobs>, stage: Res<Stage>, mut pace: ResMut<FramePacer>) {
    let cards = jobs.cards();
    if cards.is_empty() {
        return;
    }
    pace.request_slow_frames();
    // Keep the cards inside the stage, clear of sheets and side panels.
    let (window, egui::Rect { min, max }) = (gui.content_rect(), stage.egui_rect(&gui));
    let bottom = egui::pos2(
        f32::midpoint(min.x, max.x),
        (window.bottom() - BOTTOM_MARGIN).min(max.y - 8.0).max(min.y + 80.0),
    );
    egui::Area::new("jobs".into()).pivot(egui::Align2::CENTER_BOTTOM).fixed_pos(bottom).show(&gui, |ui| {
        for card in cards {
            egui::Frame::popup(ui.style()).inner_margin(14).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.vertical(|ui| {
                        ui.set_width((max.x - min.x - 130.0).clamp(70.0, 340.0));
                        ui.add(egui::Label::new(wording::one_line(&card.description)).truncate());
                        widgets::progress_bar(ui, &card.progress);
                    });
                    if Button::new("", "Cancel").show(ui).clicked() {
                        card.progress.cancel();
                    }
                });
            });
        }
    });
}
