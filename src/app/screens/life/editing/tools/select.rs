//! The tool that selects a rectangle by dragging, or an object by a double click.

use bevy_egui::egui::Key;

use super::{InHand, Press, Situation, Tool, ToolInfo};
use crate::app::ui::{keys::Chord, widgets::icon};

pub struct Select;

impl Tool for Select {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            id: "select",
            keys: &[Chord::Key(Key::V)],
            label: "Select",
            button: (icon::SELECTION, "Select"),
            has_two_ends: true,
            selects: true,
            ..ToolInfo::default()
        }
    }

    fn press(&self, press: Press) -> InHand {
        InHand::Marquee { from: press.cell, area: None }
    }

    fn advice(&self, situation: &Situation) -> Option<&'static str> {
        let how = "Drag a rectangle, or double-click an object";
        situation.general_advice().or((!situation.is_running).then_some(how))
    }
}
