//! The row of states to draw with, for a rule that has more than two.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Panel, Ui};

use crate::app::{
    screens::life::{
        editing::{CanvasPointer, EditCommand},
        simulation::LiveCells,
    },
    ui::{
        Palette,
        widgets::{self, Button, ButtonStyle, icon, panel_frame},
    },
};

/// With more states than `MAX_NAMED_STATES`, or a name longer than `MAX_NAME_LENGTH`, a button shows only its
/// number.
const MAX_NAMED_STATES: u16 = 7;
const MAX_NAME_LENGTH: usize = 16;

#[derive(SystemParam)]
pub struct StateBar<'w> {
    cells: Res<'w, LiveCells>,
    pointer: Res<'w, CanvasPointer>,
}

pub fn show(ui: &mut Ui, bar: &StateBar, commands: &mut Commands) {
    let family = bar.cells.rule().family;
    let (count, colours) = (family.runnable_states(), Palette::of(ui).state_palette(family));
    if count == 2 {
        return;
    }
    Panel::top("states").frame(panel_frame(ui, 10, 4)).show(ui, |ui| {
        widgets::scrolling_row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if family.has_marks() {
                Button::icon_only(icon::BROOM, "Clear the trail").show_and_send(
                    ui,
                    commands,
                    EditCommand::ClearTrail,
                );
            }
            for state in 1..=(count - 1) as u8 {
                let name = family
                    .state_name(state)
                    .filter(|name| count <= MAX_NAMED_STATES && name.len() <= MAX_NAME_LENGTH);
                let label = name.map_or_else(|| state.to_string(), |name| format!("{state} {name}"));
                let button =
                    Button::new("", &label).swatch(colours[usize::from(state)]).look(ButtonStyle::Quiet);
                let button = button.chosen(state == bar.pointer.state_under(family));
                button.show_and_send(ui, commands, EditCommand::ChooseState(state)).on_hover_ui(|ui| {
                    ui.label(family.describe_state(state));
                });
            }
        });
    });
}
