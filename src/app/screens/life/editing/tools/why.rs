//! The Why? tool, which explains the fate of the cell that is pointed at.

use bevy_egui::egui::{CursorIcon, Key, Ui};

use super::{Situation, Tool, ToolInfo};
use crate::{
    app::ui::{CellLayout, keys::Chord, why, widgets::icon},
    life::{Cell, Pattern},
};

pub struct Why;

impl Tool for Why {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            id: "why-does-a-cell-live-or-die",
            keys: &[Chord::Key(Key::W)],
            label: "Why does a cell live or die?",
            button: (icon::HASH, "Why?"),
            shows_name: true,
            inspects: true,
            ..ToolInfo::default()
        }
    }

    fn cursor(&self, _is_dragging: bool, _is_over_selection: bool) -> CursorIcon {
        CursorIcon::Default
    }

    fn advice(&self, situation: &Situation) -> Option<&'static str> {
        Some(match situation {
            Situation { has_keyboard_cursor: true, .. } => "The arrow keys move to another cell",
            Situation { is_zoomed_out: true, .. } => "Zoom in to choose a cell",
            Situation { is_pointing: false, is_touch_screen: true, .. } => "Tap a cell to see its fate",
            Situation { is_pointing: false, .. } => "Point at a cell, or press Enter, to see its fate",
            Situation { is_empty: true, .. } => "Why? only explains. Choose the pencil to draw",
            _ => return None,
        })
    }

    fn overlay(&self, ui: &Ui, layout: &CellLayout, pattern: &Pattern, cell: Cell) {
        if pattern.rule().is_on_grid(cell) {
            why::show(ui, layout, pattern, cell);
        }
    }
}
