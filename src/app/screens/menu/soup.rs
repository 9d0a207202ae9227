//! The menu's background: a random soup that evolves slowly, drawn dimly.

use std::time::Duration;

use bevy::{prelude::*, window::WindowEvent};

use crate::{
    app::{
        Phase, Screen,
        drawing::cells::{self, CanvasPainter, CanvasScene, Effects},
        runtime::pace::{FramePacer, SLOW_FRAME},
        ui::{Settings, Stage},
    },
    life::{Engine, Pattern, Universe, view::View},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), (cells::spawn_canvas, create_soup));
    app.add_systems(OnExit(Screen::Menu), |mut commands: Commands| commands.remove_resource::<Background>());
    app.add_systems(
        Update,
        (advance, paint).chain().in_set(Phase::Present).run_if(Stage::is_laid_out_for(Screen::Menu)),
    );
}

/// The soup stops after this long without input, so that the window can sleep.
const IDLE_TIMEOUT: Duration = Duration::from_secs(12);

const COLUMNS_IN_VIEW: f64 = 80.0;

#[derive(Resource)]
struct Background {
    universe: Universe,
    last_step: Duration,
    last_event: Duration,
}

fn create_soup(mut commands: Commands, time: Res<Time<Real>>) {
    // The soup is run for 20 generations first, because at the start it is uniform noise with no shapes to
    // see.
    let pattern = Pattern::soup(160, 160, 0.3, &mut rand::rng());
    let mut universe = Universe::from_pattern(&pattern, Engine::Auto).unwrap_or_default();
    universe.advance(20).ok();
    commands.insert_resource(Background { universe, last_step: time.elapsed(), last_event: time.elapsed() });
}

fn advance(
    mut soup: ResMut<Background>,
    mut events: MessageReader<WindowEvent>,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    mut pace: ResMut<FramePacer>,
) {
    let now = time.elapsed();
    if events.read().count() > 0 {
        soup.bypass_change_detection().last_event = now;
    }
    if settings.reduced_motion || now > soup.last_event + IDLE_TIMEOUT {
        return;
    }
    pace.request_slow_frames();
    // Accept a frame that comes a little early, since waiting for the next one would halve the speed.
    if now > soup.last_step + SLOW_FRAME.mul_f32(0.9) {
        soup.last_step = now;
        soup.universe.advance(1).ok();
    }
}

fn paint(soup: Res<Background>, stage: Res<Stage>, mut painter: CanvasPainter) {
    painter.paint(&CanvasScene {
        pattern: &soup.universe.to_pattern(),
        has_changed: soup.is_changed(),
        view: View::at_origin((f64::from(stage.rect.size().max_element()) / COLUMNS_IN_VIEW).max(12.0)),
        brightness: 0.11,
        has_grid: false,
        pointed: None,
        effects: Effects::default(),
    });
}
