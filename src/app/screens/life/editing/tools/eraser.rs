//! The eraser, which kills the cells near the pointer.

use bevy_egui::egui::Key;

use super::{InHand, Press, Tool, ToolInfo};
use crate::app::ui::{keys::Chord, widgets::icon};

/// However small the cells are, the eraser reaches about this many pixels from the pointer.
const REACH: f64 = 6.0;

pub struct Eraser;

impl Tool for Eraser {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            id: "erase",
            keys: &[Chord::Key(Key::E)],
            label: "Erase",
            button: (icon::ERASER, "Erase"),
            ..ToolInfo::default()
        }
    }

    fn press(&self, press: Press) -> InHand {
        InHand::Stroke { last: press.cell, state: 0, radius: (REACH / press.scale) as i64 }
    }
}
