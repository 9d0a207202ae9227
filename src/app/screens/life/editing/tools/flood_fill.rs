//! The paint bucket, which fills a connected region of cells.

use bevy_egui::egui::Key;

use super::{ClickAction, InHand, Press, Situation, Tool, ToolInfo};
use crate::app::ui::{keys::Chord, widgets::icon};

pub struct FloodFill;

impl Tool for FloodFill {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            id: "flood-fill",
            keys: &[Chord::Shift(Key::D)],
            label: "Flood fill",
            button: (icon::PAINT_BUCKET, "Flood fill"),
            is_extra: true,
            uses_state: true,
            ..ToolInfo::default()
        }
    }

    fn press(&self, press: Press) -> InHand {
        InHand::Click(ClickAction::FloodFill, press.cell)
    }

    fn advice(&self, situation: &Situation) -> Option<&'static str> {
        (!situation.is_zoomed_out).then_some("Click inside a closed shape to fill it")
    }
}
