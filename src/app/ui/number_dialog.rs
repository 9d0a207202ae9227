//! A dialog that asks for a number of generations.

use std::ops::RangeInclusive;

use bevy::prelude::Commands;
use bevy_egui::egui;

use super::{Palette, dialog, widgets};
use crate::{
    count,
    wording::{grouped, sentence},
};

pub struct NumberPrompt {
    pub title: &'static str,
    pub explanation: &'static str,
    pub range: RangeInclusive<u64>,
    /// Common values, each of which gets a button.
    pub usual: [u64; 5],
}

impl NumberPrompt {
    /// Draws the dialog, and returns the number once the player has chosen one. `text` is the contents of
    /// its field, and the button for `current` is highlighted.
    pub fn ask(
        &self,
        gui: &egui::Context,
        commands: &mut Commands,
        text: &mut String,
        current: u64,
    ) -> Option<u64> {
        let read = |text: &str| {
            let number = u64::try_from(count::parse(text)?).ok().filter(|number| self.range.contains(number));
            number
                .ok_or_else(|| format!("it is from {} to {}", self.range.start(), grouped(self.range.end())))
        };
        dialog::ask(gui, commands, self.title, 420.0, |ui| {
            ui.label(widgets::detail(self.explanation).weak());
            let entered = dialog::entry(ui, "Generations", "Set", text, |text| read(text).ok());
            let picked = widgets::pick(ui, &current, &self.usual.map(|number| (number, grouped(number))));
            if let (Err(mistake), false) = (read(text), text.is_empty()) {
                ui.colored_label(Palette::of(ui).error, sentence(&mistake));
            }
            entered.or(picked)
        })
    }
}
