//! Passes the live cells, the view and the display settings to the painter of the canvas.

use bevy::prelude::*;

use crate::{
    app::{
        drawing::cells::{CanvasPainter, CanvasScene, Effects},
        screens::life::{
            document::{Editor, Viewpoint},
            simulation::{Clock, LiveCells},
        },
        ui::Settings,
    },
    life::{Cell, cell_set::CellSet},
};

/// What the tools show on the canvas besides the live cells.
#[derive(Resource, Default)]
pub struct CanvasMarks {
    /// A preview of cells that are not yet part of the pattern. Setting it redraws the texture.
    pub ghost: Option<CellSet>,
    /// The cell to outline.
    pub pointed: Option<Cell>,
}

/// With reduced motion, the frames of a flashing rule are blended. This is the time constant of the fade.
const FADE_SECONDS: f32 = 0.3;

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
pub fn paint(
    cells: Res<LiveCells>,
    viewpoint: Res<Viewpoint>,
    marks: Res<CanvasMarks>,
    clock: Res<Clock>,
    editor: Res<Editor>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut was_calmed: Local<bool>,
    mut painter: CanvasPainter,
) {
    let is_calmed = settings.reduced_motion && clock.is_running() && cells.rule().table().flashes();
    let was_calmed = std::mem::replace(&mut *was_calmed, is_calmed);
    let has_changed = cells.is_changed() || marks.is_changed() || settings.is_changed();
    let fade = (-time.delta_secs().min(0.05) / FADE_SECONDS).exp().min(0.97);
    painter.paint(&CanvasScene {
        pattern: &cells,
        has_changed: has_changed || was_calmed || is_calmed,
        view: viewpoint.view,
        brightness: 1.0,
        has_grid: settings.grid_lines,
        pointed: marks.pointed,
        effects: Effects {
            shows_age: settings.colour_by_age && !is_calmed,
            persistence: if is_calmed { fade } else { 0.0 },
            ghost: marks.ghost.as_ref(),
            lineage: editor.identity(),
        },
    });
}
