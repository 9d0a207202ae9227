//! Showing the live cells.

use bevy::prelude::*;

use super::{
    LiveCells,
    bench::Bench,
    clock::Clock,
    document::Editor,
    following::{self, Following},
    pointer::{Hand, Tool},
};
use crate::app::{
    Phase, Screen,
    cells::{self, Effects, Painter, Scene, View},
    pace::Pace,
    settings::Settings,
    ui::Stage,
};
use crate::life::Bounds;

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewpoint>().init_resource::<Following>();
    app.add_systems(OnEnter(Screen::Life), cells::spawn_canvas);
    app.add_systems(
        Update,
        (fit, following::follow, paint)
            .chain()
            .in_set(Phase::Present)
            .run_if(Stage::is_set_for(Screen::Life)),
    );
}

/// Cells of this many pixels are easy to draw, and leave a small pattern room to grow.
const COMFORTABLE_SCALE: f64 = 16.0;

#[derive(Resource)]
pub struct Viewpoint {
    pub view: View,
    /// A fit, with its largest scale, that waits until the size of the stage is known.
    pending_fit: Option<f64>,
    last_fit: Option<Fit>,
}

/// Until the player moves the view, what was fitted stays in it as panels come and go.
#[derive(Clone, Copy)]
struct Fit {
    bounds: Bounds,
    largest_scale: f64,
    view: View,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { view: View::at_origin(COMFORTABLE_SCALE), pending_fit: None, last_fit: None }
    }
}

impl Viewpoint {
    pub fn frame_new_pattern(&mut self) {
        self.pending_fit = Some(COMFORTABLE_SCALE);
    }

    pub fn fit(&mut self) {
        self.pending_fit = Some(2.0 * COMFORTABLE_SCALE);
    }

    /// `None` while a fit is pending.
    pub fn settled_view(&self) -> Option<View> {
        self.pending_fit.is_none().then_some(self.view)
    }

    pub fn look_at(&mut self, view: View) {
        *self = Self { view, pending_fit: None, last_fit: None };
    }
}

fn fit(
    mut viewpoint: ResMut<Viewpoint>,
    cells: Res<LiveCells>,
    bench: Res<Bench>,
    stage: Res<Stage>,
    mut pace: ResMut<Pace>,
) {
    // A stroke that outlived a leap of the view could be billions of cells long.
    if bench.is_dragging() {
        return;
    }
    let untouched = viewpoint.last_fit.filter(|fit| fit.view == viewpoint.view && stage.is_changed());
    let (bounds, largest_scale) = match (viewpoint.pending_fit, untouched) {
        (Some(largest_scale), _) => (cells.rule().small_grid().or(cells.bounds()), largest_scale),
        (None, Some(fit)) => (Some(fit.bounds), fit.largest_scale),
        (None, None) => return,
    };
    let last_fit = bounds.map(|bounds| Fit {
        bounds,
        largest_scale,
        view: View::fitting(bounds, stage.rect.size(), largest_scale),
    });
    *viewpoint = Viewpoint { last_fit, ..default() };
    viewpoint.view = last_fit.map_or(viewpoint.view, |fit| fit.view);
    pace.keep_moving();
}

/// How many seconds a flash takes to fade when motion is reduced.
const CALM: f32 = 0.3;

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn paint(
    cells: Res<LiveCells>,
    viewpoint: Res<Viewpoint>,
    hand: Res<Hand>,
    bench: Res<Bench>,
    clock: Res<Clock>,
    editor: Res<Editor>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut is_stale: Local<bool>,
    mut painter: Painter,
) {
    let view = viewpoint.view;
    let is_calmed = settings.reduced_motion && clock.is_running() && cells.rule().table.flashes();
    // The generations on the way from a checkpoint would flicker.
    let is_held_back = clock.is_in_brief_replay();
    let has_changed =
        *is_stale || is_calmed || cells.is_changed() || bench.is_changed() || settings.is_changed();
    *is_stale = is_calmed || (has_changed && is_held_back);
    let is_aiming = hand.working_tool(&view) != Tool::Pan && bench.ghost().is_none();
    painter.paint(&Scene {
        universe: &cells,
        has_changed: has_changed && !is_held_back,
        view,
        brightness: 1.0,
        has_grid: settings.grid_lines,
        pointed: hand.pointed(&view).filter(|_| is_aiming && hand.tool != Tool::Why),
        effects: Effects {
            shows_age: settings.colour_by_age && !is_calmed,
            persistence: if is_calmed { (-time.delta_secs().min(0.05) / CALM).exp().min(0.97) } else { 0.0 },
            ghost: bench.ghost().map(|ghost| &ghost.cells),
            lineage: editor.identity(),
        },
    });
}
