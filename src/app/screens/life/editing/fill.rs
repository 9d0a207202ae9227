//! The dialog for a random fill.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{command::EditCommand, in_hand::InHand};
use crate::{
    app::{
        screens::life::document::Viewpoint,
        ui::{Gui, Palette, UiLayer, dialog, widgets},
    },
    life::{
        Bounds,
        soup::{FillSymmetry, Soup},
    },
    wording::grouped,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, ask.in_set(UiLayer::Overlay));
}

/// The dialog's choices, which are remembered from one fill to the next.
struct FillOptions {
    percent: u8,
    symmetry: FillSymmetry,
}

impl Default for FillOptions {
    fn default() -> Self {
        Self { percent: 40, symmetry: FillSymmetry::None }
    }
}

/// The open dialog, with the text in its Seed field.
#[derive(Component)]
pub struct FillDialog(String);

impl FillDialog {
    pub fn with_new_seed() -> Self {
        Self(rand::random_range(0..1_000_000).to_string())
    }
}

/// Returns the area to fill: the selection, or else a square in the middle of the view.
pub fn area(in_hand: &InHand, viewpoint: &Viewpoint) -> Bounds {
    let middle = viewpoint.view.cell_at(Vec2::ZERO);
    in_hand.selected_area().unwrap_or(Bounds { x: middle.x - 16, y: middle.y - 16, width: 32, height: 32 })
}

fn ask(
    gui: Res<Gui>,
    in_hand: Res<InHand>,
    viewpoint: Res<Viewpoint>,
    mut open: Single<&mut FillDialog>,
    mut options: Local<FillOptions>,
    mut commands: Commands,
) {
    let (text, area) = (&mut open.0, area(&in_hand, &viewpoint));
    let fits = u128::from(area.width) * u128::from(area.height) <= Soup::MAX_CELLS;
    let read = |text: &str| text.trim().parse::<u64>().ok();
    let seed = dialog::ask(&gui, &mut commands, "Random fill", 420.0, |ui| {
        let place =
            if in_hand.selected_area().is_some() { "the selection" } else { "the middle of the view" };
        ui.weak(format!("Replaces {} × {} cells in {place}.", grouped(area.width), grouped(area.height)));
        widgets::caption(ui, &format!("Density: {}%", options.percent));
        widgets::slider(ui, "Density", &mut options.percent, 1..=100, ui.available_width());
        widgets::caption(ui, "Symmetry");
        let symmetries = [
            (FillSymmetry::None, "None"),
            (FillSymmetry::Mirror, "Mirror"),
            (FillSymmetry::TwoMirrors, "Two mirrors"),
            (FillSymmetry::HalfTurn, "Half turn"),
            (FillSymmetry::QuarterTurn, "Quarter turn"),
            (FillSymmetry::Kaleidoscope, "Kaleidoscope"),
        ];
        for row in symmetries.chunks(if ui.available_width() < 400.0 { 2 } else { 3 }) {
            widgets::choice(ui, &mut options.symmetry, row);
        }
        widgets::caption(ui, "Seed");
        let seed = dialog::entry(ui, "Seed", "Fill", text, |text| read(text).filter(|_| fits));
        let error = Palette::of(ui).error;
        match read(text) {
            _ if !fits => {
                ui.colored_label(error, format!("At most {} cells can be filled.", grouped(Soup::MAX_CELLS)))
            }
            None => ui.colored_label(error, "A seed is a whole number."),
            Some(_) => ui.weak("The same seed gives the same cells."),
        };
        seed
    });
    if let Some(seed) = seed {
        let density = f64::from(options.percent) / 100.0;
        commands.write_message(EditCommand::Fill(Soup { density, seed, symmetry: options.symmetry }));
    }
}
