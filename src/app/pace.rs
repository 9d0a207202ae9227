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
    app.init_resource::<Pace>().init_resource::<Waker>();
    app.add_systems(First, stay_awake_after_events);
    app.add_systems(Last, set_update_mode);
}

/// The time between frames at [`Pace::request_slow_frames`].
pub const SLOW_FRAME: Duration = Duration::from_millis(125);

/// A click takes this many frames to become a command, a change of state, a layout and a picture.
const SETTLING_FRAMES: u8 = 5;

/// Requests lapse, so a system that needs frames asks on each one.
#[derive(Resource)]
pub struct Pace {
    quick_frames: u8,
    wants_slow_frames: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { quick_frames: SETTLING_FRAMES, wants_slow_frames: false }
    }
}

impl Pace {
    /// Something is moving, or has just changed.
    pub fn request_frames(&mut self) {
        self.quick_frames = SETTLING_FRAMES;
    }

    /// Something changes a few times a second.
    pub fn request_slow_frames(&mut self) {
        self.wants_slow_frames = true;
    }
}

/// Wakes the window from another thread.
#[derive(Resource, Clone)]
pub struct Waker {
    is_woken: Arc<AtomicBool>,
    /// There is none in the tests.
    event_loop: Option<winit::event_loop::EventLoopProxy<WinitUserEvent>>,
}

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        let event_loop = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
        Self { is_woken: Arc::default(), event_loop }
    }
}

impl Waker {
    /// For as many frames as a change takes to settle.
    pub fn wake(&self) {
        self.is_woken.store(true, Ordering::Relaxed);
        self.wake_for_one_frame();
    }

    pub fn wake_for_one_frame(&self) {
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
    waker: Res<Waker>,
) {
    let is_woken = waker.is_woken.swap(false, Ordering::Relaxed);
    if events.read().count() > 0 || is_woken {
        pace.request_frames();
    }
}

fn set_update_mode(mut pace: ResMut<Pace>, mut commands: Commands) {
    let mode = if pace.quick_frames > 0 {
        UpdateMode::Continuous
    } else if pace.wants_slow_frames {
        UpdateMode::reactive_low_power(SLOW_FRAME)
    } else {
        UpdateMode::reactive_low_power(Duration::from_hours(1))
    };
    commands.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
    *pace = Pace { quick_frames: pace.quick_frames.saturating_sub(1), wants_slow_frames: false };
}
