//! The tool that draws a straight line from the press to the release.

use bevy_egui::egui::Key;

use super::{InHand, Press, Tool, ToolInfo};
use crate::{
    app::ui::{keys::Chord, widgets::icon},
    life::{Cell, LimitError, cell_set::CellSet, tiling::Tiling},
};

/// More cells than any screen has pixels across. Only a jump of the view could make a longer line.
const MAX_LENGTH: u64 = 20_000;

pub struct Line;

impl Tool for Line {
    fn info(&self) -> ToolInfo {
        ToolInfo {
            id: "draw-a-line",
            keys: &[Chord::Key(Key::U)],
            label: "Draw a line",
            button: (icon::LINE_SEGMENT, "Line"),
            uses_state: true,
            has_two_ends: true,
            ..ToolInfo::default()
        }
    }

    fn press(&self, Press { cell: from, tiling, .. }: Press) -> InHand {
        InHand::shape(move |to| brush_path(from, to, 0, tiling))
    }
}

/// Returns the cells that a square brush covers along a straight line, or none if the line is too long.
pub fn brush_path(from: Cell, to: Cell, radius: i64, tiling: Tiling) -> Result<CellSet, LimitError> {
    let is_short = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= MAX_LENGTH;
    let path = tiling.line(from, to).take_while(|_| is_short);
    CellSet::from_cells(path.flat_map(|centre| centre.around(radius)).filter(|cell| cell.is_within_limit()))
}
