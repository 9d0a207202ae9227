//! The tools.

use crate::app::ui::widgets::icon;

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Draws, or erases if it starts on a cell that is in its state already.
    #[default]
    Pencil,
    Line,
    Eraser,
    Select,
    Pan,
    /// Explains the cell that is pointed at.
    Why,
}

impl Tool {
    /// In the toolbar's order, each with its icon and name.
    pub const ALL: [(Self, &str, &str); 6] = [
        (Self::Pencil, icon::PENCIL_SIMPLE, "Draw"),
        (Self::Line, icon::LINE_SEGMENT, "Line"),
        (Self::Eraser, icon::ERASER, "Erase"),
        (Self::Select, icon::SELECTION, "Select"),
        (Self::Pan, icon::HAND, "Pan"),
        (Self::Why, icon::HASH, "Why?"),
    ];
}
