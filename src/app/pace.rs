//! How often frames are drawn. Unless a system asks for more, the window sleeps until an event.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    window::WindowEvent,
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Pace>().init_resource::<Alarm>();
    app.add_systems(First, stay_awake_after_events);
    app.add_systems(Last, set_update_mode);
}

/// The time between frames at [`Pace::keep_strolling`].
pub const STROLL: Duration = Duration::from_millis(125);

/// A click takes this many frames to become a command, a change of state, a layout and a picture.
const SETTLING_FRAMES: u8 = 5;

/// Requests lapse, so a system that needs frames asks on each one.
#[derive(Resource)]
pub struct Pace {
    quick_frames: u8,
    is_strolling: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { quick_frames: SETTLING_FRAMES, is_strolling: false }
    }
}

impl Pace {
    /// Something is moving, or has just changed.
    pub fn keep_moving(&mut self) {
        self.quick_frames = SETTLING_FRAMES;
    }

    /// Something changes a few times a second.
    pub fn keep_strolling(&mut self) {
        self.is_strolling = true;
    }
}

/// Wakes the window from another thread.
#[derive(Resource, Clone)]
pub struct Alarm {
    has_rung: Arc<AtomicBool>,
    /// There is none in the tests.
    event_loop: Option<winit::event_loop::EventLoopProxy<WinitUserEvent>>,
}

impl FromWorld for Alarm {
    fn from_world(world: &mut World) -> Self {
        let event_loop = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
        Self { has_rung: Arc::default(), event_loop }
    }
}

impl Alarm {
    pub fn ring(&self) {
        self.has_rung.store(true, Ordering::Relaxed);
        if let Some(event_loop) = &self.event_loop {
            // It fails only when the window has closed.
            event_loop.send_event(WinitUserEvent::WakeUp).ok();
        }
    }
}

/// One frame is not enough: letters that are new to egui reach the screen only on the next.
fn stay_awake_after_events(
    mut pace: ResMut<Pace>,
    mut events: MessageReader<WindowEvent>,
    alarm: Res<Alarm>,
) {
    let has_rung = alarm.has_rung.swap(false, Ordering::Relaxed);
    if events.read().count() > 0 || has_rung {
        pace.keep_moving();
    }
}

fn set_update_mode(mut pace: ResMut<Pace>, mut commands: Commands) {
    let mode = if pace.quick_frames > 0 {
        UpdateMode::Continuous
    } else if pace.is_strolling {
        UpdateMode::reactive_low_power(STROLL)
    } else {
        UpdateMode::reactive_low_power(Duration::from_hours(1))
    };
    commands.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
    *pace = Pace { quick_frames: pace.quick_frames.saturating_sub(1), is_strolling: false };
}
