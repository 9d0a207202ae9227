//! The commands that pan, zoom and fit the view.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::following::Following;
use crate::app::{
    Screen,
    input::commands,
    runtime::pace::FramePacer,
    screens::life::{
        document::{Editor, Viewpoint},
        simulation::LiveCells,
    },
    ui::{
        Settings, Stage,
        keys::{Binding, Chord, HasShortcuts},
    },
};

pub fn plugin(app: &mut App) {
    commands::register::<ViewCommand, _>(app, &[Screen::Life], apply_commands);
}

/// Positions are in logical pixels from the middle of the stage.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    Pan(Vec2),
    Zoom(f64, Vec2),
    Fit,
    ToggleAges,
}

impl ViewCommand {
    pub const ZOOM_IN: Self = Self::Zoom(2.0, Vec2::ZERO);
    pub const ZOOM_OUT: Self = Self::Zoom(0.5, Vec2::ZERO);
}

impl HasShortcuts for ViewCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("zoom-in", &[Chord::Key(Key::Plus), Chord::Key(Key::Equals)], Self::ZOOM_IN, "Zoom in")
            .repeating(),
        Binding::new("zoom-out", &[Chord::Key(Key::Minus)], Self::ZOOM_OUT, "Zoom out").repeating(),
        Binding::new("fit-the-pattern", &[Chord::Key(Key::F)], Self::Fit, "Fit the pattern"),
        Binding::new("colour-by-age", &[Chord::Key(Key::A)], Self::ToggleAges, "Colour by age"),
    ];
}

fn apply_commands(
    mut reader: MessageReader<ViewCommand>,
    mut viewpoint: ResMut<Viewpoint>,
    mut following: ResMut<Following>,
    mut settings: ResMut<Settings>,
) {
    for &command in reader.read() {
        match command {
            ViewCommand::Pan(drag) => {
                following.stop();
                viewpoint.view.pan(drag);
            }
            ViewCommand::Zoom(factor, about) => viewpoint.view.zoom(factor, about),
            ViewCommand::Fit => viewpoint.fit(),
            ViewCommand::ToggleAges => settings.colour_by_age ^= true,
        }
    }
}

/// Gives the view the shape of the rule's cells. Then carries out a requested fit, or repeats the last one if
/// the stage has been resized since.
pub fn fit(
    mut viewpoint: ResMut<Viewpoint>,
    mut editor: ResMut<Editor>,
    mut pace: ResMut<FramePacer>,
    cells: Res<LiveCells>,
    stage: Res<Stage>,
) {
    // The view must not jump during a drag, so a requested fit first asks the drag to end.
    let is_free = editor.is_lent_to_script()
        || if viewpoint.settled_view().is_some() { !editor.is_in_change() } else { editor.request_access() };
    viewpoint.view.tiling = cells.rule.tiling();
    if is_free && viewpoint.settle(&cells, stage.rect.size(), stage.is_changed()) {
        pace.request_frames();
    }
}
