//! What can be done with the tools, and the keys for it.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::tool::Tool;
use crate::{
    app::ui::keys::{Binding, Bound, Chord},
    life::{Cell, Orientation, Pattern, soup::Soup},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum EditCommand {
    Choose(Tool),
    /// To draw with.
    ChooseState(u8),
    Press(Tool, Cell),
    /// The pointer has moved, with the button down or not.
    Move(Cell),
    Release,
    SelectObject(Cell),
    SelectAll,
    Delete,
    Reorient(Orientation),
    AskFill,
    Fill(Soup),
    /// Takes a pattern from the library in hand.
    Stamp(&'static str),
    /// Opens the floating cells in place of the pattern.
    OpenFloating,
    /// Puts down what is floating, or else uses the tool at the keyboard's cursor.
    Enter,
    /// Moves the keyboard's cursor, or else what is in hand, or else the view.
    Arrow(i64, i64),
    /// Takes back a drag, and drops what is in hand.
    LetGo,
    /// The same and puts the cursor away, unless `Esc` has a job to cancel first.
    Escape,
}

/// Takes this pattern in hand, to be put down with a click.
#[derive(Message, Clone)]
pub struct Float(pub Pattern);

impl EditCommand {
    pub const TURN: Self = Self::Reorient(Orientation::TURN_CLOCKWISE);
    pub const FLIP_ACROSS: Self = Self::Reorient(Orientation::FLIP_ACROSS);
    pub const FLIP_DOWN: Self = Self::Reorient(Orientation::FLIP_DOWN);
}

const ARROWS: &str = "Pan, or move";

impl Bound for EditCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Key(Key::ArrowLeft)], Self::Arrow(-1, 0), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::ArrowRight)], Self::Arrow(1, 0), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::ArrowUp)], Self::Arrow(0, -1), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::ArrowDown)], Self::Arrow(0, 1), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::D)], Self::Choose(Tool::Pencil), "Draw"),
        Binding::new(&[Chord::Key(Key::U)], Self::Choose(Tool::Line), "Draw a line"),
        Binding::new(&[Chord::Key(Key::E)], Self::Choose(Tool::Eraser), "Erase"),
        Binding::new(&[Chord::Key(Key::V)], Self::Choose(Tool::Select), "Select"),
        Binding::new(&[Chord::Key(Key::H)], Self::Choose(Tool::Pan), "Pan with the left button"),
        Binding::new(&[Chord::Key(Key::W)], Self::Choose(Tool::Why), "Why does a cell live or die?"),
        Binding::new(&[Chord::Key(Key::Enter)], Self::Enter, "Show the cursor, or click there"),
        Binding::new(&[Chord::Key(Key::Escape)], Self::Escape, "Let go, or stop waiting"),
        Binding::new(&[Chord::Ctrl(Key::A)], Self::SelectAll, "Select all"),
        Binding::new(
            &[Chord::Key(Key::Delete), Chord::Key(Key::Backspace)],
            Self::Delete,
            "Delete the selection",
        ),
        Binding::new(&[Chord::Key(Key::T)], Self::TURN, "Turn clockwise"),
        Binding::new(&[Chord::Key(Key::X)], Self::FLIP_ACROSS, "Flip left to right"),
        Binding::new(&[Chord::Key(Key::Y)], Self::FLIP_DOWN, "Flip top to bottom"),
        Binding::new(&[Chord::Ctrl(Key::R)], Self::AskFill, "Random fill…"),
    ];

    fn by_key(self) -> Self {
        if self == Self::LetGo { Self::Escape } else { self }
    }
}
