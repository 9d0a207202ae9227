//! Everything a player can do in Life, and the one system that does it.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    clock::Clock,
    document::{Document, Editor},
    loading::Loading,
    panels::Panels,
    pointer::{Hand, Tool},
    speed::Speed,
};
use crate::{
    app::{
        Phase, Screen,
        screen::{Dialog, InHand},
        ui::{
            Notices,
            keys::{self, Binding, Bound, Chord},
        },
    },
    life::{LimitError, Pattern, Rule, library, rule::Grid},
};

pub fn plugin(app: &mut App) {
    app.add_message::<LifeCommand>();
    app.add_systems(
        Update,
        (
            keys::translate_on::<LifeCommand>(Screen::Life).in_set(Phase::Input),
            apply_commands.in_set(Phase::Apply).run_if(on_message::<LifeCommand>),
            report_in_hand.in_set(Phase::Present),
        ),
    );
    app.add_systems(OnExit(Screen::Life), |mut document: Document| document.end_stroke());
}

/// Positions are in logical pixels from the middle of the stage.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum LifeCommand {
    PlayOrPause,
    Step,
    Reset,
    AskWhereTo,
    GoTo(u128),
    Clear,
    RandomSoup,
    OpenFromLibrary(&'static str),
    SetRule(Rule),
    Undo,
    Redo,
    SetSpeed(Speed),
    Faster,
    Slower,
    Choose(Tool),
    BeginStroke(Vec2),
    ExtendStroke(Vec2),
    EndStroke,
    /// Takes back the stroke being drawn, or gives up on the file being opened or on a journey.
    Cancel,
    Pan(Vec2),
    Zoom(f64, Vec2),
    Fit,
    ToggleLibrary,
    ToggleInspector,
}

impl LifeCommand {
    pub const ZOOM_IN: Self = Self::Zoom(2.0, Vec2::ZERO);
    pub const ZOOM_OUT: Self = Self::Zoom(0.5, Vec2::ZERO);
}

const NUDGE: f32 = 80.0;

impl Bound for LifeCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Key(Key::Space)], Self::PlayOrPause, "Play or pause"),
        Binding::new(&[Chord::Key(Key::N)], Self::Step, "Next generation").repeating(),
        Binding::new(&[Chord::Key(Key::R)], Self::Reset, "Reset to the start"),
        Binding::new(&[Chord::Key(Key::G)], Self::AskWhereTo, "Go to generation"),
        Binding::new(&[Chord::Key(Key::CloseBracket)], Self::Faster, "Faster").repeating(),
        Binding::new(&[Chord::Key(Key::OpenBracket)], Self::Slower, "Slower").repeating(),
        Binding::new(&[Chord::Key(Key::S)], Self::RandomSoup, "Random soup"),
        Binding::new(&[Chord::Key(Key::C)], Self::Clear, "Clear"),
        Binding::new(&[Chord::Ctrl(Key::Z)], Self::Undo, "Undo").repeating(),
        Binding::new(&[Chord::Ctrl(Key::Y), Chord::CtrlShift(Key::Z)], Self::Redo, "Redo").repeating(),
        Binding::new(&[Chord::Key(Key::Escape)], Self::Cancel, "Cancel a stroke or a wait"),
        Binding::new(&[Chord::Key(Key::D)], Self::Choose(Tool::Pencil), "Draw"),
        Binding::new(&[Chord::Key(Key::E)], Self::Choose(Tool::Eraser), "Erase"),
        Binding::new(&[Chord::Key(Key::H)], Self::Choose(Tool::Pan), "Pan with the left button"),
        Binding::new(&[Chord::Key(Key::ArrowLeft)], Self::Pan(Vec2::new(NUDGE, 0.0)), "Pan").repeating(),
        Binding::new(&[Chord::Key(Key::ArrowRight)], Self::Pan(Vec2::new(-NUDGE, 0.0)), "Pan").repeating(),
        Binding::new(&[Chord::Key(Key::ArrowUp)], Self::Pan(Vec2::new(0.0, NUDGE)), "Pan").repeating(),
        Binding::new(&[Chord::Key(Key::ArrowDown)], Self::Pan(Vec2::new(0.0, -NUDGE)), "Pan").repeating(),
        Binding::new(&[Chord::Key(Key::Plus), Chord::Key(Key::Equals)], Self::ZOOM_IN, "Zoom in").repeating(),
        Binding::new(&[Chord::Key(Key::Minus)], Self::ZOOM_OUT, "Zoom out").repeating(),
        Binding::new(&[Chord::Key(Key::F)], Self::Fit, "Fit the pattern"),
        Binding::new(&[Chord::Key(Key::L)], Self::ToggleLibrary, "Library"),
        Binding::new(&[Chord::Key(Key::I)], Self::ToggleInspector, "Inspector"),
    ];
}

