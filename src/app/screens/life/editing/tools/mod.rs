//! The tools on the toolbar, which decide what the left button does on the canvas.
//!
//! To add a tool, implement [`Tool`] in a new file here, declare its module, and list it in [`TOOLS`]. That
//! gives it a button, a key, and a line in the help and the list of commands. `line.rs` is a short example.

mod eraser;
mod flood_fill;
mod label;
mod line;
mod pan;
mod pencil;
mod select;
mod why;

use bevy_egui::egui::{CursorIcon, Ui};

pub use self::{flood_fill::FloodFill, label::Label};
pub(super) use self::{line::brush_path, pan::Pan, pencil::Pencil};
use super::in_hand::{ClickAction, InHand};
use crate::{
    app::ui::{CellLayout, keys::Chord},
    life::{Cell, Pattern, cell_set::CellSet, tiling::Tiling},
};

/// Every tool, in the order of the toolbar and the help.
pub const TOOLS: &[&dyn Tool] =
    &[&Pencil, &line::Line, &eraser::Eraser, &select::Select, &Pan, &why::Why, &FloodFill, &Label];

/// A tool has no state of its own, and never changes the cells itself. It returns a drag, and the editor
/// carries that out, which takes care of Undo, `Esc`, bounded grids, fingers and the keyboard's cursor.
pub trait Tool: Sync {
    fn info(&self) -> ToolInfo;

    /// Returns the drag that a press begins, which decides what moving and releasing do: see
    /// [`InHand::Stroke`] and [`InHand::shape`]. It is not called for a press on the selection, which picks
    /// that up, or while cells are floating, which puts them down.
    fn press(&self, _press: Press) -> InHand {
        InHand::Nothing
    }

    /// Returns the mouse cursor to show over the canvas.
    fn cursor(&self, _is_dragging: bool, is_over_selection: bool) -> CursorIcon {
        if is_over_selection { CursorIcon::Move } else { CursorIcon::Crosshair }
    }

    /// Returns a hint to show at the foot of the canvas.
    fn advice(&self, situation: &Situation) -> Option<&'static str> {
        situation.general_advice()
    }

    /// Draws over the canvas while the player points at `cell`.
    fn overlay(&self, _ui: &Ui, _layout: &CellLayout, _pattern: &Pattern, _cell: Cell) {}
}

/// How a tool is presented, and how the pointer and the keyboard should treat it.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is independent of the others")]
pub struct ToolInfo {
    /// The id of the command that chooses the tool. `keys.json` stores it, so it must never change.
    pub id: &'static str,
    /// The default keys of that command.
    pub keys: &'static [Chord],
    /// The text in the help and the list of commands.
    pub label: &'static str,
    /// The icon and the name of the toolbar's button.
    pub button: (&'static str, &'static str),
    /// Whether the tool is left off the toolbar until it is chosen, from the File menu or by its key.
    pub is_extra: bool,
    /// Whether the button shows its name beside the icon, where the toolbar has room.
    pub shows_name: bool,
    /// Whether it draws in the chosen state. With any other tool, choosing a state switches to the pencil.
    pub uses_state: bool,
    /// Whether the keyboard's cursor needs `Enter` at each end of a drag. Otherwise one `Enter` is a click.
    pub has_two_ends: bool,
    /// Whether a double click selects an object. Only such a tool works on cells smaller than a pixel.
    pub selects: bool,
    /// Whether the tool does nothing but move the view.
    pub pans: bool,
    /// Whether the tool only shows something about a cell. Dragging then pans, and a tapped cell stays
    /// pointed at after the finger is lifted.
    pub inspects: bool,
}

/// What a tool is told when the button goes down.
pub struct Press<'a> {
    pub cell: Cell,
    pub live: &'a CellSet,
    /// The state that the player has chosen to draw with.
    pub state: u8,
    /// The zoom, in pixels per cell.
    pub scale: f64,
    pub tiling: Tiling,
}

/// The facts that a tool's advice can depend on.
#[expect(clippy::struct_excessive_bools, reason = "each is independent of the others")]
pub struct Situation {
    pub has_keyboard_cursor: bool,
    /// Whether a drag has been started from the keyboard, and is waiting for its other end.
    pub is_mid_drag: bool,
    /// Whether the mouse, a finger or the keyboard's cursor is on a cell.
    pub is_pointing: bool,
    pub is_touch_screen: bool,
    /// Whether the cells are too small for this tool, so that dragging pans instead.
    pub is_zoomed_out: bool,
    pub is_empty: bool,
    pub is_running: bool,
    /// Whether this tool has changed the pattern in the last few seconds, while it was running.
    pub has_just_drawn: bool,
}

impl Situation {
    /// Returns the advice that suits any tool that edits.
    fn general_advice(&self) -> Option<&'static str> {
        Some(match (self.has_keyboard_cursor, self.is_empty) {
            (true, _) if self.is_mid_drag => "Move to the other end, and press Enter",
            (true, _) => "The arrow keys move, and Enter uses the tool",
            (_, true) if self.is_running => "Press Pause, and draw some cells",
            (_, true) => "Draw some cells, then press Play",
            _ => return None,
        })
    }
}

impl PartialEq for dyn Tool {
    fn eq(&self, other: &Self) -> bool {
        self.info().id == other.info().id
    }
}
