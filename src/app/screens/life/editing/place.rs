//! The dialog for typing the exact position and size of the selection, or the position of floating cells.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{command::EditCommand, in_hand::InHand};
use crate::{
    app::ui::{Gui, Palette, UiLayer, dialog, widgets},
    count,
    life::{Bounds, Cell},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, ask.in_set(UiLayer::Overlay));
}

const NAMES: [&str; 4] = ["Left (x)", "Top (y)", "Width", "Height"];

#[derive(Component)]
pub struct PlaceDialog {
    texts: [String; 4],
    carries_cells: bool,
    is_new: bool,
}

impl PlaceDialog {
    pub fn new(Bounds { x, y, width, height }: Bounds) -> Self {
        let texts = [x.to_string(), y.to_string(), width.to_string(), height.to_string()];
        Self { texts, carries_cells: true, is_new: true }
    }

    fn area(&self) -> Result<Bounds, &'static str> {
        let number = |text: &str| {
            let digits = text.trim().strip_prefix(['-', '−']);
            let size = i64::try_from(count::parse(digits.unwrap_or(text)).ok()?).ok()?;
            Some(if digits.is_some() { -size } else { size })
        };
        let numbers = self.texts.each_ref().map(|text| number(text));
        let [Some(x), Some(y), Some(width @ 1..), Some(height @ 1..)] = numbers else {
            return Err("Each is a whole number, and a size is at least 1.");
        };
        let area = Bounds { x, y, width: width as u64, height: height as u64 };
        let is_within = Cell::new(x, y).is_within_limit() && area.bottom_right().is_within_limit();
        is_within.then_some(area).ok_or("That reaches past the coordinate limit of ±2^62.")
    }
}

fn ask(gui: Res<Gui>, in_hand: Res<InHand>, open: Single<&mut PlaceDialog>, mut commands: Commands) {
    let open = open.into_inner().into_inner();
    let (title, rows) = if in_hand.is_floating() { ("Place", 1) } else { ("Place and size", 2) };
    let area = dialog::ask(&gui, &mut commands, title, 380.0, |ui| {
        if !ui.is_sizing_pass() && std::mem::take(&mut open.is_new) {
            widgets::select_in_field(ui, NAMES[0], open.texts[0].len());
        }
        let mut is_entered = false;
        for (names, texts) in NAMES.chunks(2).zip(open.texts.chunks_mut(2)).take(rows) {
            ui.columns(2, |columns| {
                for ((ui, name), text) in columns.iter_mut().zip(names).zip(texts) {
                    widgets::caption(ui, name);
                    let field = widgets::text_field(ui, name, text, ui.available_width());
                    is_entered |= dialog::is_entered(&field);
                }
            });
        }
        if in_hand.selected_area().is_some() {
            widgets::switch(ui, "Move the cells too", &mut open.carries_cells);
        }
        let area = open.area().map_err(|mistake| ui.colored_label(Palette::of(ui).error, mistake)).ok();
        ui.add_space(6.0);
        let is_confirmed = dialog::confirm(ui, "Set") || is_entered;
        area.filter(|_| is_confirmed)
    });
    if let Some(area) = area {
        commands.write_message(EditCommand::SetArea { area, carries: open.carries_cells });
    }
}
