//! The population over the generations last shown.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_plot::{Line, Plot};

use super::{LiveCells, clock::Clock, document::Editor};
use crate::{
    app::{
        Phase, Screen,
        ui::{Palette, widgets::bold},
    },
    wording::roughly,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Populations>();
    app.add_systems(Update, record.in_set(Phase::Present).run_if(in_state(Screen::Life)));
}

const MOST_SAMPLES: usize = 300;

#[derive(Resource, Default)]
pub struct Populations {
    identity: u64,
    /// Generations, in order, with their populations.
    samples: VecDeque<(u128, u128)>,
}

fn record(
    mut populations: ResMut<Populations>,
    cells: Res<LiveCells>,
    editor: Res<Editor>,
    clock: Res<Clock>,
) {
    if !cells.is_changed() || clock.is_in_brief_replay() {
        return;
    }
    let Populations { identity, samples } = &mut *populations;
    if std::mem::replace(identity, editor.identity()) != editor.identity() {
        samples.clear();
    }
    samples.truncate(samples.partition_point(|&(generation, _)| generation < cells.generation()));
    samples.push_back((cells.generation(), cells.len()));
    samples.drain(..samples.len().saturating_sub(MOST_SAMPLES));
}

pub fn show(ui: &mut Ui, Populations { samples, .. }: &Populations) {
    let (palette, first) = (Palette::of(ui), samples.front().map_or(0, |sample| sample.0));
    let points: Vec<[f64; 2]> = samples
        .iter()
        .map(|&(generation, population)| [(generation - first) as f64, population as f64])
        .collect();
    let (low, high) =
        points.iter().fold((f64::MAX, 0.0), |(low, high), point| (point[1].min(low), point[1].max(high)));
    egui::Sides::new().show(
        ui,
        |ui| ui.label(RichText::new("Population").font(bold(13.5)).weak()),
        |ui| {
            (low < high).then(|| {
                ui.label(RichText::new(format!("{} to {}", roughly(low), roughly(high))).small().weak())
            })
        },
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
