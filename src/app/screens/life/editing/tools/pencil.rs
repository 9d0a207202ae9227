//! The pencil, which draws freehand.

use bevy_egui::egui::Key;

use super::{InHand, Press, Situation, Tool, ToolInfo};
use crate::app::ui::{keys::Chord, widgets::icon};

pub struct Pencil;

impl Tool for Pencil {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            id: "draw",
            keys: &[Chord::Key(Key::D)],
            label: "Draw",
            button: (icon::PENCIL_SIMPLE, "Draw"),
            uses_state: true,
            ..ToolInfo::default()
        }
    }

    /// A stroke erases instead if it starts on a cell that is already in the chosen state.
    fn press(&self, Press { cell, live, state, .. }: Press) -> InHand {
        InHand::Stroke { last: cell, state: if live.state(cell) == state { 0 } else { state }, radius: 0 }
    }

    fn advice(&self, situation: &Situation) -> Option<&'static str> {
        let warning = "Lone cells die at once. Press Pause to draw a shape";
        situation.general_advice().or(situation.has_just_drawn.then_some(warning))
    }
}
