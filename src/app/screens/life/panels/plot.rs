//! The inspector's plot of the population over recent generations.

use bevy_egui::egui::{self, RichText, Ui};
use egui_plot::{Line, Plot};

use crate::{
    app::{
        screens::life::analysis::PopulationLog,
        ui::{Palette, widgets::bold},
    },
    wording::roughly,
};

pub fn show(ui: &mut Ui, PopulationLog { samples, .. }: &PopulationLog) {
    let (palette, first) = (Palette::of(ui), samples.front().map_or(0, |sample| sample.0));
    let points: Vec<[f64; 2]> = samples
        .iter()
        .map(|&(generation, population)| [(generation - first) as f64, population as f64])
        .collect();
    let (low, high) =
        points.iter().fold((f64::MAX, 0.0), |(low, high), point| (point[1].min(low), point[1].max(high)));
    let range = (low < high).then(|| format!("{} to {}", roughly(low), roughly(high)));
    egui::Sides::new().show(
        ui,
        |ui| ui.label(RichText::new("Population").font(bold(13.5)).weak()),
        |ui| range.map(|range| ui.label(RichText::new(range).small().weak())),
    );
    egui::Frame::new().fill(palette.canvas).corner_radius(6).inner_margin(4).show(ui, |ui| {
        let plot = Plot::new("population").height(64.0).include_x(20.0).sense(egui::Sense::hover());
        let still = plot.allow_zoom(false).allow_scroll(false).allow_drag(false).allow_boxed_zoom(false);
        let bare = still.show_axes(false).show_grid(false).show_background(false).show_x(false).show_y(false);
        bare.show(ui, |plot| {
            plot.line(Line::new("", points).color(palette.accent).width(1.5).allow_hover(false))
        });
    });
}
