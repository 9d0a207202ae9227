//! The tool that puts a label on the canvas, or changes one.

use bevy_egui::egui::Key;

use super::{ClickAction, InHand, Press, Situation, Tool, ToolInfo};
use crate::app::ui::{keys::Chord, widgets::icon};

pub struct Label;

impl Tool for Label {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            id: "add-a-label",
            keys: &[Chord::Shift(Key::E)],
            label: "Add a label",
            button: (icon::TEXT_T, "Label"),
            is_extra: true,
            ..ToolInfo::default()
        }
    }

    fn press(&self, press: Press) -> InHand {
        InHand::Click(ClickAction::Label, press.cell)
    }

    fn advice(&self, situation: &Situation) -> Option<&'static str> {
        (!situation.is_zoomed_out).then_some("Click to add a label, or to change one")
    }
}