fn apply_commands(
    mut commands: MessageReader<LifeCommand>,
    mut document: Document,
    mut hand: ResMut<Hand>,
    mut panels: ResMut<Panels>,
    mut loading: ResMut<Loading>,
    mut notices: ResMut<Notices>,
    mut dialog: ResMut<Dialog>,
) {
    for &command in commands.read() {
        if let Err(error) =
            apply(command, &mut document, &mut hand, &mut panels, &mut loading, &mut notices, &mut dialog)
        {
            notices.report(&format!("That could not be done: {error}."));
        }
    }
}

fn apply(
    command: LifeCommand,
    document: &mut Document,
    hand: &mut Hand,
    panels: &mut Panels,
    loading: &mut Loading,
    notices: &mut Notices,
    dialog: &mut Dialog,
) -> Result<(), LimitError> {
    let (view, notch) = (document.viewpoint.view, document.clock.speed.notch());
    match command {
        LifeCommand::PlayOrPause => {
            let is_running = document.clock.is_running();
            document.clock.set_running(!is_running);
        }
        LifeCommand::Step => document.clock.step(),
        LifeCommand::Reset => document.reset()?,
        LifeCommand::AskWhereTo => *dialog = Dialog::GoTo,
        LifeCommand::GoTo(generation) => document.go_to(generation)?,
        LifeCommand::Clear => document.clear()?,
        LifeCommand::SetRule(rule) => notices.explain(&document.set_rule(rule)?),
        LifeCommand::RandomSoup => {
            let rule = document.cells.rule();
            let (width, height) = rule.grid.map_or((0, 0), Grid::size);
            // A grid is filled, unless it is so large that filling it would take a while.
            let side = |length: i64, usual: u16| if length == 0 { usual } else { length.min(1024) as u16 };
            let soup = Pattern::soup(side(width, 160), side(height, 120), 0.35, &mut rand::rng());
            document.open(Pattern { name: Some("Random soup".to_owned()), rule, ..soup })?;
        }
        LifeCommand::OpenFromLibrary(name) => document.open(library::named(name).clone())?,
        LifeCommand::Undo => document.undo()?,
        LifeCommand::Redo => document.redo()?,
        LifeCommand::SetSpeed(speed) => document.clock.speed = speed,
        LifeCommand::Faster => document.clock.speed = Speed::at_notch(notch + 1),
        LifeCommand::Slower => document.clock.speed = Speed::at_notch(notch.saturating_sub(1)),
        LifeCommand::Choose(tool) => hand.tool = tool,
        LifeCommand::BeginStroke(_) if view.scale() < 1.0 => {}
        LifeCommand::BeginStroke(at) if hand.tool == Tool::Eraser => {
            // However small the cells, the eraser is about a dozen pixels wide.
            document.begin_stroke(view.cell_at(at), false, (6.0 / view.scale()) as i64)?;
        }
        LifeCommand::BeginStroke(at) => {
            let cell = view.cell_at(at);
            document.begin_stroke(cell, !document.cells.contains(cell), 0)?;
        }
        LifeCommand::ExtendStroke(at) => document.extend_stroke(view.cell_at(at))?,
        LifeCommand::EndStroke => document.end_stroke(),
        LifeCommand::Cancel => {
            loading.cancel();
            if document.clock.journey().is_some() {
                document.clock.set_running(false);
            }
            document.cancel_stroke()?;
        }
        LifeCommand::Pan(drag) => document.viewpoint.view.pan(drag),
        // A stroke that outlived a change of scale could be billions of cells long.
        LifeCommand::Zoom(factor, about) => {
            document.end_stroke();
            document.viewpoint.view.zoom(factor, about);
        }
        LifeCommand::Fit => {
            document.end_stroke();
            document.viewpoint.fit();
        }
        LifeCommand::ToggleLibrary => panels.library ^= true,
        LifeCommand::ToggleInspector => panels.inspector ^= true,
    }
    Ok(())
}

fn report_in_hand(
    editor: Res<Editor>,
    loading: Res<Loading>,
    clock: Res<Clock>,
    screen: Res<State<Screen>>,
    mut in_hand: ResMut<InHand>,
) {
    in_hand.set_if_neq(InHand(
        *screen == Screen::Life && (editor.is_in_stroke() || loading.is_busy() || clock.journey().is_some()),
    ));
}
