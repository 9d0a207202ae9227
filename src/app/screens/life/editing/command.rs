//! The commands for editing, and their default keys. Each tool's key is defined with the tool.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::tools::{TOOLS, Tool};
use crate::{
    app::ui::keys::{Binding, Chord, HasShortcuts},
    life::{Bounds, Cell, Orientation, Pattern, soup::Soup},
};

#[derive(Message, Clone, Copy, PartialEq)]
pub enum EditCommand {
    ChooseTool(&'static dyn Tool),
    /// Chooses the state to draw with.
    ChooseState(u8),
    /// Chooses the state that is this many after the current one, wrapping round.
    ShiftState(i16),
    Press(&'static dyn Tool, Cell),
    /// The pointer has moved, with the button down or not.
    Move(Cell),
    Release,
    SelectObject(Cell),
    SelectAll,
    Delete,
    ClearOutside,
    Invert,
    /// Puts the selection's live cells in the state to draw with.
    Recolour,
    /// Removes the marks that History leaves where cells have been.
    ClearTrail,
    Shrink,
    AskPlace,
    /// Selects `area`, or moves floating cells to it. With `carries`, the selected cells move there too.
    SetArea {
        area: Bounds,
        carries: bool,
    },
    Reorient(Orientation),
    /// Advances or rewinds the selected or floating cells by one generation, while the rest stand still.
    ChangePhase(Direction),
    AdvanceOutside,
    NextPasteMode,
    AskFill,
    Fill(Soup),
    /// Floats the library's pattern of this name.
    Stamp(&'static str),
    /// Opens the floating cells in a tab of their own.
    OpenFloating,
    /// Puts down what is floating, or else uses the tool at the keyboard's cursor.
    Enter,
    /// Moves the keyboard's cursor, or else what is in hand, or else the view.
    Arrow(i64, i64),
    /// Cancels a drag or a slow edit, and drops the selection or the floating cells.
    LetGo,
    /// Acts as `LetGo` and also hides the keyboard's cursor. It is ignored if `Esc` has a job to cancel
    /// first.
    Escape,
}

/// A direction in time.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Forward,
    Back,
}

/// Asks for this pattern to float under the pointer, to be put down with a click.
#[derive(Message, Clone)]
pub struct FloatPattern(pub Pattern);

impl EditCommand {
    pub const TURN: Self = Self::Reorient(Orientation::TURN_CLOCKWISE);
    pub const FLIP_ACROSS: Self = Self::Reorient(Orientation::FLIP_ACROSS);
    pub const FLIP_DOWN: Self = Self::Reorient(Orientation::FLIP_DOWN);
    pub const ADVANCE: Self = Self::ChangePhase(Direction::Forward);
    pub const REWIND: Self = Self::ChangePhase(Direction::Back);
}

const ARROWS: &str = "Pan, or move";

impl HasShortcuts for EditCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("pan-or-move", &[Chord::Key(Key::ArrowLeft)], Self::Arrow(-1, 0), ARROWS).repeating(),
        Binding::new("pan-or-move", &[Chord::Key(Key::ArrowRight)], Self::Arrow(1, 0), ARROWS).repeating(),
        Binding::new("pan-or-move", &[Chord::Key(Key::ArrowUp)], Self::Arrow(0, -1), ARROWS).repeating(),
        Binding::new("pan-or-move", &[Chord::Key(Key::ArrowDown)], Self::Arrow(0, 1), ARROWS).repeating(),
        Binding::new(
            "draw-with-the-next-state",
            &[Chord::Key(Key::J)],
            Self::ShiftState(1),
            "Draw with the next state",
        ),
        Binding::new(
            "draw-with-the-state-before",
            &[Chord::Shift(Key::J)],
            Self::ShiftState(-1),
            "Draw with the state before",
        ),
        Binding::new(
            "show-the-cursor-or-click-there",
            &[Chord::Key(Key::Enter)],
            Self::Enter,
            "Show the cursor, or click there",
        ),
        Binding::new(
            "let-go-or-stop-waiting",
            &[Chord::Key(Key::Escape)],
            Self::Escape,
            "Let go, or stop waiting",
        )
        .fixed(),
        Binding::new("select-all", &[Chord::Ctrl(Key::A)], Self::SelectAll, "Select all"),
        Binding::new(
            "delete-the-selection",
            &[Chord::Key(Key::Delete), Chord::Key(Key::Backspace)],
            Self::Delete,
            "Delete the selection",
        ),
        Binding::new("turn-clockwise", &[Chord::Key(Key::T)], Self::TURN, "Turn clockwise"),
        Binding::new("flip-left-to-right", &[Chord::Key(Key::X)], Self::FLIP_ACROSS, "Flip left to right"),
        Binding::new("flip-top-to-bottom", &[Chord::Key(Key::Y)], Self::FLIP_DOWN, "Flip top to bottom"),
        Binding::new("random-fill", &[Chord::Ctrl(Key::R)], Self::AskFill, "Random fill…"),
        Binding::new(
            "advance-what-is-in-hand",
            &[Chord::Shift(Key::N)],
            Self::ADVANCE,
            "Advance the selection",
        )
        .repeating(),
        Binding::new("rewind-what-is-in-hand", &[Chord::Shift(Key::B)], Self::REWIND, "Rewind the selection")
            .repeating(),
        Binding::new(
            "advance-what-is-outside",
            &[Chord::Shift(Key::O)],
            Self::AdvanceOutside,
            "Advance what is outside",
        ),
        Binding::new("place-and-size", &[Chord::Key(Key::P)], Self::AskPlace, "Place and size…"),
        Binding::new("next-paste-mode", &[Chord::Key(Key::M)], Self::NextPasteMode, "Next paste mode"),
        Binding::new(
            "shrink-the-selection-to-fit",
            &[Chord::Shift(Key::F)],
            Self::Shrink,
            "Shrink the selection to fit",
        ),
        Binding::new("clear-outside", &[Chord::Shift(Key::Delete)], Self::ClearOutside, "Clear outside"),
        Binding::new("invert-the-selection", &[Chord::Shift(Key::V)], Self::Invert, "Invert the selection"),
        Binding::new("recolour-the-selection", &[], Self::Recolour, "Recolour to the chosen state"),
        Binding::new("clear-the-trail", &[], Self::ClearTrail, "Clear the trail"),
        Binding::new(
            "open-a-paste-by-itself",
            &[Chord::Shift(Key::P)],
            Self::OpenFloating,
            "Open a paste by itself",
        ),
    ];

    /// Inserts a binding for each tool after the four arrow keys. All of these commands exist on every
    /// platform, so none is filtered out.
    fn bindings() -> impl Iterator<Item = &'static Binding<Self>> {
        static TOOL_BINDINGS: LazyLock<Vec<Binding<EditCommand>>> = LazyLock::new(|| {
            let tools = TOOLS.iter().map(|&tool| (tool.info(), EditCommand::ChooseTool(tool)));
            tools.map(|(info, choose)| Binding::new(info.id, info.keys, choose, info.label)).collect()
        });
        let (arrows, rest) = Self::BINDINGS.split_at(4);
        arrows.iter().chain(TOOL_BINDINGS.iter()).chain(rest)
    }

    fn keyboard_equivalent(self) -> Self {
        if self == Self::LetGo { Self::Escape } else { self }
    }
}
