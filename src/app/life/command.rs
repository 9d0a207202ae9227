//! What a player can do to the pattern and the view, and the keys for it.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{bench::Edit, pointer::Tool, speed::Speed};
use crate::{
    app::{
        screen::Dialog,
        ui::keys::{Binding, Bound, Chord},
    },
    life::{Orientation, Rule},
};

/// Positions are in logical pixels from the middle of the stage.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum LifeCommand {
    PlayOrPause,
    Step,
    StepBack,
    Reset,
    Ask(Dialog),
    GoTo(u128),
    Clear,
    RandomSoup,
    OpenFromLibrary(&'static str),
    Stamp(&'static str),
    /// Opens the cells in hand in place of the pattern.
    OpenHeld,
    SetRule(Rule),
    Undo,
    /// Back to the pattern with this identity.
    UndoTo(u64),
    Redo,
    SetSpeed(Speed),
    Faster,
    Slower,
    Choose(Tool),
    Edit(Edit),
    /// Lets go of the last thing taken in hand, or gives up on what is being waited for.
    Cancel,
    LetGo,
    GiveUp(Wait),
    /// Puts down what is in hand, or else uses the tool at the keyboard's cursor.
    Enter,
    /// Moves what is in hand or selected, or else the keyboard's cursor, or else the view.
    Arrow(i8, i8),
    Pan(Vec2),
    Zoom(f64, Vec2),
    Fit,
    /// Of the selection if there is one, unless it is of the `whole`.
    Study {
        census: bool,
        whole: bool,
    },
    ToggleFollowing,
    ToggleAges,
    ToggleLibrary,
    SearchLibrary,
    ToggleInspector,
}

/// What can be waited for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Journey,
    Load,
    Export,
    Study,
}

impl LifeCommand {
    pub const IDENTIFY: Self = Self::Study { census: false, whole: false };
    pub const CENSUS: Self = Self::Study { census: true, whole: false };
    pub const TURN: Self = Self::Edit(Edit::Reorient(Orientation::TURN_CLOCKWISE));
    pub const FLIP_ACROSS: Self = Self::Edit(Edit::Reorient(Orientation::FLIP_ACROSS));
    pub const FLIP_DOWN: Self = Self::Edit(Edit::Reorient(Orientation::FLIP_DOWN));
    pub const ZOOM_IN: Self = Self::Zoom(2.0, Vec2::ZERO);
    pub const ZOOM_OUT: Self = Self::Zoom(0.5, Vec2::ZERO);
}

const ARROWS: &str = "Pan, or move";

impl Bound for LifeCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Key(Key::Space)], Self::PlayOrPause, "Play or pause"),
        Binding::new(&[Chord::Key(Key::N)], Self::Step, "Next generation").repeating(),
        Binding::new(&[Chord::Key(Key::B)], Self::StepBack, "Previous generation").repeating(),
        Binding::new(&[Chord::Key(Key::R)], Self::Reset, "Reset to the start"),
        Binding::new(&[Chord::Key(Key::G)], Self::Ask(Dialog::GoTo), "Go to generation"),
        Binding::new(&[Chord::Key(Key::CloseBracket)], Self::Faster, "Faster").repeating(),
        Binding::new(&[Chord::Key(Key::OpenBracket)], Self::Slower, "Slower").repeating(),
        Binding::new(&[Chord::Key(Key::S)], Self::RandomSoup, "Random soup"),
        Binding::new(&[Chord::Key(Key::C)], Self::Clear, "Clear"),
        Binding::new(&[Chord::Ctrl(Key::Z)], Self::Undo, "Undo").repeating(),
        Binding::new(&[Chord::Ctrl(Key::Y), Chord::CtrlShift(Key::Z)], Self::Redo, "Redo").repeating(),
        Binding::new(&[Chord::Key(Key::Escape)], Self::Cancel, "Let go, or stop waiting"),
        Binding::new(&[Chord::Key(Key::D)], Self::Choose(Tool::Pencil), "Draw"),
        Binding::new(&[Chord::Key(Key::U)], Self::Choose(Tool::Line), "Draw a line"),
        Binding::new(&[Chord::Key(Key::E)], Self::Choose(Tool::Eraser), "Erase"),
        Binding::new(&[Chord::Key(Key::V)], Self::Choose(Tool::Select), "Select"),
        Binding::new(&[Chord::Key(Key::H)], Self::Choose(Tool::Pan), "Pan with the left button"),
        Binding::new(&[Chord::Key(Key::W)], Self::Choose(Tool::Why), "Why does a cell live or die?"),
        Binding::new(&[Chord::Ctrl(Key::A)], Self::Edit(Edit::SelectAll), "Select all"),
        Binding::new(&[Chord::Key(Key::Delete)], Self::Edit(Edit::Delete), "Delete the selection"),
        Binding::new(&[Chord::Key(Key::T)], Self::TURN, "Turn clockwise"),
        Binding::new(&[Chord::Key(Key::X)], Self::FLIP_ACROSS, "Flip left to right"),
        Binding::new(&[Chord::Key(Key::Y)], Self::FLIP_DOWN, "Flip top to bottom"),
        Binding::new(&[Chord::Key(Key::Enter)], Self::Enter, "Show the cursor, or click there"),
        Binding::new(&[Chord::Ctrl(Key::R)], Self::Ask(Dialog::Fill), "Random fill…"),
        Binding::new(&[Chord::Key(Key::Q)], Self::IDENTIFY, "Identify"),
        Binding::new(&[Chord::Key(Key::K)], Self::CENSUS, "Census"),
        Binding::new(&[Chord::Key(Key::O)], Self::ToggleFollowing, "Follow"),
        Binding::new(&[Chord::Key(Key::A)], Self::ToggleAges, "Colour by age"),
        Binding::new(&[Chord::Key(Key::ArrowLeft)], Self::Arrow(-1, 0), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::ArrowRight)], Self::Arrow(1, 0), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::ArrowUp)], Self::Arrow(0, -1), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::ArrowDown)], Self::Arrow(0, 1), ARROWS).repeating(),
        Binding::new(&[Chord::Key(Key::Plus), Chord::Key(Key::Equals)], Self::ZOOM_IN, "Zoom in").repeating(),
        Binding::new(&[Chord::Key(Key::Minus)], Self::ZOOM_OUT, "Zoom out").repeating(),
        Binding::new(&[Chord::Key(Key::F)], Self::Fit, "Fit the pattern"),
        Binding::new(&[Chord::Key(Key::L)], Self::ToggleLibrary, "Library"),
        Binding::new(&[Chord::Ctrl(Key::F)], Self::SearchLibrary, "Search the library"),
        Binding::new(&[Chord::Key(Key::I)], Self::ToggleInspector, "Inspector"),
    ];

    fn by_key(self) -> Self {
        if self == Self::LetGo { Self::Cancel } else { self }
    }
}
