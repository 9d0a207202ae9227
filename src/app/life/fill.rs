//! The dialog for a random fill.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    LifeCommand,
    bench::{Bench, Edit},
    document::Document,
};
use crate::{
    app::{
        screen::Dialog,
        ui::{Gui, Layer, Palette, dialog, widgets},
    },
    life::soup::{Soup, Symmetry},
    wording::grouped,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, ask.in_set(Layer::Overlay));
}

/// Kept from one fill to the next.
struct Recipe {
    percent: u8,
    symmetry: Symmetry,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { percent: 40, symmetry: Symmetry::None }
    }
}

fn ask(
    gui: Res<Gui>,
    bench: Res<Bench>,
    document: Document,
    mut open: ResMut<Dialog>,
    mut recipe: Local<Recipe>,
    mut draft: Local<Option<String>>,
    mut commands: MessageWriter<LifeCommand>,
) {
    let Some(text) = open.draft(Dialog::Fill, &mut draft, || rand::random_range(0..1_000_000).to_string())
    else {
        return;
    };
    let area = bench.area_to_fill(&document);
    let fits = u128::from(area.width) * u128::from(area.height) <= Soup::MOST_CELLS;
    let read = |text: &str| text.trim().parse::<u64>().ok();
    let seed = dialog::ask(&gui, &mut open, "Random fill", 420.0, |ui| {
        let place =
            if bench.area_in(&document).is_some() { "the selection" } else { "the middle of the view" };
        ui.weak(format!("Replaces {} × {} cells in {place}.", grouped(area.width), grouped(area.height)));
        widgets::caption(ui, &format!("Density: {}%", recipe.percent));
        widgets::slider(ui, "Density", &mut recipe.percent, 1..=100, ui.available_width());
        widgets::caption(ui, "Symmetry");
        for row in [
            [(Symmetry::None, "None"), (Symmetry::Mirror, "Mirror"), (Symmetry::TwoMirrors, "Two mirrors")],
            [
                (Symmetry::HalfTurn, "Half turn"),
                (Symmetry::QuarterTurn, "Quarter turn"),
                (Symmetry::Kaleidoscope, "Kaleidoscope"),
            ],
        ] {
            widgets::choice(ui, &mut recipe.symmetry, &row);
        }
        widgets::caption(ui, "Seed");
        let seed = dialog::entry(ui, "Seed", "Fill", text, |text| read(text).filter(|_| fits));
        let error = Palette::of(ui).error;
        match read(text) {
            _ if !fits => {
                ui.colored_label(error, format!("At most {} cells can be filled.", grouped(Soup::MOST_CELLS)))
            }
            None => ui.colored_label(error, "A seed is a whole number."),
            Some(_) => ui.label(egui::RichText::new("The same seed gives the same cells.").weak()),
        };
        seed
    });
    let soup =
        seed.map(|seed| Soup { density: f64::from(recipe.percent) / 100.0, seed, symmetry: recipe.symmetry });
    commands.write_batch(soup.map(|soup| LifeCommand::Edit(Edit::Fill(soup))));
}
