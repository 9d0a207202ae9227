//! The tool that moves the view. It also stands in for the chosen tool under the right or middle button, and
//! when the cells are too small to point at.

use bevy_egui::egui::{CursorIcon, Key};

use super::{Tool, ToolInfo};
use crate::app::ui::{keys::Chord, widgets::icon};

pub struct Pan;

impl Tool for Pan {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            id: "pan-with-the-left-button",
            keys: &[Chord::Key(Key::H)],
            label: "Pan with the left button",
            button: (icon::HAND, "Pan"),
            pans: true,
            ..ToolInfo::default()
        }
    }

    fn cursor(&self, is_dragging: bool, _is_over_selection: bool) -> CursorIcon {
        if is_dragging { CursorIcon::Grabbing } else { CursorIcon::Grab }
    }
}
