//! Opening the real window, or saying why it cannot be opened.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    ecs::system::NonSendMarker,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::{WindowCreated, WindowResizeConstraints},
    winit::WINIT_WINDOWS,
};

use super::{Launch, art, workarounds};

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "there is no display to open a window on; start it from a desktop (DISPLAY or \
         WAYLAND_DISPLAY must name one), or see --help for the commands that need none"
    )]
    NoDisplay,
    #[error(
        "no graphics driver was found; install one that supports Vulkan, OpenGL, Metal or DirectX 12 \
         (on Debian and Ubuntu, the package mesa-vulkan-drivers)"
    )]
    NoGraphicsDriver,
    #[error(
        "the keyboard library libxkbcommon could not be loaded; install it (on Debian and Ubuntu, \
         the package libxkbcommon-x11-0)"
    )]
    NoKeyboardLibrary,
    #[error("the window could not be opened: {0}")]
    Other(String),
    #[error("the window closed after an error in the graphics driver")]
    Crashed,
}

/// Runs the game until its window is closed.
pub fn run(launch: Launch) -> Result<(), WindowError> {
    let mut app = App::new();
    catch_panic(|| {
        let plugins = bevy_plugins().disable::<RenderPlugin>();
        app.add_plugins(plugins.add_after::<RenderPlugin>(workarounds::renderer_with_opengl_to_fall_back_on));
    })
    .map_err(workarounds::explain_startup_panic)?;
    super::add_game(&mut app, launch);
    #[cfg(unix)]
    app.add_plugins(super::signals::plugin);
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
    if app.run().is_success() { Ok(()) } else { Err(WindowError::Crashed) }
}

pub(super) fn bevy_plugins() -> PluginGroupBuilder {
    let window = Window {
        title: "Ninefold".to_owned(),
        name: Some("ninefold".to_owned()),
        resolution: (1280, 800).into(),
        resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 480.0, ..default() },
        ..default()
    };
    let mut task_pools = TaskPoolPlugin::default();
    // One long job must not keep a short one waiting, even on two cores.
    let jobs = &mut task_pools.task_pool_options.async_compute;
    (jobs.min_threads, jobs.max_threads) = (5, 5);
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(task_pools)
        // It hears only Ctrl+C, and does not wake a resting window.
        .disable::<TerminalCtrlCHandlerPlugin>()
        // Drivers that are tried and found wanting log errors even when another one works.
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".to_owned(), ..default() })
}

/// Gives the message of a panic in `work`, in place of printing it.
fn catch_panic(work: impl FnOnce()) -> Result<(), String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<&str>().map(ToString::to_string);
        text.or_else(|| payload.downcast_ref::<String>().cloned()).unwrap_or_default()
    })
}

fn set_icon(_main_thread: NonSendMarker) {
    let image = art::icon();
    let (width, height) = image.size().into();
    let icon = image.data.and_then(|rgba| winit::window::Icon::from_rgba(rgba, width, height).ok());
    WINIT_WINDOWS.with_borrow(|windows| {
        windows.windows.values().for_each(|window| window.set_window_icon(icon.clone()));
    });
}
