//! Remembers the window's size between sessions, and shrinks the window if it is larger than its monitor.

use std::path::PathBuf;

use bevy::{
    diagnostic::FrameCount,
    ecs::system::NonSendMarker,
    prelude::*,
    window::{Monitor, PrimaryMonitor, WindowResized},
    winit::WINIT_WINDOWS,
};
use serde::{Deserialize, Serialize};

use crate::{
    app::runtime::storage::{self, Folders, Persistent},
    platform::OWNS_WINDOW,
};

pub fn plugin(app: &mut App) {
    // In a browser, the page decides the size.
    if !OWNS_WINDOW {
        return;
    }
    storage::persist::<WindowSize>(app);
    app.add_systems(Startup, (restore, fit_monitor).chain());
    // The window's monitor is known, and the window can be maximised, only once the desktop has placed it.
    let frame = |condition: fn(u32) -> bool| move |frames: Res<FrameCount>| condition(frames.0);
    app.add_systems(
        Update,
        (
            fit_monitor.run_if(frame(|count| count < PLACING_FRAMES)),
            maximise.run_if(frame(|count| count == PLACING_FRAMES)),
            remember.run_if(on_message::<WindowResized>.and_then(frame(|count| count > PLACING_FRAMES))),
        ),
    );
}

/// The frames that the desktop is given to place a new window.
const PLACING_FRAMES: u32 = 3;

/// An estimate of the height of the title bar and the desktop's panels, which winit cannot measure.
const RESERVED_HEIGHT: f32 = 96.0;

/// The window's size in logical pixels. For a maximised window, it is the size that it would be restored
/// to.
#[derive(Resource, Clone, Copy, Serialize, Deserialize)]
struct WindowSize {
    width: u16,
    height: u16,
    maximised: bool,
}

impl Default for WindowSize {
    fn default() -> Self {
        Self { width: 1280, height: 800, maximised: false }
    }
}

impl Persistent for WindowSize {
    type Stored = Self;
    const VERSION: u32 = 1;
    const WHAT: &str = "the window's size";

    fn path(folders: &Folders) -> PathBuf {
        folders.settings.join("window.json")
    }

    fn store(&self) -> Self {
        *self
    }

    fn restore(stored: Self) -> Option<Self> {
        Some(stored)
    }
}

fn min_size(window: &Window) -> Vec2 {
    Vec2::new(window.resize_constraints.min_width, window.resize_constraints.min_height)
}

fn restore(stored: Res<WindowSize>, mut window: Single<&mut Window>) {
    let size = Vec2::new(stored.width.into(), stored.height.into()).max(min_size(&window));
    window.resolution.set(size.x, size.y);
    window.visible = true;
}

fn maximise(stored: Res<WindowSize>, mut window: Single<&mut Window>) {
    if stored.maximised {
        window.set_maximized(true);
    }
}

fn fit_monitor(
    window: Single<(Entity, &mut Window)>,
    primary: Query<&Monitor, With<PrimaryMonitor>>,
    _main_thread: NonSendMarker,
) {
    let (entity, mut window) = window.into_inner();
    let own = WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.current_monitor());
    let own = own.map(|screen| UVec2::new(screen.size().width, screen.size().height));
    let Some(screen) = own.or(primary.single().ok().map(Monitor::physical_size)) else { return };
    let room = screen.as_vec2() / window.scale_factor() - Vec2::Y * RESERVED_HEIGHT;
    let size = window.size().min(room.max(min_size(&window)));
    if size != window.size() {
        window.resolution.set(size.x, size.y);
    }
}

fn remember(mut stored: ResMut<WindowSize>, window: Single<(Entity, &Window)>, _main_thread: NonSendMarker) {
    let (entity, window) = *window;
    stored.maximised = WINIT_WINDOWS
        .with_borrow(|windows| windows.get_window(entity).is_some_and(|window| window.is_maximized()));
    // Some systems report a size of zero for a minimised window.
    if !stored.maximised && window.size().min_element() >= 1.0 {
        (stored.width, stored.height) = (window.width().round() as u16, window.height().round() as u16);
    }
}
